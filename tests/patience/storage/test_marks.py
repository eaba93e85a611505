"""Which results are unaided, aided or practice, on one machine and after merges."""

import itertools
from datetime import timedelta

import pytest

from patience.replay import read_replay
from patience.rules import GAMES
from patience.search.deals import daily_deal
from patience.session import Lobby, Options
from patience.session.clock import Sight

from .playing import DAY, GALLERY, KOENIGSBERG, SAMPLES, SEVENS, begun, finish, merge, past, play, won

WIN = read_replay(SAMPLES / "version-1.txt")


def lobby_of(store, today=DAY):
    return Lobby(store, Options(store), 1, lambda: today)


def played(session, moves=None):
    """With these moves, or with any one."""
    for move in session.game.moves(session.history.position)[:1] if moves is None else moves:
        session.play([move])
    session.catch_up()
    return session


def marks_after_merging(open_store, *stores):
    """Each result's key and whether it is aided, which must be the same in every order."""
    outcomes = []
    for dumps in itertools.permutations([store.dump() for store in stores]):
        merged = open_store("nowhere", read_only=True)
        for data in dumps:
            merge(merged, data)
        outcomes.append({result.key: result.aided for result in past(merged)})
    assert outcomes == outcomes[:1] * len(outcomes)
    return outcomes[0]


@pytest.mark.parametrize("aid", ["undo", "hint"])
def test_an_unaided_win_beats_an_aided_win_of_the_same_game(store, open_store, aid):
    there = open_store("there")
    mine = played(lobby_of(store).begin(SEVENS, WIN.deal), WIN.moves[:9])
    merge(there, store.dump())
    win = played(mine, WIN.moves[9:]).result
    yours = lobby_of(there).resume(SEVENS)
    yours.undo() if aid == "undo" else yours.aids.hint()
    assert played(played(yours, []), WIN.moves[yours.history.cursor :]).result.aided
    assert marks_after_merging(open_store, store, there) == {win.key: False}


def test_the_earlier_instant_stays_unaided_even_if_its_day_is_later(store, open_store):
    west = open_store("west")
    first, second = finish(store, won(1)), finish(west, won(1), DAY - timedelta(1))
    assert marks_after_merging(open_store, store, west) == {first.key: False, second.key: True}


def test_a_result_that_a_merge_replaces_leaves_no_mark_on_another(open_store):
    a, b, c = (open_store(name) for name in "abc")
    nearly = won(1)
    nearly.history.cursor -= 1
    c.save(nearly)
    merge(a, c.dump())
    finish(a, a.unfinished())
    first, second = finish(b, won(1)), finish(c, play(nearly))
    assert marks_after_merging(open_store, a, b, c) == {first.key: False, second.key: True}


@pytest.mark.parametrize(
    ("first", "second", "seen"),
    [
        ("klondike", "klondike_3", True),
        ("spider_1", "spider_4", True),
        ("klondike", "freecell", False),
        ("bildergalerie", "koenigsbergerin", False),
    ],
)
def test_cards_count_as_seen_in_a_variant_that_lays_them_out_alike(open_store, first, second, seen):
    here, there = open_store(), open_store("there")
    played(lobby_of(here).begin(GAMES[first], 1000681)).give_up()
    assert lobby_of(here).begin(GAMES[second], 1000681).aided == seen
    played(lobby_of(there).begin(GAMES[second], 1000681)).give_up()
    assert sorted(marks_after_merging(open_store, here, there).values()) == [False, seen]


@pytest.mark.parametrize(("days", "aided"), [(182, True), (183, False), (365, False)])
def test_cards_are_new_again_after_half_a_year(store, days, aided):
    played(lobby_of(store).begin(SEVENS, WIN.deal), WIN.moves)
    lobby_of(store).reveal(WIN)
    again = played(lobby_of(store, DAY + timedelta(days)).begin(SEVENS, WIN.deal), WIN.moves)
    assert again.result.aided == aided


def test_an_unfinished_games_cards_stay_seen_and_a_late_replay_marks_it(store):
    played(lobby_of(store).begin(GALLERY, 7))
    later = lobby_of(store, DAY + timedelta(999))
    assert (later.resume(GALLERY).aided, later.begin(GALLERY, 7).aided) == (False, True)
    later.reveal(begun(7).history)
    assert later.resume(GALLERY).aided


@pytest.mark.parametrize("meanwhile", ["nothing", "a hint", "a replay"])
def test_a_daily_deal_that_was_only_looked_at_is_kept_with_its_time(store, meanwhile):
    lobby = lobby_of(store)
    for day in DAY, DAY - timedelta(1):
        session = lobby.begin(GALLERY, daily_deal(GALLERY, day), day)
        session.start_clock()
        session.pass_time(7, Sight.CLEAR)
        if meanwhile == "a hint":
            session.aids.hint()
        session.give_up()
        if meanwhile == "a replay":
            lobby.reveal(session.history)
    played(lobby.begin(GALLERY, daily_deal(GALLERY, DAY), DAY))
    back = lobby.resume(GALLERY)
    assert (back.daily, back.aided, back.seconds) == (
        (DAY, False, 7) if meanwhile == "nothing" else (DAY, True, 0)
    )


@pytest.mark.parametrize("moves", [0, len(WIN.moves) - 1])
def test_practice_counts_for_nothing_even_from_the_deal_of_a_puzzle(store, moves):
    lobby = lobby_of(store)
    mine = played(lobby.begin(SEVENS, WIN.deal, DAY), WIN.moves).result
    before = store.statistics(SEVENS)
    result = played(lobby.practise(WIN.copy(moves)), WIN.moves[moves:]).result
    assert (result.won, result.practice, result.daily, lobby.place_of(result)) == (True, True, None, None)
    assert (store.statistics(SEVENS), past(store)) == (before, [result, mine])


def test_practice_displaces_only_earlier_practice_which_stays_listed(store):
    lobby = lobby_of(store)
    mine = played(lobby.begin(SEVENS, 7))
    first, second = (played(lobby.practise(WIN.copy(moves))) for moves in (5, 6))
    assert [game.key for game in store.unfinished_games(SEVENS)] == [second.key, mine.key]
    assert [(result.key, result.practice) for result in past(store)] == [(first.key, True)]
    assert (lobby.resume(SEVENS).key, lobby.resume(SEVENS).aided) == (mine.key, False)


@pytest.mark.parametrize(("game", "places"), [(KOENIGSBERG, True), (GAMES["freecell"], False)])
def test_in_an_added_game_only_a_win_places(store, game, places):
    saved = next(
        saved for deal in itertools.count(1) if (saved := homeward_move_made(begun(deal, game=game)))
    )
    result = finish(store, saved)
    assert result.score > 0
    assert bool(lobby_of(store).place_of(result)) == places


def homeward_move_made(saved):
    history = saved.history
    for move in history.game.moves(history.position):
        if history.game.is_homeward(history.position, move):
            history.play(move)
            return saved
    return None
