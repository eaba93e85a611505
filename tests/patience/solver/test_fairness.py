"""In every game, positions that look the same to the player get the same advice and the same dead ends."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from patience.cards.view import view_of
from patience.rules import GAMES
from patience.search import work
from patience.session import hints
from patience.solver import advise

from .endgames import hints_of, history_from, is_dead_end, opening, random_game

WITH_HIDDEN_CARDS = {name: game for name, game in GAMES.items() if opening(game, 1).hidden()}
pytestmark = pytest.mark.parametrize("game", WITH_HIDDEN_CARDS.values(), ids=WITH_HIDDEN_CARDS)


def look_alikes(game, every):
    """Positions of careless play, each with another that has its hidden cards elsewhere."""
    positions = [position for position in random_game(game, opening(game, 3), 3, 90) if position.hidden() > 2]
    return [(position, view_of(position).sample(Random(1))) for position in positions[::every]]


def in_full(advice):
    return advice.moves, advice.chance, advice.purpose


def test_advice_by_nodes_does_not_peek(game):
    for position, other in look_alikes(game, 15):
        assert in_full(advise(game, position, nodes=60)) == in_full(advise(game, other, nodes=60))


def test_timed_advice_does_not_peek(game, monkeypatch):
    def timed(position):
        ticks = count()
        monkeypatch.setattr(work, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
        return in_full(advise(game, position, seconds=40))

    for position, other in look_alikes(game, 15):
        assert timed(position) == timed(other)


def test_hints_do_not_peek(game, monkeypatch):
    monkeypatch.setattr(hints, "HINT_EFFORT", 15_000)
    for position, other in look_alikes(game, 30):
        assert next(hints_of(history_from(game, position)), None) == next(
            hints_of(history_from(game, other)), None
        )


def test_dead_ends_do_not_peek(game):
    for position, other in look_alikes(game, 3):
        assert is_dead_end(game, position) == is_dead_end(game, other)


def test_a_plan_ends_with_the_first_move_that_shows_a_card(game):
    lucky_plans = 0
    for position, _ in look_alikes(game, 15):
        shows = []
        for move in advise(game, position, nodes=60).moves:
            shows.append(game.shows_card(position, move))
            position = game.play(position, move)
        assert not any(shows[:-1])
        lucky_plans += any(shows)
    assert lucky_plans
