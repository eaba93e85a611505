"""Video memory: four planes of 64 KB, and the four latches."""

import numpy as np

from vga.checks import Bytes
from vga.hardware.layouts import CHAINED, PLANE_SIZE, Addresses, Layout, Words

#: What the planes hold in text modes.
CHARACTER_PLANE, ATTRIBUTE_PLANE, FONT_PLANE = 0, 1, 2
GLYPH_STRIDE = 32


def font_address(block: int) -> int:
    """Where one of the eight fonts begins. The last four lie between the first four."""
    return (block & 3) << 14 | (block & 4) << 11


class VideoMemory:
    """Memory is in one layout at a time. In practice that changes only with the mode."""

    def __init__(self) -> None:
        self.clear(CHAINED)

    def clear(self, layout: Layout) -> None:
        self.layout, self.packing = layout, layout.packing
        self.words: Words = np.zeros(PLANE_SIZE, layout.packing.word)
        self.flat: Bytes = self.words.view(np.uint8)
        self.latches = 0

    def arrange(self, layout: Layout) -> None:
        """Keep the same contents in another layout. Older views of `words` and `flat` go stale."""
        if layout is not self.layout:
            self.restore(layout, self.planes(), self.latched_bytes())

    def restore(self, layout: Layout, planes: Bytes, latches: Bytes) -> None:
        self.clear(layout)
        self.words[layout.slot(np.arange(PLANE_SIZE))] = self.packing.pack(planes)
        self.latches = self.packing.pack(latches).item()

    def latched_bytes(self) -> Bytes:
        return self.packing.unpack(np.array([self.latches], self.words.dtype))

    def planes(self) -> Bytes:
        """A copy of memory with a row of four bytes for each address."""
        return self.packing.unpack(self.load(np.arange(PLANE_SIZE)))

    def load(self, addresses: Addresses) -> Words:
        return self.words.take(self.layout.slot(addresses))

    def read_plane(self, plane: int, addresses: Addresses) -> Bytes:
        words = self.load(addresses.ravel()) & self.packing.fill[1 << plane]
        return self.packing.merge(words).reshape(addresses.shape)

    def write_glyphs(self, glyphs: bytes, height: int, first: int = 0, block: int = 0) -> None:
        """Copy glyphs to where the character generator finds them."""
        rows = np.frombuffer(glyphs, np.uint8).reshape(-1, height)
        starts = font_address(block) + np.arange(first, first + len(rows)) * GLYPH_STRIDE
        slots = self.layout.slot((starts[:, None] + np.arange(height)) % PLANE_SIZE)
        plane = self.packing.fill[1 << FONT_PLANE]
        self.words[slots] = self.words[slots] & ~plane | self.packing.spread[rows] & plane
