"""Pages and the cursor."""

from vga.bios.cpu import CPU, accepted
from vga.bios.data import BIOS
from vga.hardware.registers import CRTC
from vga.hardware.surface import TEXT_PAGES


def checked_page(bios: BIOS, page: int) -> int:
    surface = bios.hardware.surface
    return accepted("the page", page, (TEXT_PAGES if surface.is_text else min(surface.pages, TEXT_PAGES)) - 1)


def drawing_page(bios: BIOS, cpu: CPU) -> int:
    """A graphics mode with a single page takes no notice of BH."""
    surface = bios.hardware.surface
    return checked_page(bios, cpu.bh) if surface.is_text or surface.pages > 1 else 0


def select_page(bios: BIOS, cpu: CPU) -> None:
    surface = bios.hardware.surface
    bios.page = page = checked_page(bios, cpu.al)
    start = bios.cell_number(page, 0, 0) if surface.is_text else page * surface.page_size // surface.per_clock
    bios.page_start = 2 * start if surface.is_text else start
    bios.hardware.registers.set_crtc_word(CRTC.START_ADDRESS, start)
    move_cursor(bios, page, *bios.cursor(page))


def move_cursor(bios: BIOS, page: int, column: int, row: int) -> None:
    bios.cursors[2 * page : 2 * page + 2] = bytes((column, row))
    if page == bios.page:
        bios.hardware.registers.set_crtc_word(CRTC.CURSOR_LOCATION, bios.cell_number(page, column, row))


def set_cursor(bios: BIOS, cpu: CPU) -> None:
    move_cursor(bios, accepted("the page", cpu.bh, TEXT_PAGES - 1), cpu.dl, cpu.dh)


def get_cursor(bios: BIOS, cpu: CPU) -> None:
    cpu.dl, cpu.dh = bios.cursor(accepted("the page", cpu.bh, TEXT_PAGES - 1))
    cpu.cx = bios.cursor_shape


def set_cursor_shape(bios: BIOS, cpu: CPU) -> None:
    """Programs give the lines as if cells were still eight high, so such shapes are stretched."""
    bios.cursor_shape = cpu.cx
    first, last, height = cpu.ch & 0x3F, cpu.cl & 0x1F, bios.character_height
    if not bios.literal_cursor and height > 8 and first < 8 and last < 8:
        if first > last:
            first, last = 0x20, 0
        elif first >= 5 and last <= first + 2:  # an underline
            first, last = height - 2 - (last - first), height - 2
        elif last > 3:  # a half or whole block
            first, last = (height // 2 if first > 2 else first), height - 1
    bios.hardware.registers.crtc[CRTC.CURSOR_START : CRTC.CURSOR_END + 1] = first, last
