"""The picture on a canvas, as large as the canvas's parent allows."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vga import Frame
from vga.checks import Bytes
from vga.host.browser.dom import Js
from vga.host.picture import Enlarger
from vga.host.viewport import MONITOR, Scale, Size, Viewport, largest_picture, natural_size
from vga.rect import Rect

_LARGEST_TUBE = 3  # times the natural size; more would take Python too long for a frame
_FITS_WELL = 0.97  # a whole factor, which is exact, is worth a border of this little


class _Setting(NamedTuple):
    room: Size  # in the device's pixels
    density: float
    scale: Scale
    crt: bool


class Picture:
    """The canvas holds the card's own pixels, and the browser enlarges them, unless the CRT look is on."""

    def __init__(self, canvas: Js) -> None:
        self.window = canvas.ownerDocument.defaultView
        self.parent = canvas.parentElement
        self._canvas = canvas
        self._context = canvas.getContext("2d")
        self._size = MONITOR
        self._fitted_to: _Setting | None = None
        self._doubled = False
        self._tube_size: Size | None = None
        self._tube: Enlarger | None = None

    @property
    def room(self) -> Size:
        """In CSS pixels."""
        return self.parent.clientWidth, self.parent.clientHeight

    def fit(self, scale: Scale, crt: bool) -> bool:
        """Follow the room and the screen's density. True if the whole picture must be shown again."""
        density, bounds = self.window.devicePixelRatio, self.parent.getBoundingClientRect()
        room = round(bounds.width * density), round(bounds.height * density)
        setting = _Setting(room, density, scale, crt)
        if setting == self._fitted_to:
            return False
        self._fitted_to = setting
        self._place(setting)
        return True

    def _place(self, setting: _Setting) -> None:
        (room, density, scale, crt), (across, down) = setting, natural_size(self._size)
        width, height = size = largest_picture(room, "fit" if scale else None, self._size, _FITS_WELL)
        if isinstance(scale, int):
            width, height = size = min(size, (scale * across, scale * down))
        self._tube_size = min(size, (_LARGEST_TUBE * across, _LARGEST_TUBE * down)) if crt else None
        self._tube = None
        # Below twice the size, some strokes would be twice as thick as others. So double, then shrink.
        self._doubled = down < height < 2 * down
        smooth = self._tube_size != size if crt else self._doubled or height < down
        box = zip(("left", "top", "width", "height"), Rect(0, 0, *room).middle(width, height), strict=True)
        self._canvas.style.cssText = (
            "".join(f"{name}: {pixels / density}px; " for name, pixels in box)
            + f"image-rendering: {'auto' if smooth else 'pixelated'}; "
            + "display: block; position: relative; cursor: none; outline: none"
        )

    def pixel_at(self, x: float, y: float, reach: float = 0) -> tuple[int, int]:
        """The picture's pixel at or within `reach` of a place on the page; else one beside the picture."""
        bounds, (width, height) = self._canvas.getBoundingClientRect(), self._size
        return (
            _pixel(x - bounds.left, bounds.width, width, reach),
            _pixel(y - bounds.top, bounds.height, height, reach),
        )

    def depth_at(self, x: float, y: float) -> float:
        """How far a place on the page is from the picture's nearest edge; negative beside the picture."""
        bounds = self._canvas.getBoundingClientRect()
        return float(min(x - bounds.left, bounds.right - x, y - bounds.top, bounds.bottom - y))

    def show(self, frame: Frame, areas: list[Rect]) -> None:
        height, width = frame.pixels.shape
        if self._size != (width, height):
            self._size = width, height
            if self._fitted_to:
                self._place(self._fitted_to)
        size = self._tube_size or ((2 * width, 2 * height) if self._doubled else self._size)
        if (self._canvas.width, self._canvas.height) != size:
            self._canvas.width, self._canvas.height = size
        for area in areas:
            for place, pixels in self._parts(frame, area):
                pixels[..., 3] = 255
                image = self._context.createImageData(place.width, place.height)
                image.data.assign(pixels.ravel())
                self._context.putImageData(image, place.x, place.y)

    def _parts(self, frame: Frame, area: Rect) -> Iterator[tuple[Rect, Bytes]]:
        """Places on the canvas, with four bytes for each pixel."""
        if self._tube_size:
            self._tube = self._tube or Enlarger(Viewport(self._size, self._tube_size, "fit"), tube=True)
            yield from self._tube.draw(frame, area)
            return
        colors = np.zeros((len(frame.palette), 4), np.uint8)
        colors[:, :3] = frame.palette
        pixels = colors.view(np.uint32).take(frame.pixels[area.y : area.bottom, area.x : area.right])
        if self._doubled:
            area, pixels = Rect(*(2 * number for number in area)), pixels.repeat(2, axis=1).repeat(2, axis=0)
        yield area, pixels.view(np.uint8).reshape(area.height, area.width, 4)


def _pixel(offset: float, length: float, pixels: int, reach: float) -> int:
    pixel = math.floor(offset * pixels / (length or 1))
    return min(max(pixel, 0), pixels - 1) if -reach <= offset < length + reach else pixel
