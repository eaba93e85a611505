"""The one rectangle."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np


def _plain(*numbers: int) -> list[int]:
    """numpy's integers would overflow at their own size."""
    return [int(number) if isinstance(number, np.integer) else number for number in numbers]


class _Fields(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Rect(_Fields):
    __slots__ = ()

    def __new__(cls, x: int, y: int, width: int, height: int) -> Self:
        if type(x) is type(y) is type(width) is type(height) is int:
            return tuple.__new__(cls, (x, y, width, height))
        return tuple.__new__(cls, _plain(x, y, width, height))

    @classmethod
    def _make(cls, numbers: Iterable[int]) -> Self:  # type: ignore[override]
        return cls(*numbers)

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.y + self.height

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    @property
    def center(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, x: int, y: int) -> bool:
        return bool(self.x <= x < self.x + self.width and self.y <= y < self.y + self.height)

    def overlap(self, other: "Rect") -> "Rect":
        """What the two have in common. If that is nothing, the result is `empty`."""
        x, y, width, height = self
        other_x, other_y, other_width, other_height = other
        left, top = max(x, other_x), max(y, other_y)
        right, bottom = min(x + width, other_x + other_width), min(y + height, other_y + other_height)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def moved(self, dx: int, dy: int) -> "Rect":
        dx, dy = _plain(dx, dy)
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def inset(self, dx: int, dy: int | None = None) -> "Rect":
        dx, dy = _plain(dx, dx if dy is None else dy)
        return Rect(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def row(self, top: int, height: int) -> "Rect":
        """A strip of the full width; a negative `top` counts from the bottom."""
        top, height = _plain(top, height)
        return Rect(self.x, (self.y if top >= 0 else self.bottom) + top, self.width, height)

    def column(self, left: int, width: int) -> "Rect":
        """A strip of the full height; a negative `left` counts from the right."""
        left, width = _plain(left, width)
        return Rect((self.x if left >= 0 else self.right) + left, self.y, width, self.height)

    def middle(self, width: int, height: int) -> "Rect":
        width, height = _plain(width, height)
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def side_by_side(self, widths: list[int], gap: int) -> list["Rect"]:
        """Columns of these widths, centred as a group."""
        gap, *widths = _plain(gap, *widths)
        x = self.middle(sum(widths) + gap * (len(widths) - 1), 0).x
        return [Rect(x + sum(widths[:i]) + gap * i, self.y, w, self.height) for i, w in enumerate(widths)]

    def stacked(self, count: int, gap: int) -> list["Rect"]:
        """Rows of equal height that fill the rectangle."""
        count, gap = _plain(count, gap)
        pitch = (self.height + gap) // count
        return [self.row(i * pitch, pitch - gap) for i in range(count)]
