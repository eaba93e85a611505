"""The screen after a game: the result beside the solver's, and the ways to go on."""

from patience.art.palette import BLACK, GREY, WHITE, YELLOW
from patience.cards import Move
from patience.cards.history import History
from patience.session import Result
from patience.session.proofs import Verdict, search

from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog
from ..widgets.form import PushButton
from ..widgets.painter import LINE_HEIGHT, Painter, clock_text
from ..widgets.screen import Command
from ..widgets.thinking import TaskRunner


class ResultDialog(Dialog):
    """The result. It stays open beneath the review or the scores, so that closing those leads back to it.

    Its answer "solution" waits until the solver has found a `win`.
    """

    def __init__(
        self, context: Context, title: str, message: str, answers: Answers, result: Result, history: History
    ) -> None:
        super().__init__(context, title, message, answers)
        self.win: list[Move] = []
        self._own = clock_text(result.seconds), str(history.cursor)
        self._solvers = "", context.text("result.thinking")
        task = search(history.game, history.positions[0])
        self._runner = TaskRunner(context.host, task, self._note_verdict)

    @property
    def busy(self) -> bool:
        return not self._runner.done

    def room_size(self) -> tuple[int, int]:
        return 420, 3 * LINE_HEIGHT + 14

    def commands(self) -> list[Command]:
        return [command._replace(name="main_menu") for command in super().commands()]

    def buttons(self) -> list[PushButton]:
        buttons = zip(self._answers, super().buttons(), strict=True)
        return [button._replace(enabled=name != "solution" or bool(self.win)) for name, button in buttons]

    def answer(self, name: str) -> None:
        if (action := self._answers[name]) and (name != "solution" or self.win):
            action()

    def contents(self) -> list[str]:
        (_, *headings), *rows = self._rows_of_figures()
        lines = (
            f"{who}: {headings[0]} {time}, {headings[1]} {moves}" if time else f"{who}: {moves}"
            for who, time, moves in rows
        )
        return [*super().contents(), *lines]

    def update(self, seconds: float) -> None:
        self._runner.advance()

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        box = self.room.row(6, self.room.height - 6)
        painter.sunken(box, BLACK)
        rows, colors = box.inset(12, 4).stacked(3, 0), (GREY, YELLOW, WHITE)
        for row, (who, time, moves), color in zip(rows, self._rows_of_figures(), colors, strict=True):
            painter.text(row, who, color)
            painter.text(row.column(-136, 72), time, color, "right")
            painter.text(row.column(-136, 136), moves, color, "right")
        if not self.on_top:  # one grey dialog would melt into the other
            painter.dim()

    def _rows_of_figures(self) -> list[tuple[str, str, str]]:
        text = self.text
        return [
            ("", text("table.time"), text("scores.moves")),
            (text("result.you"), *self._own),
            (text("result.solver"), *self._solvers),
        ]

    def _note_verdict(self, verdict: Verdict) -> None:
        text, self.win = self.text, list(verdict.moves)
        time = f"{max(self._runner.seconds, 0.1):.1f} s".replace(".", text("language.decimal_point"))
        self._solvers = (time, str(len(self.win))) if self.win else ("", text(f"result.{verdict.outcome}"))
        self.redraw()
