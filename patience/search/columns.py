"""Columns and foundations as bytes, for the models of games that build down in alternating colours.

A card's *code* is its index in an unshuffled pack. A *break* is a card that does not continue a run. The
*heights* of the foundations are in the order of the suits, and of two for one suit the higher comes first.
"""

from itertools import pairwise

from patience.cards import Position
from patience.cards.card import KING, SUITS, pack_of
from patience.cards.columns import is_safe_card

CARDS = pack_of()
CODES = {card: code for code, card in enumerate(CARDS)}
RANKS = tuple(card.rank for card in CARDS)
ACCEPTS = tuple(  # for each code, those that may be built on it
    bytes(CODES[card] for card in CARDS if card.rank == below.rank - 1 and card.is_red != below.is_red)
    for below in CARDS
)


def codes_in(position: Position, pile: str) -> bytes:
    return bytes(map(CODES.__getitem__, position[pile]))


def run_of(column: bytes) -> bytes:
    """The cards that can be lifted together, from the top down."""
    size = 1
    while size < len(column) and column[-size] in ACCEPTS[column[-size - 1]]:
        size += 1
    return column[-size:][::-1]


def breaks_of(column: bytes) -> int:
    """Which cards are breaks, as a number that can be added to those of other columns."""
    return sum(3**card for below, card in pairwise(column) if card not in ACCEPTS[below])


def heights_of(position: Position, foundations: tuple[str, ...]) -> bytes:
    packs, heights = len(foundations) // len(SUITS), [len(position[name]) for name in foundations]
    suits = (heights[first : first + packs] for first in range(0, len(heights), packs))
    return bytes(height for suit in suits for height in sorted(suit, reverse=True))


def raised(heights: bytes, card: int) -> bytes:
    """The heights after a card has gone home."""
    suit, below = divmod(card, KING)
    index = heights.index(below, suit * len(heights) // len(SUITS))
    return b"%b%c%b" % (heights[:index], below + 1, heights[index + 1 :])


def due_cards(heights: bytes) -> bytes:
    """The cards that fit a foundation."""
    packs = len(heights) // len(SUITS)
    return bytes(index // packs * KING + height for index, height in enumerate(heights) if height < KING)


def safe_cards(heights: bytes) -> bytes:
    """The due cards that can go home for good without spoiling a win."""
    packs = len(heights) // len(SUITS)
    lowest = heights[packs - 1 :: packs]
    return bytes(card for card in due_cards(heights) if is_safe_card(CARDS[card], lowest, are_final=True))
