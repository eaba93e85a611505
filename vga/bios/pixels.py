"""Single pixels. Programs call these by the thousand, so they avoid the registers' halves."""

from vga.bios.cpu import CPU
from vga.bios.cursor import drawing_page
from vga.bios.data import BIOS


def put_pixel(bios: BIOS, cpu: CPU) -> None:
    """Below 256 colours, bit 7 of the colour asks for XOR."""
    surface, offset = bios.hardware.surface, _offset(bios, cpu)
    if offset is not None:
        color = cpu.ax & surface.highest_color
        if (cpu.ax ^ color) & 0x80:
            color ^= surface.items[offset]
        surface.items[offset] = color


def get_pixel(bios: BIOS, cpu: CPU) -> None:
    surface, offset = bios.hardware.surface, _offset(bios, cpu)
    cpu.ax &= 0xFF00
    if offset is not None:
        cpu.ax |= surface.items[offset] & surface.highest_color


def _offset(bios: BIOS, cpu: CPU) -> int | None:
    """Where the pixel (CX, DX) of page BH lies, if there is one."""
    surface, x, y = bios.hardware.surface, cpu.cx, cpu.dx
    if x >= surface.virtual_width or y >= surface.height or surface.is_text:
        return None
    page = drawing_page(bios, cpu) if cpu.bx >> 8 else 0
    return page * surface.page_size + y * surface.virtual_width + x


def read_light_pen(bios: BIOS, cpu: CPU) -> None:
    surface, place = bios.hardware.surface, bios.hardware.light_pen()
    cpu.ah = int(place is not None)
    if place is not None:
        x, y = (8 * place[0], 8 * place[1]) if surface.is_text else place
        row_height = 8 if surface.is_text else bios.character_height
        cpu.bx, cpu.dh, cpu.dl = x, y // row_height & 0xFF, x // 8 & 0xFF
        cpu.cx = y if bios.mode >= 0x0D else (y & 0xFF) << 8  # the CGA's modes answer in CH
