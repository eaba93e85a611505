"""The review of a game: its chance of winning as a curve, and the moves that threw it away."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from patience.art.palette import (
    BLACK,
    BLUE,
    DARK_GREEN,
    DARK_GREY,
    DARK_RED,
    GREEN,
    GREY,
    LIGHT_BLUE,
    RED,
    WHITE,
    YELLOW,
)
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.search.review import Finding, Review
from patience.session.coach import Task
from patience.session.playback import Playback

from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.painter import CHAR_WIDTH, CHEQUER, Painter, percent, wrap
from ..widgets.screen import Command
from ..widgets.thinking import Work
from .replay_table import ViewingTable

_CHART_WIDTH = 244
_FINDING_COLORS = {"mistake": RED, "bad_luck": LIGHT_BLUE}


class ReviewTable(ViewingTable):
    """Until the player takes the controls, it shows the worst move that it has found so far."""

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
        self.review = Review(self.history)
        self._work = Work(context.host, self._think(), lambda _: self.redraw())
        self._steered = self._scrubbing = False
        self._shown: object = None
        inside = self.layout.panel.inset(5, 4)
        self._chart = inside.column(0, _CHART_WIDTH)
        self._plot = self._chart.inset(5, 4).column(34, _CHART_WIDTH - 44)
        self._words = inside.column(_CHART_WIDTH + 8, inside.width - _CHART_WIDTH - 8)

    @property
    def busy(self) -> bool:
        return not self._work.done or super().busy

    def commands(self) -> list[Command]:
        found = bool(self.review.findings)
        return [
            *super().commands(),
            Command(
                "n",
                "next_finding",
                partial(self._go_to_finding, 1),
                found,
                "key",
                other_keys=("down", " ", "enter"),
            ),
            Command("up", "next_finding", partial(self._go_to_finding, -1), found, "key"),
        ]

    def side_commands(self) -> list[list[Command]]:
        return [[self.command("left"), self.command("right")], [self.command("n")], [self.command("p")]]

    def go_to(self, cursor: int) -> None:
        self._steered = True
        self._show_move(cursor)

    def on_press(self, point: Point, button: str) -> None:
        self._scrubbing = button == "left" and self._chart.contains(*point)
        if self._scrubbing:
            self.on_motion(point)
        elif not self.layout.panel.contains(*point):
            self._steered = True
            super().on_press(point, button)

    def on_motion(self, point: Point) -> None:
        if not self._scrubbing:
            super().on_motion(point)
            return
        near = [
            finding.index
            for finding in self.review.findings
            if abs(self._x_of(finding.index) - point[0]) <= 3
        ]
        self.go_to(
            near[0]
            if near
            else round((point[0] - self._plot.x) * self.playback.length / (self._plot.width - 1))
        )
        self.animation = None

    def on_release(self, point: Point, button: str) -> None:
        self._scrubbing = False
        super().on_release(point, button)

    def on_cancel(self) -> None:
        super().on_cancel()
        self._scrubbing = False

    def update(self, seconds: float) -> None:
        if self._work.done:
            return
        self._work.advance()
        review = self.review
        shown = list(review.chances), len(review.findings), round(20 * review.progress)
        if shown != self._shown:
            self._shown = shown
            self.redraw()
            if review.findings and not self._steered:
                worst = max(
                    review.findings, key=lambda found: (found.kind == "mistake", found.before - found.after)
                )
                self.show(self.playback.go_to(worst.index), glide=False)
            self._mark_finding()

    def draw_panel(self, painter: Painter) -> None:
        painter.raised(self.layout.panel)
        painter.cached(self._chart, (self, self._shown, self._work.done), partial(self._draw_chart, painter))
        painter.fill(
            Rect(self._x_of(self.history.cursor), self._chart.y + 1, 1, self._chart.height - 2), YELLOW
        )
        heading, color, body = self._verdict()
        painter.text(self._words.row(0, 18), heading, color)
        painter.lines(self._words.moved(0, 18), wrap(body, self._words.width // CHAR_WIDTH))

    def _think(self) -> Task[None]:
        while self.review.step():
            yield self.review.progress

    def _show_move(self, cursor: int) -> None:
        self.show(self.playback.go_to(cursor))
        self._mark_finding()

    def _finding(self) -> Finding | None:
        return next((found for found in self.review.findings if found.index == self.history.cursor), None)

    def _mark_finding(self) -> None:
        if finding := self._finding():
            self.marks = [self.mark_of(self.history.moves[finding.index], _FINDING_COLORS[finding.kind])]
            self.marks += [self.mark_of(finding.better, GREEN)] if finding.better else []

    def _go_to_finding(self, direction: int) -> None:
        indices = [finding.index for finding in self.review.findings][::direction]
        self.go_to(
            next((index for index in indices if (index - self.history.cursor) * direction > 0), indices[0])
        )

    def _verdict(self) -> tuple[str, int, str]:
        """A heading, its colour, and up to three lines."""
        text, cursor, review = self.context.text, self.history.cursor, self.review
        if finding := self._finding():
            early = finding.kind == "mistake" and self.history.moves[cursor] == DEAL
            body = text(
                "review.early_deal" if early else f"review.{finding.kind}",
                before=percent(finding.before),
                after=percent(finding.after),
            )
            heading = text(f"review.{finding.kind}_heading", move=cursor + 1)
            return heading, DARK_RED if finding.kind == "mistake" else BLUE, body
        chance = review.chances[cursor]
        heading = text("review.chance", chance="?" if chance is None else percent(chance))
        if not self._work.done:
            return heading, BLUE, text("review.thinking")
        mistakes = sum(found.kind == "mistake" for found in review.findings)
        if not review.findings:
            return heading, BLUE, text("review.flawless")
        return (
            heading,
            BLUE,
            text("review.summary", mistakes=mistakes, unlucky=len(review.findings) - mistakes),
        )

    def _x_of(self, index: int) -> int:
        return self._plot.x + index * (self._plot.width - 1) // max(self.playback.length, 1)

    def _y_of(self, chance: float) -> int:
        return self._plot.bottom - 1 - round(chance * (self._plot.height - 1))

    def _draw_chart(self, painter: Painter) -> None:
        painter.sunken(self._chart, BLACK)
        plot, chances = self._plot, self.review.chances
        heights = {
            self._x_of(at): self._y_of(chance) for at, chance in enumerate(chances) if chance is not None
        }
        spans = list(pairwise(heights.items()))
        for (x, y), (next_x, next_y) in spans:
            for column in range(x, next_x + 1):
                top = y + (next_y - y) * (column - x) // (next_x - x)
                painter.fill(Rect(column, top, 1, plot.bottom - top), DARK_GREEN)
        scale = self._chart.inset(3, 2).column(0, 32)
        painter.text(scale.row(0, 16), "100%", GREY, "right")
        painter.text(scale.row(-16, 16), "0%", GREY, "right")
        for chance in 0, 0.5, 1:
            painter.canvas.fill_pattern(plot.x, self._y_of(chance), plot.width, 1, CHEQUER, DARK_GREY)
        for start, end in spans:
            painter.canvas.line(*start, *end, GREEN)
        for finding in self.review.findings:
            dot = Rect(self._x_of(finding.index), self._y_of(finding.before), 1, 1).inset(-3)
            painter.fill(dot, WHITE)
            painter.fill(dot.inset(1), _FINDING_COLORS[finding.kind])
        if not self._work.done:
            strip = self._chart.inset(1).row(-2, 2)
            painter.fill(strip.column(0, round(20 * self.review.progress) * strip.width // 20), YELLOW)
