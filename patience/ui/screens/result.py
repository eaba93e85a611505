"""The screen after a game: the result beside the solver's, and the ways to go on."""

from patience.art.palette import BLACK, GREY, WHITE, YELLOW
from patience.cards.history import History
from patience.search.solving import Verdict
from patience.session import Result
from patience.session.coach import search

from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog
from ..widgets.painter import LINE_HEIGHT, Painter, clock_text
from ..widgets.screen import Command
from ..widgets.thinking import Work


class ResultDialog(Dialog):
    """It stays open beneath the review or the scores, so that closing those leads back to it."""

    answers_per_row = 3
    room_size = 420, 3 * LINE_HEIGHT + 14

    def __init__(
        self, context: Context, title: str, message: str, answers: Answers, result: Result, history: History
    ) -> None:
        super().__init__(context, title, message, answers)
        self.move_down()
        self._own = clock_text(result.seconds), str(history.cursor)
        self._solvers = "", context.text("result.thinking")
        self._work = Work(context.host, search(history.game, history.positions[0]), self._note_verdict)

    @property
    def busy(self) -> bool:
        return not self._work.done

    def commands(self) -> list[Command]:
        return [command._replace(name="main_menu") for command in super().commands()]

    def answer(self, name: str) -> None:
        if action := self._answers[name]:
            action()

    def update(self, seconds: float) -> None:
        self._work.advance()

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        text, box = self.context.text, self.room.row(6, self.room.height - 6)
        painter.sunken(box, BLACK)
        rows = [
            ("", text("table.time"), text("scores.moves"), GREY),
            (text("result.you"), *self._own, YELLOW),
            (text("result.solver"), *self._solvers, WHITE),
        ]
        for row, (who, time, moves, color) in zip(box.inset(12, 4).stacked(3, 0), rows, strict=True):
            painter.text(row, who, color)
            painter.text(row.column(-200, 72), time, color, "right")
            painter.text(row.column(-120, 120), moves, color, "right")

    def _note_verdict(self, verdict: Verdict) -> None:
        text = self.context.text
        time = f"{max(self._work.seconds, 0.1):.1f} s".replace(".", text("language.decimal_point"))
        self._solvers = time, str(len(verdict.moves)) if verdict.moves else text(f"result.{verdict.outcome}")
        self.redraw()
