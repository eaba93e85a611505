"""A rough forecast of the chain of moves that coming cards set off, in the terms of `batch.py`.

A head moves if a parent comes within reach, if it can go home, or into an empty column. That uncovers further
parents, so the guess is repeated a few times. The factors are guesses too: the network weighs the outcome.
"""

import numpy as np

from patience.cards.card import KING
from patience.coach.evaluators.network import Numbers

from .batch import COPIES, Batch, of_parents

# Guessed chances
_CLEAR = 0.7  # that the card which is dealt onto a run goes away again
_TAKEN = 0.8  # that a card within reach is put to use
_PER_PARENT = 1.3
_WHOLE_RUN_HOME = 0.4  # beside a single card
_INTO_SPACE = 0.6
_ANYHOW = 0.02  # that a head moves for some other reason
_EMPTY_AGAIN = 0.6  # that an empty column gets rid of the card which is dealt into it

_LIKELIEST_COLUMNS = 4


def prospects(batch: Batch, deals: Numbers | float, rounds: int) -> dict[str, Numbers]:
    """Features of what could move once the cards of so many deals have come."""
    coming, uncovered, space = batch.coming * deals, batch.in_top_run * 1.0, np.zeros(batch.size)
    for _ in range(rounds):
        parents = of_parents(batch.by_code(batch.is_end * uncovered) * _CLEAR + coming) / batch.rivals
        home = batch.reached(batch.by_code(uncovered) * _TAKEN + coming)
        stays = (
            np.exp(-_PER_PARENT * batch.of_cards(parents))
            * (1 - _TAKEN * batch.of_cards(_due(batch, home)) * np.where(batch.is_end, 1, _WHOLE_RUN_HOME))
            * (1 - _INTO_SPACE * batch.of_states(space) * batch.is_break)
        )
        moves = 1 - stays * (1 - _ANYHOW)
        uncovered, emptied = batch.uncovering(moves)
        emptied = np.where(batch.runs == 0, _EMPTY_AGAIN, emptied)
        space = 1 - (1 - _TAKEN * emptied).prod(1)
    return {
        "the likeliest columns to empty": np.sort(emptied)[:, -_LIKELIEST_COLUMNS:],
        "any empty column": space,
        "cards uncovered": batch.by_wait(uncovered),
        "parents uncovered": batch.total(batch.is_end * uncovered),
        "harm of the others": batch.total(-np.log(uncovered) / (1 + batch.wait)),
        "breaks that could move": batch.by_cover(batch.is_break * moves),
        "breaks that are reached and move": batch.by_cover(batch.is_break * moves * uncovered),
        "breaks that stay": batch.total(-np.log(moves) * batch.is_break),
        "bases that could move": batch.total(batch.is_base * moves),
        "heights of the foundations": home.sum((2, 3)),
    }


def _due(batch: Batch, home: Numbers) -> Numbers:
    """By code, the chance that a foundation gets as far as the card before."""
    before = np.ones_like(home)
    before[..., 1:] = home[..., : KING - 1]
    first, second = before.reshape(batch.size, COPIES, -1).swapaxes(0, 1)
    return np.where(batch.home[:, :-1], second, first)
