"""What counts, and the clock."""

import pytest

from .helpers import (
    GALLERY,
    WINS,
    WON_DEAL,
    act,
    choose,
    context,
    drop,
    high_scores,
    history_after,
    moves_made,
    play_into_dead_end,
    point_at,
    restart,
    says,
    screen,
    session,
    set_options,
    sit_at,
    statistics,
    table,
    unfinished,
    winning_moves,
)


def shows_cards(player):
    return (player.host.frame()[380:389, 612:630] == 255).all(axis=2).mean() > 0.3


@pytest.mark.parametrize("way", ["new deal", "action menu", "main menu", "replay"])
def test_giving_up_with_the_finish_on_offer_is_a_win(player, way):
    set_options(player, animation="off")
    sit_at(player, history_after("bildergalerie", -2))
    if way == "new deal":
        player.key("n")
    elif way == "action menu":
        act(player, "abandon")
    elif way == "main menu":
        player.key("q")
        choose(player, "game.bildergalerie", "answer.new")
    else:
        player.app.open_replay(type(table(player).history).of_deal(GALLERY, 5))
        player.key("p")
    player.settle()
    assert says(player, "title.won")
    assert statistics(player)[:3] == (1, 1, 1)


@pytest.mark.slow
def test_the_demos_win_is_no_result_and_playing_on_from_it_is_practice(player):
    set_options(player, animation="off")
    sit_at(player, history_after("sieben_bis_as", 20))
    waiting = moves_made(player)
    player.key("v", "enter")
    player.settle()
    assert says(player, "notice.demo_won")
    assert context(player).store.last_result() is None
    player.key("left", "p", "a")
    player.wait_until(lambda: screen(player) == "ResultDialog")
    assert says(player, "message.practice", score=2400)
    assert (statistics(player, "sieben_bis_as").played, high_scores(player, "sieben_bis_as", True)) == (0, [])
    choose(player, "answer.next_deal", "answer.resume")
    assert (moves_made(player), session(player).practice) == (waiting, False)


def test_a_win_that_is_taken_over_from_a_replay_is_practice(player):
    drop(player, WINS / "bildergalerie.txt")
    player.key("ctrl+z", "p", "a")
    player.settle()
    assert says(player, "message.practice", score=GALLERY.best_score)
    assert statistics(player).won == 0


@pytest.mark.slow
def test_only_a_positive_score_places_but_the_classic_program_lists_all(player):
    player.start("bildergalerie")
    for _ in range(5):
        player.key("d", "n", "enter", "enter")
    assert (statistics(player).abandoned, high_scores(player)) == (5, [])
    with restart(player, classic=True) as player:
        assert len(high_scores(player)) == 5


def test_the_result_of_a_replaced_game_comes_before_the_new_deal(player):
    player.start("sieben_bis_as", WON_DEAL).play(*winning_moves("sieben_bis_as")[:25])
    old = player.position
    player.type("n\nBea\n")
    assert (screen(player), player.position) == ("ResultDialog", old)
    player.key("enter")
    assert (screen(player), moves_made(player), high_scores(player, "sieben_bis_as")[0].name) == (
        "GameTable",
        "",
        "Bea",
    )


@pytest.mark.parametrize("steps", [["home"], ["home", "pagedown"]])
def test_a_replay_that_is_taken_over_and_dropped_again_counts_for_nothing(player, steps):
    drop(player, WINS / "bildergalerie.txt")
    player.key(*steps, "p", "n")
    assert (screen(player), moves_made(player), context(player).store.count_past_games(GALLERY)) == (
        "GameTable",
        "",
        0,
    )


def test_the_pause_key_starts_no_game_from_a_replay(player):
    drop(player, WINS / "bildergalerie.txt")
    player.key("home", "pause")
    assert (screen(player), unfinished(player)) == ("ReplayTable", None)


@pytest.mark.parametrize("way", ["dialog", "action menu", "new deal"])
def test_a_dead_end_is_given_up_with_no_second_question_and_is_lost(player, way):
    play_into_dead_end(player)
    choose(player, "answer.end" if way == "dialog" else "answer.look")
    if way == "action menu":
        act(player, "abandon")
    elif way == "new deal":
        player.key("n")
    assert says(player, "title.lost")
    assert (statistics(player).lost, statistics(player).abandoned) == (1, 0)


def test_the_count_of_deals_does_not_betray_the_last_card(player):
    player.start("koenigsbergerin", 109)
    assert player.position["talon"][0].rank == 1
    assert says(player, "table.deals_left_2", count=9)


def test_the_clock_starts_when_the_cards_lie(player):
    player.app.start_game(GALLERY, WON_DEAL)
    player.wait_until(lambda: not player.app.shell.busy)
    assert player.host.now > 1.5
    assert session(player).seconds == 0
    player.wait(2)
    assert session(player).seconds == pytest.approx(2)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["escape", "m", "g", "n", "h", "p", "o", "s", "f1", "f2"])
def test_unaided_the_clock_runs_exactly_while_the_cards_can_be_seen(player, key):
    player.start("sieben_bis_as", WON_DEAL).play("c1-b5")
    playing, seen = session(player), 0
    before = playing.seconds
    for length in 7, 7, 12:
        player.key(key)
        for _ in range(length * 4):
            player.wait(0.25)
            seen += 0.25 * shows_cards(player)
        player.key("escape")
    assert playing.seconds - before == pytest.approx(seen, abs=0.4)
    assert seen < 23


@pytest.mark.parametrize("state", ["focused", "visible"])
def test_a_game_that_is_left_alone_pauses_and_hides_its_cards(player, state):
    playing = session(player.start("sieben_bis_as", WON_DEAL))
    setattr(player.host, state, False)
    player.wait(20)
    assert (screen(player), shows_cards(player)) == ("Pause", False)
    assert playing.seconds == pytest.approx(5 if state == "focused" else 0, abs=0.2)


def test_the_mouse_keeps_a_game_going_in_a_window_without_the_focus(player):
    player.start("bildergalerie", WON_DEAL).host.focused = False
    for x in range(4):
        point_at(player, (x, 400))
        player.wait(3)
    assert screen(player) == "GameTable"


def test_a_suspend_and_a_restart_add_no_time(player):
    player.start("bildergalerie", WON_DEAL).wait(1)
    before = session(player).seconds
    player.host.advance(3600)
    player.app.tick()
    with restart(player) as player:
        player.wait(3)
        player.key("enter")
        assert session(player).seconds == pytest.approx(before, abs=0.1)


def test_the_clock_stops_behind_the_dead_end_dialog_too(player):
    play_into_dead_end(player)
    player.wait(20)
    assert session(player).seconds < 11


def test_the_opening_deal_is_shown_only_once(player):
    player.app.start_game(GALLERY, WON_DEAL)
    player.key("q")
    player.app.start_game(GALLERY, WON_DEAL)
    player.wait(1)
    assert session(player).seconds == pytest.approx(1, abs=0.05)
