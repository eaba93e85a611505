"""Notices, which are messages that need no answer, and the search for a free place to show one."""

from collections.abc import Sequence
from typing import Literal

from patience.art.palette import BLACK, BLUE, DARK_RED, WHITE, YELLOW

from .geometry import Rect, Shape
from .painter import CHAR_WIDTH, LINE_HEIGHT, Painter, text_width, wrap_evenly

NoticeKind = Literal["news", "refusal", "score"]

CARD_WEIGHT = 100  # the cost of covering a card's pixel; felt and empty places cost less
SUBJECT_WEIGHT = 20 * CARD_WEIGHT  # that of covering a message's subject, or a lesson's instruction

_COLUMNS = 62, 44, 28  # the narrower shapes fit beside a long column of cards
_LEAST_SECONDS = 4
_CHARACTERS_PER_SECOND = 15
_GAP = 5  # to the cards, which leaves room for the shadow


class Notice:
    """A box of text that goes after some seconds, or with the next click or key, which still acts."""

    def __init__(
        self, text: str, kind: NoticeKind, shape: Shape, obstacles: Sequence[tuple[Rect, int]]
    ) -> None:
        self.text = text
        self.kind = kind
        self._seconds_left = _LEAST_SECONDS + len(text) / _CHARACTERS_PER_SECOND
        self._margin = (8, 2) if kind == "score" else (14, 9)
        most = (shape.play_area.width - 2 * self._margin[0] - 4) // CHAR_WIDTH
        widths = _COLUMNS[:1] if kind == "score" else _COLUMNS
        wrappings = [wrap_evenly(text, min(columns, most)) for columns in widths]
        lines_by_size = {self._size_of(lines): lines for lines in wrappings}
        self.rect = least_covering(shape, list(lines_by_size), obstacles)
        self._lines = lines_by_size[self.rect.width, self.rect.height]

    def _size_of(self, lines: tuple[str, ...]) -> tuple[int, int]:
        across, down = self._margin
        return max(map(text_width, lines)) + 2 * across, len(lines) * LINE_HEIGHT + 2 * down

    def expires(self, seconds: float) -> bool:
        """Let time pass, and return whether the notice has been shown for long enough."""
        self._seconds_left -= seconds
        return self._seconds_left <= 0

    def draw(self, painter: Painter) -> None:
        if self.kind == "score":
            painter.fill(self.rect, BLACK)
            painter.lines(self.rect.inset(*self._margin), self._lines, YELLOW, "center")
            return
        painter.shadow(self.rect, 4)
        painter.fill(self.rect, DARK_RED if self.kind == "refusal" else BLUE)
        painter.frame(self.rect, BLACK)
        painter.frame(self.rect.inset(3), WHITE)
        painter.lines(self.rect.inset(*self._margin), self._lines, WHITE, "center")


def least_covering(
    shape: Shape, sizes: Sequence[tuple[int, int]], obstacles: Sequence[tuple[Rect, int]]
) -> Rect:
    """Find the place where a box of one of these sizes covers the least.

    Each obstacle has a weight for its pixels. Among equal places, the first size, the bottom and the centre
    line are preferred.
    """
    area = shape.main_area.inset(2)
    lefts = sorted({area.x, *(rect.right + _GAP for rect, _ in obstacles)})
    tops = sorted({rect.bottom + _GAP for rect, _ in obstacles}, reverse=True)
    costs: dict[Rect, tuple[bool, bool, bool, int]] = {}
    for width, height in sizes:
        middle, bottom = shape.play_area.middle(width, height).x, area.bottom - height - _GAP
        for y in bottom, *(y for y in tops if y + height <= area.bottom), area.y:
            near = [(rect, weight) for rect, weight in obstacles if y - rect.height < rect.y < y + height]
            for x in middle, *(x for x in lefts if x + width <= area.right):
                box = Rect(x, y, width, height)
                covered = [(rect, weight) for rect, weight in near if x - rect.width < rect.x < x + width]
                if not covered:
                    return box
                heaviest = max(weight for _, weight in covered)
                parts = ((box.overlap(rect), weight) for rect, weight in covered)
                cost = sum(part.width * part.height * weight for part, weight in parts)
                cost *= 1 if y == bottom else 2
                costs[box] = heaviest >= SUBJECT_WEIGHT, heaviest >= CARD_WEIGHT, x != middle, cost
    return min(costs, key=costs.__getitem__)
