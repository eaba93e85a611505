"""Figures for each game, and bar charts of its last scores and of what the play in them cost."""

from collections.abc import Sequence

from patience.art.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, LIGHT_BLUE, RED, WHITE, YELLOW
from patience.session import Result

from ..widgets.arranging import grid
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import CHEQUER, Painter, clock_text
from .progress import ProgressTabs, ProgressWindow

_BARS = 20
_GAP = 6
_FIGURES_HEIGHT, _LEGEND_HEIGHT, _HEADING_HEIGHT = 102, 20, 22
_COLORS = {"won": GREEN, "lost": RED, "abandoned": LIGHT_BLUE}

Bars = Sequence[tuple[int, Result]]


class StatisticsWindow(ProgressTabs):
    topic = "statistics"

    def look_up(self) -> None:
        super().look_up()
        self.figures = self.context.store.statistics(self.game, self.context.lobby.today())
        self._scores = [(result.score, result) for result in self.figures.recent]
        costs = (round(100 * cost) for cost in self.progress.costs.values)
        self._costs = list(zip(costs, self.progress.results, strict=True))

    def foot_buttons(self) -> list[PushButton]:
        def show_progress() -> None:
            ProgressWindow(self.context, self.practise, self.game).open()

        return self.foot_row(self.foot, {"title.progress": show_progress})

    def contents(self) -> list[str]:
        left, right = self._halves()
        charts = {"recent": self._scores, "costs": self._costs}
        listed = {name: ", ".join(str(value) for value, _ in bars) for name, bars in charts.items() if bars}
        values = (left | right | listed).items()
        return [*super().contents(), *(f"{self.text(f'statistics.{name}')}: {each}" for name, each in values)]

    def draw_body(self, painter: Painter) -> None:
        """Draw the figures, charts and legend, each in two halves, side by side or one beneath the other."""
        text, body = self.text, self.body
        across, down = self.context.shape.pick((2, 1), (1, 2))
        figures = body.row(0, down * (_FIGURES_HEIGHT + _GAP) - _GAP)
        legend = body.row(-down * _LEGEND_HEIGHT, down * _LEGEND_HEIGHT)
        for box, values in zip(grid(figures, across, down, _GAP), self._halves(), strict=True):
            self._draw_figures(painter, box, values)
        charts = body._replace(y=figures.bottom + 2, height=legend.y - figures.bottom - 2 - _GAP)
        scores, costs = grid(charts, across, down, _GAP)
        _draw_chart(painter, scores, text("statistics.recent"), self._scores, self.game.best_score)
        _draw_chart(painter, costs, text("statistics.costs"), self._costs, 100)
        if not self._costs:
            room = costs.row(_HEADING_HEIGHT, costs.height - _HEADING_HEIGHT).inset(4)
            painter.fill(room, BLACK)
            painter.label(room.inset(16), text("statistics.none_reviewed"), GREY)
        self._draw_legend(painter, legend, down)

    def _halves(self) -> list[dict[str, object]]:
        figures = self.figures
        share = f" ({whole_percent(figures.won, figures.played)}%)" if figures.played else ""
        return [
            {
                "played": figures.played,
                "won": f"{figures.won}{share}",
                "won_unaided": figures.won_unaided,
                "lost": figures.lost,
                "abandoned": figures.abandoned,
            },
            {
                "best_time": "-" if figures.best_time is None else clock_text(figures.best_time),
                "average_time": "-" if figures.average_time is None else clock_text(figures.average_time),
                "average_moves": "-" if figures.average_moves is None else round(figures.average_moves),
                "streak": figures.streak,
                "best_streak": figures.best_streak,
            },
        ]

    def _draw_figures(self, painter: Painter, box: Rect, values: dict[str, object]) -> None:
        painter.sunken(box, BLACK)
        for row, (name, value) in zip(box.inset(12, 6).stacked(len(values), 0), values.items(), strict=True):
            painter.text(row, self.text(f"statistics.{name}"), GREY)
            painter.text(row, str(value), YELLOW, "right")

    def _draw_legend(self, painter: Painter, box: Rect, rows: int) -> None:
        """Draw a sample of each kind of bar. That of an aided game is hollow."""
        painter.sunken(box, BLACK)
        entries = {f"outcome.{outcome}": ([color], False) for outcome, color in _COLORS.items()}
        entries["table.aided"] = list(_COLORS.values()), True
        places = grid(box.inset(12, 0), len(entries) // rows, rows, gap=0)
        for place, (label, (colors, aided)) in zip(places, entries.items(), strict=True):
            for index, color in enumerate(colors):
                _draw_bar(painter, place.column(14 * index, 12).inset(0, 4), color, aided)
            painter.text(place.inset(0, 2).moved(14 * len(colors) + 4, 1), self.text(label), GREY)


def whole_percent(part: int, whole: int) -> int:
    """The rounded share, which is 0 only for none and 100 only for all."""
    return min(max(round(100 * part / whole), int(part > 0)), 100 - (part < whole))


def _draw_chart(painter: Painter, room: Rect, heading: str, bars: Bars, highest: int) -> None:
    """Draw a bar chart, with the oldest game at the left."""
    painter.text(room.row(0, _HEADING_HEIGHT), heading, BLUE, "center")
    box = room.row(_HEADING_HEIGHT, room.height - _HEADING_HEIGHT)
    painter.sunken(box, BLACK)
    plot = box.inset(0, 14).column(50, box.width - 58)
    values = [value for value, _ in bars]
    lowest, top, pitch = min([0, *values]), max([highest, *values]), plot.width // _BARS

    def height_of(value: int) -> int:
        return plot.y + (top - value) * plot.height // (top - lowest)

    for value in range(highest, lowest - 1, -highest // 2) if bars else [0]:
        y = height_of(value)
        painter.canvas.fill_pattern(plot.x, y, plot.width, 1, CHEQUER, DARK_GREY if value else WHITE)
        if bars:
            painter.text(Rect(box.x + 4, y - 7, 40, 16), str(value), GREY, "right")
    for number, (value, result) in enumerate(bars):
        upper, lower = sorted((height_of(value), height_of(0)))
        bar = Rect(plot.x + 2 + number * pitch, upper - 1, pitch - 2, lower - upper + 3)
        _draw_bar(painter, bar, _COLORS[result.outcome], result.aided)


def _draw_bar(painter: Painter, bar: Rect, color: int, aided: bool) -> None:
    painter.fill(bar, color)
    if aided and bar.height > 4:
        painter.fill(bar.inset(2), BLACK)
