"""The page's font, made from the card's ROM, and its icons."""

import io
from itertools import groupby

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from vga import FONT_8X16
from vga.checks import Bytes

_PIXEL = 64  # in font units
_WIDTH, _ASCENT, _DESCENT = 8, 12, 4


def web_font() -> bytes:
    """The ROM font as WOFF, with a rectangle for each run of pixels."""
    characters = bytes(range(0x20, 0x7F)).decode() + bytes(range(0x80, 0x100)).decode("cp437")
    names = {ord(character): f"uni{ord(character):04X}" for character in characters}
    glyphs = {".notdef": _glyph(" ")} | {name: _glyph(chr(code)) for code, name in names.items()}
    builder = FontBuilder(FONT_8X16.height * _PIXEL)
    builder.updateHead(created=0x8000_0000, modified=0x8000_0000)  # any fixed time, so that a build repeats
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    outlines = builder.font["glyf"]
    builder.setupHorizontalMetrics({name: (_WIDTH * _PIXEL, outlines[name].xMin) for name in glyphs})
    builder.setupHorizontalHeader(ascent=_ASCENT * _PIXEL, descent=-_DESCENT * _PIXEL)
    builder.setupNameTable({"familyName": "VGA", "styleName": "Regular"})
    builder.setupOS2(usWinAscent=_ASCENT * _PIXEL, usWinDescent=_DESCENT * _PIXEL)
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff"
    builder.save(file := io.BytesIO())
    return file.getvalue()


def tab_icon(icon: Bytes) -> bytes:
    return _png(Image.fromarray(icon))


def app_icon(icon: Bytes, background: tuple[int, int, int], size: int) -> bytes:
    """The icon of the installed app, with a margin so that a phone can crop it to any shape."""
    picture = Image.fromarray(icon)
    side = size * 2 // 3 // picture.width * picture.width
    picture = picture.resize((side, side), Image.Resampling.NEAREST)
    tile = Image.new("RGB", (size, size), background)
    tile.paste(picture, ((size - side) // 2,) * 2, picture)
    return _png(tile)


def _glyph(character: str) -> object:
    pen = TTGlyphPen(None)
    for y, row in enumerate(FONT_8X16.render(character)):
        top, left = (_ASCENT - y) * _PIXEL, 0
        for lit, run in groupby(row):
            right = left + len(list(run)) * _PIXEL
            if lit:
                pen.moveTo((left, top))
                for corner in (right, top), (right, top - _PIXEL), (left, top - _PIXEL):
                    pen.lineTo(corner)
                pen.closePath()
            left = right
    return pen.glyph()


def _png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
