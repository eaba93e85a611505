"""The tables that step through recorded moves. A move of the player's own starts a game from there."""

from collections.abc import Callable
from functools import partial

from patience.cards import Move
from patience.cards.history import History
from patience.session.playback import Playback

from ..widgets.context import Context
from ..widgets.menu import open_command_menu
from ..widgets.screen import Command
from .board import Board

TakeOver = Callable[[History, list[Move]], object]  # starts a game at a history's cursor, with these moves

_LEAP = 10  # moves
_FIGURE_LENGTH = 9  # characters that the status panel holds
_SECONDS_BETWEEN_MOVES = {"slow": 0.9, "on": 0.45, "off": 0.6, "fast": 0.15}


class ViewingTable(Board):
    """The base of the replay, the review and the coach's lines. The keys and the wheel move its cursor."""

    def __init__(
        self, context: Context, playback: Playback, take_over: TakeOver, other_commands: list[Command]
    ) -> None:
        super().__init__(context, playback.history)
        self.playback = playback
        self._take_over = take_over
        self._other_commands = other_commands

    def commands(self) -> list[Command]:
        in_menu = [command for command in self._other_commands if command.place == "menu"]
        return [
            self._step("home", "first_move", -self.playback.length)._replace(place="bar"),
            self._step("end", "last_move", self.playback.length)._replace(place="bar"),
            self._step("left", "step_back", -1)._replace(other_keys=("ctrl+z",)),
            self._step("right", "step_forward", 1)._replace(other_keys=("ctrl+y", "ctrl+shift+z")),
            self._step("pageup", "step_back", -_LEAP),
            self._step("pagedown", "step_forward", _LEAP),
            Command("d", "deal", self.deal, place="key"),
            Command("p", "play_on", partial(self.play, []), not self.game.won(self.history.position), "menu"),
            *self._other_commands,
            Command("m", "menu", self.open_menu, bool(in_menu)),
            Command("escape", "close", self.put_back_or(self.close)),
        ]

    def go_to(self, cursor: int) -> None:
        self.show(self.playback.go_to(cursor))

    def play(self, moves: list[Move], glide: bool = True) -> None:
        self._take_over(self.history, moves)

    def open_menu(self) -> None:
        open_command_menu(self.context, [command for command in self.commands() if command.place == "menu"])

    def status(self) -> tuple[dict[str, str], str]:
        moves = f"{self.history.cursor}/{self.playback.length}"
        figure = moves if len(moves) <= _FIGURE_LENGTH else str(self.history.cursor)
        return {"move": figure}, self.context.text("table.replay")

    def on_key(self, key: str) -> None:
        """The arrows step through the moves here, so there is no marker."""

    def on_wheel(self, notches: int) -> None:
        self.go_to(self.history.cursor + notches)

    def _step(self, key: str, name: str, moves: int) -> Command:
        cursor = self.history.cursor
        possible = cursor < self.playback.length if moves > 0 else cursor > self.playback.first
        return Command(key, name, partial(self.go_to, cursor + moves), possible, "key")


class ReplayTable(ViewingTable):
    """A replay, which can also play by itself."""

    running = False
    _rest = 0.0  # seconds until the next move

    @property
    def busy(self) -> bool:
        return self.running or super().busy

    def commands(self) -> list[Command]:
        name, action = ("halt", self.on_cancel) if self.running else ("run", self.run)
        run = Command(" ", name, action, self.playback.length > 0, "key", other_keys=("enter",))
        halt = Command("pause", "halt", self.on_cancel, place="key")
        return [*super().commands(), run, halt]

    def side_keys(self) -> list[list[str]]:
        return [["left", "right"], [" "], ["r"]]

    def run(self) -> None:
        """Start playing the moves: from the cursor, or from the deal if that is at the end."""
        if self.history.cursor == self.playback.length:
            self.go_to(0)
        self.running, self._rest = True, 2 * _SECONDS_BETWEEN_MOVES[self.context.options["animation"]]

    def go_to(self, cursor: int) -> None:
        self.running = False
        super().go_to(cursor)

    def on_cancel(self) -> None:
        super().on_cancel()
        self.running = False

    def update(self, seconds: float) -> None:
        if self.running and not self.animation and not self.selection.lifted:
            self._rest -= seconds
            if self._rest <= 0:
                self._rest = _SECONDS_BETWEEN_MOVES[self.context.options["animation"]]
                self.show(self.playback.step(1))
                self.running = self.history.cursor < self.playback.length
