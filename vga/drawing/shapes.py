"""Which pixels a shape has. The arithmetic is exact, so a shape is the same on every machine."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]
Point = tuple[int, int]
Span = tuple[int, int, int]  # a row, its first column, and the column after its last


def ellipse(rx: int, ry: int, rows: Iterable[int], filled: bool) -> Iterator[Span]:
    """These rows of an ellipse round (0, 0). Its outline is the pixels nearest to the curve."""
    for row in rows:
        outer = _half_width(rx, ry, abs(row))
        inner = 0 if filled else min(_half_width(rx, ry, abs(row) + 1) + 1, outer)
        yield row, -outer, 1 - inner
        yield row, inner, outer + 1


def _half_width(rx: int, ry: int, row: int) -> int:
    if row > ry:
        return -1
    if row == 0:
        return rx
    # Where the curve is steep, the nearest pixel of this row; where it is flat, the last one nearest to it.
    steep = (math.isqrt(4 * rx**2 * (ry**2 - row**2)) // ry + 1) // 2
    flat = math.isqrt(rx**2 * (4 * ry**2 - (2 * row - 1) ** 2)) // (2 * ry)
    return max(steep, flat)


def between_angles(spans: Iterable[Span], rx: int, ry: int, start: float, end: float) -> Iterator[Span]:
    """What lies counter-clockwise from `start` to `end` degrees, on a circle stretched to these radii."""
    start, end = float(start), float(end)
    sweep, slack = 360 if abs(end - start) >= 360 else (end - start) % 360, 1e-9
    for row, left, right in spans:
        columns = np.arange(left, right)
        angles = np.degrees(np.arctan2(-row / max(ry, 1), columns / max(rx, 1)))
        inside = (angles - start + slack) % 360 <= sweep + 2 * slack
        inside |= (columns == 0) & (row == 0)
        changes = np.flatnonzero(np.diff(inside, prepend=False, append=False)) + left
        for first, after in changes.reshape(-1, 2).tolist():
            yield row, first, after


def polygon(corners: Sequence[Point], rows: Iterable[int]) -> Iterator[Span]:
    """These rows of the inside: where a ray from the left has crossed an odd number of edges."""
    sides = edges(corners)
    for row in rows:
        crossings = sorted(
            x0 - (y0 - row) * (x1 - x0) // (y1 - y0)
            for (x0, y0), (x1, y1) in sides
            if (y0 <= row) != (y1 <= row)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            yield row, left, right


def edges(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return [(corners[number - 1], corner) for number, corner in enumerate(corners)]


def region(passable: Mask, x: int, y: int) -> Mask:
    """All that can be reached from a passable pixel by steps across and down.

    A search would visit the runs of pixels one by one. This merges touching runs all at once, round after
    round, so that a maze or a dither costs numpy's time and not Python's.
    """
    height, width = passable.shape
    pitch = width + 1  # a wall ends each row
    pixels = np.zeros((height, pitch), np.bool_)
    pixels[:, :width] = passable
    flat = pixels.ravel()
    run_at = np.cumsum(_run_starts(flat), dtype=np.int32)
    contacts = np.flatnonzero(_run_starts(flat[:-pitch] & flat[pitch:]))
    leaders = _leaders(run_at[-1] + 1, run_at.take(contacts), run_at[pitch:].take(contacts))
    joined: Mask = leaders == leaders[run_at[y * pitch + x]]
    return (joined.take(run_at) & flat).reshape(height, pitch)[:, :width]


def _leaders(count: int, ones: Numbers, others: Numbers) -> Numbers:
    """For each of `count` things, the lowest one that it is joined to through these pairs."""
    leaders = np.arange(count, dtype=np.int32)
    while len(ones):
        np.minimum.at(leaders, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(further := leaders.take(leaders), leaders):
            leaders = further
        ones, others = leaders.take(ones), leaders.take(others)
        apart = ones != others
        ones, others = ones[apart], others[apart]
    return leaders


def _run_starts(flags: Mask) -> Mask:
    starts = flags.copy()
    starts[1:] &= ~flags[:-1]
    return starts
