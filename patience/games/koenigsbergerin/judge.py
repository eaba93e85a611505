"""Königsbergerin is won by keeping few breaks, and by leaving the next deal something to do.

A *run* reaches from its *head* up to its *end*. A head that lies on another run is a *break*, and a card's
*cover* is the number of breaks above it. Its *hosts* are the cards that it may lie on, and its *wait* is
the number of cards that must go home before it can. All states of a batch are worked out at once.
"""

from collections.abc import Sequence

import numpy as np

from patience.cards.card import ACE, KING, SUITS
from patience.search.judge import Judge
from patience.search.model import State
from patience.search.network import Numbers

from .model import ACCEPTS, RANKS, unpack
from .rules import COLUMNS

_NO_CARD = len(RANKS)  # fills the columns up to one length
_CODES = range(_NO_CARD + 1)
_RANKS = np.array([*RANKS, KING + 1])
_FITS = np.array([[card in accepted for card in _CODES] for accepted in (*ACCEPTS, ())])  # by host and card
_HOSTS = np.array([[*np.flatnonzero(_FITS[:, card]), _NO_CARD, _NO_CARD][:2] for card in _CODES]).T
_GUESTS = np.array([[*np.flatnonzero(_FITS[host]), _NO_CARD, _NO_CARD][:2] for host in _CODES]).T
_HOST_BITS = (1 << _HOSTS).sum(0)
_EARLIER_BITS = np.array([(1 << card) - (1 << card - card % KING) for card in _CODES])  # in the card's suit
_COPIES = 2
_DEEP = 3  # covers from here on count alike
_LONG_WAIT = 6


