"""After a game: the name, the solver's win, and what is shared. And which day a daily deal is of."""

from datetime import date

import pytest

from patience.cards.history import History
from patience.links import read_link
from patience.replay import read_replay
from patience.rules import GAMES
from patience.solver import Verdict, daily_deal, solve

from .helpers import (
    GALLERY,
    WON_DEAL,
    abandon,
    almost_win,
    choose,
    context,
    high_scores,
    restart,
    says,
    screen,
    session,
    set_options,
    sit_at,
    statistics,
    table,
    winning_moves,
)

NEW_YEARS_EVE = date(2026, 12, 31)


def names(player):
    return [result.name for result in high_scores(player)]


@pytest.mark.parametrize("key", ["enter", " ", "escape"])
@pytest.mark.parametrize("seconds", [5.1, 6])
def test_a_key_for_the_celebration_that_has_just_gone_does_not_answer_for_the_name(player, key, seconds):
    almost_win(player)
    player.wait(seconds)
    player.key(key)
    assert (player.app.takes_text, player.app.entered_text) == (True, "")
    player.type("Ada\n")
    assert names(player) == ["Ada"]


def test_a_player_who_has_had_time_to_read_is_taken_at_the_first_key(player):
    almost_win(player)
    player.wait(8)
    player.key("enter")
    assert screen(player) == "ResultDialog"


def test_a_run_of_keys_does_not_answer_a_dialog_that_comes_up_by_itself(player):
    player.start("bildergalerie", WON_DEAL).key("right")
    player.app.tell("dead_end")
    player.app.tick()
    for expected in "Dialog", "GameTable":
        player.host.key("enter")
        player.app.tick()
        assert screen(player) == expected


@pytest.mark.parametrize("keys", ["", " "], ids=["celebration", "prompt"])
def test_after_a_restart_before_the_name_it_is_asked_for_again_but_only_until_it_is_answered(player, keys):
    almost_win(player)
    player.type(keys)
    for expected in "Prompt", "MainMenu":
        with restart(player) as player:
            player.key("enter")
            assert screen(player) == expected
            player.key("enter" if expected == "Prompt" else "x")


def test_the_last_result_can_be_named_in_the_high_scores(player):
    almost_win(player)
    player.key(" ", "enter")
    choose(player, "answer.high_scores", "scores.enter_name")
    player.type("Ada\n")
    assert (names(player), "Ada" in player.texts(), says(player, "scores.enter_name")) == (
        ["Ada"],
        True,
        False,
    )


@pytest.mark.parametrize("outcome", ["won", "unknown"])
def test_the_result_plays_the_solvers_win_once_there_is_one(player, monkeypatch, outcome):
    win = winning_moves("sieben_bis_as")

    def search(game, position):
        assert position == History.of_deal(game, WON_DEAL).position
        yield from [0.5] * 30
        return Verdict(outcome, win if outcome == "won" else [])

    monkeypatch.setattr("patience.ui.screens.result.search", search)
    set_options(player, animation="off")
    player.start("sieben_bis_as", WON_DEAL).play(win[0])
    abandon(player)
    player.key("l")
    assert screen(player) == "ResultDialog"
    player.settle()
    player.key("l")
    assert screen(player) == ("ReplayTable" if outcome == "won" else "ResultDialog")
    if outcome == "won":
        player.wait_until(lambda: table(player).history.cursor == 2)
        assert table(player).history.moves == win
        player.key("escape")
        assert (screen(player), statistics(player, "sieben_bis_as").played) == ("ResultDialog", 1)


def test_a_review_shares_the_whole_game_wherever_it_stands(player, monkeypatch):
    monkeypatch.setattr(context(player).files, "page", "https://example.org/")
    almost_win(player, "sieben_bis_as")
    player.type(" Ada\n")
    choose(player, "answer.review")
    player.key("home", "e", "k")
    (file,) = (player.data_dir / "replays").iterdir()
    linked = read_link(player.host.clipboard, NEW_YEARS_EVE).replay
    for history in read_replay(file), linked:
        assert history.moves == winning_moves("sieben_bis_as")


@pytest.mark.parametrize("way", ["calendar", "day's button", "question", "start_daily"])
def test_after_midnight_todays_deal_is_the_new_days(player, monkeypatch, way):
    set_options(player, animation="off")
    days = [NEW_YEARS_EVE]
    monkeypatch.setattr(context(player).lobby, "today", lambda: days[-1])
    if way == "question":
        player.start(GALLERY, WON_DEAL).play("deal")
    player.key("q" if way == "question" else "enter", "d")
    if way == "question":
        choose(player, "daily.play_today")
    days.append(date(2027, 1, 1))
    player.app.tick()
    if way == "start_daily":
        player.app.start_daily("Bildergalerie")
    elif way == "question":
        choose(player, "answer.daily", "answer.daily")
    else:
        assert "Januar 2027" in player.texts()
        player.press("Heutiges Spiel" if way == "calendar" else "1")
    assert (table(player).history.deal, session(player).daily) == (daily_deal(GALLERY, days[-1]), days[-1])


@pytest.mark.slow
def test_past_dailies_show_their_own_days_and_share_their_own_streaks(player):
    days = [date(2027, 1, day) for day in (3, 4, 9)]
    game = GAMES["sieben_bis_as"]
    set_options(player, animation="off")
    for day in days:
        history = History.of_deal(game, daily_deal(game, day))
        *moves, last = solve(game, history.position, nodes=500_000).moves
        for move in moves:
            history.play(move)
        sit_at(player, history, daily=day)
        player.play(last)
        player.wait_until(lambda: player.app.takes_text)
        player.type("Ada\n")
    player.key("escape", "g")
    for day, streak in zip(days, (2, 2, 1), strict=True):
        player.press(f"☼{day:%d.%m.%Y}")
        player.key("t", "enter", "escape")
        assert f"vom {day:%d.%m.%Y}" in player.host.clipboard
        assert f"Tage in Folge gewonnen: {streak}" in player.host.clipboard
