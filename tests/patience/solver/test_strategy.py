"""The advice after the rules of the games of 1994, counted in the coach's own play."""

from functools import cache
from statistics import mean

import pytest

from patience.cards.card import ACE
from patience.cards.moves import DEAL
from patience.cards.shortcuts import homeward_moves
from patience.games import GAMES
from patience.games.bildergalerie.rules import GALLERY, HELPERS
from patience.games.sieben_bis_as.rules import RESERVE, ROWS

from .claims import played
from .endgames import coached_game

pytestmark = pytest.mark.slow
TRAPS = [row[0] for row in ROWS] + list(RESERVE)
DEALS = 10


@cache
def games_of(name):
    histories = (coached_game(GAMES[name], deal, nodes=400) for deal in range(1, DEALS + 1))
    return [played(each.game, each.positions[0], each.moves) for each in histories if each.moves]


def steps_of(name):
    return [step for steps in games_of(name) for step in steps]


def deals_of(name):
    return [step for step in steps_of(name) if step.move == DEAL]


def share(cases):
    cases = list(cases)
    print(f"{sum(cases)} of {len(cases)}")  # shown with -s
    assert len(cases) >= 5
    return mean(cases)


def test_bildergalerie_keeps_a_space_while_cards_are_crossed():
    deals = (s for s in deals_of("bildergalerie") if any(s.game.is_crossed(s.before, f) for f in GALLERY))
    assert share(not all(step.before[field] for field in GALLERY) for step in deals) > 0.55


def test_bildergalerie_spreads_the_reserve_before_a_deal():
    heights = ([len(step.before[pile]) for pile in HELPERS] for step in deals_of("bildergalerie"))
    assert share(min(piles) > 0 or max(piles) < 2 for piles in heights) > 0.55


def test_bildergalerie_often_lets_a_card_wait_for_its_twin():
    assert (
        share(
            any(other.is_home and other.host for other in step.others()) for step in deals_of("bildergalerie")
        )
        > 0.15
    )


def test_sieben_bis_as_frees_the_trapped_cards_first():
    """In the first half of the game."""
    halves = (
        [at < len(steps) / 2 for at, step in enumerate(steps) if step.source in TRAPS]
        for steps in games_of("sieben_bis_as")
    )
    assert share(early for game in halves for early in game) > 0.55


def test_sieben_bis_as_keeps_the_king_for_a_trapped_ace():
    def ace_is_trapped(step):
        suit = step.before.top(step.source).suit
        return (ACE, suit) in [step.before.top(place) for place in TRAPS]

    kings = (
        step for step in steps_of("sieben_bis_as") if step.is_home and step.before.top(step.source).rank == 13
    )
    assert share(not ace_is_trapped(step) for step in kings) > 0.8


def test_sieben_bis_as_plays_up_in_chains():
    """Most cards go up by the space that another left in going up."""
    chained = []
    for steps in games_of("sieben_bis_as"):
        left_by_going_up = {}
        for step in steps:
            if step.is_home:
                chained.append(left_by_going_up.get(f"{step.source[0]}{int(step.source[1:]) - 1}", False))
            left_by_going_up[step.source] = step.is_home
    assert share(chained) > 0.5


def test_koenigsbergerin_tidies_up_before_a_deal():
    def mends(step):
        whole = step.game.liftable_sizes(step.before, step.source)[-1] == step.move.size
        return whole and step.host

    assert share(not any(map(mends, step.others())) for step in deals_of("koenigsbergerin")) > 0.55


def test_koenigsbergerin_leaves_cards_lying_that_could_go_up():
    deals = deals_of("koenigsbergerin")
    assert share(any(homeward_moves(step.game, step.before)) for step in deals) > 0.05


def test_koenigsbergerin_empties_columns_and_uses_them_at_once():
    used = []
    for steps in games_of("koenigsbergerin"):
        for at, step in enumerate(steps):
            if step.move != DEAL and step.host and not step.beneath and step.before["talon"]:
                used.append(
                    next(
                        (
                            s.move != DEAL
                            for s in steps[at + 1 :]
                            if s.target == step.source or s.move == DEAL
                        ),
                        False,
                    )
                )
    assert share(used) > 0.5
