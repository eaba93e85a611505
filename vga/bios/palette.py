"""Functions 0Bh and 10h: the attribute palette and the DAC."""

from vga.bios.cpu import CPU
from vga.bios.data import BIOS
from vga.checks import checked_bytes
from vga.hardware.ports import store_attribute
from vga.hardware.registers import PALETTE_ADDRESS_SOURCE, Attribute, bit, with_bit

_PALETTE_AND_OVERSCAN = (*range(16), Attribute.OVERSCAN_COLOR)


def set_cga_palette(bios: BIOS, cpu: CPU) -> None:
    """BH=0 sets the border and in graphics the background. BH=1 chooses one of the CGA's two palettes."""
    surface = bios.hardware.surface
    if cpu.bh == 0:
        bios.cga_palette = bios.cga_palette & 0xE0 | cpu.bl & 0x1F
        color = cpu.bl & 0x07 | (cpu.bl & 0x08) << 1
        _set_attribute(bios, Attribute.OVERSCAN_COLOR, color)
        if not surface.is_text:
            _set_attribute(bios, 0, color)
    else:
        bios.cga_palette = with_bit(bios.cga_palette, 5, cpu.bl & 1)
    if surface.highest_color == 3:  # green, red and brown, or cyan, magenta and grey; bit 4 brightens them
        for index in (1, 2, 3):
            _set_attribute(bios, index, bios.cga_palette & 0x10 | 2 * index | bit(bios.cga_palette, 5))


def set_register(bios: BIOS, cpu: CPU) -> None:
    if cpu.bl <= Attribute.COLOR_SELECT:
        _set_attribute(bios, cpu.bl, cpu.bh)


def get_register(bios: BIOS, cpu: CPU) -> None:
    if cpu.bl <= Attribute.COLOR_SELECT:
        cpu.bh = bios.hardware.registers.attribute[cpu.bl]


def set_overscan(bios: BIOS, cpu: CPU) -> None:
    _set_attribute(bios, Attribute.OVERSCAN_COLOR, cpu.bh)


def get_overscan(bios: BIOS, cpu: CPU) -> None:
    cpu.bh = bios.hardware.registers.attribute[Attribute.OVERSCAN_COLOR]


def set_all_registers(bios: BIOS, cpu: CPU) -> None:
    values = checked_bytes("the palette with its overscan colour", cpu.data, 17)
    for index, value in zip(_PALETTE_AND_OVERSCAN, values, strict=True):
        _set_attribute(bios, index, value)


def get_all_registers(bios: BIOS, cpu: CPU) -> None:
    cpu.data = bytes(bios.hardware.registers.attribute[index] for index in _PALETTE_AND_OVERSCAN)


def set_blinking(bios: BIOS, cpu: CPU) -> None:
    _set_mode_control_bit(bios, 3, cpu.bl & 1)


def set_color_page(bios: BIOS, cpu: CPU) -> None:
    """BL=0 chooses four pages of 64 colours or sixteen of 16, and BL=1 one of the pages."""
    if cpu.bl & 1 == 0:
        _set_mode_control_bit(bios, 7, cpu.bh & 1)
    elif _has_sixteen_pages(bios):
        _set_attribute(bios, Attribute.COLOR_SELECT, cpu.bh & 15)
    else:
        _set_attribute(bios, Attribute.COLOR_SELECT, (cpu.bh & 3) << 2)


def get_color_page(bios: BIOS, cpu: CPU) -> None:
    select = bios.hardware.registers.attribute[Attribute.COLOR_SELECT] & 0x0F
    cpu.bl = _has_sixteen_pages(bios)
    cpu.bh = select if cpu.bl else select >> 2


def set_color(bios: BIOS, cpu: CPU) -> None:
    _write_block(bios, cpu.bl, 1, bytes((cpu.dh, cpu.ch, cpu.cl)))


def get_color(bios: BIOS, cpu: CPU) -> None:
    cpu.dh, cpu.ch, cpu.cl = _read_dac(bios, cpu.bl, 1)


def set_colors(bios: BIOS, cpu: CPU) -> None:
    _write_block(bios, cpu.bl, cpu.cx, cpu.data)


def get_colors(bios: BIOS, cpu: CPU) -> None:
    cpu.data = _read_dac(bios, cpu.bl, cpu.cx)


def sum_to_grey(bios: BIOS, cpu: CPU) -> None:
    bios.hardware.dac.load(cpu.bl, _read_dac(bios, cpu.bl, cpu.cx), grey=1)


def set_pel_mask(bios: BIOS, cpu: CPU) -> None:
    bios.hardware.dac.pel_mask = cpu.bl


def get_pel_mask(bios: BIOS, cpu: CPU) -> None:
    cpu.bl = bios.hardware.dac.pel_mask


def _write_block(bios: BIOS, first: int, count: int, channels: bytes) -> None:
    checked_bytes(f"a block of {count} colours", channels, 3 * count)
    bios.hardware.dac.load(first, channels, bios.sums_to_grey)


def _read_dac(bios: BIOS, first: int, count: int) -> bytes:
    channels = bios.hardware.dac.colors.take(range(first, first + count), axis=0, mode="wrap").tobytes()
    bios.hardware.dac.start_reading(first + count & 0xFF)
    return channels


def _set_attribute(bios: BIOS, index: int, value: int) -> None:
    registers = bios.hardware.registers
    store_attribute(registers, index, value)
    registers.attribute_index, registers.attribute_awaits_data = PALETTE_ADDRESS_SOURCE, 0


def _set_mode_control_bit(bios: BIOS, number: int, on: int) -> None:
    control = bios.hardware.registers.attribute[Attribute.MODE_CONTROL]
    _set_attribute(bios, Attribute.MODE_CONTROL, with_bit(control, number, on))


def _has_sixteen_pages(bios: BIOS) -> int:
    return bit(bios.hardware.registers.attribute[Attribute.MODE_CONTROL], 7)
