"""A player for tests. It reads the screen, and it clicks and types through the host and INT 33h."""

from collections.abc import Callable
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Self

from patience.cards import Game, IllegalMove, Move, Position
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.shuffle import deal_number
from patience.games import find_game, listing_of
from vga import VGA
from vga.host import Button, ButtonName, HeadlessHost, Motion

from .app import App
from .ui.shell.router import STRAY_KEY_SECONDS
from .ui.table.board import Board
from .ui.table.clicks import can_be_clicked, clicks_of, point_on
from .ui.table.layout import TableLayout
from .ui.table.layout_file import layout_of
from .ui.widgets.geometry import TALL, Point
from .ui.widgets.screen import DOUBLE_CLICK_SECONDS, Screen

__all__ = ["Player"]

_TICKS_PER_SECOND = 60
_MOST_TICKS = 120 * _TICKS_PER_SECOND


class Player:
    """The whole program on a headless host, at its welcome screen, with its data in `data_dir`.

    With `tall`, the host is an upright phone. Setting `host.room` turns it, and `host.touch` is for a finger.
    Time passes only in ticks, and nothing sleeps. With a `seed` and a `today`, two runs are the same.
    What cannot be done raises AssertionError, and a move that the rules forbid raises IllegalMove.
    """

    def __init__(
        self,
        data_dir: str | PathLike[str],
        lang: str | None = "en",
        seed: int | None = None,
        today: date | None = None,
        *,
        classic: bool = False,
        tall: bool = False,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.host = HeadlessHost(VGA())
        if tall:
            self.host.room = TALL.size
        self.app = App(self.host, data_dir, lang, classic=classic, seed=seed, today=today or date.today)
        self._stack = self.app.shell.context.stack
        self._stack.on_open = self._note_screen
        self._last_board: Board | None = None
        self._last_click: tuple[Point, float] | None = None  # including those made through `host`
        self._pointer: Point = 0, 0
        self.host.on_pointer(self._note_pointer)
        self.app.tick()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.app.close()

    # Seeing

    @property
    def position(self) -> Position:
        """The position of the game that is on the table, or was last."""
        return self._board().history.position

    def texts(self) -> list[str]:
        """The strings now drawn on the screen, line by line. Those behind a dialog are among them."""
        self.app.shell.draw()
        return [drawn.text for drawn in self.app.shell.monitor.painter.texts]

    def center(self, pile: str, size: int = 1) -> Point:
        """A pixel on that pile, or on "talon". With a `size`, it is on the first card of a run that long."""
        board = self._board()
        return point_on(board.game, board.layout, board.view, pile, size)

    # Playing

    def start(self, game: Game | str, deal: int | None = None) -> Self:
        """Go to that deal's table, or to a new random one's, and wait for the cards to rest.

        If that very deal is unfinished, it is taken up. Any other unfinished deal of the game is given up.
        """
        game = find_game(game) if isinstance(game, str) else game
        deal = None if deal is None else deal_number(deal)
        if self.app.shell.context.classic and not listing_of(game).of_1994:
            raise ValueError(f"the classic program has no {game.name}")
        self.app.shell.menu.playing.start_unasked(game, deal)
        self.settle()
        return self

    def play(self, *moves: Move | str) -> None:
        """Make each move by a click on its card and one on its target."""
        for move in (Move.parse(str(move)) for move in moves):
            board = self._board()
            if not board.on_top:
                raise AssertionError(f"{move} cannot be played, for the screen shows {self.texts()}")
            if board.selection.lifted:
                self.key("escape")
            position, cursor = board.history.position, board.history.cursor
            refusal = board.game.refusal(position, move)
            if refusal and not can_be_clicked(board.game, board.layout, position, move):
                raise IllegalMove(move, refusal)
            points = clicks_for(board.history, move, board.layout)
            if refusal and move.target in board.game.columns and not board.context.classic:
                self.drag(*points)  # two clicks might move a longer run instead
                points = []
            for point in points:
                last = self._last_click
                if move == DEAL and last and board.layout.deals_at(position, last[0]):
                    self._last_click = point, last[1]  # the stock and the deal field are one place
                self.click(point)
                if move != DEAL and not board.selection.lifted:
                    break
            history = self._board().history
            if move not in history.moves[cursor : history.cursor]:
                if refusal:
                    raise IllegalMove(move, refusal)
                raise AssertionError(f"{move} was not made, and the screen shows {self.texts()}")

    def press(self, label: str, nth: int = 0) -> None:
        """Click a button, a menu line, a list's row or a field of the key bar. `nth` counts from 0."""
        self.texts()
        controls = self.app.shell.controls()
        drawn = [each.rect.center for each in self.app.shell.monitor.painter.texts if each.text == label]
        found = [control for control in controls if control.label == label]
        if not found and self._stack.top.opaque:  # a row goes by any of its cells
            found = [control for control in controls if any(control.rect.contains(*point) for point in drawn)]
        if nth >= len(found):
            raise AssertionError(f"there is no {label!r} to press among {[each.label for each in controls]}")
        if not found[nth].enabled:
            raise AssertionError(f"{label!r} cannot be pressed just now")
        x, y = found[nth].rect.center
        self.host.move(x + 1, y)  # a menu follows the pointer only when it moves
        self.click((x, y))

    def click(self, point: Point, button: ButtonName = "left") -> None:
        """Make a single click. Near the last one, it first waits until the two are no double click."""
        if self._last_click and max(abs(a - b) for a, b in zip(self._last_click[0], point, strict=True)) < 40:
            self.host.advance(max(self._last_click[1] + DOUBLE_CLICK_SECONDS + 0.01 - self.host.now, 0))
        self.host.click(*point, button)
        self.app.tick()

    def drag(self, start: Point, end: Point) -> None:
        self.host.press(*start)
        self.host.move(*end)
        self.app.tick()
        self.host.release(*end)
        self.app.tick()

    def key(self, *names: str) -> None:
        """Press keys one after the other, with a tick for each."""
        for name in names:
            self._wait_for_dialog()
            self.host.key(name)
            self.app.tick()

    def type(self, text: str) -> None:
        self._wait_for_dialog()
        self.host.type(text)
        self.app.tick()

    # Waiting

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * _TICKS_PER_SECOND)):
            self.app.tick()

    def wait_until(self, condition: Callable[[], object]) -> None:
        """Tick until the condition holds, for at most two minutes of the program's time."""
        for _ in range(_MOST_TICKS):
            if condition():
                return
            self.app.tick()
        raise AssertionError(f"still waiting, and the screen shows {self.texts()}")

    def settle(self) -> None:
        """Take the waiting input, and wait until nothing moves or thinks any more."""
        self.app.tick()
        self.wait_until(lambda: not self.app.shell.busy)
        self.app.tick()

    def _wait_for_dialog(self) -> None:
        """Wait while a dialog that has just opened by itself would ignore a key."""
        if self.host.now < self.app.shell.router.ignores_key_until:
            self.host.advance(STRAY_KEY_SECONDS)

    def _note_pointer(self, event: Motion | Button) -> None:
        if isinstance(event, Motion):
            self._pointer = event.x, event.y
        elif event.down:
            self._last_click = self._pointer, self.host.now + 1 / _TICKS_PER_SECOND

    def _note_screen(self, screen: Screen) -> None:
        if isinstance(screen, Board):
            self._last_board = screen

    def _board(self) -> Board:
        on_stack = [screen for screen in self._stack.screens if isinstance(screen, Board)]
        board = on_stack[-1] if on_stack else self._last_board
        if board is None:
            raise AssertionError("no game has been on the table yet: call start() first")
        return board


def clicks_for(history: History, move: Move, layout: TableLayout | None = None) -> list[Point]:
    """Where to click for a move, in any host: on the deal field, or on the card and then on its target."""
    return clicks_of(history.game, layout or layout_of(history.game), history.view, move)
