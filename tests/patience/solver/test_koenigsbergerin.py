"""Königsbergerin's pruned moves, and its judge's forecast."""

from functools import reduce

import numpy as np
import pytest

from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.coach.evaluators.network import ByNetwork
from patience.games import GAMES
from patience.games.koenigsbergerin.batch import Batch
from patience.games.koenigsbergerin.prospects import prospects
from patience.solver import advise
from tests.patience.rules.positions import position_of

from .endgames import endgame, model_of, pruned_model_of, settled

GAME = GAMES["koenigsbergerin"]
FULL = {"t3": "KC", "t4": "KS", "t5": "KH", "t6": "KD", "t7": "KC", "t8": "KS"}


def moves_of(model_for, position):
    model = model_for(GAME, position)
    return {str(*model.moves_for(position, action)) for *_, action in model.successors(model.pack(position))}


def batch_of(*positions):
    return Batch([model_of(GAME, position, blind=True).pack(position) for position in positions])


def test_a_run_is_split_only_for_a_card_that_can_go_home():
    piles = FULL | {"t1": "9D 4S 3H", "t2": "9H 4C"}
    position = position_of(GAME, **piles)
    assert (moves_of(model_of, position), moves_of(pruned_model_of, position)) == ({"t1-t2"}, set())
    assert moves_of(pruned_model_of, position_of(GAME, **piles, f3="AS 2S 3S")) == {"t1-t2"}


def test_a_whole_run_moves_to_any_place():
    position = position_of(GAME, **FULL | {"t1": "9D 4S 3H", "t2": "9H 5D", "t8": ""})
    assert {"t1-t2*2", "t1-t8*2"} <= moves_of(pruned_model_of, position)


@pytest.mark.parametrize("seed", range(10))
def test_every_pruned_choice_is_one_of_the_exact_model(seed):
    exact, pruned = (make(GAME, endgame(GAME, seed)) for make in (model_of, pruned_model_of))
    state = exact.pack(settled(exact, endgame(GAME, seed)))
    assert set(pruned.successors(state)) <= set(exact.successors(state))


def test_a_card_is_uncovered_if_all_heads_above_its_run_move():
    batch = batch_of(*[position_of(GAME, t1="9D 4S 3H QC", t2="TH")] * 2)
    uncovered, emptied = batch.uncovering(np.array([0.1, 0.5, 0.9, 0.2, 0.3] * 2))
    assert batch.rank.tolist() == [10, 9, 4, 3, 12] * 2
    assert uncovered == pytest.approx([1, 0.9 * 0.3, 0.3, 0.3, 1] * 2)
    assert emptied[1] == pytest.approx([1] * 6 + [0.1, 0.5 * 0.9 * 0.3])


def test_a_host_within_reach_raises_the_prospects_of_a_break():
    def breaks_that_stay(**piles):
        return prospects(batch_of(position_of(GAME, **FULL, **piles)), deals=0, rounds=3)["breaks that stay"]

    chain = {"t1": "2D 7H 4S", "t2": "5H"}
    assert breaks_that_stay(**chain) < breaks_that_stay(**chain | {"t2": "5C"}) - 1


def test_sampled_deals_overrule_a_slight_preference_of_the_network(monkeypatch):
    game, compared = GAMES["koenigsbergerin"], []

    def after_deal(self, candidates, sample, states):
        compared[:] = states
        yield 0
        return np.array([0.0] * (len(states) - 1) + [1.0])

    monkeypatch.setattr(ByNetwork, "after_deal", after_deal)
    start = game.play(game.start(game.deck(1)), DEAL)
    end = reduce(game.play, advise(game, start, nodes=5_000).moves[:-1], start)
    assert len(compared) > 1
    assert model_of(game, view_of(start), blind=True).pack(end) == compared[-1]
