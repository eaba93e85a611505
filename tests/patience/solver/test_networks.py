"""The shipped networks, held to what happens in games that they never learned from."""

import hashlib
import json
from functools import cache

import numpy as np
import pytest

from patience.cards.view import view_of
from patience.coach.evaluators.network import ByNetwork, Network, network_of
from patience.coach.weights import weights_file, weights_of
from patience.games import GAMES, strategy_of
from patience.search.work import finish
from tools.training import self_play

from .endgames import model_of

TRAINED = {
    "bildergalerie": "e6044dc556d403ce",
    "koenigsbergerin": "4e5e97f521df395b",
    "spider_2": "213a90a1fbdde36c",
}


@pytest.fixture(params=TRAINED)
def game(request):
    return GAMES[request.param]


def blind_model(game):
    return model_of(game, view_of(game.start(game.deck(1))), blind=True)


@cache
def steps_of(game):
    """Played by the model's cost alone, without the network that is to be tested."""
    return [step for deal in range(1, 21) for step in self_play.play(game, None, deal)["steps"]]


def log_odds(game, states):
    return strategy_of(game).evaluator.log_odds(blind_model(game), network_of(game), states)


def chance(game, state):
    return finish(strategy_of(game).evaluator._chance(blind_model(game), state, deals=True))


def states_of(game):
    return [bytes.fromhex(state) for state, _ in steps_of(game)]


def test_a_network_adds_up_what_its_units_let_through():
    network = Network([([[1, -1], [2, 0]], [0, 1]), ([[1], [10]], [-5])])
    assert network(np.array([[1, 1], [-3, 0], [4, 0]])).tolist() == [-2, 35, -1]


@pytest.mark.slow
def test_a_state_is_worth_the_same_alone_and_in_a_batch(game):
    states = states_of(game)[::10]
    assert log_odds(game, states) == pytest.approx([log_odds(game, [state])[0] for state in states], abs=1e-6)


@pytest.mark.slow
def test_the_last_deal_ends_as_the_network_expects(game):
    """Its squared error is well below that of one who knows only how many of the games were won."""
    last_steps = [(bytes.fromhex(state), won) for state, won in steps_of(game) if not isinstance(won, str)]
    chances, wins = np.array([(chance(game, state), won is True) for state, won in last_steps]).T
    assert np.mean((chances - wins) ** 2) < 0.7 * wins.var()


@pytest.mark.slow
def test_a_deal_leaves_the_chance_as_it_was_on_average(game):
    pairs = [step for step in steps_of(game) if isinstance(step[1], str)]
    before, after = np.array([[chance(game, bytes.fromhex(state)) for state in pair] for pair in pairs]).T
    assert abs(np.mean(after - before)) < 0.04
    assert np.corrcoef(before, after)[0, 1] > 0.7


def test_every_network_is_tested_here():
    trained = [game for game in GAMES.values() if isinstance(strategy_of(game).evaluator, ByNetwork)]
    assert set(map(weights_file, trained)) == {weights_file(GAMES[name]) for name in TRAINED}


@pytest.mark.parametrize("name", TRAINED)
def test_the_weights_are_as_the_trainer_wrote_them(name):
    """A weight that acts only in rare positions escapes the other tests."""
    digest = hashlib.sha256(json.dumps(weights_of(GAMES[name])).encode()).hexdigest()[:16]
    assert digest == TRAINED[name], (
        "after training, note the new digest here and the command in docs/search.md"
    )
