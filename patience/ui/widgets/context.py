"""The state that all screens share: their stack, the texts, the options, the notice and the host."""

from collections.abc import Sequence

from patience.art.cards import DeckStyle
from patience.art.palette import TABLE_COLORS, TableColors
from patience.art.sounds import SOUNDS
from patience.cards import Game
from patience.files import Files
from patience.games import GAMES, games_of_1994
from patience.session import Lobby
from patience.texts import Texts, texts_in
from vga.host import Host

from .geometry import WIDE, Point, Rect, Shape, shape_for
from .notice import SUBJECT_WEIGHT, Notice, NoticeKind
from .screen import Action, Screen, ScreenStack

_POINTER_WEIGHT = 1


class Context:
    def __init__(self, host: Host, lobby: Lobby, files: Files) -> None:
        self.host = host
        self.lobby = lobby
        self.store = lobby.store  # for looking up what is stored; games are written by their sessions
        self.files = files
        self.options = lobby.options
        self.classic = lobby.options.classic
        self.games = games_of_1994() if self.classic else list(GAMES.values())
        self.stack = ScreenStack()
        self._is_touch_device = host.touch  # as at the start, so that no tap on a laptop changes the shape
        self.shape = self.fitting_shape
        self.pointer: Point = self.shape.screen.center
        self._notice: tuple[Notice, Screen] | None = None
        self._deferred: list[Action] = []

    @property
    def fitting_shape(self) -> Shape:
        """The shape for the host's room and the player's hand. `shape` follows it between two frames."""
        shape = WIDE if self.classic else shape_for(self.host.room, self._is_touch_device)
        return shape.mirrored() if self.options.is_on("mirror") else shape

    @property
    def touch(self) -> bool:
        """Whether the texts and the layout are for a finger. In the classic program they never are."""
        return self.host.touch and not self.classic

    @property
    def text(self) -> Texts:
        return texts_in(self.options["language"], None, self.touch)

    @property
    def deck_style(self) -> DeckStyle:
        return DeckStyle(self.text("language.court_letters"), self.options.is_on("four_colors"))

    @property
    def table_colors(self) -> TableColors:
        return TABLE_COLORS[self.options["table"]]

    @property
    def notice(self) -> Notice | None:
        """The current notice. It shows only while the screen that gave it is on top."""
        return self._notice[0] if self._notice and self._notice[1] is self.stack.top else None

    def title_of(self, game: Game) -> str:
        return self.text.of(game)("game.title")

    def family_of(self, game: Game) -> str:
        """The name that the game's variants share."""
        text = self.text.of(game)
        return text("game.family" if text.has("game.family") else "game.title")

    def reshape(self) -> None:
        """Switch to the fitting shape, and have every screen lay itself out again."""
        self.shape = self.fitting_shape
        for screen in self.stack.screens:
            screen.on_reshape()
        if notice := self.notice:
            self.say(notice.text, kind=notice.kind)
        self.stack.dirty = True

    def say(self, text: str, about: Sequence[Rect] = (), kind: NoticeKind = "news") -> None:
        """Show a notice, on free felt if there is any. It never covers the rectangles that it is `about`."""
        obstacles = [
            *((rect, SUBJECT_WEIGHT) for rect in about),
            *(item for screen in self.stack.visible for item in screen.occupied()),
            (Rect(*self.pointer, 16, 16), _POINTER_WEIGHT),
        ]
        self._notice = Notice(text, kind, self.shape, obstacles), self.stack.top
        self.stack.dirty = True

    def drop_notice(self) -> None:
        self._notice = None
        self.stack.dirty = True

    def refuse(self, text: str) -> None:
        """Show a red notice, and play the sound of a refusal."""
        self.say(text, kind="refusal")
        self.sound("refusal")

    def sound(self, name: str) -> None:
        if self.options.is_on("sound"):
            self.defer(lambda: self.host.beep(SOUNDS[name]))

    def defer(self, action: Action) -> None:
        """Run a slow action, such as saving, after the frame that answers the player's input is shown."""
        if action not in self._deferred:
            self._deferred.append(action)

    def run_deferred(self) -> None:
        while self._deferred:
            self._deferred.pop(0)()
