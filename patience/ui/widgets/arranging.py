"""Rows and columns that follow their room, so that one description serves the wide and the tall screen."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from .geometry import Rect

Item = TypeVar("Item")


def in_rows(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few rows as hold them with `most` in each, and of about equal length."""
    length = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[first : first + length] for first in range(0, len(items), length)]


def columns(strip: Rect, count: int, gap: int) -> list[Rect]:
    """Of equal width."""
    return strip.side_by_side([(strip.width + gap) // count - gap] * count, gap)


def grid(area: Rect, across: int, down: int, gap: int) -> list[Rect]:
    """Equal cells, row by row."""
    return [cell for row in area.stacked(down, gap) for cell in columns(row, across, gap)]


def filling(strip: Rect, widths: Sequence[int], gap: int) -> list[Rect]:
    """Columns of at least these widths that fill the strip: equal ones, if there is room for that."""
    if (equal := columns(strip, len(widths), gap))[0].width >= max(widths):
        return equal
    share, odd = divmod(strip.width + gap - sum(widths) - gap * len(widths), len(widths))
    return strip.side_by_side([width + share + (index < odd) for index, width in enumerate(widths)], gap)


def split(area: Rect, size: tuple[int, int], gap: int, beside: bool) -> tuple[Rect, Rect]:
    """A part of this width and the rest `beside` it, or else one of this height and the rest beneath."""
    width, height = size
    if beside:
        return area.column(0, width), area.column(width + gap, area.width - width - gap)
    return area.row(0, height), area.row(height + gap, area.height - height - gap)
