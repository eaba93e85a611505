"""Games with face-down cards that bring no strategy."""

from random import Random

import pytest
from golf.rules import VARIANTS

from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.games import coach_of, strategy_of
from patience.games.klondike.rules import Klondike
from patience.search.work import finish
from patience.solver import advise, solve
from tests.patience.rules.positions import position_of

from .endgames import can_be_won, coached_game, is_dead_end, opening, replay
from .pocket import Pocket

(GOLF,) = VARIANTS
POCKET = Pocket()


class WithoutModel(Klondike):
    """Its stock turns over, and its foundations give cards back."""


ROUND = WithoutModel("round", 1)


def words(advice):
    return " ".join(map(str, advice.moves))


def test_the_verdict_is_that_of_exhaustive_search():
    checked = []
    for start in (opening(POCKET, deal) for deal in range(1, 25)):
        if (winnable := can_be_won(POCKET, start)) is not None:
            outcome, moves = solve(POCKET, start, nodes=2_000)
            assert outcome == ("won" if winnable else "lost")
            assert POCKET.won(replay(POCKET, start, moves)[-1]) == winnable
            checked.append(winnable)
    assert set(checked) == {True, False}


@pytest.mark.slow
def test_hints_win_most_of_what_can_be_won():
    deals = [deal for deal in range(1, 16) if can_be_won(POCKET, opening(POCKET, deal))]
    assert sum(POCKET.won(coached_game(POCKET, deal).position) for deal in deals) >= 0.8 * len(deals) > 0


def test_hints_do_not_peek():
    for start in (opening(POCKET, deal) for deal in range(1, 5)):
        assert advise(POCKET, start, nodes=60) == advise(POCKET, view_of(start).sample(Random(1)), nodes=60)


def test_a_card_is_turned_up_before_a_deal():
    assert (
        words(advise(ROUND, position_of(ROUND, t1="AH AS | 9C", t2="TD", talon="5H 7C"), nodes=9)) == "t1-t2"
    )


def test_an_empty_stock_does_not_end_the_dealing():
    start = position_of(ROUND, t1="AH AS | 9C", t2="JS", w="TD 7C")
    assert not is_dead_end(ROUND, start)
    assert words(advise(ROUND, start, nodes=100)) == "deal deal w-t2 t1-t2"


def test_going_round_the_stock_or_up_and_down_a_foundation_is_a_dead_end():
    start = position_of(ROUND, t1="AC AS | 4S", w="9D 7C", f3="AH 2H 3H")
    assert is_dead_end(ROUND, start)
    assert advise(ROUND, start, nodes=500) == ([], 0)


def test_a_move_that_shows_a_card_has_a_chance_but_not_one_to_show_as_a_number():
    assert 0 < finish(coach_of(POCKET).chances([(view_of(opening(POCKET, 1)), DEAL)]))[0] < 1
    assert not strategy_of(POCKET).is_calibrated


def test_the_coach_looks_ahead_for_the_longer_chain_in_golf():
    position = position_of(GOLF, f1="7S", t1="KC 6H", t2="JC TD 9S 8D", talon="2C 3C 4D")
    assert words(advise(GOLF, position, nodes=500)) == "t2-f t2-f t2-f t2-f deal"


@pytest.mark.slow
def test_the_coach_wins_clearly_more_golf_than_one_who_takes_the_first_move_that_fits():
    def first_fit(position):
        while moves := GOLF.moves(position):
            if GOLF.won(position := GOLF.play(position, min(moves, key=DEAL.__eq__))):
                return True
        return False

    deals = range(1, 41)
    coached = sum(GOLF.won(coached_game(GOLF, deal, nodes=150).position) for deal in deals)
    assert coached >= sum(first_fit(opening(GOLF, deal)) for deal in deals) + 6
