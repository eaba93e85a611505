"""A review's chance of winning, as a curve over the moves."""

from itertools import pairwise

from patience.art.palette import BLACK, DARK_GREEN, DARK_GREY, GOLD, GREEN, GREY, RED, WHITE, YELLOW
from patience.session.reviews import Report

from ..widgets.geometry import Rect
from ..widgets.painter import CHEQUER, Painter

PROGRESS_STEPS = 20

_SCALE_WIDTH = 34


class ChanceChart:
    """The curve, with a dot for each finding, and with a scale if the game's chances are calibrated."""

    def __init__(self, rect: Rect, moves: int, has_scale: bool) -> None:
        self.rect = rect
        self._moves = moves
        self._has_scale = has_scale
        inside, left = rect.inset(5, 4), _SCALE_WIDTH if has_scale else 0
        self._plot = inside.column(left, inside.width - left)

    def x_of(self, index: int) -> int:
        return self._plot.x + index * (self._plot.width - 1) // max(self._moves, 1)

    def index_at(self, x: int) -> int:
        return round((x - self._plot.x) * self._moves / (self._plot.width - 1))

    def draw(self, painter: Painter, report: Report, progress: int) -> None:
        painter.sunken(self.rect, BLACK)
        plot = self._plot
        heights = {self.x_of(at): self._y_of(chance) for at, chance in sorted(report.chances.items())}
        spans = list(pairwise(heights.items()))
        for (x, y), (next_x, next_y) in spans:
            for column in range(x, next_x + 1):
                top = y + (next_y - y) * (column - x) // (next_x - x)
                painter.fill(Rect(column, top, 1, plot.bottom - top), DARK_GREEN)
        if self._has_scale:
            scale = self.rect.inset(3, 2).column(0, 32)
            painter.text(scale.row(0, 16), "100%", GREY, "right")
            painter.text(scale.row(-16, 16), "0%", GREY, "right")
        for chance in 0, 0.5, 1:
            painter.canvas.fill_pattern(plot.x, self._y_of(chance), plot.width, 1, CHEQUER, DARK_GREY)
        for start, end in spans:
            painter.canvas.line(*start, *end, GREEN)
        for finding in sorted(report.findings, key=lambda finding: finding.cost):
            dot = Rect(self.x_of(finding.index), self._y_of(finding.before), 1, 1).inset(-3)
            painter.fill(dot, WHITE)
            painter.fill(dot.inset(1), RED if finding.is_mistake else GOLD)
        if progress < PROGRESS_STEPS:
            strip = self.rect.inset(1).row(-2, 2)
            painter.fill(strip.column(0, progress * strip.width // PROGRESS_STEPS), YELLOW)

    def draw_cursor(self, painter: Painter, index: int) -> None:
        painter.fill(Rect(self.x_of(index), self.rect.y + 1, 1, self.rect.height - 2), YELLOW)

    def _y_of(self, chance: float) -> int:
        return self._plot.bottom - 1 - round(chance * (self._plot.height - 1))
