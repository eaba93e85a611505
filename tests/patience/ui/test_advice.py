"""The solver at the table."""

import threading
from dataclasses import replace
from random import Random

import pytest

from patience.art.palette import LIGHT_BLUE
from patience.cards import Move
from patience.cards.history import History
from patience.cards.view import view_of
from patience.coach.advise import Coach
from patience.games import GAMES, strategy_of
from patience.search.work import finish
from patience.session import hints, proofs
from patience.session.hints import Hint, Hints, explain
from patience.session.proofs import Proofs
from patience.ui.table.layout import Spot
from tests.patience.rules.recorded import history_of, recorded_games

from .helpers import (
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
    winning_moves,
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
        (move for move in board.game.moves(player.position) if board.mark_of(move) in board.marks), None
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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_following_hints_wins_an_endgame_and_repeats_a_position_only_by_dealing(player, game):
    sit_at(player, history_after(game, -12))
    while not session(player).won:
        player.play(move := hinted_move(player))
        history = table(player).history
        assert str(move) == "deal" or history.positions.count(history.position) == 1
        assert history.cursor < len(winning_moves(game)) + 100


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.start(game.deck(1)).hidden()])
def test_no_word_or_mark_of_a_hint_or_its_plan_changes_with_the_unseen_cards(player, monkeypatch, game):
    monkeypatch.setattr(hints, "HINT_EFFORT", 20_000)
    seen = []
    for shuffled in False, True:
        sit_at(player, history_after(game, 25))
        history = table(player).history
        assert history.position.hidden() > 5
        if shuffled:
            history.positions[:] = [view_of(position).sample(Random(1)) for position in history.positions]
        for _ in "hint", "plan":
            ask_for(player, "h")
            seen.append((player.texts(), table(player).marks))
    assert seen[:2] == seen[2:]


def test_a_hint_marks_the_card_that_it_is_for_and_a_second_one_steps_through_the_plan(player, monkeypatch):
    plan = list(map(Move.parse, ["t1-t2", "t1-f", "deal"]))

    def hint(coach):
        yield 1.0
        return Hint(plan, explain(table(player).game, table(player).view, plan), 0.5)

    monkeypatch.setattr(Hints, "hint", hint)
    set_piles(player.start("koenigsbergerin", WON_DEAL), f1="AC", t1="KD 2C 8H", t2="9S", talon="5H 9C")
    ask_for(player, "h")
    assert context(player).notice.text.startswith("Das legt 2♣ frei, und die kann dann nach oben.")
    assert [mark.spots for mark in table(player).marks if mark.color == LIGHT_BLUE] == [(Spot("t1", 2),)]
    ask_for(player, "h")
    assert says(player, "plan.heading")
    player.key("right")
    player.settle()
    assert [mark.spots[0] for mark in table(player).marks if mark.arrow] == [Spot("t1", 1)]
    assert "p" not in [command.key for command in table(player).commands()]
    player.key("escape")
    assert (screen(player), table(player).history.cursor) == ("GameTable", 0)


def test_no_arrow_covers_a_rank(player):
    player.start("freecell", 7).settle()
    board, before = table(player), player.host.frame().copy()
    board.marks = [board.mark_of(Move("t8", "c1"))]
    board.redraw()
    player.wait(0.1)
    changed = (player.host.frame() != before).any(2)
    cards = [card for pile in board.game.columns[:7] for card in board.layout.card_rects(board.view, pile)]
    assert any(changed[y : y + 12, x : x + width].any() for x, y, width, _ in cards)
    assert not any(changed[y + 2 : y + 12, x + 2 : x + 16].any() for x, y, *_ in cards)


@pytest.mark.parametrize("is_calibrated", [True, False])
def test_a_chance_is_shown_only_where_it_has_been_measured(monkeypatch, is_calibrated):
    game = GAMES["klondike"]
    coach = Coach(game, replace(strategy_of(game), is_calibrated=is_calibrated))
    monkeypatch.setattr(hints, "coach_of", lambda game: coach)
    monkeypatch.setattr(hints, "HINT_EFFORT", 20_000)
    history = History.of_deal(game, 2)
    assert (finish(Hints(history, Proofs(history)).hint()).chance is not None) == is_calibrated


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.waste], ids=lambda game: game.name)
@pytest.mark.parametrize("deal", [1, 4])
def test_hints_do_not_go_round_the_stock_for_ever(monkeypatch, game, deal):
    monkeypatch.setattr(hints, "HINT_EFFORT", 8_000)
    history = History.of_deal(game, deal)
    coach = Hints(history, Proofs(history))
    while hint := finish(coach.hint()):
        history.play(hint.move)
        assert history.cursor < 600


def test_unknown_is_never_shown_as_lost(player, monkeypatch):
    monkeypatch.setattr(proofs, "SOLVER_EFFORT", 1)
    ask_for(player.start("bildergalerie", WON_DEAL), "w")
    assert says(player, "message.outcome_unknown")


@pytest.mark.parametrize("cancel", [lambda player: player.key("escape"), lambda player: player.click((5, 5))])
def test_thinking_shows_progress_follows_the_pointer_and_can_be_cancelled(player, monkeypatch, cancel):
    slices = []
    endless = iter(lambda: slices.append(threading.active_count()) or 5_000, None)
    monkeypatch.setattr(Coach, "plan", lambda *_: endless)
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


def test_the_demo_plays_a_copy_until_a_key_and_the_own_game_waits_aided(player):
    player.start("sieben_bis_as", WON_DEAL).key("v", "enter")
    player.wait_until(lambda: table(player).history.cursor == 5)
    player.key("x")
    player.wait(1)
    assert (screen(player), table(player).history.cursor) == ("DemoTable", 5)
    player.key("left", "left", " ")
    player.wait_until(lambda: table(player).history.cursor == 6)
    player.key("escape")
    assert (screen(player), table(player).history.moves, session(player).aided) == ("GameTable", [], True)
    assert session(player).seconds < 0.5


def test_the_demo_of_a_lost_game_comes_to_an_end(player):
    sit_at_lost_game(player)
    player.key("v", "enter")
    player.settle()
    assert says(player, "notice.demo_stuck")
