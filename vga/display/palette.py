"""The colours that the pixels' numbers stand for: setting, fading and cycling them."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from vga.checks import Bytes, checked
from vga.errors import VGAError
from vga.hardware.board import Hardware
from vga.hardware.dac import BRIGHTEST, greys
from vga.hardware.registers import Attribute, dac_indices

_NUMBERS = np.arange(256).astype(np.uint8)
#: The cursor keeps the colours 0 and 15 unless others are this much nearer to black and white.
_SIMILAR_GREY = 8


@dataclass
class _Cycle:
    count: int
    speed: float
    fraction: float = 0  # of a step, carried to the next frame


class Palette:
    """`card.palette`. Fades and cycles run by themselves, a step with each frame, until a mode is set."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self.reset()

    def reset(self) -> None:
        """Stop fading and cycling, forget the pictures, and take the DAC as it is."""
        #: From 0 for black to 1 for the colours as they were set.
        self.brightness = 1.0
        #: The colour numbers that loaded pictures use.
        self.reserved: set[int] = set()
        #: Whether a picture has set colours, so that 0 and 15 may no longer be black and white.
        self.from_picture = False
        self._fade_goal, self._fade_frames = 1.0, 0
        self._cycles: dict[int, _Cycle] = {}
        self._unfaded = self._shown = self._hardware.dac.colors.copy()

    @property
    def colors(self) -> Bytes:
        """A copy of each colour number's red, green and blue, from 0 to 63, at full brightness."""
        return self._unfaded_dac()[self._entries()]

    @property
    def fading(self) -> bool:
        return self._fade_frames > 0

    def fade(self, brightness: float, frames: int = 0) -> None:
        """Go to a brightness from 0 to 1, at once or within so many frames."""
        if not (isinstance(brightness, Real) and 0 <= brightness <= 1):
            raise VGAError(f"the brightness must be from 0 to 1, not {brightness!r}")
        self._fade_goal, self._fade_frames = float(brightness), checked("frames", frames, 1 << 20)
        if not frames:
            self.brightness = self._fade_goal
            self._show(self._unfaded_dac())

    def cycle(self, first: int, count: int, speed: float = 1) -> None:
        """Rotate `count` colours from `first` on, upwards by `speed` places a frame. Speed 0 stops it."""
        numbers = len(self._entries())
        first = checked("the first colour", first, numbers - 1)
        count = checked(f"the number of colours from {first}", count, numbers - first, lowest=1)
        if not (isinstance(speed, Real) and math.isfinite(speed)):
            raise VGAError(f"the speed must be a number, not {speed!r}")
        self._cycles.pop(first, None)
        if speed:
            self._cycles[first] = _Cycle(count, float(speed))

    def tick(self) -> None:
        """Take one frame's step of the fade and of each cycle."""
        if self._fade_frames:
            rest = (self._fade_goal - self.brightness) * (self._fade_frames - 1) / self._fade_frames
            self.brightness, self._fade_frames = self._fade_goal - rest, self._fade_frames - 1
            self._show(self._unfaded_dac())
        for first, cycle in self._cycles.items():
            cycle.fraction, steps = math.modf(cycle.fraction + cycle.speed)
            if steps:
                colors, cycled = self.colors, slice(first, first + cycle.count)
                colors[cycled] = np.roll(colors[cycled], int(steps), axis=0)
                self.set_colors(colors)

    def set_colors(self, colors: Bytes) -> None:
        """Set the colours of the numbers from 0 on."""
        dac, entries = self._unfaded_dac(), self._entries()
        count = checked("the number of colours", len(colors), len(entries))
        if len(entries) == 16 > len(set(entries)):  # colours that share a DAC entry must first get one each
            self._hardware.registers.attribute[:16] = range(16)
            shared, entries = entries, self._entries()
            dac[entries] = dac[shared]
        dac[entries[:count]] = colors
        self._show(dac)

    def set_entries(self, first: int, colors: Bytes) -> None:
        """Set the colours of DAC entries."""
        first, dac = checked("the first DAC entry", first, 255), self._unfaded_dac()
        count = checked(f"the number of colours from entry {first}", len(colors), 256 - first)
        dac[first : first + count] = colors
        self._show(dac)

    def cursor_colors(self) -> tuple[int, int, Bytes]:
        """The numbers that a mouse cursor takes for black and for white, and the inverse of each number."""
        if not self.from_picture:
            return 0, 15, _NUMBERS ^ np.uint8(15)
        numbers, grey = self.steady_numbers(), greys(self.colors)
        black, white = (
            int(numbers[(abs(grey[numbers] - goal) - _SIMILAR_GREY * (numbers == usual)).argmin()])
            for usual, goal in ((0, 0), (15, BRIGHTEST))
        )
        inverse = np.where(2 * grey > grey[black] + grey[white], black, white)
        return black, white, np.resize(inverse, 256).astype(np.uint8)

    def distinct_numbers(self) -> Bytes:
        """The colour numbers that the display tells apart. Mode 0Fh, for one, shows only planes 0 and 2."""
        registers, numbers = self._hardware.registers, _NUMBERS[: self._hardware.surface.highest_color + 1]
        planes = registers.attribute[Attribute.COLOR_PLANE_ENABLE]
        return numbers if registers.shows_256_colors else numbers[numbers & planes == numbers]

    def steady_numbers(self) -> Bytes:
        """The distinct numbers that do not cycle, or all of them if all do."""
        cycling = [first + step for first, cycle in self._cycles.items() for step in range(cycle.count)]
        steady = np.setdiff1d(self.distinct_numbers(), cycling)
        return steady if len(steady) else self.distinct_numbers()

    def _entries(self) -> Bytes:
        """The DAC entry of each colour number."""
        registers = self._hardware.registers
        return _NUMBERS if registers.shows_256_colors else _NUMBERS[list(dac_indices(registers.attribute))]

    def _unfaded_dac(self) -> Bytes:
        """A copy of the DAC at full brightness. What the ports or the BIOS changed counts as it is."""
        dac = self._hardware.dac.colors
        if self._shown is self._unfaded:
            return dac.copy()
        return np.where((dac == self._shown).all(axis=1, keepdims=True), self._unfaded, dac)

    def _show(self, unfaded: Bytes) -> None:
        self._unfaded = self._shown = unfaded
        if self.brightness < 1:
            self._shown = (unfaded * self.brightness).round().astype(np.uint8)
        self._hardware.dac.colors[:] = self._shown
        self._hardware.revision += 1
