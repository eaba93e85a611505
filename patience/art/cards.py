"""The cards as pictures of colour indices. Each is put together on first use and is read-only."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patience.art.grid import Image, picture, sheet, stamp
from patience.art.palette import BLACK, BLUE, BROWN, GREY, RED, WHITE, YELLOW
from patience.cards.card import ACE, JACK, KING, QUEEN, Card


class CardSize(NamedTuple):
    """A card's size in pixels. `strip` is the number of rows that show the whole index of a covered card."""

    width: int
    height: int
    strip: int


FULL = CardSize(60, 80, 12)
MEDIUM = CardSize(46, 64, 16)  # for seven or eight columns on the tall screen
NARROW = CardSize(36, 56, 16)  # for ten
SIZES = {"full": FULL, "medium": MEDIUM, "narrow": NARROW}

CARD_WIDTH = FULL.width
CARD_HEIGHT = FULL.height
MINI_WIDTH = 28
MINI_HEIGHT = 36

_FOLDERS = {FULL: "", MEDIUM: "medium/", NARROW: "narrow/"}
_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}
_SUIT_NAMES = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
_TWO_COLORS = {"C": BLACK, "S": BLACK, "H": RED, "D": RED}
# Two dark and two reddish colours, so that one can still build in alternating colours.
_FOUR_COLORS = {"C": BLUE, "S": BLACK, "H": RED, "D": BROWN}

# The centres of the pips: the rows of those that stand in pairs, and of those in the middle column.
_LEFT, _MIDDLE, _RIGHT = 13, 29, 45
_CENTER_ROW = 45
_PIP_ROWS = {
    2: ((), (24, 66)),
    3: ((), (24, 45, 66)),
    4: ((24, 66), ()),
    5: ((24, 66), (45,)),
    6: ((24, 45, 66), ()),
    7: ((24, 45, 66), (34,)),
    8: ((24, 45, 66), (34, 56)),
    9: ((22, 37, 53, 68), (45,)),
    10: ((22, 37, 53, 68), (30, 60)),
}


class DeckStyle(NamedTuple):
    """The parts of a card's face that depend on the language and the options."""

    court_letters: str = "BDK"
    four_colors: bool = False


@cache
def _rounded(width: int, height: int, cut: int) -> NDArray[np.bool_]:
    """The mask of a rectangle with `cut` pixels taken off each corner."""
    rows, columns = np.arange(height)[:, None], np.arange(width)
    from_corner = np.minimum(rows, rows[::-1]) + np.minimum(columns, columns[::-1])
    mask: NDArray[np.bool_] = from_corner >= cut
    mask.flags.writeable = False
    return mask


def mask(size: CardSize = FULL) -> NDArray[np.bool_]:
    """The pixels that belong to a card: all but its corners."""
    return _rounded(size.width, size.height, cut=2)


def mask_of(picture: Image) -> NDArray[np.bool_]:
    """The mask for the picture of a card of any size."""
    return _rounded(picture.shape[1], picture.shape[0], cut=2)


CARD_MASK = mask(FULL)
MINI_MASK = _rounded(MINI_WIDTH, MINI_HEIGHT, cut=2)


@cache
def face(card: Card, style: DeckStyle, size: CardSize = FULL) -> Image:
    """The card, with rank and suit in its top strip."""
    image = _body(card, style, size)
    if size == FULL:
        _draw_index(image, 4, 2, card, style)
    else:
        _draw_index(image, 3, 2, card, style, font="bold_", gap=1 if card.rank == 10 else 2)
    return _read_only(image)


@cache
def squeezed_face(card: Card, style: DeckStyle, size: CardSize = FULL) -> Image:
    """The card for a very tight fan, with rank and suit in its top 6 rows, or 9 on the smaller sizes."""
    image = _body(card, style, size)
    x, end, font = (4, 26, "tiny_") if size == FULL else (3, 28, "squat_")
    image[0, 3:end] = GREY  # a black index would run into a black outline
    _draw_index(image, x, 1, card, style, font)
    return _read_only(image)


@cache
def mini_face(card: Card, style: DeckStyle) -> Image:
    """A small card for diagrams: the index and one pip."""
    image = _blank(MINI_WIDTH, MINI_HEIGHT)
    _draw_index(image, 2, 2, card, style, gap=1)
    _stamp_centered(image, 13, 23, sheet("pips")[card.suit], _ink(card, style))
    return _read_only(image)


