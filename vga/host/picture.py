"""From a frame to the pixels of a screen: which parts have changed, and how they look enlarged."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from vga import Frame
from vga.checks import Bytes
from vga.host import crt
from vga.host.viewport import Viewport
from vga.rect import Rect

# Changes with fewer unchanged rows between them share an area, since each area has a fixed cost.
_GAP = 16
# A large area is enlarged in strips of about this many pixels, which stay in the processor's cache.
_STRIP_PIXELS = 100_000


def changed_areas(before: Frame | None, after: Frame) -> list[Rect]:
    """Rectangles, from top to bottom, that hold every pixel whose colour differs."""
    height, width = after.pixels.shape
    if before is None or before.pixels.shape != (height, width) or len(before.palette) != len(after.palette):
        return [Rect(0, 0, width, height)]
    changed = before.pixels != after.pixels
    if before.palette.tobytes() != after.palette.tobytes():
        changed |= (before.palette != after.palette).any(axis=1).take(after.pixels)
    areas = []
    for top, bottom in _bands(np.flatnonzero(changed.any(axis=1)).tolist()):
        columns = changed[top:bottom].any(axis=0).tobytes()
        left, right = columns.index(1), columns.rindex(1) + 1
        areas.append(Rect(left, top, right - left, bottom - top))
    return areas


def _bands(rows: list[int]) -> list[list[int]]:
    """Ascending rows, gathered into ranges."""
    bands: list[list[int]] = []
    for row in rows:
        if bands and row - bands[-1][1] < _GAP:
            bands[-1][1] = row + 1
        else:
            bands.append([row, row + 1])
    return bands


class Enlarger:
    """Draws any part of a frame as it looks in a viewport, with the same result as drawing the whole.

    A screen pixel takes the colour of what it covers, and a blend where it covers an edge. That equals
    enlarging by a huge whole factor and shrinking smoothly, so all strokes have the same weight.
    """

    def __init__(self, viewport: Viewport, tube: bool = False) -> None:
        self._area = area = viewport.area
        self._tube = crt.Tube(viewport.picture, (area.width, area.height)) if tube else None
        self._across = _Axis(viewport.picture[0], area.width, viewport.blends)
        self._down = _Axis(viewport.picture[1], area.height, viewport.blends)

    def draw(self, frame: Frame, part: Rect) -> Iterator[tuple[Rect, Bytes]]:
        """Places on the surface, each with its pixels as (height, width, 4): red, green, blue and a spare."""
        colors = np.zeros((len(frame.palette), 4), np.uint8)
        colors[:, :3] = crt.brightened(frame.palette) if self._tube else frame.palette
        packed = colors.view(np.uint32).ravel()
        reach = crt.GLOW_REACH if self._tube else 0
        columns = self._across.touched_by(part.x - reach, part.right + reach)
        rows = self._down.touched_by(part.y - reach, part.bottom + reach)
        width = columns.stop - columns.start
        if not width:  # in a very small window, a part can lie nowhere
            return
        step = max(1, _STRIP_PIXELS // width)
        for top in range(rows.start, rows.stop, step):
            strip = slice(top, min(top + step, rows.stop))
            pixels = self._enlarge(frame.pixels, packed, strip, columns)
            yield Rect(self._area.x + columns.start, self._area.y + top, width, len(pixels)), pixels

    def _enlarge(self, indices: Bytes, packed: NDArray[np.uint32], rows: slice, columns: slice) -> Bytes:
        tube = self._tube
        source = self._down.source_of(rows), self._across.source_of(columns)
        pixels = crt.glowing(indices, packed, *source) if tube else packed.take(indices[source])
        pixels = self._across.resample(pixels, columns, axis=1)
        if tube:
            pixels = tube.through_mask(pixels, columns)
        pixels = self._down.resample(pixels, rows, axis=0)
        if tube:
            pixels = tube.in_scan_lines(pixels, rows)
        return pixels.view(np.uint8).reshape(*pixels.shape, 4)


class _Axis:
    """For each place along the screen: the picture's pixels that it covers, and their shares of 256."""

    def __init__(self, source: int, target: int, blends: bool) -> None:
        starts = np.arange(target) * source
        count = -(-source // target) + 1 if blends and target % source else 1
        pixels = starts // target + np.arange(count)[:, None]
        covered = np.minimum((pixels + 1) * target - starts, source) * 256 // source
        covered[-1] = 256
        self._shares = np.diff(covered, axis=0, prepend=0).astype(np.uint16)
        self._pixels = np.minimum(pixels, source - 1)

    def touched_by(self, start: int, stop: int) -> slice:
        return slice(int(self._pixels[-1].searchsorted(start)), int(self._pixels[0].searchsorted(stop)))

    def source_of(self, places: slice) -> slice:
        return slice(int(self._pixels[0, places.start]), int(self._pixels[-1, places.stop - 1]) + 1)

    def resample(self, source: NDArray[np.uint32], places: slice, axis: int) -> NDArray[np.uint32]:
        """`source` holds the pixels of `source_of(places)`, four bytes each."""
        pixels = self._pixels[:, places] - self._pixels[0, places.start]
        shares = self._shares[:, places]
        edges = np.flatnonzero(shares[0] < 256)
        order: NDArray[np.intp] = pixels[0]
        if not edges.size:
            return source.take(order, axis)
        total = np.uint16(128)
        for covered, share in zip(pixels[:, edges], shares[:, edges], strict=True):
            factor = share.repeat(4) if axis else share[:, None]
            total = source.take(covered, axis).view(np.uint8) * factor + total
        blends = (total >> 8).astype(np.uint8).view(np.uint32)
        # Only the edges are blended. They go behind the source, and one gathering puts all in order.
        order[edges] = source.shape[axis] + np.arange(edges.size)
        both: NDArray[np.uint32] = np.concatenate((source, blends), axis)
        return both.take(order, axis)
