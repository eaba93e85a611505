"""Figures for each game, and a bar chart of its last scores."""

from patience.art.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, LIGHT_BLUE, RED, WHITE, YELLOW
from patience.cards import Game

from ..widgets.context import Context
from ..widgets.geometry import Rect
from ..widgets.painter import CHEQUER, Painter, clock_text
from .game_tabs import GameTabs

_BAR_PITCH = 24
_COLORS = {"won": GREEN, "lost": RED, "abandoned": LIGHT_BLUE}


class StatisticsWindow(GameTabs):
    def __init__(self, context: Context, game: Game | None = None) -> None:
        super().__init__(context, "statistics", 304, game)
        self.show_tab(self.tab)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self.figures = self.context.lobby.statistics(self.game)

    def draw_page(self, painter: Painter) -> None:
        self._draw_figures(painter, self.page.row(0, 88))
        painter.text(self.page.row(90, 22), self.context.text("statistics.recent"), BLUE, "center")
        self._draw_chart(painter, self.page.row(112, 168))
        self._draw_legend(painter, self.page.row(284, 20))

    def _draw_figures(self, painter: Painter, box: Rect) -> None:
        figures = self.figures
        share = f" ({round(100 * figures.won / figures.played)}%)" if figures.played else ""
        best_time = "-" if figures.best_time is None else clock_text(figures.best_time)
        halves = (
            {
                "played": figures.played,
                "won": f"{figures.won}{share}",
                "lost": figures.lost,
                "abandoned": figures.abandoned,
            },
            {
                "won_unaided": figures.won_unaided,
                "best_time": best_time,
                "streak": figures.streak,
                "best_streak": figures.best_streak,
            },
        )
        for half, values in zip(box.side_by_side([box.width // 2 - 3] * 2, gap=6), halves, strict=True):
            painter.sunken(half, BLACK)
            for row, (name, value) in zip(half.inset(12, 6).stacked(4, 0), values.items(), strict=True):
                painter.text(row, self.context.text(f"statistics.{name}"), GREY)
                painter.text(row, str(value), YELLOW, "right")

    def _draw_chart(self, painter: Painter, box: Rect) -> None:
        painter.sunken(box, BLACK)
        plot = box.inset(14).column(44, box.width - 72)
        lowest = min([0, *(result.score for result in self.figures.recent)])

        def height_of(score: int) -> int:
            return plot.y + (self.game.best_score - score) * plot.height // (self.game.best_score - lowest)

        for score in range(self.game.best_score, lowest - 1, -self.game.best_score // 2):
            y = height_of(score)
            painter.canvas.fill_pattern(plot.x, y, plot.width, 1, CHEQUER, DARK_GREY if score else WHITE)
            painter.text(Rect(box.x + 8, y - 7, 44, 16), str(score), GREY, "right")
        for number, result in enumerate(self.figures.recent):
            top, bottom = sorted((height_of(result.score), height_of(0)))
            bar = Rect(plot.x + 8 + number * _BAR_PITCH, top, _BAR_PITCH - 6, bottom - top + 1)
            _draw_bar(painter, bar, _COLORS[result.outcome], result.aided)

    def _draw_legend(self, painter: Painter, box: Rect) -> None:
        """Each sample is drawn as the bars are: on black, and hollow for an aided game."""
        painter.sunken(box, BLACK)
        entries = {f"outcome.{outcome}": ([color], False) for outcome, color in _COLORS.items()}
        entries["table.aided"] = list(_COLORS.values()), True
        places = box.side_by_side([110, 110, 130, 140], gap=8)
        for place, (label, (colors, aided)) in zip(places, entries.items(), strict=True):
            for index, color in enumerate(colors):
                _draw_bar(painter, place.column(14 * index, 12).inset(0, 4), color, aided)
            painter.text(place.inset(0, 2).moved(14 * len(colors) + 4, 1), self.context.text(label), GREY)


def _draw_bar(painter: Painter, bar: Rect, color: int, aided: bool) -> None:
    painter.fill(bar, color)
    if aided and bar.height > 4:
        painter.fill(bar.inset(2), BLACK)
