"""Spider's columns as bytes, and their cost."""

from itertools import pairwise
from typing import NamedTuple

from patience.cards import Card, Position
from patience.cards.card import ACE, KING, SUITS

from .rules import COLUMNS

# A card is one byte with its rank in the low four bits, so that a run counts down by ones.
RANK = 0x0F
HIDDEN = 0x40
UNKNOWN = 0x0F  # a card that a blind search has turned up: it takes no card, and fits on none
_MIDDLE_RANK = 7
_TURNED_UP = bytes(code & ~HIDDEN for code in range(256))
_FACE_UP = bytes(code for code in range(256) if not HIDDEN <= code < 2 * HIDDEN)

Shift = tuple[int, int, int]  # from a column, to a column, so many cards


class Costs(NamedTuple):
    """A run lies on the table, on a card one higher of another suit, or else it is a *break*."""

    column: int  # that is in use
    other_suit: int
    break_: int
    last_empty_column: int = 0  # for having none
    low_card_covered: int = 0  # more for a break, for each rank that the card under it is below seven
    card: int = 0
    hidden: int = 0  # for each card
    last_hidden: int = 0  # more for a column's lowest card, and ever less for those above it
    ace_on_top: int = 0  # which takes no card
    run_bonus: int = 0  # grows with the square of its length, so that one long run beats two halves

    def of(self, column: bytes) -> int:
        if not column:
            return 0
        hidden = hidden_in(column)
        cost = self.column + self.card * len(column)
        cost += self.hidden * hidden + round(self.last_hidden * (1 - 0.6**hidden) / 0.4)
        length = bonus = 0
        for below, card in pairwise(column):
            if below == card + 1 and below < HIDDEN:
                length += 1
                bonus += length
            else:
                length = 0
                cost += self.other_suit if fits(card, below) else self._break_on(below & RANK)
        return cost + self.ace_on_top * (column[-1] & RANK == ACE) - self.run_bonus * bonus

    def _break_on(self, rank: int) -> int:
        return self.break_ if rank == UNKNOWN else self.break_ + self.low_card_covered * (_MIDDLE_RANK - rank)


def code_of(card: Card) -> int:
    return SUITS.index(card.suit) << 4 | card.rank


def columns_of(position: Position, blind: bool) -> list[bytes]:
    return [_column(position, name, blind) for name in COLUMNS]


def _column(position: Position, name: str, blind: bool) -> bytes:
    codes, hidden = bytes(map(code_of, position[name])), position.hidden(name)
    return bytes(HIDDEN | (UNKNOWN if blind else code) for code in codes[:hidden]) + codes[hidden:]


def hidden_in(cards: bytes) -> int:
    return len(cards.translate(None, _FACE_UP))


def fits(card: int, below: int) -> bool:
    return below & RANK == (card & RANK) + 1


def breaks_of(column: bytes) -> int:
    """The ranks of the breaks, as a number that can be added to those of other columns."""
    return sum(16 ** (card & RANK) for below, card in pairwise(column) if not fits(card, below))


def ladder_of(column: bytes) -> tuple[int, ...]:
    """The *ladder* is the runs on top that each fit on the next. This is the depth of each one's head."""
    depths = []
    for depth, (card, below) in enumerate(pairwise(reversed(column)), 1):
        if below != card + 1:
            depths.append(depth)
            if below >= HIDDEN or not fits(card, below):
                return tuple(depths)
    return (*depths, len(column)) if column else ()


def places_in(columns: list[bytes]) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    """For each rank the columns whose top card takes it, and the empty columns."""
    parents: list[tuple[int, ...]] = [()] * (RANK + 1)
    empty: tuple[int, ...] = ()
    for index, column in enumerate(columns):
        if column:
            parents[(column[-1] & RANK) - 1] += (index,)
        else:
            empty += (index,)
    return parents, empty


def shifted(columns: list[bytes], shift: Shift) -> list[bytes]:
    source, target, size = shift
    after = columns[:]
    after[source] = _without(columns[source], size)
    after[target] = cleared(columns[target] + columns[source][-size:])
    return after


def cleared(column: bytes) -> bytes:
    """After a whole run on top has left."""
    ace = column[-1]
    is_whole = ace & RANK == ACE and column.endswith(bytes(range(ace + KING - 1, ace - 1, -1)))
    return _without(column, KING) if is_whole else column


def _without(column: bytes, size: int) -> bytes:
    rest = column[:-size]
    return rest[:-1] + rest[-1:].translate(_TURNED_UP) if rest and rest[-1] >= HIDDEN else rest
