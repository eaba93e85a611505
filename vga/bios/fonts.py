"""Function 11h: loading fonts, and asking for them."""

from vga.bios.cpu import CPU
from vga.bios.data import BIOS
from vga.checks import checked_bytes
from vga.font import FONT_8X8, FONT_8X14, FONT_8X16, FONT_9X16, Font
from vga.hardware.memory import GLYPH_STRIDE
from vga.hardware.registers import CRTC, Sequencer

_TEXT_FONTS = {1: FONT_8X14, 2: FONT_8X8, 4: FONT_9X16}
_GRAPHICS_FONTS = {2: FONT_8X14, 3: FONT_8X8, 4: FONT_8X16}
_MOST_ROWS = 255


def load_text_font(bios: BIOS, cpu: CPU) -> None:
    """AL=x0h takes the caller's glyphs, the others a ROM font. AL=1xh also fits the rows to it."""
    if font := _TEXT_FONTS.get(cpu.al & 0x0F):
        glyphs, height, first = font.data, font.height, 0
    else:
        height, first = cpu.bh, cpu.dx
        glyphs = checked_bytes(f"{cpu.cx} glyphs of {height} rows", cpu.data, cpu.cx * height)
    if glyphs:
        bios.hardware.memory.write_glyphs(glyphs, height, first, block=cpu.bl)
    if cpu.al & 0x10 and 0 < height <= GLYPH_STRIDE:
        _fit_rows(bios, height)


def select_font_blocks(bios: BIOS, cpu: CPU) -> None:
    bios.hardware.registers.sequencer[Sequencer.CHARACTER_MAP_SELECT] = cpu.bl & 0x3F


def set_upper_glyphs(bios: BIOS, cpu: CPU) -> None:
    bios.upper_glyphs = checked_bytes("128 glyphs of 8 rows", cpu.data, 128 * 8)


def set_graphics_font(bios: BIOS, cpu: CPU) -> None:
    """AL=21h takes the caller's glyphs, the others a ROM font. BL gives the number of rows."""
    rows = {0: cpu.dl, 1: 14, 3: 43}.get(cpu.bl, 25)
    font = _GRAPHICS_FONTS.get(cpu.al & 0x0F)
    if font is None:
        font = Font(checked_bytes(f"256 glyphs of {cpu.cx} rows", cpu.data, 256 * cpu.cx))
    bios.glyphs, bios.character_height, bios.rows = font.data, font.height, rows


def get_font(bios: BIOS, cpu: CPU) -> None:
    """BH chooses a table. It comes back as the buffer, in place of a pointer."""
    tables = (
        bios.upper_glyphs,  # INT 1Fh
        bios.glyphs,  # INT 43h
        FONT_8X14.data,
        FONT_8X8.data,
        FONT_8X8.data[128 * 8 :],
        _alternates(FONT_8X14, FONT_8X14),
        FONT_8X16.data,
        _alternates(FONT_8X16, FONT_9X16),
    )
    if cpu.bh < len(tables):
        cpu.data, cpu.cx, cpu.dl = tables[cpu.bh], bios.character_height, bios.rows - 1


def _fit_rows(bios: BIOS, height: int) -> None:
    registers = bios.hardware.registers
    bios.character_height = height
    bios.rows = min(max((registers.scan_lines >> registers.doubling) // height, 1), _MOST_ROWS)
    bios.page_size = bios.text_page_size
    bios.page_start = bios.page * bios.page_size
    registers.crtc[CRTC.MAXIMUM_SCAN_LINE] = registers.crtc[CRTC.MAXIMUM_SCAN_LINE] & 0xE0 | height - 1
    if bios.monochrome:
        registers.crtc[CRTC.UNDERLINE_LOCATION] = height - 1
    last = height - 2 if height > 8 else height - 1
    bios.cursor_shape = max(last - 1, 0) << 8 | last
    registers.set_crtc_word(CRTC.CURSOR_START, bios.cursor_shape)
    bios.hardware.reshape()


def _alternates(narrow: Font, wide: Font) -> bytes:
    """The glyphs that differ in nine-dot cells, each after its code. A zero ends the list."""
    glyphs = (slice(code * wide.height, (code + 1) * wide.height) for code in range(256))
    entries = (
        bytes([code]) + wide.data[at] for code, at in enumerate(glyphs) if wide.data[at] != narrow.data[at]
    )
    return b"".join(entries) + b"\0"
