"""The window that shows the instructions, the rules and other long texts, page by page."""

from itertools import accumulate

from patience.art.palette import DARK_GREY, WHITE
from patience.cards import Game
from patience.session.reviews import priced_habits
from patience.texts import Texts

from ..widgets.context import Context
from ..widgets.document import Page, Paragraph, lay_out
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import Painter
from ..widgets.window import Window

_WIDE_FRAME, _SIDEWAYS_FRAME = Rect(20, 16, 600, 436), Rect(84, 2, 680, 476)
_HIGH_PRICE = 0.28  # above it, "1 game in N" would be too coarse
_FORWARD, _CLOSE = 1, 2  # among the buttons


def strategy_page(text: Texts, game: Game) -> str:
    """The game's `advice.txt` if it has one, and then each of its habits with its price and its advice.

    If habits have been measured, one that costs nothing in this variant is left out.
    """
    habits = {name: share for name, share in priced_habits(game).items() if share} or priced_habits(game)
    blocks = [text.document("advice") if text.has_document("advice") else "# " + text("habits.heading")]
    blocks += [text("habits.method")] if any(habits.values()) else []
    for name, share in habits.items():
        words = text(f"habit.{name}.advice")
        if share:
            key, number = (
                ("high_price", round(10 * share)) if share > _HIGH_PRICE else ("price", round(1 / share))
            )
            words = f"{text(f'habits.{key}', title=text(f'habit.{name}.title'), number=number)} {words}"
        diagram = text.labels.get(f"habit.{name}.diagram")
        blocks.append(f"@ {diagram} | {words}" if diagram else words)
    return "\n\n".join(blocks) + "\n" if habits or text.has_document("advice") else ""


class TextWindow(Window):
    def __init__(self, context: Context, *names: str, game: Game | None = None) -> None:
        """Show the named texts as one. Those of a `game` come from its folder, and end with its advice."""
        super().__init__(context)
        text = context.text.of(game) if game else context.text
        advice = [strategy_page(text, game)] if game and not context.classic else []
        edge = text("reader.left" if context.shape.is_mirrored else "reader.right")  # of the sidebar
        self._source = "\n".join([*map(text.document, names), *advice]).replace("{edge}", edge)
        self.pages: list[Page] = []
        self.lay_out()
        self.focus = _FORWARD if len(self.pages) > 1 else _CLOSE

    def lay_out(self) -> None:
        """Break the text into pages again, and turn to the paragraph that began the old page."""
        shape, blocks_read = self.context.shape, sum(map(len, self.pages[: self.page]))
        margin, self._arrow_width = shape.pick((12, 72), (7, 56))
        self._frame = shape.pick(_WIDE_FRAME, shape.screen.inset(2), _SIDEWAYS_FRAME)
        inside = self._frame.inset(margin, 0)
        self._foot = inside.row(-shape.button_height - 8, shape.button_height)
        self._paper = inside.row(34, inside.height - shape.button_height - 50)
        self.title, self.pages = lay_out(self._source, self._paper.inset(margin, 10))
        self.page_range = range(len(self.pages))
        self.page = sum(end <= blocks_read for end in accumulate(map(len, self.pages)))

    def buttons(self) -> list[PushButton]:
        foot, width = self._foot, self._arrow_width
        arrows = self.turning_buttons(foot.column(0, width), foot.column(width + 8, width))
        return [*arrows, PushButton(foot.column(-104, 104), self.text("reader.close"), self.close)]

    def contents(self) -> list[str]:
        blocks = (block for _, block in self.pages[self.page])
        words = (
            [block.label, *block.lines] if isinstance(block, Paragraph) else block.lines for block in blocks
        )
        return [self.title, self.page_label(), *(" ".join(each).lstrip("• ") for each in words)]

    def draw(self, painter: Painter) -> None:
        painter.backdrop(self.context.table_colors)
        painter.window(self._frame, self.title)
        painter.sunken(self._paper, WHITE)
        painter.frame(self._paper.inset(1), DARK_GREY)
        for box, block in self.pages[self.page]:
            block.draw(painter, box, self.context.deck_style)
        between = self.context.shape.pick(self._foot.inset(160, 0), self._foot.inset(114, 0).moved(8, 0))
        painter.text(between, self.page_label(), align="center")
        super().draw(painter)

    def turn_to(self, page: int) -> None:
        super().turn_to(page)
        if self.page == len(self.pages) - 1:
            self.focus = _CLOSE
        elif self.page == 0:
            self.focus = _FORWARD
