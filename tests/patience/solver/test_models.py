"""Each economy of each model, checked against the real rules. A wrong "lost" could only come from these."""

import pytest

from patience.rules import GAMES
from patience.solver import solve

from .endgames import can_be_won, endgame, model_of, opening, random_game, replay, settled

SEEDS = range(60)
# Endgames that can be won, but not if one of the model's rules is made a little bolder.
DELICATE_SEEDS = {
    "bildergalerie": (19, 218, 266, 288, 726),  # a card takes its twin's place, or the last free field
    "sieben_bis_as": (127, 185),  # a trapped card can escape only to the last column
    "koenigsbergerin": (2, 83, 123, 441),  # a card takes its twin's place, or is still needed to build on
}


def positions_of_play(game):
    for deal in (1, 2):
        start = opening(game, deal)
        yield from list(random_game(game, start, deal, 150))[::5]
        yield from replay(game, start, solve(game, start, nodes=20_000).moves)[::7]
    yield from (endgame(game, seed) for seed in SEEDS)


@pytest.mark.slow
def test_the_successors_are_exactly_what_the_real_moves_lead_to(game):
    for position in positions_of_play(game):
        model = model_of(game, position)
        position = settled(model, position)
        if game.won(position):
            continue
        state = model.pack(position)
        successors = model.successors(state)
        for _, successor, action in successors:
            assert (
                model.pack(settled(model, replay(game, position, model.moves_for(position, action))[-1]))
                == successor
            )

        # A move to a symmetric twin, such as a shift in the gallery, may open further moves.
        played = [game.play(position, move) for move in game.moves(position)]
        twins = {
            frozenset(name[0] for name in after if not after[name]): after
            for after in played
            if model.pack(after) == state
        }
        played += [game.play(twin, move) for twin in twins.values() for move in game.moves(twin)]
        reached = {model.pack(settled(model, after)) for after in played if model.pack(after) != state}
        assert reached - {state} == {successor for _, successor, _ in successors} - {state}


@pytest.mark.slow
def test_the_verdict_is_that_of_exhaustive_search(game):
    checked = []
    for seed in SEEDS:
        position = endgame(game, seed)
        if (winnable := can_be_won(game, position)) is not None:
            assert solve(game, position, nodes=20_000).outcome == ("won" if winnable else "lost"), seed
            checked.append(winnable)
    assert checked.count(True) >= 20
    assert checked.count(False) >= 3


def test_a_delicate_endgame_is_won(game):
    for seed in DELICATE_SEEDS[game.name]:
        position = endgame(game, seed)
        assert game.won(replay(game, position, solve(game, position, nodes=20_000).moves)[-1]), seed


def test_safe_moves_spoil_no_win(game):
    checked = 0
    for seed in SEEDS:
        position = endgame(game, seed)
        after = settled(model_of(game, position), position)
        if after != position and can_be_won(game, position):
            assert can_be_won(game, after) is not False, seed
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize("game", ["bildergalerie", "sieben_bis_as"], indirect=True)
def test_a_hopeless_position_cannot_be_won(game):
    checked = 0
    for seed in SEEDS:
        position = endgame(game, seed)
        model = model_of(game, position)
        if model.is_hopeless(model.pack(position)):
            assert not can_be_won(game, position), seed
            checked += 1
    assert checked >= 3


def test_no_position_of_a_won_game_is_hopeless(game):
    for deal in (1, 2, 3):
        start = opening(game, deal)
        model = model_of(game, start)
        verdict = solve(game, start, nodes=20_000)
        assert verdict.outcome == "won"
        assert not any(model.is_hopeless(model.pack(at)) for at in replay(game, start, verdict.moves))


def test_a_gallery_without_a_way_to_a_free_field_is_lost_at_once():
    game = GAMES["bildergalerie"]
    assert solve(game, opening(game, 500_036), nodes=5).outcome == "lost"
