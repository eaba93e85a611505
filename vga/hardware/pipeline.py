"""The graphics controller: what becomes of a byte on its way into the four planes, and out of them."""

from functools import cache
from operator import and_, or_, xor
from typing import Any, TypeVar

from vga.checks import Bytes
from vga.hardware.layouts import Addresses, Packing, Words
from vga.hardware.registers import Graphics, bit

Word = TypeVar("Word", int, Words)

_OPERATIONS = None, and_, or_, xor  # with the latches


@cache
def _rotated(count: int) -> bytes:
    return bytes((value >> count | value << 8 - count) & 0xFF for value in range(256))


class Pipeline:
    """One setting of the graphics controller. It works on one word as on an array of them."""

    def __init__(self, graphics: bytearray, packing: Packing) -> None:
        self._packing, fill = packing, packing.fill_ints
        self.write_mode = mode = graphics[Graphics.MODE] & 3
        self._rotated = _rotated(0 if mode == 2 else graphics[Graphics.DATA_ROTATE] & 7)
        self._sources = packing.fill if mode == 2 else packing.spread
        self._operation = _OPERATIONS[graphics[Graphics.DATA_ROTATE] >> 3 & 3]
        self._set_reset = fill[graphics[Graphics.SET_RESET]]
        self._forced = fill[graphics[Graphics.ENABLE_SET_RESET]] if mode == 0 else 0
        self._bit_mask = packing.spread_ints[graphics[Graphics.BIT_MASK]]
        #: Whether each plane gets the processor's byte just as it is.
        self.transparent = (
            not (mode or graphics[Graphics.DATA_ROTATE] or self._forced) and self._bit_mask == fill[0x0F]
        )

        self.compares = bit(graphics[Graphics.MODE], 3)
        self.read_plane = graphics[Graphics.READ_MAP_SELECT] & 3
        self._compared = fill[graphics[Graphics.COLOR_COMPARE]]
        self._cared_for = fill[graphics[Graphics.COLOR_DONT_CARE]]

    def write(self, source: Word, latches: Word) -> Word:
        """The word that is made of the processor's data and the latches."""
        if self.write_mode == 1:
            return latches
        data: Any = source
        bit_mask: Any = self._bit_mask
        if self.write_mode == 3:
            data, bit_mask = self._set_reset, source & bit_mask
        elif self._forced:
            data = data ^ (data ^ self._set_reset) & self._forced
        if operation := self._operation:
            data = operation(latches, data)
        word: Word = latches ^ (latches ^ data) & bit_mask
        return word

    def source_words(self) -> Words:
        """For each byte of the processor, the word that enters the pipeline."""
        return self._sources if self._rotated is _rotated(0) else self._sources.take(list(self._rotated))

    def read(self, words: Words, planes: int | Addresses) -> Bytes:
        """The bytes that the processor gets of these words: one plane of each, or the colour comparison."""
        packing = self._packing
        if self.compares:
            return ~packing.merge((words ^ packing.word(self._compared)) & packing.word(self._cared_for))
        return packing.merge(words & packing.fill[1 << planes])

    def read_one(self, word: int, plane: int) -> int:
        if self.compares:
            return self._packing.merge_one((word ^ self._compared) & self._cared_for) ^ 0xFF
        return self._packing.plane_bytes[word & self._packing.fill_ints[1 << plane]]
