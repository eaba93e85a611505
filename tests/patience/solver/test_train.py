import json
from random import Random

import numpy as np
import pytest

from patience.coach import weights
from patience.coach.evaluators.network import network_of
from patience.coach.weights import chance_by
from patience.games import GAMES, variants_of
from patience.games.spider.columns import UNKNOWN
from tools import train
from tools.training import calibration, self_play
from tools.training.learner import Learner

SMALL = ["bildergalerie", "--rounds=2", "--self-play=2"]


@pytest.fixture
def file(tmp_path, monkeypatch):
    (folder := tmp_path / "bildergalerie").mkdir()
    monkeypatch.setattr(weights, "folder_of", lambda game: folder)
    monkeypatch.setattr(train, "JOURNALS", tmp_path / "journals")
    yield folder / "weights" / "bildergalerie.json"
    weights.weights_of.cache_clear()
    network_of.cache_clear()


@pytest.mark.slow
def test_a_seed_gives_the_same_weights_however_the_run_is_cut_up(file, monkeypatch):
    train.main([*SMALL, "--jobs=1"])
    at_one_go, learn, rounds = file.read_text(), Learner.learn, []

    def learn_or_stop(learner, games):
        rounds.append(learner.rounds)
        if len(rounds) == 2:
            raise KeyboardInterrupt
        learn(learner, games)

    monkeypatch.setattr(Learner, "learn", learn_or_stop)
    with pytest.raises(KeyboardInterrupt):
        train.main([*SMALL, "--jobs=2"])
    train.main([*SMALL, "--jobs=2"])
    assert rounds == [0, 1, 1]
    assert file.read_text() == at_one_go
    train.main([*SMALL, "--jobs=1", "--seed=2"])
    assert file.read_text() != at_one_go
    assert list(json.loads(at_one_go)) == ["layers"]


def test_wins_and_losses_are_handed_back_to_earlier_states():
    """In this game a state is a stage and a side, and only side 1 wins. Each state has to learn that."""
    steps = [(f"02{side:02}", f"01{side:02}") for side in (0, 1)] + [("0100", False), ("0101", True)]
    learner = Learner(features_of, seed=1, decay=4)
    learner.learn([{"steps": steps}] * 3_000)
    lost, won = learner.network(np.array([[2, 0], [2, 1]]))
    assert lost < -1 < 1 < won


def features_of(states):
    return np.array(list(map(list, states)), float)


def test_a_trace_hands_a_win_back_through_a_long_game_in_one_round():
    def game(side):
        states = [f"{left:02x}{side:02x}" for left in range(40, 0, -1)]
        return {"steps": [step for step in zip(states, [*states[1:], bool(side)], strict=True) for _ in "12"]}

    def gap(trace):
        learner = Learner(lambda states: np.eye(82)[[a + 41 * b for a, b in states]], 1, 0.1, trace)
        learner.learn([game(0), game(1)] * 50)
        return np.diff(learner.network(np.eye(82)[[20, 61]]))[0]

    assert gap(0.85) > gap(0) + 1


def test_what_is_older_than_the_memory_is_forgotten():
    def lead_of_the_latest_winner(memory):
        learner = Learner(features_of, seed=1, decay=4, memory=memory)
        for winners in (0, 1), (1, 1):
            games = [{"steps": [(f"01{side:02}", side == winner) for side in (0, 1)]} for winner in winners]
            learner.learn(games * 1_500)
        return np.diff(learner.network(np.array([[1, 0], [1, 1]])))[0]

    assert lead_of_the_latest_winner(1) > lead_of_the_latest_winner(2) + 0.5


def test_a_lost_game_counts_for_more_the_further_it_came_and_costs_follow_the_network():
    games = [{"steps": [("0000", 0.1), ("0100", 0.9)], "comparisons": [("0100", "0000")]}] * 3_000
    learner = Learner(features_of, seed=1, decay=4)
    learner.learn(games)
    learner.fit_costs(games, terms=1)
    assert learner.costs[0] < -500


def test_all_variants_are_played_and_only_a_deal_has_a_rival():
    game = GAMES["spider_1"]
    assert {self_play.variant_for(game, deal) for deal in range(100)} == set(variants_of(game))
    states = [bytes.fromhex(state) for state, _ in self_play.play(game, None, 15, nodes=10)["steps"]]
    pairs = list(zip(states[::2], states[1::2], strict=True))
    assert {UNKNOWN in best for best, _ in pairs} == {False, True}
    assert {UNKNOWN in best for best, rival in pairs if best != rival} == {False}


def test_self_play_notes_a_pair_of_states_and_their_outcomes_at_each_deal():
    game = GAMES["koenigsbergerin"]
    steps = self_play.play(game, None, 2)["steps"]
    assert len(steps) == 18
    assert any(best != rival for (best, _), (rival, _) in zip(steps[::2], steps[1::2], strict=True))
    assert all(int(outcome[:2], 16) == int(state[:2], 16) - 1 for state, outcome in steps[:-2])
    assert {type(outcome) for _, outcome in steps[-2:]} == {bool}


def test_a_chance_is_fitted_to_the_outcomes():
    random = Random(1)
    games = [
        {"won": random.random() < chance, "calls": [{"aces": aces, "noise": random.random()}]}
        for aces, chance in [(10, 0.2), (30, 0.8)] * 500
    ]
    fitted = calibration.fit(games)
    chances = [chance_by(fitted, {"aces": aces, "noise": 0.5}) for aces in (10, 20, 30)]
    assert chances == pytest.approx([0.2, 0.5, 0.8], abs=0.04)


@pytest.mark.parametrize(("rescue", "first_stage"), [(False, 10), (True, 8)])
def test_a_calibration_game_notes_the_features_before_each_deal(rescue, first_stage):
    game = GAMES["koenigsbergerin"]
    calls = calibration.play(game, 10, rescue, deal=2)["calls"]
    assert [call["stage"] for call in calls] == list(range(first_stage, 1, -1))


def test_a_feature_that_was_renamed_is_refused_and_does_not_weigh_nothing():
    with pytest.raises(ValueError, match=r"features \['aces', 'ones'\]"):
        chance_by({"bias": 0, "factors": {"aces": 1}}, {"ones": 1})


def test_wins_alone_teach_no_chance():
    with pytest.raises(SystemExit, match="only from wins and losses"):
        calibration.fit([{"won": True, "calls": [{"aces": 1}]}])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sieben_bis_as", "has nothing to train"),
        ("bildergalerie --rounds 0", "--rounds: must be more than 0"),
        ("bildergalerie --rounds 9999", "only 890,000 deals"),
    ],
)
def test_a_bad_option_is_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        train.main(arguments.split())
    assert cause in capsys.readouterr().err
