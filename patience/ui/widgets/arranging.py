"""Divides rectangles into rows and columns, so that one description serves every shape of screen."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from .geometry import Rect

Item = TypeVar("Item")


def in_rows(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split the items into the fewest rows of at most `most` each, with about equal lengths."""
    length = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[first : first + length] for first in range(0, len(items), length)]


def columns(strip: Rect, count: int, gap: int) -> list[Rect]:
    """Divide the strip into columns of equal width."""
    return strip.side_by_side([(strip.width + gap) // count - gap] * count, gap)


def grid(area: Rect, across: int, down: int, gap: int) -> list[Rect]:
    """Divide the area into equal cells, listed row by row."""
    return [cell for row in area.stacked(down, gap) for cell in columns(row, across, gap)]


def filling(strip: Rect, widths: Sequence[int], gap: int) -> list[Rect]:
    """Fill the strip with columns of at least these widths, and equal ones if there is space for that."""
    if (equal := columns(strip, len(widths), gap))[0].width >= max(widths):
        return equal
    share, odd = divmod(strip.width + gap - sum(widths) - gap * len(widths), len(widths))
    return strip.side_by_side([width + share + (index < odd) for index, width in enumerate(widths)], gap)


def split(area: Rect, size: tuple[int, int], gap: int, beside: bool) -> tuple[Rect, Rect]:
    """Divide the area into a first part and the rest.

    With `beside`, the first is at the left and has the width of `size`; else it is on top and has its height.
    """
    width, height = size
    if beside:
        return area.column(0, width), area.column(width + gap, area.width - width - gap)
    return area.row(0, height), area.row(height + gap, area.height - height - gap)
