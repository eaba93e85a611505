from itertools import takewhile
from random import Random

import pytest

from patience.cards import Move
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.solver import advise
from tests.patience.solver.endgames import hints_of

from .positions import FOUR_SUITS, ONE_SUIT, TWO_SUITS, VARIANTS, after, coached, run, table

STOCK = "2S 3S 4S 5S 6S 7S 8S 9S TS JS"


def plan(game, position, nodes=1_000):
    return advise(game, position, nodes=nodes).moves


def kings(count):
    return ["2C | KC"] * count


@pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.name)
def test_a_plan_ends_with_the_first_card_that_shows_and_depends_on_none_that_is_hidden(game):
    for count, (position, moves) in zip(range(12), coached(game, 1), strict=False):
        assert after(game, position, moves[:-1]).hidden() == position.hidden()
        assert after(game, position, moves).hidden() < position.hidden()
        assert plan(game, view_of(position).sample(Random(count))) == moves


def test_even_without_time_to_think_there_is_a_plan():
    start = FOUR_SUITS.start(FOUR_SUITS.deck(1))
    assert after(FOUR_SUITS, start, plan(FOUR_SUITS, start, nodes=0)).hidden() < start.hidden()


def test_a_card_goes_onto_its_own_suit():
    position = table(FOUR_SUITS, "3C | 8H", "4C | 9S", "5C | 9H", "6C | 9D", *kings(6), talon=STOCK)
    assert plan(FOUR_SUITS, position) == [Move("t1", "t3")]


def test_a_card_is_turned_before_the_empty_column_is_spent():
    position = table(FOUR_SUITS, "3C | 8H", "4C | 9H", "", *kings(7), talon=STOCK)
    assert plan(FOUR_SUITS, position) == [Move("t1", "t2")]


def test_the_columns_are_tidied_and_filled_before_the_deal():
    position = table(FOUR_SUITS, "9S 8H", "9H 8S", "", *["KC"] * 7, talon=STOCK)
    *moves, last = plan(FOUR_SUITS, position)
    columns = {" ".join(after(FOUR_SUITS, position, moves).piles()[name]) for name in ("t1", "t2", "t3")}
    assert last == DEAL
    assert columns & {"9S 8S", "9H 8H"}
    assert not columns & {"9S 8H", "9H 8S"}


@pytest.mark.parametrize(("others", "score"), [(9, 0), (10, 100)])
def test_a_run_is_completed_only_if_ten_cards_stay_for_the_deal(others, score):
    position = table(ONE_SUIT, run("S", low=2), "AS", *["KS"] * 7, "KS " * (others - 7), talon=STOCK)
    *moves, last = plan(ONE_SUIT, position)
    assert (ONE_SUIT.score(after(ONE_SUIT, position, moves)), last) == (score, DEAL)


def test_with_too_few_cards_there_is_no_plan_and_no_chance():
    assert advise(ONE_SUIT, table(ONE_SUIT, "5S | 4S", "5S", talon=STOCK), nodes=100) == ([], 0)


def test_without_a_stock_a_way_to_a_card_is_found_even_without_time_to_think():
    position = table(FOUR_SUITS, "3C | 9H 8S", "4C | KD 9S", "5C | KD TS", *kings(7))
    assert plan(FOUR_SUITS, position, nodes=0) == [Move("t1", "t2"), Move("t1", "t3")]


def test_without_a_stock_or_a_way_to_a_card_there_is_no_plan_and_no_chance():
    position = table(FOUR_SUITS, "3C | 9H 8S", "4C | KD 9S", *kings(8))
    assert advise(FOUR_SUITS, position, nodes=500) == ([], 0)


@pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.name)
def test_a_buried_table_has_less_chance_than_a_tidy_one(game):
    buried = table(game, *["2S 2S 2S 2S | 5S 9S KS"] * 10, talon=STOCK)
    tidy = table(game, *[run("S", low=9)] * 10, talon=STOCK)
    assert advise(game, buried, nodes=10).chance < 0.3 < 0.8 < advise(game, tidy, nodes=10).chance


def test_a_card_is_turned_first_that_leaves_a_way_to_another():
    position = table(FOUR_SUITS, "3C | 8H", "4C | 9S", "5C | TD", *kings(7), talon=STOCK)
    assert plan(FOUR_SUITS, position) == [Move("t2", "t3")]


@pytest.mark.slow
def test_one_who_takes_only_the_first_move_of_each_hint_gets_on():
    history = History.of_deal(TWO_SUITS, 1)
    for _ in takewhile(lambda _: TWO_SUITS.deals_left(history.position) > 3, hints_of(history)):
        assert history.cursor < 100


@pytest.mark.slow
@pytest.mark.parametrize(("game", "wins"), [(ONE_SUIT, 7), (TWO_SUITS, 4)], ids=["1", "2"])
def test_the_coach_wins_most_games(game, wins):
    ends = (after(game, *list(coached(game, deal))[-1]) for deal in range(1, 9))
    assert sum(map(game.won, ends)) >= wins
