"""What the value network sees of a state: sums over the columns, and how well the columns match."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from patience.cards.card import ACE, KING, SUITS
from patience.coach.evaluators.network import Numbers
from patience.search.model import SEPARATOR, Memo, State

from .columns import RANK, UNKNOWN, fits, hidden_in, ladder_of
from .rules import COLUMNS

_CODES = len(SUITS) * (RANK + 1)


def terms_of(column: bytes) -> bytes:
    """The counts that describe one column. Its learned cost is a weighted sum of them."""
    hidden, is_turned = hidden_in(column), UNKNOWN in column
    cards = column[hidden + is_turned :]
    # A run, a break or the ladder is given by the index of its lowest card, its head.
    runs = [at for at in range(len(cards)) if not at or cards[at - 1] != cards[at] + 1]
    breaks = [at for at in runs[1:] if not fits(cards[at], cards[at - 1])]
    lengths = [end - at for at, end in pairwise([*runs, len(cards)])]
    ladder = breaks[-1] if breaks else 0
    kings = [number for number, at in enumerate(runs) if cards[at] & RANK == KING]
    shape = bool(column), is_turned, is_turned and not hidden, len(cards), len(runs), len(breaks)
    sizes = min(hidden * len(runs), 255), len(cards) - ladder, sum(size * size for size in lengths) // KING
    on_lower_cards = sum(cards[at] & RANK >= cards[at - 1] & RANK for at in breaks)
    above_parents = sum(any(fits(cards[at] & RANK, card) for card in cards[:at]) for at in breaks)
    highest_king = (kings[-1], hidden, lengths[kings[-1]]) if kings else (0, 0, 0)
    top = (lengths[-1], sum(at > ladder for at in runs), runs[-1] > ladder) if cards else (0, 0, 0)
    counts = [*shape, *sizes, on_lower_cards, above_parents, *highest_king, *top]
    lowest = runs[:1]
    on_table, on_break = ([], lowest + breaks) if hidden else (lowest, breaks)
    covered, on_top, ladder_head = [at - 1 for at in breaks], [-1] * len(lowest), [ladder] * len(lowest)
    for places in on_table, on_break, covered, on_top, ladder_head:
        ranks = [cards[at] & RANK for at in places]
        counts += sum(ranks) // 2, ranks.count(ACE), ranks.count(KING)
    depth, none = _at_least(len(runs), 4) + _at_least(len(breaks), 2), bytes(6)
    return bytes(counts) + _at_least(hidden, 5) + (depth + none if hidden else none + depth)


def _at_least(count: int, most: int) -> bytes:
    """Whether the count is at least 1, at least 2, and so on."""
    return (b"\1" * count + bytes(most))[:most]


TERMS = len(terms_of(b""))
terms = Memo(terms_of)


def _record_of(column: bytes) -> bytes:
    """All that `features` needs of a column.

    After the terms come four sets of cards, as counts by code: the face-up ones, the ladder's, and the heads
    and the ends of its runs. Last come the ranks of the top card and of the ladder's head, whether a card is
    newly turned, the number of hidden cards, and how much work it is to empty the column.
    """
    hidden, sets = hidden_in(column), bytearray(4 * _CODES)
    if not column or UNKNOWN in column:
        return terms[column] + sets + bytes((UNKNOWN, UNKNOWN, bool(column), hidden, 2 * len(column)))
    ladder = ladder_of(column)
    for card in column[hidden:]:
        sets[card] += 1
    for card in column[-ladder[-1] :]:
        sets[_CODES + card] += 1
    for above, depth in pairwise((0, *ladder)):
        sets[2 * _CODES + column[-depth]] += 1
        sets[3 * _CODES + column[-above - 1]] += 1
    work = 2 * hidden + sum(below != card + 1 for below, card in pairwise(column[hidden:])) + 1
    return terms[column] + sets + bytes((column[-1] & RANK, column[-ladder[-1]] & RANK, 0, hidden, work))


_records = Memo(_record_of)


def features(states: Sequence[State]) -> Numbers:
    """A row for each state. It begins with the sums of the columns' terms."""
    columns = SEPARATOR.join([state[1:] for state in states]).split(SEPARATOR)
    records = b"".join(map(_records.__getitem__, columns))
    table = np.frombuffer(records, np.uint8).reshape(len(states), len(COLUMNS), -1)
    sums = table.sum(1, dtype=np.int16)
    sets = sums[:, TERMS:-5].reshape(len(states), 4, len(SUITS), -1)[..., ACE : KING + 1]
    shown, in_ladders, run_heads, run_ends = sets.swapaxes(0, 1)
    tops, heads = (table[:, :, -5:-3, None] == np.arange(ACE, KING + 1)).any(1).swapaxes(0, 1)
    turned, hidden, work = sums[:, -3], sums[:, -2], np.sort(table[:, :, -1])
    deals, empty, ranks = np.array([state[0] - 1 for state in states]), (work == 0).sum(1), shown.sum(1)

    unseen = hidden + turned + deals * len(COLUMNS)
    runs_left = (ranks.sum(1) + unseen) // KING
    odds = np.maximum(runs_left[:, None] - ranks, 0) / np.maximum(unseen, 1)[:, None]  # of each rank
    will_fit, will_take = (odds[:, :-1] * tops[:, 1:]).sum(1), (odds[:, 1:] * heads[:, :-1]).sum(1)
    surplus = np.maximum(ranks[:, :-1] - ranks[:, 1:], 0)  # cards for which no parent is in sight
    # Runs that would join in suit, and how near a suit is to being complete
    joins = np.minimum(run_heads[..., :-1], run_ends[..., 1:]).sum((1, 2))
    suits, suit_in_ladders = (shown > 0).sum(2), (in_ladders > 0).sum(2).max(1)
    others = [
        *(deals > np.arange(5)[:, None]), *((suits > 0).sum(1) > np.arange(1, 3)[:, None]),
        *(empty > np.arange(3)[:, None]), *(turned > np.arange(2)[:, None]), *work[:, :3].T,
        runs_left, hidden > 0, tops.sum(1), heads.sum(1), (heads[:, :-1] & tops[:, 1:]).sum(1), joins,
        will_fit, will_take, will_fit * turned, will_take * turned, surplus.sum(1), surplus.max(1),
        suits.max(1), (suits == KING).sum(1), suit_in_ladders, suit_in_ladders == KING,
    ]  # fmt: skip
    return np.hstack([sums[:, :TERMS], np.array(others, float).T])
