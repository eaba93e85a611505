"""The shapes of the cursor, in graphics modes and in text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mouse.errors import MouseError, plain_bytes, whole_number
from vga.checks import Bytes

SIZE = 16
LARGEST_SIZE = 64

# Each character's bit in the screen mask, and in the cursor mask.
_BITS = {"#": (0, 0), "o": (0, 1), ".": (1, 0), " ": (1, 0), "x": (1, 1)}


def mask_bytes(width: int = SIZE, height: int = SIZE) -> int:
    return 2 * width * height // 8


@dataclass(frozen=True)
class Cursor:
    """`masks` is the buffer of function 09h: 16 words to AND, then 16 to XOR.

    A larger cursor, as for function 12h, has a word for each 16 pixels of each row.
    """

    masks: bytes
    hot_x: int = 0
    hot_y: int = 0
    width: int = SIZE
    height: int = SIZE

    def __post_init__(self) -> None:
        for names, limits in (("hot_x", "hot_y"), (-128, 127)), (("width", "height"), (1, LARGEST_SIZE)):
            for name in names:
                object.__setattr__(self, name, whole_number(name, getattr(self, name), *limits))
        if self.width % SIZE:
            raise MouseError(f"a cursor's width must be a multiple of {SIZE}, not {self.width}")
        masks = plain_bytes("a cursor's masks", self.masks, mask_bytes(self.width, self.height))
        object.__setattr__(self, "masks", masks)

    @classmethod
    def from_text(cls, rows: Sequence[str], hot_x: int = 0, hot_y: int = 0) -> Self:
        """Draw a cursor in text: "#" is black, "o" white, "x" inverts, and "." or " " is transparent."""
        if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
            raise MouseError("a cursor is a list of strings, one for each row")
        if len(rows) > SIZE or any(len(row) > SIZE for row in rows):
            raise MouseError(f"a cursor has at most {SIZE} rows of {SIZE} characters")
        grid = "".join(row.ljust(SIZE) for row in rows).ljust(SIZE * SIZE)
        if unknown := set(grid) - set(_BITS):
            raise MouseError(f'a cursor is drawn with "#", "o", "x", "." and " ", not {min(unknown)!r}')
        bits = np.array([_BITS[character] for character in grid], np.uint8).T
        return cls(np.packbits(bits).view(">u2").astype("<u2").tobytes(), hot_x, hot_y)

    def over(self, background: Bytes, left: int, top: int, colors: tuple[int, int, Bytes]) -> Bytes:
        """Pixels with the cursor on them, from this place in it. `colors` are the palette's for a cursor."""
        (height, width), (black, white, inverse) = background.shape, colors
        screen, cursor = self._bits[:, top : top + height, left : left + width]
        flipped = np.where(screen, inverse[background], np.uint8(white))
        return np.where(cursor, flipped, np.where(screen, background, np.uint8(black)))

    @cached_property
    def _bits(self) -> NDArray[np.bool_]:
        """The screen mask and the cursor mask, a bit for each pixel."""
        words = np.frombuffer(self.masks, "<u2").astype(">u2")
        return np.unpackbits(words.view(np.uint8)).view(np.bool_).reshape(2, self.height, self.width)


class TextCursor(NamedTuple):
    """Function 0Ah: two masks for a cell, or the first and last scan line of the card's own cursor."""

    hardware: bool = False
    first: int = 0x77FF
    second: int = 0x7700


ARROW = Cursor.from_text(
    [
        "##",
        "#o#",
        "#oo#",
        "#ooo#",
        "#oooo#",
        "#ooooo#",
        "#oooooo#",
        "#ooooooo#",
        "#oooooooo#",
        "#ooooo#####",
        "#oo#oo#",
        "#o###oo#",
        "##..#oo#",
        ".....#oo#",
        ".....#oo#",
        "......##",
    ]
)
