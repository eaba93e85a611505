"""Function 1Ch: saving and restoring all but video memory, as a resident program does before it pops up."""

import numpy as np

from vga.bios.cpu import CPU
from vga.bios.data import BIOS
from vga.checks import checked_bytes
from vga.font import FONT_8X8, FONT_8X14, FONT_8X16
from vga.hardware.dac import BRIGHTEST
from vga.hardware.ports import ATTRIBUTE_BITS, CRTC_BITS, GRAPHICS_BITS, SEQUENCER_BITS

_BLOCK = 64

# The registers that stand alone, each with the bits that it has.
_SINGLES = {
    "miscellaneous": 0xFF,
    "feature_control": 0xFF,
    "sequencer_index": 0x07,
    "graphics_index": 0x0F,
    "crtc_index": 0xFF,
    "attribute_index": 0x3F,
}


def _save_registers(bios: BIOS) -> bytes:
    registers = bios.hardware.registers
    singles = bytes(getattr(registers, name) for name in _SINGLES)
    files = registers.sequencer + registers.graphics + registers.crtc + registers.attribute
    return singles + files + bios.hardware.memory.latched_bytes().tobytes()


def _restore_registers(bios: BIOS, data: bytes) -> None:
    registers, memory, values = bios.hardware.registers, bios.hardware.memory, iter(data)
    for name, bits in _SINGLES.items():
        setattr(registers, name, next(values) & bits)
    for file, all_bits in (
        (registers.sequencer, SEQUENCER_BITS),
        (registers.graphics, GRAPHICS_BITS),
        (registers.crtc, CRTC_BITS),
        (registers.attribute, ATTRIBUTE_BITS),
    ):
        file[:] = (next(values) & bits for bits in all_bits)
    registers.attribute_awaits_data = 0
    memory.latches = memory.packing.pack(np.array([list(values)], np.uint8)).item()
    bios.hardware.reshape()


def _restore_variables(bios: BIOS, data: bytes) -> None:
    bios.set_variables(data)
    for font in (FONT_8X8, FONT_8X14, FONT_8X16):  # in place of the pointer that a PC would restore
        if font.height == bios.character_height != len(bios.glyphs) // 256:
            bios.glyphs = font.data


def _save_dac(bios: BIOS) -> bytes:
    dac = bios.hardware.dac
    position = dac.read_position if dac.reading else dac.write_position
    return bytes((dac.reading, position // 3, dac.pel_mask)) + dac.channels


def _restore_dac(bios: BIOS, data: bytes) -> None:
    dac = bios.hardware.dac
    reading, entry, dac.pel_mask = data[:3]
    dac.channels[:] = bytes(channel & BRIGHTEST for channel in data[3:])
    (dac.start_reading if reading else dac.start_writing)(entry)


_PARTS = (
    (_save_registers, _restore_registers),
    (BIOS.variables, _restore_variables),
    (_save_dac, _restore_dac),
)


def save_or_restore(bios: BIOS, cpu: CPU) -> None:
    """AL=0 gives the buffer's size in blocks, AL=1 saves and AL=2 restores. CX has a bit for each part."""
    parts = [part for number, part in enumerate(_PARTS) if cpu.cx >> number & 1]
    if not parts:
        cpu.al = 0
        return
    saved = [save(bios) for save, _ in parts]
    blocks = -(-sum(map(len, saved)) // _BLOCK)
    if cpu.al == 0:
        cpu.bx = blocks
    elif cpu.al == 1:
        cpu.data = b"".join(saved).ljust(blocks * _BLOCK, b"\0")
    else:
        data = checked_bytes("the saved parts", cpu.data, blocks * _BLOCK)
        for (_, restore), present in zip(parts, saved, strict=True):
            restore(bios, data[: len(present)])
            data = data[len(present) :]
    cpu.al = 0x1C
