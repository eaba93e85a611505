"""Lists a game's unfinished deals, and then its results, newest first. A click on a row opens it."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from patience.art.palette import BLUE, GREEN, GREY, WHITE, YELLOW
from patience.session import Result, Unfinished

from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.painter import Painter, clock_text
from ..widgets.screen import Action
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
    topic, body_size = "past_games", (564, 290)
    turn_names = "newer", "older"
    _listed = 0  # rows on a page

    def __init__(
        self, context: Context, on_open: Callable[[Result], object], on_resume: Callable[[Unfinished], object]
    ) -> None:
        self._on_open = on_open
        self._on_resume = on_resume
        super().__init__(context)
        if self._rows:
            self.focus = len(self.buttons()) - len(self._rows)

    def lay_out(self) -> None:
        super().lay_out()
        first, self._listed = self.page * self._listed, self.context.shape.pick(12, 12, 5)
        self.page = first // self._listed
        if self.context.shape.is_sideways:
            self.body = self.body.middle(564, self.body.height)
        self._list = ResultList(self.context, self.body, self._listed, _COLUMNS)
        self.look_up()

    def show_tab(self, tab: int) -> None:
        self.page = 0
        super().show_tab(tab)

    def look_up(self) -> None:
        self._unfinished = self.context.store.unfinished_games(self.game)
        count = len(self._unfinished) + self.context.store.count_past_games(self.game)
        self.page_range = range(max(ceil(count / self._listed), 1))
        self.turn_to(self.page)

    def foot_buttons(self) -> list[PushButton]:
        ends = self.foot.column(0, _ARROW_WIDTH), self.foot.column(-_ARROW_WIDTH, _ARROW_WIDTH)
        close = self.foot_row(self.foot.inset(_ARROW_WIDTH + 6, 0), {})
        return close + self.turning_buttons(*ends)

    def body_buttons(self) -> list[PushButton]:
        rows = zip(self._list.rows, self._rows, strict=False)
        return [self._list.button(rect, row.cells, row.open) for rect, row in rows]

    def contents(self) -> list[str]:
        return [*super().contents(), self._advice(), self.page_label()]

    def draw_body(self, painter: Painter) -> None:
        self._list.draw_frame(painter)
        for rect, row in zip(self._list.rows, self._rows, strict=False):
            self._list.draw_row(painter, rect, row.cells, row.color)
        top = self._list.box.bottom + 4
        notes = self.body._replace(y=top, height=self.body.bottom - top + 2)
        lines = notes.stacked(self.context.shape.pick(1, 2), 0)
        painter.text(lines[0], self._advice(), BLUE)
        painter.text(lines[-1], self.page_label(), align="right")

    def turn_to(self, page: int) -> None:
        super().turn_to(page)
        first = self.page * self._listed
        unfinished = self._unfinished[first : first + self._listed]
        offset, today = max(first - len(self._unfinished), 0), self.context.lobby.today()
        results = self.context.store.past_games(self.game, offset, self._listed - len(unfinished), today)
        self._rows = [*map(self._row_of_unfinished, unfinished), *map(self._row_of_result, results)]

    def _advice(self) -> str:
        return self.text("scores.opens" if self._rows else "notice.nothing_finished")

    def _row_of_result(self, result: Result) -> _Row:
        color = GREY if result.practice else GREEN if result.won else WHITE
        return _Row(cells_of(self.text, result), color, partial(self._on_open, result))

    def _row_of_unfinished(self, game: Unfinished) -> _Row:
        text = self.text
        cells = {
            "deal": deal_cell(text, game.deal, game.daily),
            "outcome": with_mark(text, text("menu.in_progress"), game),
            "score": str(game.score),
            "moves": str(game.moves),
            "time": clock_text(game.seconds),
        }
        return _Row(cells, YELLOW, partial(self._on_resume, game))
