"""What Königsbergerin's value network looks at: the breaks, and what the next deal could do about them.

`batch.py` explains the terms. The weights hold only for these features, in this order.
"""

from collections.abc import Sequence

import numpy as np

from patience.cards.card import KING
from patience.coach.evaluators.network import Numbers
from patience.search.model import State

from .batch import COPIES, Batch, by_suit_and_rank, of_parents
from .prospects import prospects

_MOST_RUNS = 4  # that are told apart
_DEALS_AHEAD = 3
_UNSEEN_WEIGHT = 0.7  # what a card that is still to come counts, beside one on the table

_Features = dict[str, Numbers]


def features(states: Sequence[State]) -> Numbers:
    """A row of numbers for each state."""
    batch = Batch(states)
    parts = (_outline, _runs, _burials, _parents, _next_deal, _reach, _soon, _later)
    return np.column_stack([feature for part in parts for feature in part(batch).values()])


def _outline(batch: Batch) -> _Features:
    colours = np.sort(batch.heights.reshape(batch.size, 2, -1))
    return {
        "deals": np.column_stack([batch.deals, 1 / batch.deals, batch.deals == 1]),
        "foundations": np.sort(batch.heights.reshape(batch.size, -1)),
        "lead of one colour": np.maximum(colours.max(1) - np.maximum(colours.min(1), 1) - 1, 0),
        "widest gap between twin foundations": (batch.heights[..., 0] - batch.heights[..., 1]).max(1),
        "columns of at most so many runs": (batch.runs[..., None] <= np.arange(_MOST_RUNS + 1)).sum(1),
    }


def _runs(batch: Batch) -> _Features:
    is_king, is_alone = batch.rank == KING, batch.is_base & batch.in_top_run
    return {
        "breaks": batch.by_rank(batch.is_break),
        "bases": batch.by_rank(batch.is_base),
        "covers": batch.by_rank(batch.cover),
        "tops": batch.by_rank(batch.is_top),
        "cards": batch.by_cover(np.ones_like(batch.rank)),
        "ranks of breaks": batch.by_cover(batch.is_break * batch.rank),
        "kings as breaks": batch.by_cover(batch.is_break & is_king),
        "cards under kings": batch.total(batch.is_break * is_king * batch.level),
        "kings whose run has a column to itself": batch.total(is_alone & is_king),
        "ranks of such runs": batch.total(is_alone * batch.rank),
    }


def _burials(batch: Batch) -> _Features:
    is_break, harm = batch.is_break, batch.cover / (1 + batch.wait)
    above_lowest = np.maximum(batch.rank - batch.lowest_beneath, 0)
    return {
        "ease": batch.by_wait(batch.ease),
        "covers": batch.by_wait(batch.cover),
        "breaks": batch.by_wait(is_break),
        "tops": batch.by_wait(batch.is_top),
        "waits of breaks": batch.by_cover(is_break * batch.wait),
        "covered cards whose twin is home": batch.total(harm * (batch.of_cards(batch.home) == 1)),
        "covered twins": batch.total(harm * (batch.of_cards(batch.on_table) == COPIES)),
        "breaks over lower cards": batch.by_cover(is_break * above_lowest),
        "breaks over no lower card": batch.total(is_break & (above_lowest == 0)),
        "breaks over an earlier card of their suit": batch.total(is_break & batch.is_over_earlier),
        "cards over the previous one": batch.total(batch.is_over_previous),
        "breaks over a parent": batch.total(is_break & batch.is_over_parent),
    }


def _parents(batch: Batch) -> _Features:
    """Where heads could go."""

    def parents(by_code: Numbers) -> Numbers:
        return batch.of_cards(of_parents(by_code))

    is_break, ends = batch.is_break, batch.by_code(batch.is_end)
    needs_parent = is_break & (batch.rank < KING)
    rivals = batch.of_cards(batch.rivals)
    near = np.minimum(parents(batch.by_code(batch.is_end * batch.ease)), 1)
    coming, left = parents(batch.coming) / rivals, parents(ends + batch.unseen)
    return {
        "breaks with a parent near": batch.by_cover(is_break * near),
        "breaks with a parent on the table": batch.by_cover(is_break * np.minimum(parents(ends) / rivals, 1)),
        "breaks with a parent coming": batch.by_cover(is_break * coming),
        "breaks with few parents left": batch.total(needs_parent / (1 + left)),
        "breaks with no parent left": batch.total(needs_parent & (left == 0)),
        "bases with a parent near": batch.by_cover(batch.is_base * near),
        "bases with a parent coming": batch.by_cover(batch.is_base * coming),
        "breaks without rivals": batch.total(is_break / rivals),
    }


def _next_deal(batch: Batch) -> _Features:
    coming, tops = batch.coming, of_parents(batch.by_code(batch.is_top))
    return {
        "cards that fit a top": (coming * (tops > 0)).sum(1),
        "tops that they fit": (coming * tops).sum(1),
        "cards that fit an end": (coming * (of_parents(batch.by_code(batch.is_end)) > 0)).sum(1),
        "cards that fit each other": (coming * of_parents(coming)).sum(1),
        "cards that are due": (coming * batch.due).sum(1),
        "ranks": by_suit_and_rank(coming).sum(1),
    }


def _reach(batch: Batch) -> _Features:
    """How high the first and the second foundations would get with certain cards."""

    def heights(at_hand: Numbers) -> Numbers:
        sums: Numbers = batch.reached(at_hand).sum((2, 3))
        return sums

    top_runs, two_runs = batch.by_code(batch.in_top_run), batch.by_code(batch.cover <= 1)
    return {
        "the top runs": heights(top_runs),
        "the top two runs": heights(two_runs),
        "the whole table": heights(batch.on_table),
        "the top runs and the next deal": heights(top_runs + batch.coming * _UNSEEN_WEIGHT),
        "all, by their ease": heights(batch.by_code(batch.ease) + batch.unseen * _UNSEEN_WEIGHT),
        "the top two runs and the stock": heights(two_runs + batch.unseen),
    }


def _soon(batch: Batch) -> _Features:
    return prospects(batch, deals=1, rounds=3)


def _later(batch: Batch) -> _Features:
    return prospects(batch, deals=np.minimum(batch.deals, _DEALS_AHEAD)[:, None] * _UNSEEN_WEIGHT, rounds=4)
