"""Pictures as colour numbers: fitted to the card's palette, replacing it, or adding to it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vga.card import VGA
from vga.checks import Bytes, checked
from vga.display.palette import Palette
from vga.drawing.picture_files import Picture, Source, read_picture
from vga.drawing.quantize import Matcher, histogram, reduced_colors
from vga.errors import VGAError
from vga.hardware.dac import BRIGHTEST, checked_colors, greys

ColorKey = int | Sequence[int] | None
Mask = NDArray[np.bool_]


def load(
    card: VGA, source: Source, own_palette: bool, add_colors: bool, color_key: ColorKey, dither: bool
) -> tuple[Bytes, Mask]:
    """The colour numbers of a picture, and its mask."""
    if own_palette and add_colors:
        raise VGAError("own_palette replaces the palette and add_colors adds to it: choose one")
    picture, palette = read_picture(source), card.palette
    rgb, mask = picture.rgba[..., :3] >> np.uint8(2), _mask(picture, color_key)
    numbers, colors = palette.distinct_numbers(), palette.colors
    if own_palette and picture.numbers.size and picture.numbers.max() < len(numbers):
        own = picture.palette[: len(numbers)] >> np.uint8(2)
        image, colors[numbers[: len(own)]] = numbers[picture.numbers], own
    else:
        if own_palette:
            own = reduced_colors(*histogram(rgb[mask] if mask.any() else rgb[0]), len(numbers))
            numbers = numbers[: len(own)]
            colors[numbers] = own
        elif add_colors:
            _add_colors(card, colors, rgb[mask])
            numbers = palette.steady_numbers()
        matcher = Matcher(colors[numbers])
        image = numbers[matcher.dithered(rgb, mask) if dither else matcher.nearest(rgb)]
    if own_palette:
        palette.reserved.clear()
    palette.reserved.update(_used(image[mask]))
    if own_palette or add_colors:
        palette.set_colors(colors)
        palette.from_picture = True
        _add_cursor_colors(palette)
    return image, mask


def _mask(picture: Picture, color_key: ColorKey) -> Mask:
    """What is at least half opaque, and not of the key's colour."""
    mask: Mask = picture.rgba[..., 3] >= 0x80
    if isinstance(color_key, Sequence | np.ndarray):
        # Old files scale the DAC's six bits in several ways, so only those are compared.
        mask &= (picture.rgba[..., :3] >> 2 != checked_colors([color_key], bits=8)).any(axis=2)
    elif color_key is not None:
        if not picture.numbers.size:
            raise VGAError("the picture has no palette, so color_key must be (red, green, blue)")
        mask &= picture.numbers != checked("color_key", color_key, 0xFF)
    return mask


def _add_colors(card: VGA, colors: Bytes, wanted: Bytes) -> None:
    """Put the wanted colours that `colors` lacks into its free entries, reduced if those are too few."""
    steady, (distinct, counts) = card.palette.steady_numbers(), histogram(wanted)
    nearest = steady[Matcher(colors[steady]).nearest(distinct)]
    present = (colors[nearest] == distinct).all(axis=1)
    on_screen = _used(card.hardware.surface.flat)
    free = _free_numbers(card.palette, *nearest[present], *on_screen)
    new = reduced_colors(distinct[~present], counts[~present], len(free))
    colors[free[: len(new)]] = new


def _add_cursor_colors(palette: Palette) -> None:
    """A palette without a dark or a bright colour for the mouse cursor gets it in a free entry."""
    colors, free = palette.colors, list(_free_numbers(palette))
    for number, goal in zip(palette.cursor_colors()[:2], (0, BRIGHTEST), strict=True):
        if free and abs(greys(colors)[number] - goal) > BRIGHTEST // 3:
            colors[free.pop(0)] = goal
    palette.set_colors(colors)


def _free_numbers(palette: Palette, *taken: int) -> Bytes:
    """The highest come first, so that the usual sixteen colours last longest."""
    black, white, _ = palette.cursor_colors()
    return np.setdiff1d(palette.steady_numbers(), [*taken, *palette.reserved, black, white])[::-1]


def _used(numbers: Bytes) -> list[int]:
    return list(np.flatnonzero(np.bincount(numbers)).tolist())
