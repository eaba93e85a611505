from functools import reduce

import pytest

from patience.cards.shortcuts import best_moves, safe_moves
from patience.rules import GAMES
from patience.solver import solve

from .positions import position_of
from .recorded import history_of, recorded_games

GALLERY, COLUMNS = GAMES["bildergalerie"], GAMES["koenigsbergerin"]
FULL_BOTTOM_ROW = {f"c{number}": "9S" for number in range(1, 9)}
ALL_ACES = {f"f{number}": f"A{suit}" for number, suit in enumerate("CCSSHHDD", start=1)}


def spelled(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize(
    ("game", "source", "size", "piles", "moves"),
    [
        (GALLERY, "b8", 1, {"b8": "4C"}, "b8-c1"),
        (GALLERY, "b8", 1, {"b8": "4C", **FULL_BOTTOM_ROW}, "c1-a1 b8-c1"),
        (GALLERY, "h1", 1, {"h1": "4C", **FULL_BOTTOM_ROW, "c5": "5H", "a1": "2H"}, "c5-a1 h1-c5"),
        (GALLERY, "b8", 1, {"b8": "KC"}, ""),
        (GALLERY, "c1", 1, FULL_BOTTOM_ROW, ""),
        (GALLERY, "c1", 1, {"h1": "4C", **FULL_BOTTOM_ROW}, "c1-a1"),
        (GALLERY, "h1", 1, {"h1": "KC"}, ""),
        (GALLERY, "h1", 1, {"h1": "9C KC"}, "h1-h2"),
        (COLUMNS, "t2", 2, {"t2": "KS 8H 7C", "t5": "9S"}, "t2-t5*2"),
        (COLUMNS, "t1", 2, {"t1": "8H 7C"}, ""),
        (COLUMNS, "t1", 1, {f"t{n}": "KS" for n in range(3, 9)} | {"t1": "8H 7C", "t2": "8D"}, ""),
    ],
)
def test_a_cards_best_place_gains_something(game, source, size, piles, moves):
    assert spelled(best_moves(game, position_of(game, **piles), source, size)) == moves


@pytest.mark.parametrize(
    ("game", "piles", "moves"),
    [
        (COLUMNS, ALL_ACES | {"t1": "3H 2H", "t2": "2H"}, "t1-f t2-f t1-f"),
        (COLUMNS, {"f5": "AH", "t1": "2H"}, ""),  # its twin may need the only ace
        (COLUMNS, ALL_ACES | {"f5": "AH 2H 3H", "f6": "AH 2H 3H", "t1": "4H"}, ""),  # a black 3 may need it
        (GALLERY, {"a1": "2H", "a2": "2H 5H", "h1": "5H"}, "h1-a1"),
        (GALLERY, {"a1": "2H", "h1": "5H"}, ""),
        (GALLERY, {"b1": "KS", "h1": "2H"}, ""),
        (GALLERY, {"b1": "2S", "h1": "2H"}, "b1-a1 h1-a2"),
    ],
)
def test_only_safe_cards_go_home(game, piles, moves):
    assert spelled(safe_moves(game, position_of(game, **piles))) == moves


@pytest.mark.parametrize("game", [GALLERY, COLUMNS], ids=lambda game: game.name)
def test_safe_moves_keep_a_won_game_winnable(game):
    won = [record for record in recorded_games(game.name) if record["won"]][:4]
    late = [position for record in won for position in history_of(record).positions[-70::9]]
    after = [reduce(game.play, moves, start) for start in late if (moves := safe_moves(game, start))]
    assert len(after) > 5
    assert {solve(game, position, nodes=20_000).outcome for position in after} == {"won"}
