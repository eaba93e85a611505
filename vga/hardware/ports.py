"""The I/O ports from 3B4h to 3DAh. Other ports ignore writes and read as FFh, like an empty bus."""

from collections.abc import Callable

from vga.hardware.board import Hardware
from vga.hardware.registers import CRTC, Graphics, RegisterFile, Sequencer, bit, with_bit

OPEN_BUS = 0xFF
_COLOR_CRTC, _MONOCHROME_CRTC = 0x3D4, 0x3B4

#: The bits that exist in each register. The others read back as 0.
SEQUENCER_BITS = bytes.fromhex("03 3d 0f 3f 0e")
GRAPHICS_BITS = bytes.fromhex("0f 0f 0f 1f 03 7b 0f 0f ff")
ATTRIBUTE_BITS = bytes.fromhex("3f" * 16 + "ef ff 3f 0f 0f")
CRTC_BITS = b"\xff" * 0x19

# The bits of the graphics controller that the surface depends on, and the CRTC's registers that it does not.
_GRAPHICS_SHAPES = {Graphics.MODE: 0x60, Graphics.MISCELLANEOUS: 0x01}
_CRTC_PLACES = range(CRTC.CURSOR_START, CRTC.CURSOR_LOCATION + 2)


def crtc_port(registers: RegisterFile) -> int:
    """The CRT controller moves from 3Dxh to 3Bxh while the card poses as a monochrome adapter."""
    return _COLOR_CRTC if bit(registers.miscellaneous, 0) else _MONOCHROME_CRTC


class Ports:
    """A function for each port that can be read or written. The card reads the status itself, for speed."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._registers = registers = hardware.registers
        dac = hardware.dac
        self.writers: dict[int, Callable[[int], None]] = {
            0x3C0: self._write_attribute,
            0x3C2: self._write_miscellaneous,
            0x3C4: self._select_sequencer,
            0x3C5: self._write_sequencer,
            0x3C6: lambda value: setattr(dac, "pel_mask", value),
            0x3C7: dac.start_reading,
            0x3C8: dac.start_writing,
            0x3C9: dac.write,
            0x3CE: self._select_graphics,
            0x3CF: self._write_graphics,
        }
        self.readers: dict[int, Callable[[], int]] = {
            0x3C0: lambda: registers.attribute_index,
            0x3C1: lambda: _fetch(registers.attribute, registers.attribute_index & 0x1F),
            0x3C2: lambda: 0x10,  # switch sense: a monitor is attached
            0x3C3: lambda: 0x01,  # the card is enabled
            0x3C4: lambda: registers.sequencer_index,
            0x3C5: lambda: _fetch(registers.sequencer, registers.sequencer_index),
            0x3C6: lambda: dac.pel_mask,
            0x3C7: lambda: 0b11 if dac.reading else 0b00,
            0x3C8: lambda: dac.write_position // 3,
            0x3C9: dac.read,
            0x3CA: lambda: registers.feature_control,
            0x3CC: lambda: registers.miscellaneous,
            0x3CE: lambda: registers.graphics_index,
            0x3CF: lambda: _fetch(registers.graphics, registers.graphics_index),
        }
        self._crtc_port = self.status_port = 0
        self.place_crtc()

    def place_crtc(self) -> None:
        """Put the CRT controller's ports where the miscellaneous output register says."""
        registers, old = self._registers, self._crtc_port
        if (port := crtc_port(registers)) == old:
            return
        for stale in (old, old + 1, self.status_port):
            self.writers.pop(stale, None)
            self.readers.pop(stale, None)
        self._crtc_port, self.status_port = port, port + 6
        self.writers[port] = self._select_crtc
        self.readers[port] = lambda: registers.crtc_index
        self.writers[port + 1] = self._write_crtc
        self.readers[port + 1] = lambda: _fetch(registers.crtc, registers.crtc_index)
        self.writers[self.status_port] = lambda value: setattr(registers, "feature_control", value)

    def _write_miscellaneous(self, value: int) -> None:
        self._registers.miscellaneous = value
        self._hardware.bus.rewire()
        self.place_crtc()

    def _write_attribute(self, value: int) -> None:
        registers = self._registers
        if registers.attribute_awaits_data:
            store_attribute(registers, registers.attribute_index & 0x1F, value)
        else:
            registers.attribute_index = value & 0x3F
        registers.attribute_awaits_data ^= 1

    def _select_sequencer(self, value: int) -> None:
        self._registers.sequencer_index = value & 0x07

    def _write_sequencer(self, value: int) -> None:
        index = self._registers.sequencer_index
        if _store(self._registers.sequencer, SEQUENCER_BITS, index, value):
            if index == Sequencer.CLOCKING_MODE:
                self._hardware.reshape()
            self._hardware.bus.rewire()

    def _select_graphics(self, value: int) -> None:
        self._registers.graphics_index = value & 0x0F

    def _write_graphics(self, value: int) -> None:
        index = self._registers.graphics_index
        if changed := _store(self._registers.graphics, GRAPHICS_BITS, index, value):
            if changed & _GRAPHICS_SHAPES.get(index, 0):
                self._hardware.reshape()
            self._hardware.bus.rewire()

    def _select_crtc(self, value: int) -> None:
        self._registers.crtc_index = value

    def _write_crtc(self, value: int) -> None:
        crtc, index = self._registers.crtc, self._registers.crtc_index
        if index <= CRTC.OVERFLOW and bit(crtc[CRTC.VERTICAL_RETRACE_END], 7):
            # Of the locked registers, only the line compare bit stays writable.
            value = with_bit(crtc[index], 4, bit(value, 4)) if index == CRTC.OVERFLOW else crtc[index]
        if _store(crtc, CRTC_BITS, index, value) and index not in _CRTC_PLACES:
            self._hardware.reshape()


def store_attribute(registers: RegisterFile, index: int, value: int) -> None:
    _store(registers.attribute, ATTRIBUTE_BITS, index, value)


def _store(file: bytearray, bits: bytes, index: int, value: int) -> int:
    """Return the bits that changed."""
    if index >= len(file):
        return 0
    old, file[index] = file[index], value & bits[index]
    return old ^ file[index]


def _fetch(file: bytearray, index: int) -> int:
    return file[index] if index < len(file) else 0
