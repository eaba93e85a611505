"""All games of a kind, page by page: the unfinished ones, and then the newest first. A row opens its game."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from patience.art.palette import BLUE, GREEN, GREY, WHITE, YELLOW
from patience.session import Result, Unfinished

from ..widgets.context import Context
from ..widgets.form import PushButton, turning_buttons
from ..widgets.painter import Painter, clock_text
from ..widgets.screen import Action, Command
from .game_tabs import GameTabs
from .result_list import Cells, Columns, Place, ResultList, cells_of, deal_cell, with_mark

_ARROW_WIDTH = 72
_COLUMNS: Columns = {
    "date": (Place(8, 80, "left"), Place(10, 80, "left", line=1)),
    "deal": (Place(92, 96, "right"), Place(106, 96, "right", line=1)),
    "outcome": (Place(200, 184, "left"), Place(10, 184, "left")),
    "score": (Place(384, 48, "right"), Place(286, 64, "right")),
    "moves": (Place(436, 48, "right"), Place(222, 48, "right", line=1)),
    "time": (Place(488, 64, "right"), Place(286, 64, "right", line=1)),
}


class _Row(NamedTuple):
    cells: Cells
    color: int
    open: Action


class PastGames(GameTabs):
    def __init__(
        self, context: Context, on_open: Callable[[Result], object], on_resume: Callable[[Unfinished], object]
    ) -> None:
        super().__init__(context, "past_games", 290)
        self._on_open = on_open
        self._on_resume = on_resume
        self._first = 0  # the number of the row at the top
        self.on_reshape()
        if self._rows:
            self.focus = len(self.buttons()) - len(self._rows)

    def on_reshape(self) -> None:
        super().on_reshape()
        first, self._listed = self._first, self.context.shape.pick(12, 12, 5)
        if self.context.shape.is_sideways:
            self.page = self.page.middle(564, self.page.height)
        self._list = ResultList(self.context, self.page, self._listed, _COLUMNS)
        self.show_tab(self.tab)
        self._turn_to(first // self._listed)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        store = self.context.store
        self._unfinished = store.unfinished_games(self.game)
        self._pages = max(ceil((len(self._unfinished) + store.count_past_games(self.game)) / self._listed), 1)
        self._turn_to(0)

    def foot_buttons(self) -> list[PushButton]:
        ends = self.foot.column(0, _ARROW_WIDTH), self.foot.column(-_ARROW_WIDTH, _ARROW_WIDTH)
        close = self.foot_row(self.foot.inset(_ARROW_WIDTH + 6, 0), {})
        return close + turning_buttons(self.context.text, ends, self.commands())

    def page_buttons(self) -> list[PushButton]:
        rows = zip(self._list.rows, self._rows, strict=False)
        return [self._list.button(rect, row.cells, row.open) for rect, row in rows]

    def commands(self) -> list[Command]:
        page = self._page_number
        return [
            Command("pageup", "newer", partial(self._turn_to, page - 1), page > 0),
            Command("pagedown", "older", partial(self._turn_to, page + 1), page < self._pages - 1),
            *super().commands(),
        ]

    def contents(self) -> list[str]:
        return [*super().contents(), *self._notes()]

    def on_wheel(self, notches: int) -> None:
        self._turn_to(self._page_number + notches)

    def draw_page(self, painter: Painter) -> None:
        self._list.draw_frame(painter)
        for rect, row in zip(self._list.rows, self._rows, strict=False):
            self._list.draw_row(painter, rect, row.cells, row.color)
        notes = self.page._replace(
            y=self._list.box.bottom + 4, height=self.page.bottom - self._list.box.bottom - 2
        )
        (advice, page), (first, *second) = self._notes(), notes.stacked(self.context.shape.pick(1, 2), 0)
        painter.text(first, advice, BLUE)
        painter.text(second[0] if second else first, page, align="right")

    def _notes(self) -> tuple[str, str]:
        text = self.context.text
        advice = text("scores.opens" if self._rows else "notice.nothing_finished")
        return advice, text("reader.page", page=self._page_number + 1, pages=self._pages)

    def _turn_to(self, page: int) -> None:
        self._page_number = min(max(page, 0), self._pages - 1)
        self._first = first = self._page_number * self._listed
        unfinished = self._unfinished[first : first + self._listed]
        offset, today = max(first - len(self._unfinished), 0), self.context.lobby.today()
        results = self.context.store.past_games(self.game, offset, self._listed - len(unfinished), today)
        self._rows = [*map(self._row_of_unfinished, unfinished), *map(self._row_of_result, results)]

    def _row_of_result(self, result: Result) -> _Row:
        color = GREY if result.practice else GREEN if result.won else WHITE
        return _Row(cells_of(self.context.text, result), color, partial(self._on_open, result))

    def _row_of_unfinished(self, game: Unfinished) -> _Row:
        text = self.context.text
        cells = {
            "deal": deal_cell(text, game.deal, game.daily),
            "outcome": with_mark(text, text("menu.in_progress"), game),
            "score": str(game.score),
            "moves": str(game.moves),
            "time": clock_text(game.seconds),
        }
        return _Row(cells, YELLOW, partial(self._on_resume, game))
