"""Drawing straight into video memory, as a graphics library of 1994 did."""

import math
from collections.abc import Iterable
from numbers import Real
from operator import index
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vga.card import VGA
from vga.checks import Buffer, Bytes, checked, checked_bytes, checked_grid, whole_numbers
from vga.drawing import shapes
from vga.drawing.base import BaseCanvas
from vga.drawing.sprite import Sprite, suits_sprite
from vga.errors import VGAError
from vga.font import FONT_8X16, Font
from vga.hardware.surface import Surface

if TYPE_CHECKING:
    from vga.drawing.picture_files import Source
    from vga.drawing.pictures import ColorKey

Operation = Literal["copy", "xor", "or", "and", "not"]

_COMBINING = {"xor": np.bitwise_xor, "or": np.bitwise_or, "and": np.bitwise_and}
_OPERATIONS = get_args(Operation)
_MOST_SPRITES = 256
_LARGEST_SCALE = 480
_LARGEST_SIZE = 0x7FFF


class Canvas(BaseCanvas):
    """Draws on one page of whichever graphics mode is set. Colours are numbers, and everything clips.

    Drawing neither uses nor changes the graphics controller and its latches.
    """

    _for_text = False
    _wrong_mode = "has no pixels to draw on: set a graphics mode such as 12h first, or use a TextCanvas"

    def __init__(self, card: VGA, page: int = 0) -> None:
        super().__init__(card, page)
        self._sprites: dict[int, Sprite] = {}
        self._sprites_surface: Surface | None = None

    @property
    def width(self) -> int:
        surface = self._hardware.surface
        return surface.virtual_width * surface.cell_width

    @property
    def height(self) -> int:
        return super().height * self._hardware.surface.cell_height

    # Points, lines and rectangles

    def clear(self, color: int = 0) -> None:
        self._current()
        self.fill_rect(*self._whole, color)

    def put_pixel(self, x: int, y: int, color: int) -> None:
        color = self._color(color)
        if not type(x) is type(y) is int:
            x, y = whole_numbers(x, y)
        if self._bounds.contains(x, y):
            self._items[y, x] = color
            self._hardware.revision += 1

    def get_pixel(self, x: int, y: int) -> int:
        """The colour of a pixel, or 0 off the screen."""
        x, y = whole_numbers(x, y)
        self._current()
        return self._items.item(y, x) if self._whole.contains(x, y) else 0

    def line(self, x0: int, y0: int, x1: int, y1: int, color: int) -> None:
        """A line with both its ends. Neither its direction nor clipping changes which pixels it has."""
        x0, y0, x1, y1 = whole_numbers(x0, y0, x1, y1)
        x, y, w, h = min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1
        if w == 1 or h == 1:
            self.fill_rect(x, y, w, h, color)
            return
        color = self._color(color)
        target, left, top = self._target(x, y, w, h)
        x0, y0, x1, y1 = x0 - x - left, y0 - y - top, x1 - x - left, y1 - y - top
        if h > w:
            target, x0, y0, x1, y1 = target.T, y0, x0, y1, x1
        rows, columns = target.shape
        run, rise = x1 - x0, y1 - y0
        for column in range(columns):
            row = y0 + (2 * rise * (column - x0) + run) // (2 * run)
            if 0 <= row < rows:
                target[row, column] = color

    def rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        """The outermost pixels of what `fill_rect` fills."""
        x, y, w, h = whole_numbers(x, y, w, h)
        for row in (y, y + h - 1):
            self.fill_rect(x, row, w, min(h, 1), color)
        for column in (x, x + w - 1):
            self.fill_rect(column, y, min(w, 1), h, color)

    def fill_rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        if type(color) is not int or not 0 <= color <= self._hardware.surface.highest_color:
            color = self._color(color)
        self._target(x, y, w, h)[0].fill(color)

    def fill_pattern(
        self, x: int, y: int, w: int, h: int, pattern: Buffer, color: int, background: int | None = None
    ) -> None:
        """Fill with an 8x8 pattern, a byte a row, anchored to the screen. No background keeps the 0 bits."""
        tile = np.unpackbits(np.frombuffer(checked_bytes("a pattern", pattern, 8), np.uint8)).reshape(8, 8)
        color, background = self._colors(color, background)
        target, left, top = self._target(x, y, w, h)
        tile = tile.take(np.arange(8) + (index(y) + top) % 8 & 7, axis=0)
        strip = tile.take(np.arange(target.shape[1]) + (index(x) + left) % 8 & 7, axis=1)
        ink = np.tile(strip, (len(target) // 8 + 1, 1))
        _stencil(target, ink[: len(target)], color, background)

    # Curves, polygons and flood fill

    def circle(self, x: int, y: int, radius: int, color: int) -> None:
        self._ellipse(x, y, radius, radius, color, filled=False)

    def fill_circle(self, x: int, y: int, radius: int, color: int) -> None:
        self._ellipse(x, y, radius, radius, color, filled=True)

    def ellipse(self, x: int, y: int, rx: int, ry: int, color: int) -> None:
        self._ellipse(x, y, rx, ry, color, filled=False)

    def fill_ellipse(self, x: int, y: int, rx: int, ry: int, color: int) -> None:
        self._ellipse(x, y, rx, ry, color, filled=True)

    def arc(self, x: int, y: int, rx: int, ry: int, start: float, end: float, color: int) -> None:
        """Part of an ellipse, counter-clockwise from `start` to `end` degrees. 0 is right, and 90 is up."""
        self._ellipse(x, y, rx, ry, color, filled=False, angles=(start, end))

    def fill_arc(self, x: int, y: int, rx: int, ry: int, start: float, end: float, color: int) -> None:
        """The slice of pie between an arc and its centre."""
        self._ellipse(x, y, rx, ry, color, filled=True, angles=(start, end))

    def polygon(self, corners: Iterable[tuple[int, int]], color: int) -> None:
        """Lines from corner to corner, and back to the first."""
        color = self._color(color)
        for start, end in shapes.edges(_checked_corners(corners)):
            self.line(*start, *end, color)

    def fill_polygon(self, corners: Iterable[tuple[int, int]], color: int) -> None:
        """A polygon with its inside. Where it overlaps itself, inside and outside alternate."""
        corners = _checked_corners(corners)
        self.polygon(corners, color)
        if ys := [y for _, y in corners]:
            rows = range(max(min(ys), self._bounds.y), min(max(ys), self._bounds.bottom))
            self._fill_spans(0, 0, shapes.polygon(corners, rows), color)

    def flood_fill(self, x: int, y: int, color: int, border: int | None = None) -> None:
        """Paint the patch of one colour round a pixel, or with `border`, all up to pixels of that colour."""
        (color, border), (x, y) = self._colors(color, border), whole_numbers(x, y)
        if not self._bounds.contains(x, y):
            return
        target, _, _ = self._target(*self._bounds)
        x, y = x - self._bounds.x, y - self._bounds.y
        passable = target == target[y, x] if border is None else target != border
        if passable[y, x]:
            _stencil(target, shapes.region(passable, x, y).view(np.uint8), color, None)

    # Images and text

    def get_image(self, x: int, y: int, w: int, h: int) -> Bytes:
        """A copy of a rectangle as (h, w) colours. What is off the screen reads 0; `clip` does not apply."""
        x, y, w, h = whole_numbers(x, y, w, h)
        self._current()
        height, width = self._items.shape
        if 0 <= x <= x + w <= width and 0 <= y <= y + h <= height:
            return self._items[y : y + h, x : x + w].copy()
        image = np.zeros((checked("h", h, _LARGEST_SIZE), checked("w", w, _LARGEST_SIZE)), np.uint8)
        left, top = max(x, 0), max(y, 0)
        seen = self._items[top : max(y + h, 0), left : max(x + w, 0)]
        if seen.size:
            image[top - y :, left - x :][: seen.shape[0], : seen.shape[1]] = seen
        return image

    def put_image(
        self, x: int, y: int, image: ArrayLike, mask: ArrayLike | None = None, op: Operation = "copy"
    ) -> None:
        """Draw (h, w) colours where `mask` is true. `op` says how they combine with the screen's."""
        sprite = self._sprites.get(id(image))
        if (
            sprite
            and op == "copy"
            and self._surface is self._hardware.surface
            and sprite.draw(x, y, mask, self._edges, self._start)
        ):
            self._hardware.revision += 1
            return

        surface = self._current()
        highest = surface.highest_color
        colors = _checked_image(image, highest)
        drawn = None if mask is None else _checked_mask(mask, colors.shape)
        if op not in _OPERATIONS:
            raise VGAError(f"op must be one of {', '.join(_OPERATIONS)}, not {op!r}")
        target, left, top = self._target(x, y, colors.shape[1], colors.shape[0])
        if target.shape != colors.shape:
            shown = np.s_[top : top + target.shape[0], left : left + target.shape[1]]
            colors, drawn = colors[shown], None if drawn is None else drawn[shown]
        if op != "copy":
            colors = colors ^ np.uint8(highest) if op == "not" else _COMBINING[op](target, colors)
        if drawn is None:
            target[...] = colors
            return
        np.copyto(target, colors, where=drawn)
        if id(colors) == id(image) and id(drawn) == id(mask) and suits_sprite(colors, drawn):
            if len(self._sprites) >= _MOST_SPRITES:
                self._sprites.clear()
            self._sprites[id(image)] = Sprite(colors, drawn, surface.flat, surface.virtual_width)

    def load_picture(
        self,
        source: "Source",
        *,
        own_palette: bool = False,
        add_colors: bool = False,
        color_key: "ColorKey" = None,
        dither: bool = False,
    ) -> tuple[Bytes, NDArray[np.bool_]]:
        """The image and mask for `put_image`, from a file, a Pillow image or an RGB array.

        The picture is fitted to the card's colours. With `own_palette`, the card gets the picture's. With
        `add_colors`, it gets them in its free entries. `color_key` is masked out: a number or 8-bit RGB.
        """
        from vga.drawing import pictures  # here, so that a program without pictures starts sooner

        self._current()
        return pictures.load(self._card, source, own_palette, add_colors, color_key, dither)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        color: int,
        background: int | None = None,
        font: Font = FONT_8X16,
        scale: int = 1,
    ) -> None:
        """One line of text from its top left corner. Without a background, only the letters are drawn."""
        color, background = self._colors(color, background)
        scale = checked("scale", scale, _LARGEST_SCALE, lowest=1)
        if not isinstance(font, Font):
            raise VGAError(f"font must be a Font, such as vga.FONT_8X8, not {font!r:.40}")
        ink = font.render(text).view(np.uint8)
        target, left, top = self._target(x, y, ink.shape[1] * scale, ink.shape[0] * scale)
        h, w = target.shape
        if scale == 1:
            ink = ink[top : top + h, left : left + w]
        else:
            ink = ink.take(np.arange(left, left + w) // scale, axis=1)[np.arange(top, top + h) // scale]
        _stencil(target, ink, color, background)

    def _color(self, color: int) -> int:
        return checked("a colour", color, self._current().highest_color)

    def _colors(self, color: int, background: int | None) -> tuple[int, int | None]:
        return self._color(color), None if background is None else self._color(background)

    def _look_at(self, surface: Surface) -> None:
        super()._look_at(surface)
        if surface is not self._sprites_surface:  # they serve on every page
            self._sprites, self._sprites_surface = {}, surface

    def _ellipse(
        self,
        x: int,
        y: int,
        rx: int,
        ry: int,
        color: int,
        filled: bool,
        angles: tuple[float, float] | None = None,
    ) -> None:
        color, (x, y) = self._color(color), whole_numbers(x, y)
        rx, ry = checked("a radius", rx, _LARGEST_SIZE), checked("a radius", ry, _LARGEST_SIZE)
        if angles and not all(isinstance(angle, Real) and math.isfinite(angle) for angle in angles):
            raise VGAError(f"angles must be numbers of degrees, not {angles}")
        rows = range(max(-ry, self._bounds.y - y), min(ry + 1, self._bounds.bottom - y))
        spans = shapes.ellipse(rx, ry, rows, filled)
        self._fill_spans(x, y, shapes.between_angles(spans, rx, ry, *angles) if angles else spans, color)

    def _fill_spans(self, x: int, y: int, spans: Iterable[shapes.Span], color: int) -> None:
        """The spans count from (x, y), and lie in rows that may be drawn on."""
        target, _, _ = self._target(*self._bounds)
        x, y = x - self._bounds.x, y - self._bounds.y
        for row, left, right in spans:
            target[y + row, max(x + left, 0) : max(x + right, 0)] = color


def _checked_corners(corners: Iterable[tuple[int, int]]) -> list[shapes.Point]:
    try:
        return [(index(x), index(y)) for x, y in corners]
    except (TypeError, ValueError):
        raise VGAError(f"corners must be pairs of whole numbers, not {corners!r:.60}") from None


def _checked_image(image: ArrayLike, highest: int) -> Bytes:
    try:
        return checked_grid("an image", image, highest)
    except VGAError as error:
        if getattr(image, "ndim", 0) == 3 or isinstance(image, str) or hasattr(image, "getbands"):
            raise VGAError(f"{error}: canvas.load_picture turns files and RGB into colour numbers") from None
        raise


def _checked_mask(mask: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    drawn = (
        mask
        if isinstance(mask, np.ndarray) and mask.dtype == bool
        else checked_grid("a mask", mask, 0xFF) != 0
    )
    if drawn.shape != shape:
        raise VGAError(f"a mask must have the image's shape {shape}, not {drawn.shape}")
    return drawn


def _stencil(target: Bytes, ink: Bytes, color: int, background: int | None) -> None:
    """Paint where `ink` is 1, and use it up. On fine patterns this is much faster than a masked copy."""
    if background is None:
        ink -= 1  # 00h where we paint, FFh elsewhere
        target ^= color
        target &= ink
        target ^= color
    else:
        ink *= color ^ background
        ink ^= background
        target[...] = ink
