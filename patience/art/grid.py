"""Reads pictures that are written as text, with one character of LEGEND for each pixel.

The files are in grids/. A line that starts with ";" is a comment. A file holds one picture, or a sheet
of small ones side by side, each under its name and separated from the next by spaces.
The pictures for the smaller cards are in grids/medium/ and grids/narrow/.
tools/card_sheet.py shows the result of an edit.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patience.art import palette

Image = NDArray[np.uint8]

# Two values beyond the palette, which stamp() resolves.
CLEAR = 16
INK = 17

LEGEND = {
    ".": CLEAR,
    "@": INK,
    "#": palette.BLACK,
    "=": palette.DARK_GREY,
    "+": palette.GREY,
    "W": palette.WHITE,
    "b": palette.BLUE,
    "B": palette.LIGHT_BLUE,
    "d": palette.DARK_GREEN,
    "g": palette.FELT,
    "G": palette.GREEN,
    "r": palette.DARK_RED,
    "R": palette.RED,
    "p": palette.PURPLE,
    "n": palette.BROWN,
    "o": palette.GOLD,
    "Y": palette.YELLOW,
    "-": palette.SKIN,
}

_FOLDER = Path(__file__).with_name("grids")
_COLORS = str.maketrans(LEGEND)
_WITHOUT_LEGEND = str.maketrans(dict.fromkeys(LEGEND))


def parse(rows: list[str]) -> Image:
    """Turn rows of text into a read-only picture."""
    pixels = "".join(rows)
    if unknown := pixels.translate(_WITHOUT_LEGEND):
        raise ValueError(f"{min(unknown)!r} is not in the legend")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} pixels, but the first has {len(rows[0])}")
    return np.frombuffer(pixels.translate(_COLORS).encode(), np.uint8).reshape(len(rows), -1)


@cache
def picture(name: str) -> Image:
    """The picture in grids/NAME.txt."""
    return parse(_lines(name))


@cache
def sheet(name: str) -> dict[str, Image]:
    """The pictures in grids/NAME.txt, by the names in its first line."""
    columns = zip(*(line.split() for line in _lines(name)), strict=True)
    return {title: parse(rows) for title, *rows in columns}


def stamp(target: Image, x: int, y: int, image: Image, ink: int = palette.BLACK) -> None:
    """Draw `image` into `target`, leaving its clear pixels out and giving its "@" the colour `ink`."""
    height, width = image.shape
    colors = np.where(image == INK, np.uint8(ink), image)
    np.copyto(target[y : y + height, x : x + width], colors, where=image != CLEAR)


def _lines(name: str) -> list[str]:
    text = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith(";")]
