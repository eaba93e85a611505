"""The list of results that the high scores and the past games share. If narrow, a row has two lines."""

from datetime import date
from typing import NamedTuple

from patience.art.palette import BLACK, DARK_GREY, GREY, LIGHT_BLUE
from patience.session import Result, Unfinished
from patience.texts import Texts

from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.geometry import Rect, Shape
from ..widgets.painter import Align, Painter, clock_text
from ..widgets.screen import Action

NAME_LENGTH = 20
_LINE_HEIGHT = 20
_ONE_LINE_WIDTH = 564

Cells = dict[str, str]  # by the label of their column, under [scores]


class Place(NamedTuple):
    left: int
    width: int
    align: Align
    line: int = 0


Columns = dict[str, tuple[Place, Place]]  # in a row of one line, and in one of two


def with_mark(text: Texts, state: str, game: Result | Unfinished) -> str:
    """How a game stands or has ended, followed by its mark unless that is "unaided"."""
    mark = "outcome.practice" if game.practice else "outcome.aided"
    return text(mark, outcome=state) if game.aided else state


def deal_cell(text: Texts, deal: int | None, daily: date | None) -> str:
    return text("scores.daily", date=text.date(daily)) if daily else str(deal or "-")


def cells_of(text: Texts, result: Result) -> Cells:
    return {
        "name": result.name[:NAME_LENGTH] or text("scores.nameless"),
        "outcome": with_mark(text, text(f"outcome.{result.outcome}"), result),
        "score": str(result.score),
        "time": clock_text(result.seconds),
        "moves": "-" if result.moves is None else str(result.moves),
        "deal": deal_cell(text, result.deal, result.daily),
        "date": text.date(result.finished),
    }


def row_height(shape: Shape) -> int:
    return shape.pick(_LINE_HEIGHT, 2 * _LINE_HEIGHT + 2, shape.button_height)


class ResultList:
    def __init__(self, context: Context, top: Rect, length: int, columns: Columns) -> None:
        self._text, self._has_dividers = context.text, context.shape.is_phone
        self._lines = 2 if top.width < _ONE_LINE_WIDTH else 1
        self._places = {name: places[self._lines - 1] for name, places in columns.items()}
        self.box = top._replace(height=(length + 1) * row_height(context.shape) + 8)
        self._head, *self.rows = self.box.inset(2, 4).stacked(length + 1, gap=0)

    def button(self, row: Rect, cells: Cells, action: Action) -> PushButton:
        return PushButton(
            row.inset(3, 0), cells.get("name", ""), action, color=None, spoken=self.in_words(cells)
        )

    def in_words(self, cells: Cells) -> str:
        named = (f"{self._text(f'scores.{name}')} {cells[name]}" for name in self._places if cells.get(name))
        return ", ".join(map(str.strip, named))

    def draw_frame(self, painter: Painter) -> None:
        painter.sunken(self.box, BLACK)
        headings = {name: self._text(f"scores.{name}") for name in self._places}
        self.draw_row(painter, self._head, headings, GREY)
        painter.fill(self._head.inset(6, 0).row(-1, 1), LIGHT_BLUE)
        for row in self.rows[:-1] if self._has_dividers else []:
            painter.fill(row.inset(6, 0).row(-1, 1), DARK_GREY)

    def draw_row(self, painter: Painter, row: Rect, cells: Cells, color: int) -> None:
        lines = row.middle(row.width, self._lines * _LINE_HEIGHT)
        for name, (left, width, align, line) in self._places.items():
            box = lines.column(left, width).row(1 + line * (_LINE_HEIGHT - 2), _LINE_HEIGHT)
            painter.text(box, cells.get(name, ""), color, align)
