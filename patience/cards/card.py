"""Playing cards and their two-letter notation."""

from collections.abc import Iterable
from typing import NamedTuple

RANK_LETTERS = "A23456789TJQK"
SUITS = "CSHD"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit: C, S, H or D."""

    rank: int
    suit: str

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read "TH" or "10h". Raises ValueError for anything that is no card."""
        letters = text.strip().upper().replace("10", "T")
        if len(letters) != 2 or letters[0] not in RANK_LETTERS or letters[1] not in SUITS:
            raise ValueError(f"{text!r} is not a card")
        return cls(RANK_LETTERS.index(letters[0]) + 1, letters[1])

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit


Cards = tuple[Card, ...]


def pack_of(ranks: Iterable[int] = range(ACE, KING + 1)) -> Cards:
    """One unshuffled pack, suit by suit."""
    ranks = tuple(ranks)
    return tuple(Card(rank, suit) for suit in SUITS for rank in ranks)
