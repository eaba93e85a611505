"""Spider's columns as bytes, and their cost."""

from itertools import pairwise

from patience.cards import Card, Position
from patience.cards.card import ACE, KING, SUITS

from .rules import COLUMNS

# A card is one byte with its rank in the low four bits, so that a run counts down by ones.
RANK = 0x0F
HIDDEN = 0x40
UNKNOWN = 0x0F  # a card that a blind search has turned up: it takes no card, and fits on none
COLUMN_COST, _OTHER_SUIT_COST, _BREAK_COST = 80, 80, 100
_TURNED_UP = bytes(code & ~HIDDEN for code in range(256))
_FACE_UP = bytes(code for code in range(256) if not HIDDEN <= code < 2 * HIDDEN)

Shift = tuple[int, int, int]  # from a column, to a column, so many cards


def cost_of(column: bytes) -> int:
    """For the solver. A run lies on the table, on a card one higher of another suit, or else is a *break*."""
    cost = COLUMN_COST if column else 0
    for below, card in pairwise(column):
        if below != card + 1 or below >= HIDDEN:
            cost += _OTHER_SUIT_COST if fits(card, below) else _BREAK_COST
    return cost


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
