"""Single pixels. Programs call these by the thousand, so they avoid the registers' halves."""

from vga.bios.cpu import CPU
from vga.bios.data import BIOS
from vga.hardware.layouts import BANK_SIZE

_CGA_WINDOW = 0x8000


def put_pixel(bios: BIOS, cpu: CPU) -> None:
    """Below 256 colours, bit 7 of the colour asks for XOR."""
    surface, offset = bios.hardware.surface, _offset(bios, cpu)
    if offset is not None:
        color = cpu.ax & surface.highest_color
        if (cpu.ax ^ color) & 0x80:
            color ^= surface.items[offset]
        surface.items[offset] = color


def get_pixel(bios: BIOS, cpu: CPU) -> None:
    """Where no memory answers, all bits read as 1. A text mode gives 0."""
    surface, offset = bios.hardware.surface, _offset(bios, cpu)
    cpu.ax &= 0xFF00
    if not surface.is_text:
        cpu.ax |= surface.highest_color & (0xFF if offset is None else surface.items[offset])


def _offset(bios: BIOS, cpu: CPU) -> int | None:
    """Where the pixel (CX, DX) of page BH lies in memory. Like real BIOSes, this checks no range."""
    surface, x, y = bios.hardware.surface, cpu.cx, cpu.dx
    if surface.is_text:
        return None
    layout, width = surface.layout, surface.virtual_width
    if layout.banks > 1 and (x >= width or y >= surface.height):
        clocks, pixel = divmod(y // layout.banks * width + x, surface.per_clock)
        address = y % layout.banks * BANK_SIZE + (clocks << layout.shift)
        return layout.slot(address) * surface.per_clock + pixel if address < _CGA_WINDOW else None
    offset = (cpu.bx >> 8) % surface.pages * surface.page_size + y * width + x
    if surface.highest_color == 0xFF:  # the address wraps at 16 bits
        return offset % len(surface.items)
    return offset if offset < len(surface.items) else None


def read_light_pen(bios: BIOS, cpu: CPU) -> None:
    surface, place = bios.hardware.surface, bios.hardware.light_pen()
    cpu.ah = int(place is not None)
    if place is not None:
        x, y = (8 * place[0], 8 * place[1]) if surface.is_text else place
        row_height = 8 if surface.is_text else bios.character_height
        cpu.bx, cpu.dh, cpu.dl = x, y // row_height & 0xFF, x // 8 & 0xFF
        cpu.cx = y if bios.mode >= 0x0D else (y & 0xFF) << 8  # the CGA's modes answer in CH
