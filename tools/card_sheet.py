"""Draw the cards on the emulated VGA and save them as one PNG.

python tools/card_sheet.py cards.png --scale 4 --lang en
"""

import argparse
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from patience.art import cards
from patience.art.palette import FELT, PALETTE
from patience.cards.card import SUITS, Card, pack_of
from vga import VGA, Canvas

COURT_LETTERS = {"de": "BDK", "en": "JQK"}
GAP = 4
BACKS = "medallion", "lattice", "night", "tartan"
FACE_DOWN_STEP = 4


class Sprite(NamedTuple):
    x: int
    y: int
    image: NDArray[np.uint8]
    mask: NDArray[np.bool_]


def in_rows(images: list[NDArray[np.uint8]], mask: NDArray[np.bool_], per_row: int) -> list[Sprite]:
    """Place the images in a grid."""
    height, width = mask.shape
    return [
        Sprite(GAP + i % per_row * (width + GAP), GAP + i // per_row * (height + GAP), image, mask)
        for i, image in enumerate(images)
    ]


def in_fans(style: cards.DeckStyle, size: cards.CardSize) -> list[Sprite]:
    """Every card in a full fan and a squeezed one, with the suits taking turns, and the backs in stacks."""
    mask = cards.mask(size)
    sprites = [
        Sprite(
            GAP + column * (size.width + GAP), GAP + depth * FACE_DOWN_STEP, cards.back(design, size), mask
        )
        for column, design in enumerate(BACKS)
        for depth in range(6)
    ]
    kinds = (cards.face, size.strip), (cards.squeezed_face, 6 if size == cards.FULL else 9)
    for column, ((draw, step), turn) in enumerate(product(kinds, range(len(SUITS))), start=len(BACKS)):
        x = GAP + column * (size.width + GAP)
        for depth, rank in enumerate(range(13, 0, -1)):
            card = Card(rank, "CHSD"[(turn + depth) % len(SUITS)])
            sprites.append(Sprite(x, GAP + depth * step, draw(card, style, size), mask))
    return sprites


def render(sprites: list[Sprite]) -> NDArray[np.uint8]:
    """Draw the sprites on the felt, as RGB. A sheet larger than the screen is drawn in parts."""
    width = max(sprite.x + sprite.image.shape[1] for sprite in sprites) + GAP
    height = max(sprite.y + sprite.image.shape[0] for sprite in sprites) + GAP
    vga = VGA()
    vga.set_mode(0x12)
    vga.set_palette(PALETTE)
    canvas = Canvas(vga)

    def part(left: int, top: int) -> NDArray[np.uint8]:
        canvas.clear(FELT)
        for x, y, image, mask in sprites:
            canvas.put_image(x - left, y - top, image, mask)
        return vga.screen().copy()

    lefts, tops = range(0, width, canvas.width), range(0, height, canvas.height)
    return np.vstack([np.hstack([part(left, top) for left in lefts]) for top in tops])[:height, :width]


def lay_out(options: argparse.Namespace) -> list[Sprite]:
    """The cards that the options ask for, each with its place."""
    style = cards.DeckStyle(COURT_LETTERS[options.lang], options.four_colors)
    size, pack = cards.SIZES[options.size], options.cards or pack_of()
    if options.fans:
        return in_fans(style, size)
    if options.mini:
        draw_mini = cards.crossed_mini_face if options.crosses else cards.mini_face
        return in_rows([draw_mini(card, style) for card in pack], cards.MINI_MASK, options.per_row)
    draw = cards.crossed_face if options.crosses else cards.face
    return in_rows([draw(card, style, size) for card in pack], cards.mask(size), options.per_row)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def card_named(text: str) -> Card:
    try:
        return Card.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the PNG to write")
    parser.add_argument("--scale", type=positive, default=1, help="enlarge by this whole factor")
    parser.add_argument("--lang", choices=COURT_LETTERS, default="de", help="the language of the indices")
    parser.add_argument("--four-colors", action="store_true", help="give each suit its own colour")
    parser.add_argument("--crosses", action="store_true", help="put the yellow cross on every card")
    sizes = parser.add_mutually_exclusive_group()
    sizes.add_argument("--size", choices=cards.SIZES, default="full", help="the size of the cards")
    sizes.add_argument("--mini", action="store_true", help="draw the small cards of the diagrams")
    parser.add_argument("--cards", type=card_named, nargs="+", metavar="CARD", help="only these, as in QH TS")
    parser.add_argument("--per-row", type=positive, default=13, metavar="N", help="cards in a row")
    parser.add_argument("--fans", action="store_true", help="draw the whole pack in fans, and the backs")
    options = parser.parse_args()
    if options.fans and (options.crosses or options.mini or options.cards):
        parser.error("--fans does not go with --crosses, --mini or --cards")
    pixels = render(lay_out(options)).repeat(options.scale, axis=0).repeat(options.scale, axis=1)
    try:
        Image.fromarray(pixels).save(options.file, "PNG")
    except OSError as error:
        parser.exit(1, f"cannot write {options.file}: {error.strerror}\n")


if __name__ == "__main__":
    main()
