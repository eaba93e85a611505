"""How large the window is, where the picture lies in it, and which pixel is under the pointer."""

from typing import Literal

import numpy as np

from vga.errors import HostError
from vga.rect import Rect

Scale = int | Literal["fit"] | None
Size = tuple[int, int]

# A mode fills the 4:3 glass of a monitor, whatever its pixels. A scale is a multiple of this size.
_WIDTH, _HEIGHT = MONITOR = 640, 480
# Tweaked modes for that monitor went up to 400x600, with wide pixels.
_MOST_ROWS = 600
# The one widescreen mode of that height, which has square pixels.
_WIDESCREEN = 848, 480
# What a window's frame, its title and a task bar take from the desktop.
_FRAME_WIDTH, _FRAME_HEIGHT = 16, 96
# A whole factor is worth a border while it gives this share of the largest picture's width.
_FITS_WELL = 7 / 8


def checked_scale(scale: Scale) -> Scale:
    scale = int(scale) if isinstance(scale, np.integer) else scale
    if scale is None or scale == "fit" or (type(scale) is int and scale >= 1):
        return scale
    raise HostError(f'the scale must be a whole number from 1, "fit" or None, not {scale!r}')


def is_tall(picture: Size) -> bool:
    """Whether a mode is made for an upright screen, where its pixels are square."""
    width, height = picture
    return height > max(width, _MOST_ROWS)


def natural_size(picture: Size) -> Size:
    """How large a picture is shown at the scale 1."""
    return picture if is_tall(picture) or picture == _WIDESCREEN else MONITOR


def largest_picture(room: Size, scale: Scale, picture: Size = MONITOR, fits_well: float = _FITS_WELL) -> Size:
    """The size that this scale gives a picture within `room`."""
    (width, height), (across, down) = room, natural_size(picture)
    fitted = (
        max(1, min(width, round(height * across / down))),
        max(1, min(height, round(width * down / across))),
    )
    factor = min(width // across, height // down)
    if factor < 1 or scale == "fit" or (scale is None and across * factor < fits_well * fitted[0]):
        return fitted
    return across * factor, down * factor


def window_size(desktop: Size, scale: Scale) -> Size:
    """The size to open a window with. A factor that is too large gives the largest that is not."""
    width, height = desktop
    if isinstance(scale, int):
        return largest_picture((min(width, _WIDTH * scale), min(height, _HEIGHT * scale)), scale)
    # A desktop that can only just hold every pixel does without the frame instead.
    room = max(width - _FRAME_WIDTH, min(width, _WIDTH)), max(height - _FRAME_HEIGHT, min(height, _HEIGHT))
    return largest_picture(room, scale)


class Viewport:
    """A picture centred on a surface."""

    def __init__(self, picture: Size, surface: Size, scale: Scale) -> None:
        self.picture = picture
        self.surface = surface
        width, height = largest_picture(surface, scale, picture)
        self.area = Rect((surface[0] - width) // 2, (surface[1] - height) // 2, width, height)
        self.is_whole_multiple = width % picture[0] == height % picture[1] == 0
        #: Who asks for a whole factor gets the card's own colours in every mode.
        self.blends = not (isinstance(scale, int) and width >= natural_size(picture)[0])

    def pixel_at(self, position: tuple[int, int], window: Size) -> tuple[int, int]:
        """The picture's pixel at a position in the window; in the border, one beside the picture.

        On a dense screen the window's units are larger than the surface's pixels.
        """
        x = position[0] * self.surface[0] // window[0] - self.area.x
        y = position[1] * self.surface[1] // window[1] - self.area.y
        return x * self.picture[0] // self.area.width, y * self.picture[1] // self.area.height

    def covers(self, x: int, y: int) -> bool:
        return 0 <= x < self.picture[0] and 0 <= y < self.picture[1]
