"""What the BIOS remembers between calls."""

from vga.font import FONT_8X8, FONT_9X16
from vga.hardware.board import Hardware
from vga.hardware.surface import TEXT_CELLS, TEXT_PAGES

#: The addresses of the video variables in the BIOS data area.
VARIABLES = (range(0x449, 0x467), range(0x484, 0x48B))
#: The only part of the ROM that can be read: the table that function 1Bh points to. It lists the modes, the
#: three heights of text, eight font blocks of which two show, and the features.
FUNCTIONALITY_ADDRESS = 0xC0100
_FUNCTIONALITY = bytes.fromhex("ff e0 0f 00 00 00 00 07 08 02 ff 0e 00 00 00 00")

_CURSORS = 0x450
_COLOR_VGA = 0x08


class _Variable:
    """A number at its place in the data area.

    Programs may write anything there, so reading brings it into the range that the BIOS can work with.
    """

    def __init__(self, address: int, size: int = 1, allowed: range = range(0x10000), less: int = 0) -> None:
        self._place, self._size = slice(address, address + size), size
        self._lowest, self._highest, self._less = allowed[0], allowed[-1], less

    def __get__(self, bios: "BIOS", _owner: type) -> int:
        value = int.from_bytes(bios.area[self._place], "little") + self._less
        return self._lowest if value < self._lowest else self._highest if value > self._highest else value

    def __set__(self, bios: "BIOS", value: int) -> None:
        bios.area[self._place] = ((value - self._less) % (1 << 8 * self._size)).to_bytes(self._size, "little")


class _DataBit:
    """A bit in the data area."""

    def __init__(self, address: int, bit: int) -> None:
        self._address, self._bit = address, bit

    def __get__(self, bios: "BIOS", _owner: type) -> int:
        return bios.area[self._address] >> self._bit & 1

    def __set__(self, bios: "BIOS", on: int) -> None:
        bios.area[self._address] = bios.area[self._address] & ~(1 << self._bit) | on << self._bit


class BIOS:
    """The BIOS data area, and the hardware that it describes."""

    mode = _Variable(0x449)
    columns = _Variable(0x44A, 2, range(1, 0x100))
    page_size = _Variable(0x44C, 2)  # in bytes, like the next
    page_start = _Variable(0x44E, 2)
    cursor_shape = _Variable(0x460, 2)
    page = _Variable(0x462, 1, range(TEXT_PAGES))
    crtc_port = _Variable(0x463, 2)
    cga_mode = _Variable(0x465)  # what a CGA would have in its ports 3D8h and 3D9h
    cga_palette = _Variable(0x466)
    rows = _Variable(0x484, 1, range(1, 0x100), less=1)
    character_height = _Variable(0x485, 2, range(1, 33))
    literal_cursor = _DataBit(0x487, 0)
    monochrome = _DataBit(0x487, 1)
    kept_memory = _DataBit(0x487, 7)
    sums_to_grey = _DataBit(0x489, 1)
    keeps_palette = _DataBit(0x489, 3)
    wants_400_lines = _DataBit(0x489, 4)
    wants_200_lines = _DataBit(0x489, 7)

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.power_on()

    def power_on(self) -> None:
        #: The start of the PC's memory, so that an index is an address.
        self.area = bytearray(VARIABLES[-1].stop)
        # 256 KB; the switches of an enhanced display; an active VGA with 400 lines; that VGA's table entry.
        self.area[0x487:] = 0x60, 0x09, 0x51, 0x0B
        #: A column and a row for each page.
        self.cursors = memoryview(self.area)[_CURSORS : _CURSORS + 2 * TEXT_PAGES]
        #: The glyphs for graphics modes (INT 43h), and the upper 128 for those of the CGA (INT 1Fh).
        self.glyphs, self.upper_glyphs = FONT_9X16.data, FONT_8X8.data[128 * 8 :]
        #: The active display in the low byte, and the other one in the high.
        self.displays = _COLOR_VGA

    @property
    def text_lines(self) -> int:
        """The scan lines that the next text mode will have."""
        return 400 if self.wants_400_lines else 200 if self.wants_200_lines else 350

    @property
    def text_page_size(self) -> int:
        """Pages begin at multiples of 256 bytes."""
        return min((2 * self.columns * self.rows | 0xFF) + 1, 2 * TEXT_CELLS)

    def variables(self) -> bytes:
        return b"".join(self.area[part.start : part.stop] for part in VARIABLES)

    def set_variables(self, values: bytes) -> None:
        for address, value in zip((at for part in VARIABLES for at in part), values, strict=True):
            self.area[address] = value

    def read(self, address: int, data: bytearray) -> None:
        """Fill in those bytes of a read from `address` that are the BIOS's."""
        if address < len(self.area):
            for part in VARIABLES:
                _transfer(part, self.area, 0, data, address)
        if address + len(data) > FUNCTIONALITY_ADDRESS:
            _transfer(
                range(address, address + len(data)), _FUNCTIONALITY, FUNCTIONALITY_ADDRESS, data, address
            )

    def write(self, address: int, data: bytes) -> None:
        """Take those bytes of a write to `address` that are the BIOS's variables."""
        if address < len(self.area):
            for part in VARIABLES:
                _transfer(part, data, address, self.area, 0)

    def cursor(self, page: int) -> tuple[int, int]:
        """The column and row. A page beyond the eighth has no cursor of its own."""
        return (self.cursors[2 * page], self.cursors[2 * page + 1]) if page < TEXT_PAGES else (0, 0)

    def cell_number(self, page: int, column: int, row: int) -> int:
        """A text cell's place in memory."""
        return page * self.page_size // 2 + row * self.columns + column


def _transfer(
    addresses: range, source: bytes | bytearray, source_at: int, target: bytearray, target_at: int
) -> None:
    """Of two buffers that begin at given addresses, copy from one to the other what both have of a range."""
    start = max(addresses.start, source_at, target_at)
    stop = min(addresses.stop, source_at + len(source), target_at + len(target))
    if start < stop:
        target[start - target_at : stop - target_at] = source[start - source_at : stop - source_at]
