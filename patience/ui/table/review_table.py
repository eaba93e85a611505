"""The review of a game: its chance of winning as a curve, the moves that threw it away, and why."""

from collections.abc import Callable
from functools import partial

from patience.art.palette import BLUE, DARK_RED, GREEN, LIGHT_BLUE, RED
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.coach.review import Finding, Review
from patience.games import coach_of, strategy_of
from patience.session.playback import Playback

from ..widgets.context import Context
from ..widgets.geometry import Point
from ..widgets.painter import LINE_HEIGHT, Painter, percent
from ..widgets.screen import Command
from ..widgets.thinking import TaskRunner
from .chance_chart import PROGRESS_STEPS, ChanceChart
from .line_table import LineTable
from .panel import draw_words
from .remarks import card_marks, chance_in_words, sentence
from .replay_table import ViewingTable

_CHART_WIDTH = 164
_SNAP, _SNAP_FOR_FINGERS = 3, 10  # pixels beside a finding that still mean it


class ReviewTable(ViewingTable):
    """Until the player takes the controls, it shows the worst mistake that it has found so far."""

    has_panel = True

    def __init__(
        self,
        context: Context,
        playback: Playback,
        take_over: Callable[[list[Move]], object],
        other_commands: list[Command],
    ) -> None:
        super().__init__(context, playback, take_over, other_commands)
        playback.go_to(playback.length)
        self.review = Review(coach_of(self.game), self.history)
        self._work = TaskRunner(context.host, self.review.run(), lambda _: self._conclude())
        self._steered = self._scrubbing = False
        self._shown: object = None
        self._divide_panel()

    @property
    def busy(self) -> bool:
        return not self._work.done or super().busy

    def commands(self) -> list[Command]:
        found, finding = bool(self.review.findings), self._finding()
        forward, back = partial(self._go_to_finding, 1), partial(self._go_to_finding, -1)
        return [
            *super().commands(),
            Command("n", "next_finding", forward, found, "key", other_keys=("down", " ", "enter")),
            Command("up", "next_finding", back, found, "key"),
            Command("b", "better_line", self._show_better_line, bool(finding and finding.better), "key"),
        ]

    def side_commands(self) -> list[list[Command]]:
        last = self.command("b") if self.command("b").enabled else self.command("p")
        return [[self.command("left"), self.command("right")], [self.command("n")], [last]]

    def go_to(self, cursor: int) -> None:
        self._steered = True
        self.show(self.playback.go_to(cursor))
        self._mark_finding()

    def describe(self) -> list[str]:
        return [*self._words(), *super().describe()]

    def on_press(self, point: Point, button: str) -> None:
        self._scrubbing = button == "left" and self._chart.rect.contains(*point)
        if self._scrubbing:
            self.on_motion(point)
        elif not self.layout.panel.contains(*point):
            self._steered = True
            super().on_press(point, button)

    def on_motion(self, point: Point) -> None:
        if not self._scrubbing:
            super().on_motion(point)
            return
        distances = {
            found.index: abs(self._chart.x_of(found.index) - point[0]) for found in self.review.findings
        }
        near = (
            at
            for at in distances
            if distances[at] <= (_SNAP_FOR_FINGERS if self.context.host.touch else _SNAP)
        )
        self.go_to(min(near, key=distances.__getitem__, default=self._chart.index_at(point[0])))
        self.animation = None

    def on_release(self, point: Point, button: str) -> None:
        self._scrubbing = False
        super().on_release(point, button)

    def on_cancel(self) -> None:
        super().on_cancel()
        self._scrubbing = False

    def on_reshape(self) -> None:
        super().on_reshape()
        self._divide_panel()
        self._mark_finding()

    def update(self, seconds: float) -> None:
        if self._work.done:
            return
        self._work.advance()
        review = self.review
        if (shown := (list(review.chances), len(review.findings), self._progress)) == self._shown:
            return
        self._shown = shown
        self.redraw()
        if review.mistakes and not self._steered:
            self.show(self.playback.go_to(self._worst_mistake()), glide=False)
        self._mark_finding()

    def draw_panel(self, painter: Painter) -> None:
        review, finding = self.review, self._finding()
        painter.raised(self.layout.panel)
        curve = partial(self._chart.draw, painter, review.chances, review.findings, self._progress)
        painter.cached(self._chart.rect, (self, self._shown), curve)
        self._chart.draw_cursor(painter, self.history.cursor)
        is_blame = finding and finding.kind in ("mistake", "slips")
        draw_words(painter, self._words_box, *self._words(), DARK_RED if is_blame else BLUE)

    @property
    def _progress(self) -> int:
        return int(PROGRESS_STEPS * (1 if self._work.done else min(self._work.progress, 0.99)))

    def _conclude(self) -> None:
        whole, mistakes = self.history.copy(self.playback.length), len(self.review.mistakes)
        self.context.defer(partial(self.context.store.set_mistakes, whole, mistakes))
        self.redraw()

    def _divide_panel(self) -> None:
        inside = self.layout.panel.inset(5, 4)
        if self.layout.shape.is_tall:
            self._words_box = inside.row(-4 * LINE_HEIGHT, 4 * LINE_HEIGHT)
            chart = inside.row(0, inside.height - self._words_box.height - 2)
        else:
            self._words_box = inside.column(_CHART_WIDTH + 8, inside.width - _CHART_WIDTH - 8)
            chart = inside.column(0, _CHART_WIDTH)
        self._chart = ChanceChart(chart, self.playback.length, strategy_of(self.game).is_calibrated)

    def _finding(self) -> Finding | None:
        return next((found for found in self.review.findings if found.index == self.history.cursor), None)

    def _mark_finding(self) -> None:
        if finding := self._finding():
            played = self.history.moves[finding.index : finding.index + 1]
            arrows = [
                self.mark_of(move, LIGHT_BLUE if finding.kind == "bad_luck" else RED) for move in played
            ]
            arrows += [self.mark_of(move, GREEN) for move in finding.better[:1]]
            self.marks = arrows + card_marks(self.layout, self.view, filter(None, [finding.loss]), arrows)

    def _go_to_finding(self, direction: int) -> None:
        """The end of the game is a stop too, for there the panel sums it up."""
        indices = [*(finding.index for finding in self.review.findings), self.playback.length][::direction]
        self.go_to(next((at for at in indices if (at - self.history.cursor) * direction > 0), indices[0]))

    def _show_better_line(self) -> None:
        self._steered = True
        if finding := self._finding():
            self.context.stack.open(LineTable(self.context, self.history, finding.better, self._take_over))

    def _words(self) -> tuple[str, str]:
        """A heading, and up to three lines."""
        text, cursor = self.text, self.history.cursor
        if not (finding := self._finding()):
            chance = self.review.chances[cursor]
            heading = text(
                "review.chance", chance="?" if chance is None else chance_in_words(text, self.game, chance)
            )
            return heading, self._summary() if self._work.done else text("review.thinking")
        if finding.kind == "stopped":
            return text("review.stopped_heading"), self._summary_of_stop(finding)
        if finding.kind == "slips" and finding.before == 1:  # one of these moves it was, but which is open
            return text("review.somewhere_heading", move=cursor + 1, last=cursor + finding.moves), text(
                "review.somewhere"
            )
        kind = "slip" if finding.kind == "slips" and finding.moves == 1 else finding.kind
        heading = text(f"review.{kind}_heading", move=cursor + 1, last=cursor + finding.moves)
        if strategy_of(self.game).is_calibrated or (finding.before, finding.after) == (1, 0):
            heading += text("review.fall", before=percent(finding.before), after=percent(finding.after))
        how = "deal" if self.history.moves[cursor] == DEAL else "move"
        if finding.kind == "bad_luck":
            return heading, text(f"review.unlucky_{how}")
        if finding.kind == "slips" and not finding.loss:
            return heading, text("review.slips")
        loss = sentence(text, [finding.loss]) if finding.loss else text("loss.unknown")
        return heading, f"{text(f'review.{how}')} {loss}"

    def _summary(self) -> str:
        review = self.review
        if review.summary == "stopped":
            return self._summary_of_stop(review.findings[-1])
        kind = "one_mistake" if review.summary == "mistake" and len(review.mistakes) == 1 else review.summary
        return self.text(f"summary.{kind}", move=self._worst_mistake() + 1, count=len(review.mistakes))

    def _worst_mistake(self) -> int:
        falls = {found.index: found.before - found.after for found in self.review.mistakes}
        return max(falls, key=falls.__getitem__, default=0)

    def _summary_of_stop(self, finding: Finding) -> str:
        chance = chance_in_words(self.text, self.game, finding.before)
        return self.text(
            "summary.stopped_winning" if finding.before == 1 else "summary.stopped", chance=chance
        )