@cache
def crossed_face(card: Card, style: DeckStyle, size: CardSize = FULL) -> Image:
    """The card under the yellow cross."""
    return _crossed(face(card, style, size), size.strip, thickness=3)


@cache
def crossed_mini_face(card: Card, style: DeckStyle) -> Image:
    """The small card under the yellow cross."""
    return _crossed(mini_face(card, style), FULL.strip, thickness=2)


@cache
def back(design: str = "medallion", size: CardSize = FULL) -> Image:
    """The back of that name in grids/backs/. On the smaller sizes, its colour shows in the top 4 rows."""
    image = _blank(size.width, size.height)
    _stamp_below(image, 1, picture(f"{_FOLDERS[size]}backs/{design}"))
    return _read_only(image)


def _blank(width: int, height: int) -> Image:
    """A white card with a black outline. Its shaded edge leaves an odd width, for centred pips."""
    image = np.full((height, width), BLACK, np.uint8)
    image[1:-1, 1:-1][_rounded(width - 2, height - 2, cut=1)] = GREY
    image[1:-2, 1:-2][_rounded(width - 3, height - 3, cut=1)] = WHITE
    return image


def _body(card: Card, style: DeckStyle, size: CardSize) -> Image:
    """The card without its index."""
    image = _blank(size.width, size.height)
    ink, suit, folder = _ink(card, style), _SUIT_NAMES[card.suit], _FOLDERS[size]
    if card.rank in _COURTS:
        portrait = picture(f"{folder}courts/{_COURTS[card.rank]}_of_{suit}")
        framed = np.pad(portrait, 1, constant_values=BLACK)
        stamp(image, (size.width - framed.shape[1]) // 2, size.strip, framed)
    elif card.rank == ACE and size == FULL:
        _stamp_centered(image, _MIDDLE, _CENTER_ROW - 1, picture(f"aces/{suit}"), ink)
    elif size == FULL:
        _draw_pips(image, card, ink)
    else:
        emblem = sheet(folder + ("aces" if card.rank == ACE else "pips"))[card.suit]
        _stamp_below(image, size.strip, emblem, ink)
    return image


def _draw_pips(image: Image, card: Card, ink: int) -> None:
    pip = sheet("pips" if card.rank < 9 else "small_pips")[card.suit]
    paired, single = _PIP_ROWS[card.rank]
    for x, rows in (_LEFT, paired), (_MIDDLE, single), (_RIGHT, paired):
        for y in rows:
            _stamp_centered(image, x, y, pip[::-1] if y > _CENTER_ROW else pip, ink)


def _draw_index(
    image: Image, x: int, y: int, card: Card, style: DeckStyle, font: str = "", gap: int = 2
) -> None:
    """Draw the rank, and the suit beside it."""
    labels = ["A", *map(str, range(2, 11)), *style.court_letters]
    rank = sheet(f"{font}ranks")[labels[card.rank - 1]]
    ink = _ink(card, style)
    stamp(image, x, y, rank, ink)
    stamp(image, x + rank.shape[1] + gap, y, sheet(f"{font}suits")[card.suit], ink)


def _crossed(original: Image, strip: int, thickness: int) -> Image:
    """A copy with the cross, which spans the corners below the index."""
    image = original.copy()
    field = image[strip:-1, 1:-1]
    height, width = field.shape
    rows, columns = np.indices(field.shape)
    beside = columns - np.rint(rows * (width - thickness) / (height - 1))
    stroke = (beside >= 0) & (beside < thickness)
    cross = np.pad(stroke | stroke[:, ::-1], 1)
    field[cross[1:-1, :-2] | cross[1:-1, 2:] | cross[:-2, 1:-1] | cross[2:, 1:-1]] = BLACK
    field[cross[1:-1, 1:-1]] = YELLOW
    return _read_only(image)


def _ink(card: Card, style: DeckStyle) -> int:
    return (_FOUR_COLORS if style.four_colors else _TWO_COLORS)[card.suit]


def _stamp_centered(target: Image, x: int, y: int, image: Image, ink: int) -> None:
    height, width = image.shape
    stamp(target, x - width // 2, y - height // 2, image, ink)


def _stamp_below(target: Image, top: int, image: Image, ink: int = BLACK) -> None:
    """Stamp `image` into the middle of the white paper from the row `top` down."""
    (bottom, right), (height, width) = target.shape, image.shape
    stamp(target, (right - 1 - width) // 2, (top + bottom - 2 - height) // 2, image, ink)


def _read_only(image: Image) -> Image:
    image.flags.writeable = False
    return image
