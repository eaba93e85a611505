"""Fitting colours to a palette, and a palette to colours. This is in numpy because a page has no Pillow.

Colours are rows of red, green and blue from 0 to 63.
"""

import numpy as np
from numpy.typing import NDArray

from vga.checks import Bytes
from vga.hardware.dac import BRIGHTEST

_CUBE = (BRIGHTEST + 1,) * 3
_COLORS_AT_ONCE = 4096


def histogram(colors: Bytes) -> tuple[Bytes, NDArray[np.intp]]:
    """The distinct colours, and how often each occurs."""
    counts = np.bincount(_codes(colors))
    used = np.flatnonzero(counts)
    return np.transpose(np.unravel_index(used, _CUBE)).astype(np.uint8), counts[used]


def reduced_colors(colors: Bytes, counts: NDArray[np.intp], limit: int) -> Bytes:
    """At most `limit` colours that stand for those of a histogram. If they are few enough, they all stay."""
    if len(colors) <= limit or not limit:
        return colors[:limit]

    def box(members: NDArray[np.intp]) -> tuple[float, NDArray[np.bool_], NDArray[np.intp], Bytes]:
        """The box's squared error, its upper half along the widest channel, its members and their mean."""
        mean = np.average(colors[members], axis=0, weights=counts[members])
        errors = counts[members] @ (colors[members] - mean) ** 2
        widest = errors.argmax()
        return errors.sum(), colors[members, widest] > mean[widest], members, mean.round().astype(np.uint8)

    boxes = [box(np.arange(len(colors)))]
    while len(boxes) < limit:
        boxes.sort(key=lambda each: each[0])
        _, upper, members, _ = boxes.pop()
        boxes += box(members[upper]), box(members[~upper])
    return np.array([mean for *_, mean in boxes])


class Matcher:
    """Finds the nearest colour of a palette. Of equal ones, it takes the first."""

    def __init__(self, palette: Bytes) -> None:
        self._palette = palette.astype(np.float32)
        self._known = np.full(np.prod(_CUBE), -1, np.int16)

    def nearest(self, colors: Bytes) -> Bytes:
        codes = _codes(colors)
        new = np.unique(codes[self._known[codes] < 0])
        for part in np.split(new, range(_COLORS_AT_ONCE, len(new), _COLORS_AT_ONCE)):
            wanted = np.array(np.unravel_index(part, _CUBE), np.float32).T
            # The squared distance, less the part that is the same for all of the palette.
            distances = (self._palette**2).sum(axis=1) - 2 * wanted @ self._palette.T
            self._known[part] = distances.argmin(axis=1)
        return self._known[codes].astype(np.uint8)

    def dithered(self, image: Bytes, mask: NDArray[np.bool_]) -> Bytes:
        """Floyd-Steinberg dithering of what the mask shows. Pixels with the same x + 2y go together."""
        (height, width), choices = mask.shape, np.zeros(mask.shape, np.uint8)
        errors = np.zeros((4, height + 1, 3), np.float32)  # by row, for this diagonal and the next three
        for diagonal in range(width + 2 * height - 2):
            y = np.arange(max((diagonal - width) // 2 + 1, 0), min(diagonal // 2 + 1, height))
            x = diagonal - 2 * y
            wanted = (image[y, x] + errors[diagonal % 4, y]).clip(0, BRIGHTEST)
            choices[y, x] = chosen = self.nearest(wanted.round().astype(np.uint8))
            error = (wanted - self._palette[chosen]) * mask[y, x, None] / 16
            errors[diagonal % 4] = 0
            for across, down, share in (1, 0, 7), (-1, 1, 3), (0, 1, 5), (1, 1, 1):
                errors[(diagonal + across + 2 * down) % 4, y + down] += share * error
        return choices


def _codes(colors: Bytes) -> NDArray[np.intp]:
    return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(colors, -1, 0)), _CUBE))
