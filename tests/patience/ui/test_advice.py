"""The solver at the table."""

import threading

import pytest

from patience.cards.moves import STOCK
from patience.rules import Move
from patience.search.advice import Adviser
from patience.solver import Verdict, search
from tests.patience.rules.positions import GAMES_OF_1994
from tests.patience.rules.recorded import history_of, recorded_games

from .helpers import (
    GALLERY,
    WON_DEAL,
    choose,
    context,
    history_after,
    play_into_dead_end,
    point_at,
    says,
    screen,
    session,
    set_options,
    set_piles,
    sit_at,
    table,
    unfinished,
)


@pytest.fixture
def player(player):
    set_options(player, warn_of_aid="off", animation="off")
    return player


def sit_at_lost_game(player):
    """A recorded game that began winnable and ended with no move, one move before that."""
    lost = (r for r in recorded_games("sieben_bis_as") if not r["won"] and not r["final_legal"])
    sit_at(player, history_of(next(record for record in lost if len(record["steps"]) > 15), -1))


def hinted_move(player):
    """The legal move that the arrow on the table stands for, if there is one."""
    ask_for(player, "h")
    board = table(player)
    return next(
        (move for move in board.game.moves(player.position) if [board.mark_of(move)] == board.marks), None
    )


def ask_for(player, key):
    player.key(key)
    player.wait_until(lambda: screen(player) != "Thinking")


def test_after_a_no_it_goes_back_to_the_last_winnable_position(player):
    sit_at_lost_game(player)
    ask_for(player, "w")
    assert says(player, "message.lost_go_back")
    ask_for(player, "enter")
    ask_for(player, "w")
    assert says(player, "message.outcome_won")
    player.key("enter", "ctrl+y")
    ask_for(player, "w")
    assert not says(player, "message.outcome_won")


def test_a_dead_end_is_told_once_is_no_aid_and_ends_nothing(player):
    play_into_dead_end(player)
    assert says(player, "message.dead_end")
    player.key("escape")
    player.wait(1)
    assert (screen(player), session(player).aided) == ("GameTable", False)
    assert unfinished(player)


def test_cards_that_only_shuttle_are_a_dead_end_told_once(player):
    record = next(
        r
        for r in recorded_games("bildergalerie")
        if r["final_legal"] and not r["won"] and not r["steps"][-1]["position"]["talon"]
    )
    history = history_of(record)
    moves = history.moves
    sit_at(player, history.copy(0))
    told = 0
    for move in [*moves, record["final_legal"][0]]:
        player.play(move)
        player.settle()
        if says(player, "message.dead_end"):
            told += 1
            assert table(player).game.moves(player.position)
            player.key("escape")
    assert told == 1


@pytest.mark.parametrize(("answer", "taken_back"), [("undo", 1), ("restart", None)])
def test_a_dead_end_offers_the_way_back(player, answer, taken_back):
    play_into_dead_end(player)
    played = table(player).history.cursor
    choose(player, f"answer.{answer}")
    assert table(player).history.cursor == played - (taken_back or played)


@pytest.mark.parametrize("game", GAMES_OF_1994)
def test_following_hints_wins_an_endgame_and_never_repeats_a_position(player, game):
    sit_at(player, history_after(game, -30))
    while not session(player).won:
        player.play(hinted_move(player))
    positions = table(player).history.positions
    assert len(set(positions)) == len(positions)


def test_a_hint_gives_its_reason_and_does_not_depend_on_the_order_of_the_talon(player):
    seen = []
    for turned in False, True:
        player.start("bildergalerie", None)
        start = GALLERY.start(GALLERY.deck(WON_DEAL))
        piles = {pile: " ".join(map(str, start[pile])) for pile in start}
        set_piles(player, **piles | {STOCK: " ".join(sorted(piles[STOCK].split(), reverse=turned))})
        seen.append((hinted_move(player), context(player).notice.text))
    assert seen[0] == seen[1]
    assert any(sign in seen[0][1] for sign in "♣♠♥♦")


def test_a_hint_that_was_played_and_played_back_is_not_given_again(player):
    lost = [record for record in recorded_games("sieben_bis_as") if not record["won"]][:4]
    tried = 0
    for history in (history_of(record, -moves) for record in lost for moves in (1, 24)):
        sit_at(player, history)
        if not (move := hinted_move(player)) or not says(player, "notice.no_chance"):
            continue
        player.play(move)
        back = Move(move.target, move.source)
        if screen(player) == "GameTable" and back in history.game.moves(player.position):
            player.play(back)
            assert hinted_move(player) != move
            tried += 1
    assert tried


def test_unknown_is_never_shown_as_lost(player, monkeypatch):
    monkeypatch.setattr(search.Search, "step", lambda self: Verdict("unknown", []))
    ask_for(player.start("bildergalerie", WON_DEAL), "w")
    assert says(player, "message.outcome_unknown")


@pytest.mark.parametrize("cancel", [lambda player: player.key("escape"), lambda player: player.click((5, 5))])
def test_thinking_shows_progress_follows_the_pointer_and_can_be_cancelled(player, monkeypatch, cancel):
    slices = []
    monkeypatch.setattr(Adviser, "step", lambda self: slices.append(threading.active_count()))
    threads = threading.active_count()
    player.start("bildergalerie", WON_DEAL).key("h")
    player.wait(1)
    assert says(player, "title.thinking")
    before = player.host.presented
    for x in range(10):
        point_at(player, (100 + x, 200))
    assert player.host.presented - before == 10
    cancel(player)
    searched = len(slices)
    player.wait(1)
    assert (screen(player), slices) == ("GameTable", [threads] * searched)


def test_the_demo_plays_until_a_key(player):
    player.start("sieben_bis_as", WON_DEAL).key("v", "enter")
    player.wait_until(lambda: table(player).history.cursor == 5)
    player.key("x")
    player.wait(1)
    assert (screen(player), table(player).history.cursor, session(player).aided) == ("GameTable", 5, True)


def test_the_demo_of_a_lost_game_comes_to_an_end(player):
    sit_at_lost_game(player)
    player.key("v", "enter")
    assert screen(player) == "Demo"
    player.wait_until(lambda: screen(player) != "Demo")
    assert not session(player).won
