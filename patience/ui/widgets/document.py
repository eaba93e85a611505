"""Parses the markup of long texts, and breaks them into pages.

The first line is the title. Blank lines separate blocks, and a block's first character says what it is:

    # A heading
    - A list item
    | Ctrl+Z | a list in two columns, one row a line
    @ 2H 5H x6D __ → | a diagram and its caption: cards, a crossed card, a free field, any other sign
"""

from typing import NamedTuple

from patience.art.cards import MINI_HEIGHT, MINI_WIDTH, DeckStyle, crossed_mini_face, mini_face
from patience.art.palette import BLACK, BLUE, DARK_GREEN, DARK_RED, FELT, GREEN, WHITE
from patience.cards import Card

from .arranging import split
from .geometry import Rect
from .painter import CHAR_WIDTH, LINE_HEIGHT, Painter, wrap

_BLOCK_GAP = 8
_LABEL_WIDTH = 18  # columns
_DIAGRAM_PITCH = MINI_WIDTH + 3
_FELT_HEIGHT = MINI_HEIGHT + 10
_LEAST_CAPTION = 24  # columns; with fewer beside its diagram, a caption goes beneath it


class Paragraph(NamedTuple):
    lines: tuple[str, ...]
    label: str = ""  # stands in the indent: a bullet, or the left column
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
    items: list[str]
    lines: tuple[str, ...]  # of the caption
    beside: bool
    gap: int = _BLOCK_GAP

    @property
    def height(self) -> int:
        words = len(self.lines) * LINE_HEIGHT
        return max(_FELT_HEIGHT, words) if self.beside else _FELT_HEIGHT + 4 + words

    def draw(self, painter: Painter, box: Rect, style: DeckStyle) -> None:
        size = _felt_width(self.items), _FELT_HEIGHT
        room, words = split(box, size, 12 if self.beside else 4, self.beside)
        felt = room.column(0, size[0]).middle(*size)
        painter.fill(felt, FELT)
        painter.frame(felt, BLACK)
        places = felt.inset(5).side_by_side([MINI_WIDTH] * len(self.items), _DIAGRAM_PITCH - MINI_WIDTH)
        for place, item in zip(places, self.items, strict=True):
            if item == "__":
                painter.fill(place, DARK_GREEN)
                painter.bevel(place, BLACK, GREEN)
            elif not item.isalnum():
                painter.text(place, item, WHITE, "center", shadow=BLACK, scale=2 if len(item) == 1 else 1)
            else:
                face = crossed_mini_face if item.startswith("x") else mini_face
                painter.card(place, face(Card.parse(item[-2:]), style))
        painter.lines(words.middle(words.width, len(self.lines) * LINE_HEIGHT), self.lines)


Block = Paragraph | Diagram
Page = list[tuple[Rect, Block]]


def lay_out(source: str, paper: Rect) -> tuple[str, list[Page]]:
    """Return the title of a text, and its pages for paper of this size."""
    title, *chunks = filter(str.strip, source.strip().split("\n\n"))
    pages: list[Page] = [[]]
    for block in (block for chunk in chunks for block in _parse(chunk.strip(), paper.width // CHAR_WIDTH)):
        page = pages[-1]
        if _place(paper, page, block).bottom > paper.bottom:
            pages.append([])
            if _is_heading(page[-1][1]):  # a heading stays with its text
                heading = page.pop()[1]
                pages[-1].append((_place(paper, [], heading), heading))
        pages[-1].append((_place(paper, pages[-1], block), block))
    return title, pages


def _place(paper: Rect, page: Page, block: Block) -> Rect:
    """The rectangle of a block that is added to the page."""
    top = page[-1][0].bottom + block.gap if page else paper.y
    return paper._replace(y=top, height=block.height)


def _felt_width(items: list[str]) -> int:
    return len(items) * _DIAGRAM_PITCH + 9


def _is_heading(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.color == BLUE


def _parse(chunk: str, columns: int) -> list[Block]:
    """Turn the markup between two blank lines into blocks, wrapped to so many columns."""
    rest = " ".join(chunk[1:].split())
    match chunk[0]:
        case "#":
            return [Paragraph(wrap(rest, columns), color=BLUE, gap=2 * _BLOCK_GAP)]
        case "-":
            return [Paragraph(wrap(rest, columns - 2), "•", 2)]
        case "@":
            items, caption = rest.split(" | ")
            spare = columns + (_felt_width(items.split()) + 12) // -CHAR_WIDTH
            beside = spare >= _LEAST_CAPTION
            return [Diagram(items.split(), wrap(caption, spare if beside else columns), beside)]
        case "|":
            rows = (map(str.strip, line.split("|")[1:]) for line in chunk.splitlines())
            return [
                Paragraph(wrap(text, columns - _LABEL_WIDTH), label, _LABEL_WIDTH, gap=0 if i else _BLOCK_GAP)
                for i, (label, text) in enumerate(rows)
            ]
    return [Paragraph(wrap(" ".join(chunk.split()), columns))]
