import hashlib
from datetime import date, datetime, timedelta
from functools import reduce
from pathlib import Path

import pytest

from patience.cards.shuffle import DEAL_NUMBERS
from patience.games import GAMES
from patience.search.deals import GRADES, daily_deals, deals_folder, graded_deals, winnable_deals
from patience.solver import daily_deal, solve

TEN_YEARS = [date(2026, 1, 1) + timedelta(days) for days in range(3_653)]
# People share their results of a day, so a game's file there may never change.
DIGESTS = Path(__file__).with_name("daily_digests")


@pytest.fixture(params=[name for name, game in GAMES.items() if deals_folder(game).is_dir()])
def game(request):
    return GAMES[request.param]


def test_the_winnable_deals_are_many_and_different(game):
    deals = winnable_deals(game)
    assert len(deals) >= 100
    assert list(deals) == sorted(set(deals))
    assert deals[0] in DEAL_NUMBERS
    assert deals[-1] < 1_000_000


@pytest.mark.slow
def test_a_sample_is_won_again(game):
    for deal in graded_deals(game, "easy")[0], daily_deal(game, date(2027, 1, 1)):
        start = game.start(game.deck(deal))
        assert game.won(reduce(game.play, solve(game, start, nodes=200_000).moves, start)), deal


def test_the_grades_share_out_winnable_deals(game):
    for grade in GRADES:
        deals = graded_deals(game, grade)
        assert len(deals) >= 30
        assert set(deals) <= set(winnable_deals(game))
    graded = [deal for grade in GRADES for deal in graded_deals(game, grade)]
    assert len(set(graded)) == len(graded)
    assert 999_999 not in graded


def test_an_unknown_grade_is_named():
    with pytest.raises(ValueError, match="'daily' is not one of the grades: easy, medium, hard"):
        graded_deals(GAMES["bildergalerie"], "daily")


def test_the_daily_deals_are_frozen(game):
    digest = hashlib.sha256(str([daily_deal(game, day) for day in TEN_YEARS]).encode()).hexdigest()[:16]
    file = DIGESTS / f"{game.name}.txt"
    assert file.is_file(), f"a new daily list is pinned by writing {digest} into {file}"
    assert digest == file.read_text().strip()


def test_no_pinned_list_has_gone():
    assert all(daily_deals(GAMES[file.stem]) for file in DIGESTS.iterdir())


def test_no_daily_deal_comes_twice_in_a_year_or_comes_up_otherwise(game):
    deals = daily_deals(game)
    assert len(set(deals)) == len(deals) >= 366
    assert min(deals) > 1_000_000
    assert daily_deal(game, TEN_YEARS[0] + timedelta(len(deals))) == daily_deal(game, TEN_YEARS[0])


def test_any_day_has_a_deal(game):
    for day in date.min, date(1994, 6, 1), datetime(2027, 1, 1, 23, 59), date.max:
        assert daily_deal(game, day) in daily_deals(game)
