"""The high scores. Outside the classic program, a row opens its game."""

from collections.abc import Callable
from functools import partial

from patience.art.palette import BLUE, DARK_GREY, WHITE, YELLOW
from patience.session import Result

from ..widgets.arranging import grid
from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.painter import Painter
from ..widgets.screen import Action
from .game_tabs import GameTabs
from .naming import name_prompt
from .result_list import Cells, Columns, Place, ResultList, cells_of

_LISTED = 5
_HEADING_HEIGHT = 22
_WIDE_LIST_HEIGHT = 152  # with its heading
_COLUMNS: Columns = {
    "place": (Place(8, 24, "right"), Place(6, 24, "right")),
    "name": (Place(44, 160, "left"), Place(40, 160, "left")),
    "score": (Place(208, 64, "right"), Place(286, 64, "right")),
    "time": (Place(276, 80, "right"), Place(270, 80, "right", line=1)),
    "deal": (Place(360, 92, "right"), Place(140, 96, "right", line=1)),
    "date": (Place(462, 88, "right"), Place(40, 80, "left", line=1)),
}


class HighScores(GameTabs):
    """The best five of each game. Aided results have a list of their own."""

    topic = "high_scores"

    def __init__(
        self, context: Context, on_open: Callable[[Result], object], new: Result | None = None
    ) -> None:
        has_aided = (context.lobby.high_scores(game, aided=True) for game in context.games)
        self._kinds = [False, True] if not context.classic or any(has_aided) else [False]
        self.body_size = 564, len(self._kinds) * _WIDE_LIST_HEIGHT
        super().__init__(context, new.game if new else None)
        self._on_open = on_open
        self._new = new

    def lay_out(self) -> None:
        super().lay_out()
        columns = {
            name: each for name, each in _COLUMNS.items() if name != "deal" or not self.context.classic
        }
        count = len(self._kinds)
        across, down = (count, 1) if self.context.shape.is_sideways else (1, count)
        boxes = grid(self.body, across, down, gap=12 * (across - 1))
        self._lists = {
            aided: ResultList(self.context, box.moved(0, _HEADING_HEIGHT), _LISTED, columns)
            for aided, box in zip(self._kinds, boxes, strict=True)
        }

    def look_up(self) -> None:
        lobby = self.context.lobby
        self.results = {aided: lobby.high_scores(self.game, aided) for aided in self._kinds}
        self._unnamed = None if self.context.classic else lobby.unnamed_result()

    def foot_buttons(self) -> list[PushButton]:
        naming: dict[str, Action] = {}
        if self._unnamed and self._unnamed.game is self.game:
            naming["scores.enter_name"] = partial(self._ask_name, self._unnamed)
        *others, close = self.foot_row(self.foot, naming)
        return [close, *others]

    def body_buttons(self) -> list[PushButton]:
        return [
            listing.button(row, self._cells(index, result), partial(self._on_open, result))
            for aided, listing in self._lists.items()
            for index, (row, result) in enumerate(zip(listing.rows, self.results[aided], strict=False))
            if not self.context.classic
        ]

    def contents(self) -> list[str]:
        lines = super().contents()
        for aided, listing in self._lists.items():
            rows = (self._cells(index, result) for index, result in enumerate(self.results[aided]))
            lines += [self._heading(aided), *map(listing.in_words, rows)]
        return lines

    def draw_body(self, painter: Painter) -> None:
        for aided, listing in self._lists.items():
            heading = listing.box.row(0, _HEADING_HEIGHT).moved(0, -_HEADING_HEIGHT)
            results = self.results[aided]
            painter.text(heading, self._heading(aided), BLUE, "center")
            listing.draw_frame(painter)
            for index, row in enumerate(listing.rows):
                if index >= len(results):
                    listing.draw_row(painter, row, {"place": f"{index + 1}."}, DARK_GREY)
                elif self._new and results[index].key == self._new.key:
                    painter.fill(row.inset(4, 1), BLUE)
                    listing.draw_row(painter, row, self._cells(index, results[index]), YELLOW)
                else:
                    listing.draw_row(painter, row, self._cells(index, results[index]), WHITE)

    def _heading(self, aided: bool) -> str:
        return self.text(f"scores.{'aided' if aided else 'unaided' if len(self._kinds) > 1 else 'best_five'}")

    def _cells(self, index: int, result: Result) -> Cells:
        return {"place": f"{index + 1}."} | cells_of(self.text, result)

    def _ask_name(self, result: Result) -> None:
        name_prompt(self.context, result, then=self.look_up).open()
