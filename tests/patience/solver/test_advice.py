import pickle
from itertools import count
from types import SimpleNamespace

import pytest

from patience.cards.card import ACE
from patience.cards.moves import DEAL, STOCK
from patience.cards.view import view_of
from patience.coach.advise import HINT_EFFORT
from patience.coach.purpose import purpose_of
from patience.games import coach_of
from patience.search import work
from patience.search.deals import graded_deals
from patience.search.work import Budget, finish
from patience.solver import Advice, advise, solve
from tests.patience.rules.positions import GAMES_OF_1994

from .endgames import (
    PILES,
    can_make_progress,
    coached_game,
    endgame,
    hints_of,
    history_from,
    model_of,
    opening,
    replay,
)

BILDERGALERIE, SIEBEN_BIS_AS, KOENIGSBERGERIN = GAMES_OF_1994.values()
with_a_talon = pytest.mark.parametrize("game", ["bildergalerie", "koenigsbergerin"], indirect=True)


def after_each_deal(history):
    return [history.positions[index + 1] for index, move in enumerate(history.moves) if move == DEAL]


def lost_endgames(game):
    endgames = (endgame(game, seed) for seed in range(80))
    return [position for position in endgames if solve(game, position, nodes=50).outcome == "lost"]


def test_aces_left_over_for_a_tenth_deal_are_no_secret():
    game = KOENIGSBERGERIN
    deals = (deal for deal in count(1) if game.deck(deal)[-1].rank == ACE)
    history = next(h for deal in deals if game.won((h := coached_game(game, deal, nodes=30)).position))
    *_, aces_left, _ = after_each_deal(history)
    moves, chance = advise(game, aces_left, nodes=2_000)
    assert (moves.count(DEAL), moves[-1], chance) == (1, DEAL, 1)


@with_a_talon
def test_a_plan_ends_with_the_next_deal_and_has_no_needless_move(game):
    for position in after_each_deal(coached_game(game, 1))[:-2]:
        moves, chance = advise(game, position, nodes=300)
        assert moves.index(DEAL) == len(moves) - 1
        assert 0 <= chance <= 1
        positions = replay(game, position, moves)
        states = list(map(model_of(game, position, blind=True).pack, positions[:-1]))
        assert len(set(positions)) == len(positions)
        assert all(states.count(state) <= 2 for state in states)  # twice only to open a field in the gallery


@pytest.mark.slow
def test_following_the_advice_wins_most_easy_deals(game):
    assert sum(game.won(coached_game(game, deal).position) for deal in graded_deals(game, "easy")[:12]) >= 7


@with_a_talon
def test_dealing_without_playing_runs_the_chance_down(game):
    start = opening(game, 1)
    positions = replay(game, start, [DEAL] * 7)
    played = after_each_deal(coached_game(game, 1))[6]
    assert advise(game, positions[-1], nodes=1).chance < advise(game, played, nodes=1).chance / 2


@pytest.mark.slow
def test_a_decided_position_has_a_chance_of_0_or_1(game):
    start = opening(game, 1)
    *_, nearly, end = replay(game, start, solve(game, start, nodes=20_000).moves)
    assert advise(game, end) == Advice([], 1)
    assert advise(game, nearly).chance == 1
    assert {advise(game, lost).chance for lost in lost_endgames(game) if not lost[STOCK]} == {0}


def test_a_gallery_without_a_way_to_a_free_field_has_no_chance():
    assert advise(BILDERGALERIE, opening(BILDERGALERIE, 500_036)) == Advice([DEAL], 0)


def test_the_clock_ends_the_thinking(monkeypatch):
    milliseconds = count()
    monkeypatch.setattr(work, "time", SimpleNamespace(monotonic=lambda: next(milliseconds) / 1000))
    assert advise(SIEBEN_BIS_AS, opening(SIEBEN_BIS_AS, 500_105), seconds=0.5).moves
    assert 400 < next(milliseconds) <= 500


def test_no_time_at_all_still_gives_a_legal_move(game):
    start = opening(game, 1)
    for advice in advise(game, start, seconds=0), advise(game, start, nodes=0):
        assert len(replay(game, start, advice.moves)) > 1


@pytest.mark.parametrize("limit", [{"seconds": -1}, {"seconds": float("nan")}, {"nodes": -1}])
def test_a_limit_that_makes_no_sense_is_refused(limit):
    with pytest.raises(ValueError, match=f"{next(iter(limit))} must be 0 or more"):
        advise(SIEBEN_BIS_AS, opening(SIEBEN_BIS_AS, 1), **limit)


def test_a_hint_in_slices_is_the_advice_at_one_go(game):
    start = opening(game, 1)
    at_one_go = finish(coach_of(game).advise(view_of(start), Budget(HINT_EFFORT)))
    assert next(hints_of(history_from(game, start))).plan == at_one_go.moves


@pytest.mark.slow
@pytest.mark.parametrize("game", PILES, indirect=True)
def test_hints_in_a_lost_game_end_without_going_in_circles(game):
    hints = 0
    for position in lost_endgames(game):
        history = history_from(game, position)
        for hint in hints_of(history):
            assert history.cursor < 80
            assert history.positions.count(history.position) == 1 or hint.move == DEAL
        assert can_make_progress(game, history.position) is not True
        hints += history.cursor
    assert hints >= 5


def test_advice_has_a_purpose_and_is_still_a_pair():
    start = opening(SIEBEN_BIS_AS, 3)
    advice = advise(SIEBEN_BIS_AS, start, nodes=2_000)
    moves, chance = advice
    assert advice.purpose == purpose_of(SIEBEN_BIS_AS, view_of(start), moves) > 0
    assert advice == Advice(moves, chance) == (moves, chance)
    assert Advice(moves=moves, chance=chance).purpose is None
    assert advice._replace(chance=0.5).purpose == advice.purpose
    assert advice._replace(purpose=7).purpose == 7
    assert pickle.loads(pickle.dumps(advice)).purpose == advice.purpose
