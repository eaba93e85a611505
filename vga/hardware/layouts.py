"""The orders in which we keep the bits of video memory.

The four bytes at one address make one *word*. The hardware treats every bit of a word alike, so we are
free to order the bits of a word, and the words in memory, as suits the picture. Each kind of mode has a
layout in which its screen is a plain array with a byte a pixel.
"""

from abc import ABC, abstractmethod
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vga.checks import Bytes

PLANE_SIZE = 0x10000
BANK_SIZE = 0x2000

Words = NDArray[Any]
Addresses = NDArray[np.intp]
Address = TypeVar("Address", int, Addresses)


class Packing(ABC):
    """An order for the bits of a word."""

    word: type[np.unsignedinteger[Any]]

    @abstractmethod
    def pack(self, planes: Bytes) -> Words:
        """Make words from rows of four bytes."""

    @abstractmethod
    def merge(self, words: Words) -> Bytes:
        """OR the four planes of each word into one byte."""

    def merge_one(self, word: int) -> int:
        bytes_of, fill = self.plane_bytes, self.fill_ints
        return (
            bytes_of[word & fill[1]]
            | bytes_of[word & fill[2]]
            | bytes_of[word & fill[4]]
            | bytes_of[word & fill[8]]
        )

    def unpack(self, words: Words) -> Bytes:
        return np.stack([self.merge(words & self.fill[1 << plane]) for plane in range(4)], axis=1)

    @cached_property
    def spread(self) -> Words:
        """For each byte, the word that has it in all four planes."""
        return self.pack(np.arange(256, dtype=np.uint8)[:, None].repeat(4, axis=1))

    @cached_property
    def fill(self) -> Words:
        """For each byte, the word that has FFh in the planes that its low four bits name."""
        bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, count=4, bitorder="little")
        return self.pack(bits * np.uint8(0xFF))

    @cached_property
    def spread_ints(self) -> list[int]:
        return list(self.spread.tolist())

    @cached_property
    def fill_ints(self) -> list[int]:
        return list(self.fill.tolist())

    @cached_property
    def plane_bytes(self) -> dict[int, int]:
        """For each word that has a byte in one plane alone, that byte."""
        planes = [self.fill_ints[1 << plane] for plane in range(4)]
        return {word & plane: byte for byte, word in enumerate(self.spread_ints) for plane in planes}


class _SixteenColors(Packing):
    """A word is eight pixels of a byte each, in which bit n belongs to plane n."""

    word = np.uint64

    def pack(self, planes: Bytes) -> Words:
        words = np.zeros(len(planes), np.uint64)
        for plane in range(4):
            words |= np.unpackbits(planes[:, plane]).view(np.uint64) << np.uint64(plane)
        return words

    def merge(self, words: Words) -> Bytes:
        return np.packbits(words.view(np.uint8))


class _BitPairs(Packing):
    """The CGA's way: four pixels of two bits from plane 0, then four from plane 1.

    Planes 2 and 3 give the upper two bits of the same pixels.
    """

    word = np.uint64

    def pack(self, planes: Bytes) -> Words:
        pairs = planes[:, :, None] >> np.array((6, 4, 2, 0), np.uint8) & 3
        return np.ascontiguousarray(pairs[:, :2] | pairs[:, 2:] << 2).reshape(-1).view(np.uint64)

    def merge(self, words: Words) -> Bytes:
        pixels = words.view(np.uint8).reshape(-1, 2, 4)
        pixels = pixels[:, 0] | pixels[:, 1]
        merged: Bytes = ((pixels | pixels >> 2) & 3) @ np.array((64, 16, 4, 1), np.uint8)
        return merged


class _WholeBytes(Packing):
    """A word is the four bytes as they are: four pixels of 256 colours, or a text cell and a font's row."""

    word = np.uint32

    def pack(self, planes: Bytes) -> Words:
        return np.array(planes, order="C").view(np.uint32).ravel()

    def merge(self, words: Words) -> Bytes:
        halves = words | words >> 16
        merged: Bytes = (halves | halves >> 8).astype(np.uint8)
        return merged

    def unpack(self, words: Words) -> Bytes:
        return words.view(np.uint8).reshape(-1, 4)


SIXTEEN_COLORS, BIT_PAIRS, WHOLE_BYTES = _SixteenColors(), _BitPairs(), _WholeBytes()


class Layout:
    """A packing, and an order for the words. Those that the display shows come first, as it shows them."""

    #: The rows of the picture take turns among this many parts of memory.
    banks = 1

    def __init__(self, packing: Packing, shift: int) -> None:
        self.packing = packing
        #: The display shows every address, every second or every fourth: 1 << shift.
        self.shift = shift

    def slot(self, address: Address) -> Address:
        """Where the word of an address is kept."""
        if not self.shift:
            return address
        return address >> self.shift | (address & (1 << self.shift) - 1) << 16 - self.shift

    def slots(self, first: int, step: int, count: int) -> slice | Addresses:
        """The slots of every `step`th address from `first` on, as a slice if they lie evenly."""
        if self.banks == 1 and (stride := step >> self.shift):
            return slice(self.slot(first), self.slot(first) + stride * count, stride)
        return self.slot(np.arange(first, first + step * count, step))


class InterleavedLayout(Layout):
    """As on the CGA, the rows lie in banks of 8 KB by turns. Here they are shuffled back together."""

    def __init__(self, packing: Packing, shift: int, banks: int, pitch: int) -> None:
        super().__init__(packing, shift)
        self.banks = banks
        bank_size = BANK_SIZE >> shift
        self.rows = banks * (bank_size // pitch)
        row, column = np.divmod(np.arange(self.rows * pitch), pitch)
        shown = row % banks * bank_size + row // banks * pitch + column
        rest = np.delete(np.arange(PLANE_SIZE), shown)
        self._slots: Any = np.concatenate((shown, rest)).argsort()[super().slot(np.arange(PLANE_SIZE))]

    def slot(self, address: Address) -> Address:
        slot: Address = self._slots.item(address) if isinstance(address, int) else self._slots[address]
        return slot


plain_layout = cache(Layout)
interleaved_layout = lru_cache(maxsize=4)(InterleavedLayout)

#: That of mode 13h, in which the processor's addresses are the pixels' too.
CHAINED = plain_layout(WHOLE_BYTES, 2)