class _Tables:
    """Arrays with an entry for each card in the columns of any state. `row` says which state that is."""

    def __init__(self, states: Sequence[State]) -> None:
        heights, tables = zip(*map(unpack, states), strict=True)
        columns = [column for table in tables for column in table]
        size, filler = max(map(len, columns)) + 2, bytes([_NO_CARD])
        grid = _numbers([(filler + column).ljust(size, filler) for column in columns])
        below, cards, above = grid[:, :-2], grid[:, 1:-1], grid[:, 2:]
        is_card = cards != _NO_CARD
        heads = is_card & ~_FITS[below, cards]
        runs = heads.sum(1)

        self.heights = _numbers(heights).reshape(len(states), len(SUITS), _COPIES)
        self.runs = runs.reshape(len(states), len(COLUMNS))
        column, self.level = is_card.nonzero()
        self.row = column // len(COLUMNS)
        self.card = cards[is_card]
        self.rank = _RANKS[self.card]
        self.is_head = heads[is_card]
        self.is_end = ~_FITS[self.card, above[is_card]]
        self.cover = runs[column] - heads.cumsum(1)[is_card]
        self.beneath = np.bitwise_or.accumulate(1 << cards, axis=1)[is_card]  # a bit for each card
        self.lowest_beneath = np.minimum.accumulate(_RANKS[below], axis=1)[is_card]
        higher, lower = self.heights[self.row, self.card // KING].T
        self.wait = self.rank - 1 - np.where(self.rank > higher, higher, lower)

    def tally(self, amounts: Numbers, bins: Numbers | int = 0, size: int = 1) -> Numbers:
        """For each state and bin, the sum of its cards' amounts."""
        return np.bincount(self.row * size + bins, amounts, len(self.runs) * size).reshape(-1, size)

    def by_card(self, amounts: Numbers) -> Numbers:
        return self.tally(amounts, self.card, len(_CODES))

    def by_rank(self, amounts: Numbers) -> Numbers:
        return self.tally(amounts, self.rank - 2, KING - 1)

    def by_cover(self, amounts: Numbers) -> Numbers:
        return self.tally(amounts, np.minimum(self.cover, _DEEP - 1), _DEEP)

    def by_wait(self, amounts: Numbers) -> Numbers:
        return self.tally(amounts, np.minimum(self.wait, _LONG_WAIT - 1), _LONG_WAIT)

    def of_hosts(self, by_card: Numbers) -> Numbers:
        """For each card in the columns, the sum over its two hosts."""
        sums: Numbers = _of_hosts(by_card)[self.row, self.card]
        return sums


class KoenigsbergerinJudge(Judge):
    effort_per_batch = 1_000
    effort_per_state = 40

    @staticmethod
    def traits(states: Sequence[State]) -> Numbers:
        return np.column_stack([*_traits(_Tables(states)).values()])


def _traits(cards: _Tables) -> dict[str, Numbers]:
    count = len(cards.runs)
    every, ease = np.ones(len(cards.card)), 0.5**cards.cover
    is_base, is_top = cards.level == 0, cards.cover == 0
    is_break = cards.is_head & ~is_base
    home, due = np.zeros((2, count, len(_CODES)))
    home[:, :-1] = (cards.heights[..., None] >= np.arange(ACE, KING + 1)).sum(2).reshape(count, -1)
    due[:, :-1] = (cards.heights[..., None] == np.arange(KING)).any(2).reshape(count, -1)
    on_table = cards.by_card(every)
    unseen = (_COPIES - home - on_table) * (_RANKS <= KING)
    deals = np.maximum((unseen * (_RANKS > ACE)).sum(1) / len(COLUMNS), 1)
    coming = unseen / deals[:, None]
    hosts_coming = cards.of_hosts(coming)
    ends, heads = cards.by_card(cards.is_end), cards.by_card(cards.is_head)
    tops = cards.by_card(cards.is_end & is_top)
    hosts_near = np.minimum(cards.of_hosts(cards.by_card(cards.is_end * ease)), 1)
    hosts_on_table = cards.of_hosts(ends)
    rivals = np.maximum(cards.of_hosts(_of_guests(heads)) / 2, 1)
    hosts_left = cards.of_hosts(ends + unseen)
    near, nearer = cards.by_card(cards.cover <= 1), cards.by_card(is_top)
    lies_on_suit = cards.beneath & _EARLIER_BITS[cards.card] != 0
    is_last_copy = (on_table + unseen)[cards.row, cards.card] == 1
    is_needed_first = (home + unseen)[cards.row, cards.card] == 0
    black, red = np.sort(cards.heights.reshape(count, 2, -1)).transpose(1, 0, 2)
    return {
        "deals": np.column_stack([deals, 1 / deals, deals == 1]),
        "foundations": np.sort(cards.heights.reshape(count, -1)),
        "lead of one colour": np.maximum(
            np.maximum(black, red) - np.maximum(np.minimum(black, red), 1) - 1, 0
        ),
        "gaps between twin foundations": (cards.heights[..., 0] - cards.heights[..., 1]).max(1),
        "columns of so many runs": (cards.runs[..., None] <= np.arange(5)).sum(1),
        "breaks": cards.by_rank(is_break),
        "bases": cards.by_rank(is_base),
        "covers": cards.by_rank(cards.cover),
        "tops": cards.by_rank(cards.is_end & is_top),
        "cards": cards.by_cover(every),
        "ranks of breaks": cards.by_cover(is_break * cards.rank),
        "kings as breaks": cards.by_cover(is_break & (cards.rank == KING)),
        "cards under kings": cards.tally(is_break * (cards.rank == KING) * cards.level),
        "kings with a column to themselves": cards.tally(is_base & is_top & (cards.rank == KING)),
        "ranks of single runs": cards.tally(is_base * is_top * cards.rank),
        "ease by wait": cards.by_wait(ease),
        "cover by wait": cards.by_wait(cards.cover),
        "breaks by wait": cards.by_wait(is_break),
        "tops by wait": cards.by_wait(cards.is_end & is_top),
        "waits of breaks": cards.by_cover(is_break * cards.wait),
        "cover of last copies": cards.tally(is_last_copy * cards.cover / (1 + cards.wait)),
        "cover of first copies": cards.tally(is_needed_first * cards.cover / (1 + cards.wait)),
        "breaks over lower cards": cards.by_cover(
            is_break * np.maximum(cards.rank - cards.lowest_beneath, 0)
        ),
        "breaks over no lower card": cards.tally(is_break & (cards.rank <= cards.lowest_beneath)),
        "breaks over their own suit": cards.tally(lies_on_suit & is_break),
        "cards over the one before": cards.tally(lies_on_suit & (cards.beneath >> cards.card - 1 & 1 > 0)),
        "breaks over a host": cards.tally(is_break & (cards.beneath & _HOST_BITS[cards.card] != 0)),
        "breaks with a host near": cards.by_cover(is_break * hosts_near),
        "breaks with a host on the table": cards.by_cover(is_break * np.minimum(hosts_on_table / rivals, 1)),
        "breaks with a host coming": cards.by_cover(is_break * hosts_coming / rivals),
        "breaks with few hosts left": cards.tally(is_break * (cards.rank < KING) / (1 + hosts_left)),
        "breaks with no host left": cards.tally(is_break & (cards.rank < KING) & (hosts_left == 0)),
        "bases with a host near": cards.by_cover(is_base * hosts_near),
        "bases with a host coming": cards.by_cover(is_base * hosts_coming / rivals),
        "different breaks": cards.tally(is_break / rivals),
        "coming cards that fit a top": (coming * (_of_hosts(tops) > 0)).sum(1),
        "coming cards that fit tops": (coming * _of_hosts(tops)).sum(1),
        "coming cards that fit an end": (coming * (_of_hosts(ends) > 0)).sum(1),
        "coming cards that fit each other": (coming * _of_hosts(coming)).sum(1),
        "coming cards that are due": (coming * due).sum(1),
        "coming cards": coming[:, :-1].reshape(count, -1, KING).sum(1),
        **{
            f"reach {number}": _reach(home + at_hand)
            for number, at_hand in enumerate(
                (
                    nearer,
                    near,
                    on_table,
                    nearer + coming * 0.7,
                    cards.by_card(ease) + unseen * 0.7,
                    near + unseen,
                )
            )
        },
    }


def _reach(at_hand: Numbers) -> Numbers:
    """How high the first and the second foundations would get with so many copies of each card."""
    by_suit = at_hand[:, :-1].reshape(len(at_hand), 1, len(SUITS), KING)
    heights: Numbers = np.clip(by_suit - np.arange(_COPIES)[:, None, None], 0, 1).cumprod(3).sum((2, 3))
    return heights


def _of_hosts(by_card: Numbers) -> Numbers:
    sums: Numbers = by_card[:, _HOSTS[0]] + by_card[:, _HOSTS[1]]
    return sums


def _of_guests(by_card: Numbers) -> Numbers:
    sums: Numbers = by_card[:, _GUESTS[0]] + by_card[:, _GUESTS[1]]
    return sums


def _numbers(rows: Sequence[bytes]) -> Numbers:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.int64)


JUDGE = KoenigsbergerinJudge
