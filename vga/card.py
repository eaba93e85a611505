"""The card as a program sees it."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Literal, Unpack

from numpy.typing import ArrayLike

from vga import state
from vga.bios import mode_set
from vga.bios.cpu import CPU, Halves
from vga.bios.data import BIOS
from vga.bios.modes import MODE_X
from vga.bios.services import find_service
from vga.checks import Buffer, Bytes, checked, checked_bytes, whole_numbers
from vga.display.blinking import BLINK_PERIOD, just_blinked
from vga.display.frame import Frame, encode_png
from vga.display.palette import Palette
from vga.display.scanout import scan
from vga.errors import RefusedCallError, VGAError
from vga.hardware.beam import ScanningBeam
from vga.hardware.board import Hardware
from vga.hardware.dac import checked_colors
from vga.hardware.ports import OPEN_BUS, Ports
from vga.hardware.timing import Timing

_ADDRESS_SPACE = 1 << 20
_BYTES = tuple(range(0x100))
_OTHER_PICTURES = (".bmp", ".gif", ".jpeg", ".jpg", ".lbm", ".pcx", ".ppm", ".tga", ".tif", ".tiff", ".webp")


class VGA:
    """A VGA card with 256 KB and its BIOS. It powers on in mode 03h.

    Misuse raises `VGAError` and changes nothing. What real hardware ignores, it ignores too. Without
    `strict`, a call that the BIOS does not know returns its registers unchanged, as under DOS. With `beam`,
    the status register follows the scan lines, changes show from the next line on, and the vertical retrace
    ticks the card's host.
    """

    def __init__(self, *, strict: bool = True, beam: bool = False) -> None:
        self.strict, self.has_beam = bool(strict), bool(beam)
        #: What the vertical retrace calls when the card has a beam. A host puts its `tick` here.
        self.on_retrace: Callable[[], object] | None = None
        #: The parts behind the ports, for the canvas and the mouse driver.
        self.hardware = hardware = Hardware()
        if beam:
            hardware.beam = ScanningBeam(hardware.registers, hardware.dac, self._retrace)
        self._registers, self._bus, self._beam = hardware.registers, hardware.bus, hardware.beam
        self._ports = Ports(hardware)
        self._writers = self._ports.writers
        self._bios = BIOS(hardware)
        self.palette = Palette(hardware)
        self._mode_set_callbacks: list[Callable[[], object]] = []
        self._retracing = False
        #: Stands for one more in `revision`. Setting it is quicker than counting.
        self._written = False
        self.set_mode(0x03)

    # What the processor can do. Programs call these by the hundred thousand, so each tries the usual
    # case first, and looks at its arguments only if that fails.

    def int10(
        self, ax: int = 0, bx: int = 0, cx: int = 0, dx: int = 0, data: Buffer = b"", **halves: Unpack[Halves]
    ) -> CPU:
        """Call the BIOS and return the registers. `data` is the buffer at ES:DX or ES:BP.

        A half, such as `ah=0x0E`, replaces that byte of its register.
        """
        if not type(ax) is type(bx) is type(cx) is type(dx) is int or (ax | bx | cx | dx) >> 16:
            ax, bx, cx, dx = map(checked, ("AX", "BX", "CX", "DX"), (ax, bx, cx, dx), (0xFFFF,) * 4)
        cpu = CPU(ax, bx, cx, dx, data if type(data) is bytes else checked_bytes("data", data))
        if halves:
            cpu.set_halves(halves)
            ax = cpu.ax
        try:
            (mode_set.set_mode if ax < 0x0100 else find_service(ax))(self._bios, cpu)
        except RefusedCallError:
            if self.strict:
                raise
            return cpu
        self._written = True
        if ax < 0x0100:
            self._mode_was_set()
        elif ax == 0x1C02:
            self._ports.place_crtc()
        return cpu

    def outb(self, port: int, value: int) -> None:
        try:  # the look-up in `_BYTES` fails for all that is no byte, and makes an int of numpy's
            write, value = self._writers.get(port), _BYTES[value if value >= 0 else 0x100]
        except (IndexError, TypeError, ValueError):
            write, value = None, checked("a byte", value, 0xFF)
        if write is None:
            checked("a port", port, 0xFFFF)
        else:
            write(value)
            self._written = True

    def outw(self, port: int, value: int) -> None:
        """Write the low byte to `port` and the high byte to the next: an index and its data."""
        if not type(port) is type(value) is int or (port | value) >> 16:
            port, value = checked("a port", port, 0xFFFF), checked("a word", value, 0xFFFF)
        low, high = self._writers.get(port), self._writers.get(port + 1)
        if low:
            low(value & 0xFF)
        if high:
            high(value >> 8)
        if low or high:
            self._written = True

    def inb(self, port: int) -> int:
        if port == self._ports.status_port:
            self._registers.attribute_awaits_data = 0
            for status in self._beam.ahead:  # quicker than next()
                return status
            return self._beam.advance()
        reader = self._ports.readers.get(checked("a port", port, 0xFFFF))
        return reader() if reader else OPEN_BUS

    def poke(self, address: int, value: int) -> None:
        """Write one byte to a linear address, through the graphics controller."""
        poke = self._bus.poke  # Python is slow to call an attribute that is no method
        try:
            poke(address, value)
        except (IndexError, TypeError, ValueError, OverflowError):
            self.write(address, bytes([checked("a byte", value, 0xFF)]))
        self._written = True

    def peek(self, address: int) -> int:
        """Read one byte from a linear address, which loads the latches."""
        peek = self._bus.peek
        try:
            return peek(address)
        except (IndexError, TypeError, ValueError, OverflowError):
            return self.read(address)[0]

    def write(self, address: int, data: Buffer) -> None:
        """Write bytes upwards from a linear address, each through the graphics controller."""
        address, data = _checked_address(address), checked_bytes("data", data)
        self._bus.write(address, data)
        self._bios.write(address, data)
        self.hardware.revision += 1

    def read(self, address: int, count: int = 1) -> bytes:
        """Read bytes upwards from a linear address. The last one stays in the latches."""
        address = _checked_address(address)
        data = self._bus.read(address, checked("the number of bytes", count, _ADDRESS_SPACE))
        self._bios.read(address, data)
        return bytes(data)

    def copy(self, destination: int, source: int, count: int) -> None:
        """Do as `rep movsb` does: read each byte in turn, which loads the latches, and write it."""
        destination, source = _checked_address(destination), _checked_address(source)
        count = checked("the number of bytes", count, _ADDRESS_SPACE - max(destination, source))
        for offset in range(self._bus.copy(destination, source, count), count):
            self.poke(destination + offset, self.peek(source + offset))

    # The same without register numbers

    @property
    def mode(self) -> int:
        """The number of the mode that was set last."""
        return self._bios.mode

    def set_mode(self, mode: int) -> None:
        """Set a mode from 00h to 07h or from 0Dh to 13h. Adding 80h keeps what is in memory."""
        self.int10(ax=checked("a mode", mode, 0xFF))

    def set_mode_x(self) -> None:
        """Set 320x240 with 256 colours and three pages. To the BIOS, this is still mode 13h."""
        mode_set.enter(self._bios, 0x13, MODE_X)
        self.hardware.revision += 1
        self._mode_was_set()

    def on_mode_set(self, callback: Callable[[], object]) -> None:
        """Have `callback()` called after every mode set, as if it had hooked INT 10h."""
        if not callable(callback):
            raise VGAError(f"a callback must be callable, not {callback!r}")
        self._mode_set_callbacks.append(callback)

    def set_dac(self, first: int, colors: ArrayLike | Buffer, bits: Literal[6, 8] = 6) -> None:
        """Set DAC entries from `first` on. The colours are as for `set_palette`."""
        self.palette.set_entries(first, checked_colors(colors, bits))

    def set_palette(self, colors: ArrayLike | Buffer, bits: Literal[6, 8] = 6) -> None:
        """Make colour number i show as `colors[i]`: (red, green, blue), each to 63, or with 8 bits to 255.

        The numbers may also come in one row, such as the 768 bytes of a palette file.
        """
        self.palette.set_colors(checked_colors(colors, bits))

    def text_cell(self, column: int, row: int) -> int:
        """A cell of the active text page as `attribute << 8 | character`, or 0 off the screen."""
        return int(self.hardware.surface.flat[self._text_cell_place(column, row)].sum())

    def set_text_cell(self, column: int, row: int, value: int) -> None:
        """Set a cell of the active text page. Like `text_cell`, it leaves latches and registers alone."""
        value = checked("a text cell", value, 0xFFFF)
        self.hardware.surface.flat[self._text_cell_place(column, row)] = value
        self.hardware.revision += 1

    def _text_cell_place(self, column: int, row: int) -> slice:
        surface = self.hardware.surface
        if not surface.is_text:
            raise VGAError(f"mode {self.mode:02X}h has no text cells: set mode 03h first")
        column, row = whole_numbers(column, row)
        if not (0 <= column < surface.width and 0 <= row < surface.height):
            return slice(0)
        place = self._bios.cell_number(self._bios.page, 0, 0) + row * surface.virtual_width + column
        return slice(place, place + 1)

    def _mode_was_set(self) -> None:
        self.palette.reset()
        self._ports.place_crtc()
        for callback in tuple(self._mode_set_callbacks):
            callback()

    # What the monitor sees

    @property
    def revision(self) -> int:
        """A number that changes whenever the picture may have changed."""
        self.hardware.revision += self._written
        self._written = False
        return self.hardware.revision + self._beam.frames

    @property
    def refresh_rate(self) -> float:
        """The frames a second that the registers describe."""
        return Timing(self._registers).refresh_rate

    def tick(self) -> None:
        """Let one frame pass. This drives blinking, fading and cycling."""
        hardware = self.hardware
        if not self._retracing:
            self._beam.pass_frame()
        hardware.frame = (hardware.frame + 1) % BLINK_PERIOD
        hardware.revision += just_blinked(hardware)
        self.palette.tick()

    def _retrace(self) -> None:
        if self._retracing:  # something that the host called is itself waiting for a retrace
            return
        self._retracing = True
        try:
            (self.on_retrace or self.tick)()
        finally:
            self._retracing = False

    def scan(self, *, border: bool = False) -> Frame:
        """The picture as indices and a palette. The arrays are the caller's to keep."""
        return scan(self.hardware, border)

    def screen(self, *, border: bool = False) -> Bytes:
        """The picture as 8-bit RGB, (height, width, 3)."""
        return self.scan(border=border).rgb()

    # Keeping

    def save_screenshot(self, path: str | PathLike[str], *, border: bool = False) -> None:
        """Write the picture as a PNG, indexed if it has no more than 256 colours."""
        if not isinstance(path, str | PathLike):
            raise VGAError(f"a screenshot needs a path, not {type(path).__name__}")
        if Path(path).suffix.lower() in _OTHER_PICTURES:
            raise VGAError(f"a screenshot is a PNG, so its name should end in .png, not {Path(path).suffix}")
        Path(path).write_bytes(encode_png(self.scan(border=border)))

    def save_state(self) -> bytes:
        """Everything that the card and its BIOS hold, for `load_state`."""
        return state.save(self._bios)

    def load_state(self, data: Buffer) -> None:
        """Return to a saved state. This is no mode set, so no callback hears of it."""
        state.load(self._bios, checked_bytes("a saved state", data))
        self.palette.reset()
        self._ports.place_crtc()
        self.hardware.revision += 1


def _checked_address(address: int) -> int:
    return checked("an address", address, _ADDRESS_SPACE - 1)
