"""The screen that the registers describe, as a plain array in video memory.

This is the one truth about the mode. Scan-out, the BIOS, the canvas and the mouse cursor all reach pixels
and text cells through it, so a mode that a program makes through the ports is as good as one of the BIOS.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vga.checks import checked
from vga.hardware.layouts import (
    BIT_PAIRS,
    PLANE_SIZE,
    SIXTEEN_COLORS,
    WHOLE_BYTES,
    InterleavedLayout,
    Layout,
    Packing,
    interleaved_layout,
    plain_layout,
)
from vga.hardware.memory import VideoMemory
from vga.hardware.registers import CRTC, Attribute, Graphics, RegisterFile, bit

TEXT_CELLS = 0x4000  # the 32 KB at B8000h
TEXT_PAGES = 8


class Surface:
    """Rows of *items*: colour numbers, a byte each, or in text `attribute << 8 | character`, a word each.

    A surface holds as long as it is `hardware.surface`. Whoever writes to it adds one to `hardware.revision`.
    """

    def __init__(self, registers: RegisterFile, memory: VideoMemory) -> None:
        self._registers = registers
        self.layout = layout = layout_of(registers)
        memory.arrange(layout)
        self.is_text = registers.shows_text
        #: The items that one character clock of the CRT controller shows.
        self.per_clock = 1 if self.is_text else memory.words.itemsize
        self.highest_color = _highest_color(registers, layout)
        #: The pixels that an item covers: 1 by 1 in graphics, and 9 by 16 in mode 03h.
        self.cell_width = registers.character_width if self.is_text else 1
        self.cell_height = registers.row_height if self.is_text else 1

        #: All the items that the display can reach, row after row.
        self.flat: NDArray[Any] = memory.flat.view(np.uint16)[::2] if self.is_text else memory.flat
        self.flat = self.flat[: (PLANE_SIZE >> layout.shift) * self.per_clock]
        #: The same, and quicker for single items.
        self.items = self.flat.data

        #: The virtual screen: as wide as the offset register says, and as high as memory allows.
        pitch = 2 * registers.crtc[CRTC.OFFSET]
        self.virtual_width = (pitch or registers.columns) * self.per_clock
        self.virtual_height = len(self.flat) // self.virtual_width if pitch else 1
        if isinstance(layout, InterleavedLayout):
            self.virtual_height = layout.rows

        #: The part of it that the monitor shows at one time.
        self.width = min(registers.columns * self.per_clock, self.virtual_width)
        lines_a_row = (registers.row_height << registers.doubling) // layout.banks
        self.height = min(max(registers.scan_lines // lines_a_row, 1), self.virtual_height)

        #: The items from the start of one page to that of the next.
        self.page_size = self._page_size()
        self.pages = self._pages()

    def virtual_screen(self, page: int = 0) -> NDArray[Any]:
        """A view of all the whole rows from the start of a page to the end of memory."""
        start = checked("the page", page, self.pages - 1) * self.page_size
        rows = min((len(self.flat) - start) // self.virtual_width, self.virtual_height)
        return self.flat[start : start + rows * self.virtual_width].reshape(rows, self.virtual_width)

    @property
    def origin(self) -> int:
        """The place in `flat` of the item in the monitor's top left corner."""
        registers = self._registers
        clocks = registers.crtc_word(CRTC.START_ADDRESS) + (registers.crtc[CRTC.PRESET_ROW_SCAN] >> 5 & 3)
        rows, clocks = divmod(clocks, self.virtual_width // self.per_clock)
        panning = (registers.attribute[Attribute.PEL_PANNING] & 7) * self.per_clock // 8
        origin = rows * self.layout.banks * self.virtual_width + clocks * self.per_clock + panning
        return origin % len(self.flat)

    def pan_to(self, origin: int) -> None:
        """Set the start address, and in graphics the panning, so that this item becomes the origin."""
        registers = self._registers
        row, column = divmod(origin, self.virtual_width)
        clocks, rest = divmod(row // self.layout.banks * self.virtual_width + column, self.per_clock)
        registers.set_crtc_word(CRTC.START_ADDRESS, clocks)
        registers.crtc[CRTC.PRESET_ROW_SCAN] &= 0x1F
        if not self.is_text:
            registers.attribute[Attribute.PEL_PANNING] = rest * 8 // self.per_clock

    def _page_size(self) -> int:
        """The BIOS rounds pages up, each kind of mode in its own way. Those of Mode X lie back to back."""
        size = self.virtual_width * self.height
        if self.is_text:
            return (size | 0x7F) + 1
        return size if self.layout.packing is WHOLE_BYTES else 1 << (size - 1).bit_length()

    def _pages(self) -> int:
        if self.is_text:
            return min(max(TEXT_CELLS // self.page_size, 1), TEXT_PAGES)
        return 1 if self.layout.banks > 1 else len(self.flat) // self.page_size


def layout_of(registers: RegisterFile) -> Layout:
    packing: Packing = SIXTEEN_COLORS
    if registers.shows_text or registers.shows_256_colors:
        packing = WHOLE_BYTES
    elif bit(registers.graphics[Graphics.MODE], 5):
        packing = BIT_PAIRS
    control, pitch = registers.crtc[CRTC.MODE_CONTROL], 2 * registers.crtc[CRTC.OFFSET]
    if registers.shows_text or bit(control, 0) or registers.row_height == 1 or not pitch:
        return plain_layout(packing, registers.address_shift)
    banks = 2 if bit(control, 1) or registers.row_height < 4 else 4
    return interleaved_layout(packing, registers.address_shift, banks, pitch)


def _highest_color(registers: RegisterFile, layout: Layout) -> int:
    if registers.shows_256_colors:
        return 255
    if layout.packing is BIT_PAIRS:
        return 3
    return 1 if layout.banks > 1 else 15
