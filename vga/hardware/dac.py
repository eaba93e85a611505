"""The digital-to-analogue converter: 256 colours of six bits a channel."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vga.checks import Buffer, Bytes, checked_grid
from vga.errors import VGAError

BRIGHTEST = 63
_EIGHT_BITS = bytes(value << 2 | value >> 4 for value in range(BRIGHTEST + 1)) * 4
_CHANNELS = 256 * 3
_LUMINANCE = (77, 151, 28)  # 30%, 59% and 11% of 256


def to_eight_bits(channels: Bytes) -> Bytes:
    """What the monitor makes of six bits."""
    return np.frombuffer(channels.tobytes().translate(_EIGHT_BITS), np.uint8).reshape(channels.shape)


def greys(colors: Bytes) -> NDArray[np.int64]:
    """How bright each colour looks, on the scale of its channels."""
    return colors @ np.array(_LUMINANCE, np.int64) + 128 >> 8


def checked_colors(colors: ArrayLike | Buffer, bits: int) -> Bytes:
    """Rows of three numbers, or all the numbers in one row, as rows of six bits a channel."""
    if bits not in (6, 8):
        raise VGAError(f"a colour's channels have 6 or 8 bits, not {bits!r}")
    values: Any = list(bytes(colors)) if isinstance(colors, bytes | bytearray | memoryview) else colors
    if (isinstance(values, Sequence) or np.ndim(values)) and len(values) and isinstance(values[0], Integral):
        if len(values) % 3:
            raise VGAError(f"each colour needs three numbers, but there are {len(values)} in all")
        values = [values[at : at + 3] for at in range(0, len(values), 3)]
    rgb = checked_grid("the colours", values, 0xFF)
    if rgb.shape[1] != 3:
        raise VGAError(f"a colour must be (red, green, blue), not {rgb.shape[1]} numbers")
    if bits == 6 and (highest := rgb.max(initial=0)) > BRIGHTEST:
        raise VGAError(
            f"each value of the colours must be from 0 to 63, not {highest}: for 0 to 255, say bits=8"
        )
    return (rgb >> bits - 6).astype(np.uint8)


class DAC:
    """The colour table and its ports. Positions count channels, three to an entry."""

    def __init__(self) -> None:
        self.channels = bytearray(_CHANNELS)
        self.colors: Bytes = np.frombuffer(self.channels, np.uint8).reshape(256, 3)
        self.pel_mask = 0xFF
        self.reading = 0
        self.read_position = 0
        self.write_position = 0
        self.pending = bytearray(3)  # an entry changes only when its blue arrives

    def load(self, first: int, channels: bytes, grey: int) -> None:
        """Set a block of colours or their greys. As in a loop over the ports, entry 0 follows 255."""
        colors = np.frombuffer(channels, np.uint8).reshape(-1, 3) & np.uint8(BRIGHTEST)
        entries = np.arange(first, first + len(colors))[-256:] & 0xFF
        self.colors[entries] = (greys(colors)[:, None] if grey else colors)[-256:]
        self.start_writing(first + len(colors) & 0xFF)

    def start_reading(self, entry: int) -> None:
        self.reading = 1
        self.read_position = entry * 3

    def start_writing(self, entry: int) -> None:
        self.reading = 0
        self.write_position = entry * 3

    def read(self) -> int:
        value = self.channels[self.read_position]
        self.read_position = (self.read_position + 1) % _CHANNELS
        return value

    def write(self, value: int) -> None:
        position = self.write_position
        channel = position % 3
        self.pending[channel] = value & BRIGHTEST
        self.write_position = position + 1
        if channel == 2:
            self.channels[position - 2 : position + 1] = self.pending
            self.write_position %= _CHANNELS
