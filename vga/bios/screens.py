"""Character cells, kept in the two ways that the modes have: as codes, or drawn as pixels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vga.bios.data import BIOS
from vga.checks import Bytes
from vga.hardware.surface import TEXT_CELLS

_SPACE = 0x20


class Cells(NamedTuple):
    """A rectangle of character cells."""

    rows: range
    columns: range


class TextScreen:
    """One page of a text mode. Cells past the end of the memory window read as 0 and take no writing."""

    def __init__(self, bios: BIOS, page: int) -> None:
        self._cells = bios.hardware.surface.flat[bios.cell_number(page, 0, 0) : TEXT_CELLS]
        self._columns = bios.columns

    def read(self, column: int, row: int) -> int:
        """The attribute in the high byte, the character in the low."""
        return int(self._run(column, row, 1).sum())

    def write(self, column: int, row: int, character: int, attribute: int | None, count: int = 1) -> None:
        """Without an attribute, the cells keep theirs."""
        cells = self._run(column, row, count)
        cells[:] = (cells & 0xFF00 if attribute is None else attribute << 8) | character

    def scroll(self, window: Cells, up: int, attribute: int) -> None:
        rows, columns = window
        whole_rows = self._cells[: len(self._cells) // self._columns * self._columns]
        cells = whole_rows.reshape(-1, self._columns)[rows.start : rows.stop, columns.start : columns.stop]
        _shift(cells, up, attribute << 8 | _SPACE)

    def _run(self, column: int, row: int, count: int) -> NDArray[np.uint16]:
        return self._cells[row * self._columns + column :][:count]


class GraphicsScreen:
    """One page of a graphics mode, and the memory below it."""

    def __init__(self, bios: BIOS, page: int) -> None:
        surface = bios.hardware.surface
        self._pixels: Bytes = surface.virtual_screen(page)[:, : 8 * bios.columns]
        self._highest_color = surface.highest_color
        self._is_cga = surface.layout.banks > 1
        glyphs, self._height = bios.glyphs, len(bios.glyphs) // 256
        if self._is_cga and self._height == 8:
            glyphs = glyphs[: 128 * 8] + bios.upper_glyphs
        self._glyphs = np.frombuffer(glyphs, np.uint8).reshape(256, self._height)

    def read(self, column: int, row: int) -> int:
        """The first character whose glyph matches the pixels that are not 0, or else 0."""
        cell = self._area(Cells(range(row, row + 1), range(column, column + 1)))
        if cell.shape != (self._height, 8):
            return 0
        return int((self._glyphs == np.packbits(cell & self._highest_color)).all(axis=1).argmax())

    def write(self, column: int, row: int, character: int, color: int | None, count: int = 1) -> None:
        """Below 256 colours, bit 7 of the colour asks for XOR. Repeats run on into the next rows."""
        color, (height, width) = color or 0, self._pixels.shape
        ink = np.uint8(color & self._highest_color)
        glyph = np.unpackbits(self._glyphs[character, :, None], axis=1) * ink
        while count > 0 and row * self._height < height:
            cells = self._area(Cells(range(row, row + 1), range(column, column + count)))
            glyphs = glyph if count == 1 else np.tile(glyph, cells.shape[1] // 8 + 1)
            pixels = glyphs[: len(cells), : cells.shape[1]]
            cells[...] = cells ^ pixels if color & 0x80 & ~self._highest_color else pixels
            column, row, count = 0, row + 1, count - max(width // 8 - column, 1)

    def scroll(self, window: Cells, up: int, color: int) -> None:
        """In the CGA's modes, `color` is a whole byte of pixels."""
        area = self._area(window)
        bits = self._highest_color.bit_length()
        shifts = range(8 - bits, -1, -bits) if self._is_cga else range(1)
        pattern = np.array([color >> shift & self._highest_color for shift in shifts], np.uint8)
        _shift(area, up * self._height, np.resize(pattern, area.shape[1]))

    def _area(self, window: Cells) -> Bytes:
        rows, columns = window
        lines = slice(rows.start * self._height, rows.stop * self._height)
        return self._pixels[lines, columns.start * 8 : columns.stop * 8]


def _shift(rows: NDArray[Any], up: int, blank: int | Bytes) -> None:
    """Move the rows up, or down if negative, and blank those that come in. No distance blanks all."""
    if up < 0:
        rows, up = rows[::-1], -up
    kept = max(len(rows) - up, 0) if up else 0
    rows[:kept] = rows[up : up + kept]
    rows[kept:] = blank
