"""The CRT controller's walk over the screen: which addresses each line of the picture shows."""

from functools import cached_property

import numpy as np

from vga.checks import Bytes
from vga.hardware.beam import ATTRIBUTES, OFFSET, SNAPSHOT_SIZE
from vga.hardware.board import Hardware
from vga.hardware.layouts import PLANE_SIZE, Addresses
from vga.hardware.registers import CRTC, Attribute, RegisterFile, Sequencer, bit


class Raster:
    """One frame. Its arrays have an item for each line of the picture, or one that holds for all."""

    def __init__(self, hardware: Hardware) -> None:
        self._registers = registers = hardware.registers
        self.columns = registers.columns
        #: The scan lines that become lines of the picture.
        self.lines = range(0, registers.scan_lines, _line_step(registers))
        #: The first scan line of the lower part of a split screen.
        self._split = registers.line_compare + 1
        self._byte_panning = registers.crtc[CRTC.PRESET_ROW_SCAN] >> 5 & 3
        self.start = hardware.beam.start_address + self._byte_panning
        every_line = np.frombuffer(b"".join(hardware.beam.snapshots()), np.uint8).reshape(-1, SNAPSHOT_SIZE)
        self._offsets = every_line[:, OFFSET]
        self.snapshots: Bytes = every_line[:: self.lines.step]

    def is_one_block(self) -> bool:
        """Whether the lines simply follow one another in memory."""
        registers = self._registers
        return (
            len(self._offsets) == 1
            and 2 * registers.crtc[CRTC.OFFSET] == self.columns
            and registers.crtc[CRTC.MODE_CONTROL] & 3 == 3
            and self.lines.step == registers.row_height << registers.doubling
            and self._split >= self.lines.stop
            and not registers.attribute[Attribute.PEL_PANNING]
            and not (registers.crtc[CRTC.PRESET_ROW_SCAN] & 0x1F or _count_shift(registers))
            and self.start + len(self.lines) * self.columns <= PLANE_SIZE >> registers.address_shift
        )

    @cached_property
    def starts_and_row_scans(self) -> tuple[Addresses, Addresses]:
        """The address counter at the start of each line, and the line's place within its character row."""
        registers, total = self._registers, self.lines.stop
        lines_above = np.arange(len(self._offsets)) - 1
        pitches = np.full(total, 2) * self._offsets.take(lines_above)
        starts, row_scans = np.empty((2, total), np.intp)
        for part, start, preset in (
            (slice(self._split), self.start, registers.crtc[CRTC.PRESET_ROW_SCAN] & 0x1F),
            (slice(self._split, total), 0 if self._split_is_unpanned() else self._byte_panning, 0),
        ):
            lines = (np.arange(len(starts[part])) >> registers.doubling) + preset
            rows, row_scans[part] = np.divmod(lines, registers.row_height)
            # A row is as long as the offset register said during its last line.
            rows[1:] -= rows[:-1]
            starts[part] = start + (pitches[part] * rows).cumsum()
        return starts[:: self.lines.step], row_scans[:: self.lines.step]

    def rows(self) -> tuple[Addresses, Addresses]:
        """The start of each character row, and for each line the number of its row."""
        starts, _ = self.starts_and_row_scans
        begins = np.concatenate(([True], starts[1:] != starts[:-1]))
        return starts[begins], begins.cumsum() - 1

    def counters(self, starts: Addresses) -> Addresses:
        """The address counter at each character clock of some lines, and at one more for panning."""
        return (starts[:, None] + (np.arange(self.columns + 1) >> _count_shift(self._registers))) & 0xFFFF

    def addresses(self, counters: Addresses, row_scans: Addresses | int = 0) -> Addresses:
        """The addresses in memory that the counter stands for."""
        control, shift = self._registers.crtc[CRTC.MODE_CONTROL], self._registers.address_shift
        addresses = counters << shift
        if shift == 1:
            addresses |= counters >> (15 if bit(control, 5) else 13) & 1
        if interleave := (~control & 3) << 13:  # as on the CGA and Hercules, the row scan picks a bank
            addresses = addresses & ~interleave | row_scans << 13 & interleave
        return addresses & 0xFFFF

    def panned(self, pixels: Bytes) -> Bytes:
        """Cut the picture out of lines that are a character clock too long."""
        registers, per_clock = self._registers, pixels.shape[1] // (self.columns + 1)
        shifts = np.full(len(pixels), 0x0F) & self.snapshots[:, ATTRIBUTES][:, Attribute.PEL_PANNING]
        if registers.shows_text:
            shifts = np.where(shifts > 7, 0, shifts + (per_clock - 8))
        else:
            shifts = (shifts & 7) * per_clock // 8
        if self._split_is_unpanned():
            shifts[len(range(0, self._split, self.lines.step)) :] = 0
        width = self.columns * per_clock
        if (shifts == shifts[0]).all():
            shift: int = shifts.item(0)
            return pixels[:, shift : shift + width].copy()
        windows = np.lib.stride_tricks.sliding_window_view(pixels, width, axis=1)
        picture: Bytes = windows[np.arange(len(pixels)), shifts]
        return picture

    def _split_is_unpanned(self) -> int:
        return bit(self._registers.attribute[Attribute.MODE_CONTROL], 5)


def _count_shift(registers: RegisterFile) -> int:
    """The counter may advance only with every second or fourth character clock."""
    if bit(registers.crtc[CRTC.MODE_CONTROL], 3):
        return 1
    return 2 * bit(registers.crtc[CRTC.UNDERLINE_LOCATION], 5)


def _line_step(registers: RegisterFile) -> int:
    """A pixel that is two dots wide and two lines high counts once, so that mode 13h is 320x200."""
    wide = registers.shows_256_colors or bit(registers.sequencer[Sequencer.CLOCKING_MODE], 3)
    tall = (registers.row_height << registers.doubling) % 2 == 0
    return 2 if wide and tall and not registers.shows_text else 1
