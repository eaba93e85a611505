import pytest

from patience.cards.moves import STOCK
from patience.rules import GAMES
from patience.solver import solve

from .endgames import PILES, can_make_progress, endgame, is_dead_end, opening, random_game, replay

every_game_with_endgames = pytest.mark.parametrize("game", PILES, indirect=True)


@pytest.mark.slow
@every_game_with_endgames
def test_it_agrees_with_exhaustive_search(game):
    answers, shuttling = [], 0
    for seed in range(60):
        *_, position = random_game(game, endgame(game, seed), seed, 15)
        if not game.won(position) and (possible := can_make_progress(game, position)) is not None:
            assert is_dead_end(game, position) != possible, seed
            answers.append(possible)
            shuttling += not possible and bool(game.moves(position))
    assert answers.count(True) >= 5
    assert answers.count(False) >= 3
    assert shuttling >= 1


@every_game_with_endgames
def test_no_position_of_a_won_game_is_a_dead_end(game):
    start = opening(game, 1)
    positions = replay(game, start, solve(game, start, nodes=20_000).moves)
    assert game.won(positions[-1])
    assert not any(is_dead_end(game, position) for position in positions)


def test_a_lost_game_with_a_deal_left_is_no_dead_end():
    game = GAMES["bildergalerie"]
    start = opening(game, 500_036)
    assert start[STOCK]
    assert solve(game, start, nodes=10).outcome == "lost"
    assert not is_dead_end(game, start)


def test_what_it_cannot_prove_in_time_is_no_dead_end():
    game = GAMES["sieben_bis_as"]
    endgames = (endgame(game, seed) for seed in range(200))
    position = next(
        position for position in endgames if len(game.moves(position)) > 1 and is_dead_end(game, position)
    )
    assert not is_dead_end(game, position, effort=1)
