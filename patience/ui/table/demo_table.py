"""The table of the demo, on which the coach plays a copy of the player's game."""

from patience.cards import Move
from patience.session.aids import Demo

from ..widgets.context import Context
from ..widgets.geometry import Point
from ..widgets.screen import Command
from ..widgets.thinking import TaskRunner
from .replay_table import ReplayTable, TakeOver

_SECONDS_BETWEEN_MOVES = 0.25


class DemoTable(ReplayTable):
    """Space or a click halts it. The player can then step through its moves, take over, or close it."""

    def __init__(self, context: Context, demo: Demo, take_over: TakeOver, others: list[Command]) -> None:
        super().__init__(context, demo, take_over, others)
        self._demo = demo
        self._thinking: TaskRunner[Move | None] | None = None
        self.run()

    def commands(self) -> list[Command]:
        fields = {" ": {"enabled": True}, "escape": {"name": "my_game", "urgent": True}}
        return [each._replace(**fields.get(each.key, {})) for each in super().commands()]  # type: ignore[arg-type]

    def side_keys(self) -> list[list[str]]:
        return [["left", "right"], [" "], ["p"]]

    def status(self) -> tuple[dict[str, str], str]:
        return super().status()[0], self.context.text("table.demo")

    def run(self) -> None:
        self.running, self._thinking = True, None

    def on_key(self, key: str) -> None:
        self.running = False

    def on_press(self, point: Point, button: str) -> None:
        if self.running:
            self.running = False
        else:
            super().on_press(point, button)

    def update(self, seconds: float) -> None:
        if not self.running or self.animation or self.selection.lifted:
            return
        self._rest -= seconds
        if self._thinking:
            self._thinking.advance()
        elif self.history.cursor == self._demo.length:
            self._thinking = TaskRunner(self.context.host, self._demo.next_move(), self._add)
        elif self._rest <= 0:
            self._rest = _SECONDS_BETWEEN_MOVES
            self.show_move(self._demo.step(1))

    def _add(self, move: Move | None) -> None:
        self._thinking = None
        if move:
            self._demo.append(move)
        else:
            self.running = False
            won = self.game.won(self.history.position)
            self.context.say(self.context.text("notice.demo_won" if won else "notice.demo_stuck"))
