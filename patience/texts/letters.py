"""Replaces characters that the ROM font lacks by similar ones, for drawing only."""

import unicodedata
from functools import cache

from vga import FONT_8X16

# One character for one, so that a line keeps its width.
_NEAREST = {
    **dict(
        zip("абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґ", "abvgdeëzzijklmnoprstufhccss'y'euaeiïg", strict=True)
    ),
    **dict(zip("αβγδεζηθικλμνξοπρσςτυφχψω", "avgdezitiklmnxoprsstyfhpo", strict=True)),
    **dict(zip("ðþœıŋəĸ‘’‚“”„–—−×…", "dtoinek'''\"\"\"---x.", strict=True)),
}


def drawable(text: str) -> str:
    return text if text.isascii() else "".join(map(_nearest, text))


@cache
def _nearest(character: str) -> str:
    if FONT_8X16.has(character):
        return character
    bare = unicodedata.normalize("NFKD", character)[0]
    for small in character.lower(), bare.lower():
        if nearest := _NEAREST.get(small) or _plain_letter(small):
            capital = nearest.upper()[0]
            return capital if character.isupper() and FONT_8X16.has(capital) else nearest
    return bare if FONT_8X16.has(bare) else "?"


def _plain_letter(character: str) -> str | None:
    """The letter without its stroke or hook, found by its Unicode name since it has no decomposition."""
    match unicodedata.name(character[0], "").split():
        case ["LATIN", "SMALL", "LETTER", letter, "WITH", *_] if len(letter) == 1:
            return letter.lower()
        case ["LATIN", "SMALL", "LETTER", "SHARP", "S"]:
            return "ß"
    return None
