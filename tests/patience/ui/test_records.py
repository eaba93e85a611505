"""What the records show of another file's games, and of the games that were reviewed."""

from contextlib import closing
from datetime import date

import pytest

from patience.cards.history import History
from patience.rules import GAMES
from patience.session import MergeReport
from patience.storage.records import SavedGame
from patience.storage.store import Store
from patience.testing import Player
from patience.ui.screens.statistics import whole_percent

from .helpers import (
    GALLERY,
    almost_win,
    context,
    drop,
    says,
    screen,
    set_options,
    statistics,
    table,
)


@pytest.fixture
def elsewhere(tmp_path_factory):
    with Player(tmp_path_factory.mktemp("elsewhere"), today=date(2027, 1, 1)) as player:
        yield player


def scores_of(player):
    context(player).stack.go_home()
    (file := player.data_dir / "copy.sqlite3").write_bytes(context(player).store.dump())
    return file


def load(player, file):
    drop(player, file)
    player.settle()


@pytest.mark.parametrize("deal", [11, 12])
def test_after_a_merge_past_games_offers_both_unfinished_games(player, elsewhere, deal):
    player.start(GALLERY, 11).play("deal")
    elsewhere.start(GALLERY, 12).play("deal", "deal")
    load(player, scores_of(elsewhere))
    assert (says(player, "merge.new_games", count=1), says(player, "merge.now_aided", count=0)) == (
        True,
        False,
    )
    player.key("enter", "g")
    assert player.texts().count("angefangen") == 2
    player.press(str(deal))
    assert (screen(player), table(player).history.deal, table(player).history.cursor) == (
        "GameTable",
        deal,
        deal - 10,
    )


def test_a_merge_says_that_a_win_has_become_aided(player, elsewhere):
    for winner in elsewhere, player:
        set_options(winner, animation="off")
        almost_win(winner)
        winner.type("Ada\n")
    load(player, scores_of(elsewhere))
    assert (says(player, "merge.now_aided", count=1), statistics(player).won_unaided) == (True, 1)


def test_a_long_merge_shows_its_progress_and_says_how_far_it_came_when_it_is_stopped(
    player, elsewhere, monkeypatch
):
    reports = (MergeReport(count / 3000, count) for count in range(1, 3001))
    monkeypatch.setattr(context(player).store, "merge", lambda data, **_: reports)
    drop(player, scores_of(elsewhere))
    frames = []
    for _ in range(2):
        player.wait(1)
        frames.append(player.host.frame().tobytes())
    assert says(player, "title.merging")
    assert frames[0] != frames[1]
    player.key("escape")
    assert says(player, "message.scores_stopped", count=next(reports).new_results - 1)


def test_closing_the_window_in_a_merge_ends_the_program(player, elsewhere, monkeypatch):
    monkeypatch.setattr(context(player).store, "merge", lambda data, **_: iter(MergeReport, None))
    drop(player, scores_of(elsewhere))
    player.close()
    assert player.host.closed


def test_past_games_turn_pages_from_the_unfinished_ones_to_the_oldest_result(player):
    with closing(Store(player.data_dir, GAMES)) as store:
        for deal in range(101, 125):
            (history := History.of_deal(GALLERY, deal)).play(GALLERY.moves(history.position)[0])
            store.finish(SavedGame(history), "abandoned", date(2027, 1, 1))
    player.start(GALLERY, 125).key("q", "g")
    deals = []
    for _ in range(3):
        deals += [int(text) for text in player.texts() if text.isdigit() and 100 < int(text) < 126]
        player.key("pagedown")
    assert (deals[0], sorted(deals)) == (125, list(range(101, 126)))


def test_the_share_of_wins_is_never_rounded_to_all_or_none():
    shares = [whole_percent(won, 3000) for won in (0, 1, 1000, 2000, 2999, 3000)]
    assert shares == [0, 1, 33, 67, 99, 100]
