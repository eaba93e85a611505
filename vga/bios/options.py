"""Functions 12h, 1Ah and 1Bh: the BIOS's switches, and its account of the card."""

import struct

from vga.bios.cpu import CPU
from vga.bios.data import BIOS, FUNCTIONALITY_ADDRESS, VARIABLES
from vga.errors import RefusedCallError
from vga.hardware.registers import Attribute, Sequencer, bit, with_bit
from vga.hardware.surface import TEXT_PAGES

_SCAN_LINES = (200, 350, 400, 480)
_FEWER_COLORS = {0x07: 0, 0x0F: 0, 0x11: 2}  # than the planes could hold; 0 stands for monochrome


def alternate_select(bios: BIOS, cpu: CPU) -> None:
    """BL chooses a question or a switch. For a switch, AL=0 means on and AL=1 off."""
    registers = bios.hardware.registers
    match cpu.bl:
        case 0x10:
            cpu.bh, cpu.bl, cpu.cx = bios.monochrome, 0x03, 0x0009  # 256 KB; an enhanced display
            return
        case 0x20:  # asks for a better Print Screen, and there is no printer
            return
        case 0x30 | 0x31 | 0x32 | 0x33 | 0x34 | 0x36 if cpu.al > (2 if cpu.bl == 0x30 else 1):
            cpu.al = 0  # no such setting
            return
        case 0x30:
            lines = _SCAN_LINES[cpu.al]
            bios.wants_200_lines, bios.wants_400_lines = lines == 200, lines == 400
        case 0x31:
            bios.keeps_palette = cpu.al
        case 0x32:
            registers.miscellaneous = with_bit(registers.miscellaneous, 1, 1 - cpu.al)
            bios.hardware.bus.rewire()
        case 0x33:
            bios.sums_to_grey = 1 - cpu.al
        case 0x34:
            bios.literal_cursor = cpu.al
        case 0x36:
            clocking = registers.sequencer[Sequencer.CLOCKING_MODE]
            registers.sequencer[Sequencer.CLOCKING_MODE] = with_bit(clocking, 5, cpu.al)
        case _:
            raise RefusedCallError(f"INT 10h function AH=12h is not supported with BL={cpu.bl:02X}h")
    cpu.al = 0x12


def get_displays(bios: BIOS, cpu: CPU) -> None:
    cpu.al, cpu.bx = 0x1A, bios.displays


def set_displays(bios: BIOS, cpu: CPU) -> None:
    cpu.al, bios.displays = 0x1A, cpu.bx


def get_state_information(bios: BIOS, cpu: CPU) -> None:
    registers, surface = bios.hardware.registers, bios.hardware.surface
    lines = registers.scan_lines if surface.is_text else surface.height
    if surface.is_text:
        lines >>= registers.doubling
    switches = (
        1  # all modes work on all displays
        | bios.sums_to_grey << 1
        | bios.keeps_palette << 3
        | (1 - bios.literal_cursor) << 4
        | bit(registers.attribute[Attribute.MODE_CONTROL], 3) << 5
    )
    cpu.al = 0x1B
    cpu.data = struct.pack(
        "<HH30sBHHHBBBBB3xB14x",
        FUNCTIONALITY_ADDRESS & 0xFFFF,
        FUNCTIONALITY_ADDRESS >> 16 << 12,
        bios.variables()[: len(VARIABLES[0])],
        bios.rows,
        bios.character_height,
        bios.displays,
        _FEWER_COLORS.get(bios.mode, surface.highest_color + 1),
        min(surface.pages, TEXT_PAGES),
        min(range(len(_SCAN_LINES)), key=lambda code: abs(_SCAN_LINES[code] - lines)),
        *registers.font_blocks,
        switches,
        0x03,  # 256 KB
    )
