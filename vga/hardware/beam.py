"""The electron beam, as a program sees it in the status register.

The card has no clock, so it is the program's reads of the status that move the beam on.
"""

from collections.abc import Callable, Iterator
from operator import length_hint

from vga.hardware.dac import DAC
from vga.hardware.registers import CRTC, RegisterFile, Sequencer
from vga.hardware.timing import Timing

_DISPLAYING, _BLANKING, _RETRACE = b"\x00", b"\x01", b"\x09"

# A step for each read. A quick frame is followed by a slow one, for loops that wait until a state has lasted.
# The lengths of the path and of a line are prime, so that a loop with several reads a turn meets all states.
_QUICK_FRAME = (_DISPLAYING + _BLANKING) * 6 + _RETRACE * 4 + _BLANKING
_SLOW_FRAME = _DISPLAYING * 32 + _BLANKING * 32 + _RETRACE * 32 + _BLANKING * 14
MINIATURE_PATH = _QUICK_FRAME + _SLOW_FRAME
# The gap after a line has room for two more reads, such as the one that resets the 3C0h flip-flop.
_SHOWN_LINE = _DISPLAYING * 2 + _BLANKING * 3
READS_A_LINE = len(_SHOWN_LINE)
_HIDDEN_LINE, _RETRACE_LINE = _BLANKING * READS_A_LINE, _RETRACE * READS_A_LINE

#: The places in a snapshot, which holds all that may change the picture from one line to the next.
COLORS, ATTRIBUTES = slice(768), slice(768, 789)
OFFSET, PEL_MASK, ATTRIBUTE_INDEX, CLOCKING_MODE, SNAPSHOT_SIZE = range(789, 794)


class Beam:
    """The beam of a card that does not follow it: frames in miniature, so that each polling loop ends."""

    def __init__(self, registers: RegisterFile, dac: DAC) -> None:
        self._registers, self._dac = registers, dac
        #: Counts the frames that have replaced the one before, and with it perhaps the picture.
        self.frames = 0
        #: What the next reads give. When it has run out, `advance` goes on.
        self.ahead: Iterator[int] = iter(MINIATURE_PATH[1:])

    def advance(self) -> int:
        """Begin the next stretch of the path, and give its first status."""
        self.ahead = iter(MINIATURE_PATH)
        return next(self.ahead)

    def restart(self) -> None:
        """A mode set has ended."""

    def pass_frame(self) -> None:
        """A frame's time has gone by."""

    def take_start_address(self) -> None:
        """Use the start address at once. A program would time it and the panning round a retrace."""

    @property
    def step(self) -> int:
        """How far along the miniature path the last read was."""
        return len(MINIATURE_PATH) - 1 - length_hint(self.ahead)

    @step.setter
    def step(self, step: int) -> None:
        self.ahead = iter(MINIATURE_PATH[step + 1 :])

    @property
    def start_address(self) -> int:
        """Where the picture begins."""
        return self._registers.crtc_word(CRTC.START_ADDRESS)

    def snapshots(self) -> list[bytearray]:
        """A snapshot for each scan line of the picture, or just one if they are all alike."""
        return [self._snapshot()]

    def _snapshot(self) -> bytearray:
        registers, dac = self._registers, self._dac
        snapshot = dac.channels + registers.attribute
        snapshot.append(registers.crtc[CRTC.OFFSET])
        snapshot.append(dac.pel_mask)
        snapshot.append(registers.attribute_index)
        snapshot.append(registers.sequencer[Sequencer.CLOCKING_MODE])
        return snapshot


class ScanningBeam(Beam):
    """A beam that follows the scan lines of the CRT controller, and remembers what each of them showed."""

    def __init__(self, registers: RegisterFile, dac: DAC, on_retrace: Callable[[], None]) -> None:
        super().__init__(registers, dac)
        self._on_retrace = on_retrace
        #: The scan line that the next stretch begins with.
        self.next_line = 0
        #: A snapshot for each line of this frame that the beam has begun.
        self.drawn: list[bytearray] = []
        #: The start address of this frame, and the one that the last retrace took for the next.
        self.shown_start = self.latched_start = 0
        #: Whether the program has polled its way into a retrace since `pass_frame`.
        self.polled = False
        self.restart()

    def advance(self) -> int:
        line = self.next_line
        if not 0 < line < self._shown_lines:
            return self._advance_outside_picture()
        self.next_line = line + 1
        self.drawn.append(self._snapshot())
        self.ahead = ahead = iter(_SHOWN_LINE)
        return next(ahead)

    def restart(self) -> None:
        self.drawn = []
        self._skip_retrace()

    def pass_frame(self) -> None:
        """Finish the frame, unless the program does that itself by waiting for the retrace."""
        if self.polled:
            self.polled = False
            return
        lines = self.snapshots() if self.next_line <= self._retrace.start else []
        self.drawn = lines if len(lines) > 1 else []
        self._skip_retrace()

    def take_start_address(self) -> None:
        self.shown_start = self.latched_start = super().start_address

    @property
    def start_address(self) -> int:
        return self.shown_start

    def snapshots(self) -> list[bytearray]:
        """Lines that the beam has yet to reach show the present. So does a frame in which nothing changed."""
        now, count = self._snapshot(), self._registers.scan_lines
        lines = self.drawn[:count] + [now] * (count - len(self.drawn))
        return [now] if lines.count(lines[0]) == count else lines

    def _measure(self) -> None:
        """Read the frame's shape. Whatever the registers say, a frame has a retrace below its picture."""
        timing = Timing(self._registers)
        self._shown_lines = min(self._registers.scan_lines, timing.lines)
        start = min(max(timing.retrace.start, self._shown_lines), timing.lines)
        self._retrace = range(start, start + len(timing.retrace))
        self._all_lines = max(timing.lines, self._retrace.stop + 1)

    def _skip_retrace(self) -> None:
        self._measure()
        self.frames += 1
        self.take_start_address()
        self.next_line, self.ahead = self._retrace.stop, iter(b"")

    def _advance_outside_picture(self) -> int:
        line, retrace = self.next_line, self._retrace
        if not 0 < line < self._all_lines:
            self._measure()
            self.frames += 1
            self.shown_start, self.drawn = self.latched_start, [self._snapshot()]
            self.next_line, path = 1, _SHOWN_LINE
        elif line < retrace.start:
            self.next_line, path = retrace.start, _HIDDEN_LINE * (retrace.start - line)
        elif line < retrace.stop:
            self.next_line, path = retrace.stop, _RETRACE_LINE * (retrace.stop - line)
        else:
            self.next_line, path = self._all_lines, _HIDDEN_LINE * (self._all_lines - line)
        self.ahead = iter(path[1:])
        if line == retrace.start:
            self.latched_start = super().start_address
            self._on_retrace()
            self.polled = True
        return path[0]
