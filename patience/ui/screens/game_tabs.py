"""What the windows of records share: a tab for each game, and a list of results."""

from collections.abc import Callable
from functools import partial

from patience.art.palette import BLACK, GREY, LIGHT_BLUE
from patience.cards import Game
from patience.games import games_of_1994
from patience.session import Result
from patience.texts import Texts

from ..widgets.context import Context
from ..widgets.form import PushButton, TabbedWindow
from ..widgets.geometry import Rect
from ..widgets.painter import Align, Painter, clock_text

NAME_LENGTH = 20
ROW_HEIGHT = 20

Columns = dict[str, tuple[int, int, Align]]  # left edge, width and alignment, by the label under [scores]


def verdict_on(result: Result) -> str:
    """The name of its texts: the outcome, unless it is a win that is not the player's own."""
    return "borrowed" if result.won and not result.own else result.outcome


class GameTabs(TabbedWindow):
    def __init__(self, context: Context, topic: str, page_height: int, game: Game | None = None) -> None:
        """Without a `game` it opens on the one that was finished last."""
        if game is None and not context.classic and (last := context.lobby.last_result()):
            game = last.game
        games = games_of_1994()
        super().__init__(context, topic, (564, page_height), games.index(game) if game in games else 0)

    @property
    def game(self) -> Game:
        return games_of_1994()[self.tab]

    def tab_labels(self) -> list[str]:
        return [self.context.title_of(game) for game in games_of_1994()]


class ResultList:
    """A black box with a row of headings and a row for each result."""

    def __init__(self, text: Texts, top: Rect, length: int, columns: Columns) -> None:
        self._text = text
        self._columns = columns
        self._box = top._replace(height=(length + 1) * ROW_HEIGHT + 8)
        self._head, *self.rows = self._box.inset(2, 4).stacked(length + 1, gap=0)

    def buttons(self, results: list[Result], on_open: Callable[[Result], object]) -> list[PushButton]:
        return [
            PushButton(row.inset(3, 0), result.name, partial(on_open, result), color=None)
            for row, result in zip(self.rows, results, strict=False)
        ]

    def draw_frame(self, painter: Painter) -> None:
        painter.sunken(self._box, BLACK)
        self.draw_row(
            painter, self._head, {name: self._text(f"scores.{name}") for name in self._columns}, GREY
        )
        painter.fill(self._head.inset(6, 0).row(-1, 1), LIGHT_BLUE)

    def draw_row(self, painter: Painter, row: Rect, cells: dict[str, str], color: int) -> None:
        for name, (left, width, align) in self._columns.items():
            painter.text(row.column(left, width).moved(0, 1), cells.get(name, ""), color, align)

    def cells(self, result: Result) -> dict[str, str]:
        text = self._text
        outcome = text(f"outcome.{verdict_on(result)}")
        return {
            "name": result.name[:NAME_LENGTH] or text("scores.nameless"),
            "outcome": text("outcome.aided", outcome=outcome) if result.aided and result.own else outcome,
            "score": str(result.score),
            "time": clock_text(result.seconds),
            "moves": "-" if result.moves is None else str(result.moves),
            "deal": text("scores.daily") if result.daily else str(result.deal or "-"),
            "date": text.date(result.finished),
        }
