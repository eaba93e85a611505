import hashlib
from datetime import date, datetime, timedelta
from random import Random

import pytest

from patience.cards.shuffle import DEAL_NUMBERS
from patience.search.deals import GRADES, grade_of, graded_deals, winnable_deals
from patience.solver import daily_deal, solve

from .endgames import opening, replay

TEN_YEARS = [date(2026, 1, 1) + timedelta(days) for days in range(3_653)]
# People share their results of a day, so these may never change: New Year 2027, and a digest of all.
DAILY = {
    "bildergalerie": (1_000_384, "d4f157d7cb50b364"),
    "sieben_bis_as": (1_000_419, "6825246e9e88368a"),
    "koenigsbergerin": (1_002_100, "cf1bc6555dca8d75"),
}


def is_won_again(game, deal):
    start = opening(game, deal)
    return game.won(replay(game, start, solve(game, start, nodes=200_000).moves)[-1])


def test_there_are_a_thousand_different_deals(game):
    deals = winnable_deals(game)
    assert len(deals) >= 1_000
    assert list(deals) == sorted(set(deals))
    assert deals[0] in DEAL_NUMBERS
    assert deals[-1] in DEAL_NUMBERS


def test_a_sample_is_won_again(game):
    for deal in Random(1994).sample(winnable_deals(game), 5):
        assert is_won_again(game, deal), deal


def test_the_grades_share_out_winnable_deals(game):
    for grade in GRADES:
        deals = graded_deals(game, grade)
        assert len(deals) >= 200
        assert set(deals) <= set(winnable_deals(game))
        assert {grade_of(game, deal) for deal in deals} == {grade}
    assert grade_of(game, 999_999) is None


def test_an_unknown_grade_is_named(game):
    with pytest.raises(ValueError, match="'daily' is not one of the grades: easy, medium, hard"):
        graded_deals(game, "daily")


def test_the_daily_deals_are_frozen(game):
    digest = hashlib.sha256(str([daily_deal(game, day) for day in TEN_YEARS]).encode()).hexdigest()
    assert (daily_deal(game, date(2027, 1, 1)), digest[:16]) == DAILY[game.name]


def test_no_daily_deal_comes_twice_in_ten_years_or_comes_up_otherwise(game):
    deals = {daily_deal(game, day) for day in TEN_YEARS}
    assert len(deals) == len(TEN_YEARS)
    assert min(deals) > 1_000_000 > max(winnable_deals(game))
    assert daily_deal(game, date(2036, 1, 2)) == daily_deal(game, TEN_YEARS[0])


def test_any_day_has_a_deal_that_can_be_won(game):
    for day in date.min, date(1994, 6, 1), datetime(2027, 1, 1, 23, 59), date.max:
        assert is_won_again(game, daily_deal(game, day)), day
