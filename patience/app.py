"""The whole program, for the command line, the browser, and those who embed or test it."""

from collections.abc import Callable
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Self

from patience.cards import Game
from patience.cards.history import History
from patience.cards.shuffle import deal_number
from patience.games import GAMES, find_game, leave_out_faulty, listing_of
from vga.display.frame import encode_png
from vga.host import Host

from .files import Files, FolderFiles, write_whole
from .session import Lobby, Options
from .storage.store import Store, default_folder
from .ui.shell.shell import Shell
from .ui.table.layout_file import check_table
from .ui.widgets.context import Context
from .ui.widgets.prompt import Prompt

__all__ = ["App"]


class App:
    """PATIENCE on a host, at its welcome screen. Drive it with `tick()` or `run()`, and `close()` it.

    `data_dir` defaults to the platform's folder for user data, and `lang` to the saved choice, else the
    system's language, else English. `classic` shows only what the 1994 manual describes, in German.

    The other arguments make a run repeatable: with a `seed` the same random deals come up, and
    `today` is a date, or a function that gives one. `store` and `files` replace those of `data_dir`.
    """

    def __init__(
        self,
        host: Host,
        data_dir: str | PathLike[str] | None = None,
        lang: str | None = None,
        *,
        classic: bool = False,
        seed: int | None = None,
        today: date | Callable[[], date] = date.today,
        store: Store | None = None,
        files: Files | None = None,
    ) -> None:
        if not isinstance(host, Host):
            raise TypeError(f"App needs a host, such as HeadlessHost(card), not a {type(host).__name__}")
        problems = leave_out_faulty(check_table)
        if store is None or files is None:
            folder = default_folder() if data_dir is None else Path(data_dir)
            store, files = store or Store(folder, GAMES), files or FolderFiles(folder)
        self.host = host
        self._options = Options(store, lang, classic, host.reduced_motion)
        self._lobby = Lobby(store, self._options, seed, today if callable(today) else lambda: today)
        self._closed = False
        self.shell = Shell(Context(host, self._lobby, files))
        for problem in problems:
            self.tell("bad_table", problem=problem)
        if self._options.is_on("crt"):
            host.set_crt(True)

    @property
    def takes_text(self) -> bool:
        """Whether a name or a number is being entered."""
        return self.shell.context.stack.top.takes_text

    @property
    def entered_text(self) -> str:
        """The name or number as far as it has been entered."""
        top = self.shell.context.stack.top
        return top.value if isinstance(top, Prompt) else ""

    @property
    def description(self) -> list[str]:
        """What the screen shows, in lines for a screen reader. A notice comes last."""
        return self.shell.description

    def start_game(self, game: Game | str, deal: int | None = None) -> None:
        """Go straight to the table. Without a number, resume the unfinished game or deal a random one."""
        game = find_game(game) if isinstance(game, str) else game
        deal = None if deal is None else deal_number(deal)
        if self._admits(game):
            self.shell.menu.playing.start(game, deal, resume=not self._options.classic)

    def start_daily(self, game: Game | str, day: date | None = None) -> None:
        """Start that day's deal, or today's. Raises ValueError for a game that has no daily deals."""
        game = find_game(game) if isinstance(game, str) else game
        if self._admits(game):
            self.shell.menu.playing.start_daily(game, day)

    def open_replay(self, history: History) -> None:
        """Show the replay at its last move."""
        if self._admits(history.game):
            self.shell.menu.playing.viewing.open_replay(history)

    def save_still(self, path: str | PathLike[str]) -> None:
        """Write the screen as a PNG once the cards have come to rest, with the clock untouched."""
        self.shell.draw_still()
        write_whole(Path(path), encode_png(self.host.card.scan()))

    def tell(self, topic: str, **values: object) -> None:
        """Show the dialog with the texts `topic` under [title] and [message], as soon as one may open."""
        self.shell.tell(topic, values)

    def tick(self) -> None:
        """Take the input of one tick of the host, and draw what follows from it."""
        self.shell.tick()

    def run(self) -> None:
        """Play until the window is closed or the player quits."""
        with self:
            while not self.host.closed:
                self.tick()

    def close(self) -> None:
        """Store the game on the table with its time, and close the store and the host."""
        if self._closed:
            return
        self._closed = True
        try:
            self.shell.context.stack.go_home()
            if placement := self.host.placement:
                self._options.remember("placement", placement)
            self._lobby.store.close()
        finally:
            self.host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _admits(self, game: Game) -> bool:
        """Whether the game may be played in this mode. If not, the player is told."""
        if self._options.classic and not listing_of(game).of_1994:
            self.tell("not_of_1994", game=self.shell.context.title_of(game))
            return False
        return True
