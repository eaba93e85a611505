"""Long texts: their markup, and how they flow onto pages.

The first line is the title. Blank lines separate blocks, and a block's first character says what it is:

    # A heading
    - A list item
    | Ctrl+Z | a table, one row a line
    @ 2H 5H x6D __ → | a diagram and its caption: cards, a crossed card, a free field, any other sign
"""

from typing import NamedTuple

from patience.art.cards import MINI_HEIGHT, MINI_MASK, MINI_WIDTH, DeckStyle, crossed_mini_face, mini_face
from patience.art.palette import BLACK, BLUE, DARK_GREEN, DARK_RED, FELT, GREEN, WHITE
from patience.cards import Card

from .geometry import Rect
from .painter import CHAR_WIDTH, LINE_HEIGHT, Painter, wrap

PAGE = Rect(44, 60, 552, 338)
_COLUMNS = PAGE.width // CHAR_WIDTH
_BLOCK_GAP = 8
_TABLE_INDENT = 18
_DIAGRAM_PITCH = MINI_WIDTH + 3


class Paragraph(NamedTuple):
    lines: tuple[str, ...]
    label: str = ""  # stands in the indent: a bullet, or the left cell of a table row
    indent: int = 0
    color: int = BLACK
    gap: int = _BLOCK_GAP

    @property
    def height(self) -> int:
        return len(self.lines) * LINE_HEIGHT

    def draw(self, painter: Painter, box: Rect, style: DeckStyle) -> None:
        indent = self.indent * CHAR_WIDTH
        painter.text(box.row(0, LINE_HEIGHT).column(0, indent), self.label, DARK_RED)
        painter.lines(box.column(indent, box.width - indent), self.lines, self.color)


class Diagram(NamedTuple):
    signs: list[str]
    caption: str
    gap: int = _BLOCK_GAP

    @property
    def height(self) -> int:
        return MINI_HEIGHT + 10

    def draw(self, painter: Painter, box: Rect, style: DeckStyle) -> None:
        felt = box.column(0, len(self.signs) * _DIAGRAM_PITCH + 9)
        painter.fill(felt, FELT)
        painter.frame(felt, BLACK)
        places = felt.inset(5).side_by_side([MINI_WIDTH] * len(self.signs), _DIAGRAM_PITCH - MINI_WIDTH)
        for place, sign in zip(places, self.signs, strict=True):
            if sign == "__":
                painter.fill(place, DARK_GREEN)
                painter.bevel(place, BLACK, GREEN)
            elif not sign.isalnum():
                painter.text(place, sign, WHITE, "center", shadow=BLACK, scale=2 if len(sign) == 1 else 1)
            else:
                face = crossed_mini_face if sign.startswith("x") else mini_face
                painter.canvas.put_image(place.x, place.y, face(Card.parse(sign[-2:]), style), MINI_MASK)
        beside = box.column(felt.width + 12, box.width - felt.width - 12)
        lines = wrap(self.caption, beside.width // CHAR_WIDTH)
        painter.lines(beside.middle(beside.width, len(lines) * LINE_HEIGHT), lines)


Block = Paragraph | Diagram
Page = list[tuple[Rect, Block]]


def lay_out(source: str) -> tuple[str, list[Page]]:
    """The title and the pages of a text."""
    title, *chunks = source.strip().split("\n\n")
    pages: list[Page] = [[]]
    for block in (block for chunk in chunks for block in _parse(chunk.strip())):
        page = pages[-1]
        if _place(page, block).bottom > PAGE.bottom:
            pages.append([])
            if _is_heading(page[-1][1]):  # it stays with its text
                heading = page.pop()[1]
                pages[-1].append((_place([], heading), heading))
        pages[-1].append((_place(pages[-1], block), block))
    return title, pages


def _place(page: Page, block: Block) -> Rect:
    top = page[-1][0].bottom + block.gap if page else PAGE.y
    return PAGE._replace(y=top, height=block.height)


def _is_heading(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.color == BLUE


def _parse(chunk: str) -> list[Block]:
    rest = " ".join(chunk[1:].split())
    match chunk[0]:
        case "#":
            return [Paragraph((rest,), color=BLUE, gap=2 * _BLOCK_GAP)]
        case "-":
            return [Paragraph(wrap(rest, _COLUMNS - 2), "•", 2)]
        case "@":
            signs, caption = rest.split(" | ")
            return [Diagram(signs.split(), caption)]
        case "|":
            rows = (map(str.strip, line.split("|")[1:]) for line in chunk.splitlines())
            return [
                Paragraph(
                    wrap(text, _COLUMNS - _TABLE_INDENT), label, _TABLE_INDENT, gap=0 if i else _BLOCK_GAP
                )
                for i, (label, text) in enumerate(rows)
            ]
    return [Paragraph(wrap(" ".join(chunk.split()), _COLUMNS))]
