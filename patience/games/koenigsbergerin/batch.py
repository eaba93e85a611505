"""Many states of Königsbergerin as arrays, so that their features are computed all at once.

A *run* reaches from its *head* up to its *end*. A head is the *base* of its column, or else a *break*. A
card's *cover* is the number of breaks above it, and its *wait* the number of cards that must go home before
it can. It may be built on its *parents*, and its *children* on it. *Rivals* are heads with the same parents.
"""

from collections.abc import Sequence

import numpy as np

from patience.cards.card import ACE, KING, SUITS
from patience.coach.evaluators.network import Numbers
from patience.search.columns import ACCEPTS, RANKS
from patience.search.model import State

from .model import unpack
from .rules import COLUMNS

COPIES = 2
_NO_CARD = len(RANKS)  # fills the columns up to one length
_CODES = range(_NO_CARD + 1)
_RANKS = np.array([*RANKS, KING + 1])
_FITS = np.array([[card in accepted for card in _CODES] for accepted in (*ACCEPTS, ())])  # by parent and card
_PARENTS = np.array([[*np.flatnonzero(_FITS[:, card]), _NO_CARD, _NO_CARD][:2] for card in _CODES]).T
_CHILDREN = np.array([[*np.flatnonzero(_FITS[parent]), _NO_CARD, _NO_CARD][:2] for parent in _CODES]).T
_PARENT_BITS = (1 << _PARENTS).sum(0)
_EARLIER_BITS = np.array([(1 << card) - (1 << card - card % KING) for card in _CODES])  # in the card's suit
_COVERS, _WAITS = 3, 6  # that are told apart


class Batch:
    def __init__(self, states: Sequence[State]) -> None:
        heights, tableaux = zip(*map(unpack, states), strict=True)
        columns = [column for tableau in tableaux for column in tableau]
        length, filler = max(map(len, columns)) + 2, bytes([_NO_CARD])
        grid = _numbers([(filler + column).ljust(length, filler) for column in columns])
        below, cards, above = grid[:, :-2], grid[:, 1:-1], grid[:, 2:]
        is_card = cards != _NO_CARD
        heads = is_card & ~_FITS[below, cards]
        runs = heads.sum(1)

        # For each state
        self.size = len(states)
        self.heights = _numbers(heights).reshape(self.size, len(SUITS), COPIES)  # of the foundations
        self.runs = runs.reshape(self.size, len(COLUMNS))

        # For each card in the columns of any state
        column, self.level = is_card.nonzero()
        self._column, self._state, self._code = column, column // len(COLUMNS), cards[is_card]
        self.rank = _RANKS[self._code]
        self.is_head, self.is_end = heads[is_card], ~_FITS[self._code, above[is_card]]
        self.is_base = self.level == 0
        self.is_break = self.is_head & ~self.is_base
        self.cover = runs[column] - heads.cumsum(1)[is_card]
        self.in_top_run = self.cover == 0
        self.is_top = self.in_top_run & self.is_end
        self.ease = 0.5**self.cover
        higher, lower = self.heights[self._state, self._code // KING].T
        self.wait = self.rank - 1 - np.where(self.rank > higher, higher, lower)
        self.lowest_beneath = np.minimum.accumulate(_RANKS[below], axis=1)[is_card]
        beneath = np.bitwise_or.accumulate(1 << cards, axis=1)[is_card]  # a bit for each code
        self.is_over_parent = beneath & _PARENT_BITS[self._code] != 0
        self.is_over_earlier = beneath & _EARLIER_BITS[self._code] != 0
        self.is_over_previous = self.is_over_earlier & (beneath >> self._code - 1 & 1 != 0)

        # For each state and code
        self.home, self.due = np.zeros((2, self.size, len(_CODES)))
        self.home[:, :-1] = (self.heights[..., None] > np.arange(KING)).sum(2).reshape(self.size, -1)
        self.due[:, :-1] = (self.heights[..., None] == np.arange(KING)).any(2).reshape(self.size, -1)
        self.on_table = self.by_code(np.ones_like(self.rank))
        self.unseen = (COPIES - self.home - self.on_table) * (_RANKS <= KING)
        self.deals = np.maximum((self.unseen * (_RANKS > ACE)).sum(1) / len(COLUMNS), 1)
        self.coming = self.unseen / self.deals[:, None]  # the copies to expect in the next deal
        self.rivals = np.maximum(of_parents(_of_children(self.by_code(self.is_head))) / 2, 1)

    def total(self, amounts: Numbers, bins: Numbers | int = 0, count: int = 1) -> Numbers:
        """For each state and bin, the sum of its cards' amounts."""
        return np.bincount(self._state * count + bins, amounts, self.size * count).reshape(-1, count)

    def by_code(self, amounts: Numbers) -> Numbers:
        return self.total(amounts, self._code, len(_CODES))

    def by_rank(self, amounts: Numbers) -> Numbers:
        return self.total(amounts, self.rank - ACE - 1, KING - ACE)

    def by_cover(self, amounts: Numbers) -> Numbers:
        return self.total(amounts, np.minimum(self.cover, _COVERS - 1), _COVERS)

    def by_wait(self, amounts: Numbers) -> Numbers:
        return self.total(amounts, np.minimum(self.wait, _WAITS - 1), _WAITS)

    def uncovering(self, chances: Numbers) -> tuple[Numbers, Numbers]:
        """The chance that each card's run comes on top, and that each column empties, if heads move so."""
        logs = np.log(chances) * self.is_head
        totals = np.bincount(self._column, logs, self.runs.size)
        return np.exp(totals.cumsum()[self._column] - logs.cumsum()), np.exp(totals).reshape(self.runs.shape)

    def reached(self, at_hand: Numbers) -> Numbers:
        """The chance that a foundation reaches each card, by copy, suit and rank, given these cards."""
        copies = by_suit_and_rank(self.home + at_hand)[:, None] - np.arange(COPIES)[:, None, None]
        chances: Numbers = np.clip(copies, 0, 1).cumprod(3)
        return chances

    def of_states(self, amounts: Numbers) -> Numbers:
        """Looks up the state of each card in the columns."""
        own: Numbers = amounts[self._state]
        return own

    def of_cards(self, by_code: Numbers) -> Numbers:
        """Looks up each card in the columns."""
        amounts: Numbers = by_code[self._state, self._code]
        return amounts


def of_parents(by_code: Numbers) -> Numbers:
    sums: Numbers = by_code[:, _PARENTS[0]] + by_code[:, _PARENTS[1]]
    return sums


def _of_children(by_code: Numbers) -> Numbers:
    sums: Numbers = by_code[:, _CHILDREN[0]] + by_code[:, _CHILDREN[1]]
    return sums


def by_suit_and_rank(by_code: Numbers) -> Numbers:
    return by_code[:, :-1].reshape(-1, len(SUITS), KING)


def _numbers(rows: Sequence[bytes]) -> Numbers:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.int64)
