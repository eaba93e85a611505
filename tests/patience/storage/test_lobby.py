"""What the session makes of a game: its day, its place and its other copy."""

from datetime import date, timedelta

import pytest

from patience.cards.history import History
from patience.cards.shortcuts import safe_moves
from patience.replay import read_replay
from patience.rules import GAMES, Move
from patience.search.deals import daily_deal, daily_deals
from patience.session import Lobby, Options
from patience.session.clock import Sight
from tests.patience.rules.positions import position_of

from .playing import DAY, GALLERY, KOENIGSBERG, SAMPLES, SEVENS, finish, won

WIN = read_replay(SAMPLES / "version-1.txt")


@pytest.fixture
def lobby_on(open_store):
    return lambda today=DAY: Lobby(store := open_store(), Options(store), 1, lambda: today)


@pytest.fixture
def lobby(lobby_on):
    return lobby_on()


def play(session, moves):
    for move in moves:
        session.play([move])
    session.catch_up()
    return session


def test_a_hint_in_a_second_game_with_the_same_cards_marks_the_first(lobby, lobby_on):
    first = play(lobby.begin(SEVENS, WIN.deal), WIN.moves[:9])
    second = lobby_on().begin(SEVENS, WIN.deal)
    second.aids.hint()
    second.catch_up()
    assert play(first, WIN.moves[9:]).result.aided


def test_a_waiting_copy_notices_the_others_move_and_follows_with_its_marks(lobby, lobby_on):
    first = play(lobby.begin(SEVENS, WIN.deal), WIN.moves[:1])
    second = play(lobby_on().resume(SEVENS), [])
    first.play(WIN.moves[1:4])
    first.catch_up()
    second.pass_time(2, Sight.UNATTENDED)
    second.catch_up()
    assert second.outdated
    assert second.follow().before == WIN.positions[1]
    assert (second.history.position, second.over) == (WIN.positions[4], False)
    second.undo()
    assert second.history.cursor == 1


@pytest.mark.parametrize("day", [date(1995, 3, 1), date(2025, 6, 1), DAY])
def test_the_same_cards_again_are_still_that_days_deal(lobby, day):
    first = lobby.begin(GALLERY, daily_deal(GALLERY, day), day)
    first.give_up()
    assert lobby.begin_again(first.history.copy(0)).daily == day
    assert lobby.begin_again(History(GALLERY, first.history.deck)).daily == day


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if daily_deals(game)], ids=lambda game: game.name
)
@pytest.mark.parametrize("days", [-300, 0, 1])
def test_a_deal_by_its_number_is_daily_from_its_day_on(lobby, lobby_on, game, days):
    day = DAY + timedelta(days)
    session = lobby.begin(game, daily_deal(game, day))
    session.catch_up()
    assert session.daily == (day if days <= 0 else None)
    assert lobby_on(DAY + timedelta(1)).resume(game).daily == day


def test_a_day_that_was_won_in_advance_shows_when_it_comes(store):
    tomorrow = DAY + timedelta(1)
    assert finish(store, won(1, daily=tomorrow)).daily is None
    assert [store.days_won(KOENIGSBERG, day) for day in (DAY, tomorrow)] == [set(), {tomorrow}]


def test_a_days_streak_is_the_run_that_includes_it(store, lobby):
    days = [DAY - timedelta(age) for age in (9, 8, 7)]
    assert [finish(store, won(day.day, daily=day)).daily for day in days] == days
    assert [lobby.daily_streak(KOENIGSBERG, day) for day in (*days, None)] == [3, 3, 3, 0]
    for age in 0, 1:
        finish(store, won(age, daily=DAY - timedelta(age)))
    assert [lobby.daily_streak(KOENIGSBERG, day) for day in (DAY - timedelta(1), None)] == [2, 2]


def test_the_last_result_can_be_named_after_a_restart(lobby, lobby_on):
    result = play(lobby.begin(SEVENS, WIN.deal), WIN.moves).result
    later = lobby_on()
    assert later.unnamed_result() == result
    later.sign(result, "Ada")
    assert later.unnamed_result() is None


def test_giving_up_at_the_openings_score_gets_no_place(lobby):
    session = play(lobby.begin(SEVENS, 2), [Move.parse("c1-b5")])
    session.give_up()
    assert session.result.score > 0
    assert lobby.place_of(session.result) is lobby.unnamed_result() is None


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_game_can_be_dealt_kept_and_given_up(lobby, lobby_on, game):
    lobby.options.set("deals", "easy")
    assert lobby.last_game() is None
    session = lobby.begin(game)
    play(session, game.moves(session.history.position)[:1])
    resumed = lobby_on().resume(game)
    assert resumed.history.position == session.history.position
    resumed.give_up()
    assert (lobby_on().last_game(), lobby.store.last_result().game) == (game, game)


def test_a_card_that_is_pulled_back_does_not_fly_home_by_itself(lobby):
    game = GAMES["klondike"]
    lobby.options.set("auto_home", "on")
    session = lobby.begin(game, 1)
    session.history.positions[0] = position_of(game, f1="AH", t1="2S", t2="KD")
    session.play([Move.parse("f1-t1")])
    assert session.history.cursor == 1
    assert safe_moves(game, session.history.position)
