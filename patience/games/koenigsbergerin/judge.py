"""Königsbergerin is won by keeping few breaks, and by leaving the next deal something to do."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from patience.cards import Position
from patience.cards.card import KING
from patience.cards.moves import STOCK
from patience.search.judge import TraitJudge, deals_left
from patience.search.model import Memo, Model, State

from .model import ACCEPTS, CODES, MIDDLE_RANK, RANKS, run_of, unpack

_LEAST_LOWNESS = -15
_MOST_LEAD = 12


class _Column(NamedTuple):
    breaks: int
    lowness: int  # of the cards under each break
    top_run: bytes
    second_run: bytes
    hosts: tuple[int, ...]  # the cards that would take the top run


class KoenigsbergerinJudge(TraitJudge):
    """A *due* card is the next of a foundation. Cards *in a deal* are the number to expect in the next."""

    effort = 70
    weights: ClassVar = {
        "cards": (-0.096, -0.091),
        "columns": (-0.172, -0.340),
        "breaks": (-0.130, -0.153),
        "lowness under breaks": (-0.0033, -0.0066),
        "aces": (0.204, 0.187),
        "foundations squared": (-0.0043, -0.0042),
        "lead of one colour": (-0.049, -0.043),
        "due cards in top runs": (0.069, 0.048),
        "due cards in second runs": (0.040, 0.027),
        "due cards in a deal": (0.352, 0.251),
        "cards in a deal that fit a column": (0.015, 0.042),
        "cards in a deal that undo a break": (0.045, 0.093),
        "cards in a deal that empty a column": (0.064, 0.194),
    }
    biases = (3.93, 4.94, 5.95, 6.87, 7.74, 8.46, 9.03, 9.39, 9.29)

    def __init__(self, model: Model[Any], position: Position) -> None:
        super().__init__(model, position)
        self._unseen = Counter(CODES[card] for card in position[STOCK])
        self._columns = Memo(_column)

    def traits(self, state: State) -> Mapping[str, float]:
        heights, piles = unpack(state)
        columns = [self._columns[pile] for pile in piles if pile]
        due = {index // 2 * KING + height for index, height in enumerate(heights) if height < KING}
        on_top = due.intersection(b"".join(column.top_run for column in columns))

        def in_a_deal(groups: Iterable[Iterable[int]]) -> float:
            return sum(map(self._unseen.__getitem__, set[int]().union(*groups))) / deals_left(state)

        return {
            "cards": sum(map(len, piles)),
            "columns": len(columns),
            "breaks": sum(column.breaks for column in columns),
            "lowness under breaks": sum(column.lowness for column in columns),
            "aces": len(heights) - heights.count(0),
            "foundations squared": sum(height**2 for height in heights),
            "lead of one colour": _lead(heights),
            "due cards in top runs": len(on_top),
            "due cards in second runs": len(
                (due - on_top).intersection(b"".join(column.second_run for column in columns))
            ),
            "due cards in a deal": in_a_deal([due]),
            "cards in a deal that fit a column": in_a_deal(ACCEPTS[column.top_run[0]] for column in columns),
            "cards in a deal that undo a break": in_a_deal(
                column.hosts for column in columns if column.breaks
            ),
            "cards in a deal that empty a column": in_a_deal(
                column.hosts for column in columns if not column.breaks
            ),
        }


def _column(cards: bytes) -> _Column:
    breaks = total = lowness = 0
    for below, card in pairwise(cards):
        lowness += MIDDLE_RANK - RANKS[below]
        if card not in ACCEPTS[below]:
            breaks += 1
            total += max(lowness, _LEAST_LOWNESS)
    top_run = run_of(cards)
    hosts = tuple(host for host, accepted in enumerate(ACCEPTS) if top_run[-1] in accepted)
    return _Column(breaks, total, top_run, run_of(cards[: -len(top_run)]), hosts)


def _lead(heights: bytes) -> int:
    """How many cards have gone home that cards of the other colour could still have lain on."""
    black, red = sorted(heights[:4]), sorted(heights[4:])
    lead = sum(max(max(pair) - max(min(pair), 1) - 1, 0) for pair in zip(black, red, strict=True))
    return min(lead, _MOST_LEAD)


JUDGE = KoenigsbergerinJudge
