"""Pages and the cursor."""

from vga.bios.cpu import CPU
from vga.bios.data import BIOS
from vga.hardware.registers import CRTC
from vga.hardware.surface import TEXT_PAGES


def select_page(bios: BIOS, cpu: CPU) -> None:
    """Every mode takes eight pages. Those that it lacks wrap round its memory."""
    if cpu.al < TEXT_PAGES:
        registers = bios.hardware.registers
        bios.page, bios.page_start = cpu.al, cpu.al * bios.page_size
        registers.set_crtc_word(CRTC.START_ADDRESS, bios.page_start >> registers.address_shift)
        move_cursor(bios, bios.page, *bios.cursor(bios.page))


def move_cursor(bios: BIOS, page: int, column: int, row: int) -> None:
    if page < TEXT_PAGES:
        bios.cursors[2 * page : 2 * page + 2] = bytes((column, row))
    if page == bios.page:
        bios.hardware.registers.set_crtc_word(CRTC.CURSOR_LOCATION, bios.cell_number(page, column, row))


def set_cursor(bios: BIOS, cpu: CPU) -> None:
    move_cursor(bios, cpu.bh, cpu.dl, cpu.dh)


def get_cursor(bios: BIOS, cpu: CPU) -> None:
    cpu.dl, cpu.dh = bios.cursor(cpu.bh)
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
    else:
        first, last = cpu.ch, cpu.cl
    bios.hardware.registers.crtc[CRTC.CURSOR_START : CRTC.CURSOR_END + 1] = first, last
