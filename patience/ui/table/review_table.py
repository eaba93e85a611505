"""The review of a game: its verdict, its chance of winning as a curve, the moves that cost most, and why."""

from collections.abc import Callable
from functools import partial

from patience.art.palette import BLUE, DARK_RED, GREEN, RED
from patience.cards.history import History
from patience.games import strategy_of
from patience.session.playback import Playback
from patience.session.reviews import Finding

from ..widgets.context import Context
from ..widgets.geometry import Point
from ..widgets.painter import LINE_HEIGHT, Painter
from ..widgets.screen import Action, Command
from ..widgets.thinking import TaskRunner
from .chance_chart import PROGRESS_STEPS, ChanceChart
from .line_table import LineTable
from .marks import card_marks
from .panel import PanelText
from .replay_table import TakeOver, ViewingTable
from .review_words import costliest_words, finding_words, verdict_words

_CHART_WIDTH = 164
_LINES = 4  # of words, with their heading
_SNAP, _SNAP_FOR_FINGERS = 3, 10  # pixels beside a finding that still mean it


class ReviewTable(ViewingTable):
    """Runs the review, and shows each finding as it comes. It opens at the end of the game.

    `reveal` counts a game's cards as seen, and then does what it is given.
    """

    has_panel = True

    def __init__(
        self,
        context: Context,
        playback: Playback,
        take_over: TakeOver,
        reveal: Callable[[History, Action], None],
        other_commands: list[Command],
    ) -> None:
        super().__init__(context, playback, take_over, other_commands)
        playback.go_to(playback.length)
        review = context.lobby.reviewer.of(self.history)
        self.report = review.report
        self._runner = TaskRunner(context.host, review.run(), lambda _: None)
        self._reveal = reveal
        self._scrubbing = False
        self._shown: object = None
        self.annotate()

    @property
    def busy(self) -> bool:
        return not self._runner.done or super().busy

    def commands(self) -> list[Command]:
        found, has_game = bool(self.report.findings), self._runner.done and bool(self.report.coach_moves)
        forward, back = partial(self._go_to_finding, 1), partial(self._go_to_finding, -1)
        return [
            Command("c", "coach_game", self._show_coach_game, has_game, "menu"),
            *super().commands(),
            Command("n", "next_finding", forward, found, "key", other_keys=("down", " ", "enter")),
            Command("up", "next_finding", back, found, "key"),
            Command("b", "better_line", self._show_better_line, bool(self._finding()), "key"),
        ]

    def side_keys(self) -> list[list[str]]:
        return [["left", "right"], ["n"], ["b" if self._finding() else "c"]]

    def panel_text(self) -> PanelText:
        return self._panel_text

    def annotate(self) -> None:
        self._divide_panel()
        finding = self._finding()
        whole = PanelText(*self._sentences(), DARK_RED if finding in self.report.findings else BLUE)
        self._panel_text = whole._replace(sentences=[whole.body_for(self._words_box)])
        if finding:
            arrows = [self.mark_of(move, RED) for move in self.history.moves[finding.index :][:1]]
            arrows.append(self.mark_of(finding.better[0], GREEN))
            self.marks = arrows + card_marks(self.layout, self.view, filter(None, [finding.loss]), arrows)
        self.redraw()

    def on_press(self, point: Point, button: str) -> None:
        self._scrubbing = button == "left" and self._chart.rect.contains(*point)
        if self._scrubbing:
            self.on_motion(point)
        elif not self.layout.panel.contains(*point):
            super().on_press(point, button)

    def on_motion(self, point: Point) -> None:
        if not self._scrubbing:
            super().on_motion(point)
            return
        snap = _SNAP_FOR_FINGERS if self.context.host.touch else _SNAP
        distances = {at.index: abs(self._chart.x_of(at.index) - point[0]) for at in self.report.findings}
        near = (index for index, distance in distances.items() if distance <= snap)
        self.go_to(min(near, key=distances.__getitem__, default=self._chart.index_at(point[0])))
        self.animation = None

    def on_release(self, point: Point, button: str) -> None:
        self._scrubbing = False
        super().on_release(point, button)

    def on_cancel(self) -> None:
        super().on_cancel()
        self._scrubbing = False

    def update(self, seconds: float) -> None:
        if self._runner.done:
            return
        self._runner.advance()
        report = self.report
        if (shown := (len(report.chances), len(report.findings), self._progress)) != self._shown:
            self._shown = shown
            self.annotate()

    def draw_panel(self, painter: Painter) -> None:
        painter.raised(self.layout.panel)
        curve = partial(self._chart.draw, painter, self.report, self._progress)
        painter.cached(self._chart.rect, (self, self._shown), curve)
        self._chart.draw_cursor(painter, self.history.cursor)
        self._panel_text.draw(painter, self._words_box)

    @property
    def _progress(self) -> int:
        return int(PROGRESS_STEPS * (1 if self._runner.done else min(self._runner.progress, 0.99)))

    def _divide_panel(self) -> None:
        inside = self.layout.panel.inset(5, 4)
        if self.layout.shape.is_tall:
            self._words_box = inside.row(-_LINES * LINE_HEIGHT, _LINES * LINE_HEIGHT)
            chart = inside.row(0, inside.height - self._words_box.height - 2)
        else:
            self._words_box = inside.column(_CHART_WIDTH + 8, inside.width - _CHART_WIDTH - 8)
            chart = inside.column(0, _CHART_WIDTH)
        self._chart = ChanceChart(chart, self.playback.length, strategy_of(self.game).is_calibrated)

    def _finding(self) -> Finding | None:
        """The finding at the cursor. At the end of a game that was stopped too early, it is the stop."""
        stop = self.report.stop if self.report.verdict == "stopped" else None
        findings = filter(None, [*self.report.findings, stop])
        return next((finding for finding in findings if finding.index == self.history.cursor), None)

    def _sentences(self) -> tuple[str, list[str]]:
        text, report, finding = self.text, self.report, self._finding()
        if finding and finding != report.stop:
            return finding_words(text, self.history, finding)
        if self._runner.done:
            return verdict_words(text, self.history, report)
        so_far = [costliest_words(text, report), text("review.found")] if report.findings else []
        return text("review.thinking"), so_far

    def _go_to_finding(self, direction: int) -> None:
        """Go to the next or the previous finding by cost. After the last comes the end of the game."""
        by_cost = sorted(self.report.findings, key=lambda finding: -finding.cost)
        stops, cursor = [self.playback.length, *(finding.index for finding in by_cost)], self.history.cursor
        self.go_to(stops[((stops.index(cursor) if cursor in stops else 0) + direction) % len(stops)])

    def _show_better_line(self) -> None:
        if finding := self._finding():
            LineTable(self.context, self.history, finding.better, "line", self._take_over).open()

    def _show_coach_game(self) -> None:
        """Open the coach's game of the same cards, at the move where the two games part."""
        start, moves = self.history.copy(0), self.report.coach_moves
        table = LineTable(self.context, start, moves, "coach_game", self._take_over, shows_cards=True)
        positions, parting = table.history.positions, self.history.positions[self.report.parting]
        table.go_to(positions.index(parting) if parting in positions[:-1] else 0)
        self._reveal(table.history, table.open)
