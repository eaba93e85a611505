"""Characters, strings and scrolling, in text and graphics modes alike."""

from vga.bios.cpu import CPU
from vga.bios.cursor import move_cursor
from vga.bios.data import BIOS
from vga.bios.screens import Cells, GraphicsScreen, TextScreen
from vga.checks import checked_bytes

_BELL, _BACKSPACE, _LINE_FEED, _CARRIAGE_RETURN = b"\a\b\n\r"


def scroll_up(bios: BIOS, cpu: CPU) -> None:
    _scroll(bios, cpu, cpu.al)


def scroll_down(bios: BIOS, cpu: CPU) -> None:
    _scroll(bios, cpu, -cpu.al)


def read_character(bios: BIOS, cpu: CPU) -> None:
    page = _page(bios, cpu)
    cpu.ax = _screen(bios, page).read(*bios.cursor(page))


def write_character_and_attribute(bios: BIOS, cpu: CPU) -> None:
    page = _page(bios, cpu)
    _screen(bios, page).write(*bios.cursor(page), cpu.al, cpu.bl, cpu.cx)


def write_character(bios: BIOS, cpu: CPU) -> None:
    if bios.hardware.surface.is_text:
        TextScreen(bios, cpu.bh).write(*bios.cursor(cpu.bh), cpu.al, None, cpu.cx)
    else:
        write_character_and_attribute(bios, cpu)


def teletype(bios: BIOS, cpu: CPU) -> None:
    """Always on the page that is shown, as in IBM's BIOS."""
    page, color = bios.page, None if bios.hardware.surface.is_text else cpu.bl
    move_cursor(bios, page, *_type(bios, page, *bios.cursor(page), cpu.al, color))


def write_string(bios: BIOS, cpu: CPU) -> None:
    """AL bit 0 leaves the cursor after the string. With bit 1, an attribute follows each character."""
    form, page = cpu.al, cpu.bh
    data = checked_bytes("the string", cpu.data, cpu.cx * 2 if form & 2 else cpu.cx)
    characters, attributes = (data[::2], data[1::2]) if form & 2 else (data, bytes([cpu.bl]) * len(data))
    cursor = cpu.dl, cpu.dh
    for character, attribute in zip(characters, attributes, strict=True):
        cursor = _type(bios, page, *cursor, character, attribute)
    if form & 1:
        move_cursor(bios, page, *cursor)


def _page(bios: BIOS, cpu: CPU) -> int:
    """The page in BH. A graphics mode with a single page ignores that register."""
    surface = bios.hardware.surface
    return cpu.bh if surface.is_text or surface.pages > 1 else 0


def _screen(bios: BIOS, page: int) -> TextScreen | GraphicsScreen:
    surface = bios.hardware.surface
    return TextScreen(bios, page) if surface.is_text else GraphicsScreen(bios, page % surface.pages)


def _scroll(bios: BIOS, cpu: CPU, up: int) -> None:
    rows = range(cpu.ch, min(cpu.dh + 1, bios.rows))
    columns = range(cpu.cl, min(cpu.dl + 1, bios.columns))
    if rows and columns:
        _screen(bios, bios.page).scroll(Cells(rows, columns), up, cpu.bh)


def _type(
    bios: BIOS, page: int, column: int, row: int, character: int, attribute: int | None
) -> tuple[int, int]:
    """Write or obey one character, and return where the next one goes."""
    screen = _screen(bios, page)
    if character == _BACKSPACE:
        column = max(column - 1, 0)
    elif character == _CARRIAGE_RETURN:
        column = 0
    elif character == _LINE_FEED:
        row += 1
    elif character != _BELL:
        screen.write(column, row, character, attribute)
        column = column + 1 & 0xFF
    if column == bios.columns:  # a cursor that was set further right does not wrap
        column, row = 0, row + 1
    if row >= bios.rows:
        row = bios.rows - 1
        blank = 0x07 if isinstance(screen, TextScreen) else 0
        screen.scroll(Cells(range(bios.rows), range(bios.columns)), 1, blank)
    return column, row
