"""The high scores, and the list of all past games. Outside the classic program, a row opens its game."""

from collections.abc import Callable
from functools import partial

from patience.art.palette import BLUE, DARK_GREY, GREEN, GREY, WHITE, YELLOW
from patience.games import GAMES
from patience.session import Result

from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.painter import Painter
from ..widgets.screen import Command
from .game_tabs import ROW_HEIGHT, Columns, GameTabs, ResultList

_BEST_LISTED = 5
_HEADING_HEIGHT = 22
_BEST_COLUMNS: Columns = {
    "place": (8, 24, "right"),
    "name": (44, 160, "left"),
    "score": (208, 64, "right"),
    "time": (276, 80, "right"),
    "deal": (364, 80, "right"),
    "date": (454, 96, "right"),
}

_PAST_LISTED = 12
_PAST_COLUMNS: Columns = {
    "date": (12, 80, "left"),
    "deal": (96, 80, "right"),
    "outcome": (192, 184, "left"),
    "score": (376, 48, "right"),
    "moves": (432, 48, "right"),
    "time": (484, 64, "right"),
}


class HighScores(GameTabs):
    """The best five of each game. Aided results have a list of their own."""

    def __init__(
        self, context: Context, on_open: Callable[[Result], object], new: Result | None = None
    ) -> None:
        classic = context.classic
        shows_aided = not classic or any(
            context.lobby.high_scores(each, aided=True) for each in GAMES.values()
        )
        kinds = [False, True] if shows_aided else [False]
        height = (_BEST_LISTED + 1) * ROW_HEIGHT + 10 + _HEADING_HEIGHT
        super().__init__(context, "high_scores", len(kinds) * height, new.game if new else None)
        self._on_open = on_open
        self._new = new
        columns = {name: column for name, column in _BEST_COLUMNS.items() if name != "deal" or not classic}
        self._boxes = dict(zip(kinds, self.page.stacked(len(kinds), 0), strict=True))
        self._lists = {
            aided: ResultList(context.text, box.moved(0, _HEADING_HEIGHT), _BEST_LISTED, columns)
            for aided, box in self._boxes.items()
        }
        self.show_tab(self.tab)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self.results = {aided: self.context.lobby.high_scores(self.game, aided) for aided in self._lists}

    def page_buttons(self) -> list[PushButton]:
        if self.context.classic:
            return []
        return [
            row
            for aided, each in self._lists.items()
            for row in each.buttons(self.results[aided], self._on_open)
        ]

    def draw_page(self, painter: Painter) -> None:
        for aided, listing in self._lists.items():
            heading = "aided" if aided else "unaided" if len(self._lists) > 1 else "best_five"
            box, results = self._boxes[aided], self.results[aided]
            painter.text(box.row(0, _HEADING_HEIGHT), self.context.text(f"scores.{heading}"), BLUE, "center")
            listing.draw_frame(painter)
            for index, row in enumerate(listing.rows):
                cells, color = {"place": f"{index + 1}."}, DARK_GREY
                if index < len(results):
                    cells, color = cells | listing.cells(results[index]), WHITE
                    if self._new and results[index].key == self._new.key:
                        painter.fill(row.inset(4, 1), BLUE)
                        color = YELLOW
                listing.draw_row(painter, row, cells, color)


class PastGames(GameTabs):
    """Page by page, the newest first."""

    def __init__(self, context: Context, on_open: Callable[[Result], object]) -> None:
        height = (_PAST_LISTED + 1) * ROW_HEIGHT + 8 + _HEADING_HEIGHT
        super().__init__(context, "past_games", height)
        self._on_open = on_open
        self._list = ResultList(context.text, self.page, _PAST_LISTED, _PAST_COLUMNS)
        self.show_tab(self.tab)
        if self.results:
            self.focus = len(self.buttons()) - len(self.results)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self._pages = max(-(-self.context.lobby.count_past_games(self.game) // _PAST_LISTED), 1)
        self._turn_to(0)

    def foot_buttons(self) -> list[PushButton]:
        back, forward = self.commands()[:2]
        return [
            *super().foot_buttons(),
            PushButton(self.foot.column(0, 72), "<<", back.action, back.enabled),
            PushButton(self.foot.column(-72, 72), ">>", forward.action, forward.enabled),
        ]

    def page_buttons(self) -> list[PushButton]:
        return self._list.buttons(self.results, self._on_open)

    def commands(self) -> list[Command]:
        page = self._page_number
        return [
            Command("pageup", "newer", partial(self._turn_to, page - 1), page > 0),
            Command("pagedown", "older", partial(self._turn_to, page + 1), page < self._pages - 1),
            *super().commands(),
        ]

    def on_wheel(self, notches: int) -> None:
        self._turn_to(self._page_number + notches)

    def draw_page(self, painter: Painter) -> None:
        text = self.context.text
        self._list.draw_frame(painter)
        for row, result in zip(self._list.rows, self.results, strict=False):
            color = GREY if not result.own else GREEN if result.won else WHITE
            self._list.draw_row(painter, row, self._list.cells(result), color)
        foot = self.page.row(-_HEADING_HEIGHT, _HEADING_HEIGHT).moved(0, 2)
        painter.text(foot, text("scores.opens" if self.results else "notice.nothing_finished"), BLUE)
        painter.text(foot, text("reader.page", page=self._page_number + 1, pages=self._pages), align="right")

    def _turn_to(self, page: int) -> None:
        self._page_number = min(max(page, 0), self._pages - 1)
        self.results = self.context.lobby.past_games(
            self.game, self._page_number * _PAST_LISTED, _PAST_LISTED
        )
