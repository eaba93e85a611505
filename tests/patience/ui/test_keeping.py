"""Saved games, honest scores, replays and trouble with the data folder, as the player meets them."""

import shutil

import numpy as np
import pytest

from patience.replay import read_replay
from patience.rules import GAMES
from patience.storage.store import Store
from patience.testing import Player

from .helpers import (
    GALLERY,
    WINS,
    WON_DEAL,
    abandon,
    choose,
    context,
    drop,
    high_scores,
    moves_made,
    point_at,
    restart,
    says,
    screen,
    session,
    statistics,
    table,
    top,
    unfinished,
    win,
    winning_moves,
)


@pytest.mark.slow
def test_without_a_goodbye_enter_leads_back_to_the_same_pixels_history_and_time(player):
    player.start("bildergalerie", WON_DEAL).play(*winning_moves("bildergalerie")[:30])
    player.key("ctrl+z", "enter")
    point_at(player, (630, 400))
    player.wait(12)
    second = Player(player.data_dir, "de")
    second.key("enter")
    point_at(second, (630, 400))
    assert np.array_equal(second.host.frame()[:, :556], player.host.frame()[:, :556])
    kept, played = session(second), session(player)
    assert (kept.history.moves, kept.history.cursor, kept.aided) == (played.history.moves, 29, True)
    assert 0 <= played.seconds - kept.seconds <= 5
    second.close()


def test_the_answer_to_a_click_is_presented_before_it_is_stored(player, monkeypatch):
    player.start("bildergalerie", WON_DEAL)
    order = []
    monkeypatch.setattr(player.host, "show", lambda *_: order.append("present"))
    monkeypatch.setattr(Store, "save", lambda *_: order.append("store"))
    player.key("d")
    assert order == ["present", "store"]


@pytest.mark.slow
def test_each_game_keeps_its_own_deal(player):
    first_moves = {}
    for game in GAMES.values():
        first_moves[game] = game.moves(player.start(game, WON_DEAL).position)[0]
        player.play(first_moves[game])
    for game, move in first_moves.items():
        player.app.start_game(game)
        assert table(player).history.moves == [move]


@pytest.mark.parametrize(("answer", "deal", "played"), [("new", 7, 1), ("resume", 2, 0), ("cancel", 2, 0)])
def test_another_deal_asks_first(player, answer, deal, played):
    player.start("bildergalerie", WON_DEAL).play("deal")
    player.app.start_game(GALLERY, 7)
    choose(player, f"answer.{answer}", *(["answer.next_deal"] if answer == "new" else []))
    assert unfinished(player).history.deal == deal
    assert statistics(player).played == played


def test_a_deal_that_was_only_looked_at_does_not_count_and_is_kept_with_its_time(player):
    player.start("bildergalerie", WON_DEAL).wait(3)
    player.key("n")
    assert table(player).history.deal != 2
    assert statistics(player).played == 0
    player.type("g2\n")
    assert (session(player).aided, int(session(player).seconds)) == (False, 3)
    player.play("deal")
    player.start("bildergalerie", 3).start("bildergalerie", WON_DEAL)
    assert session(player).aided


def test_the_question_can_be_switched_off_but_not_for_the_demo(player):
    player.start("bildergalerie", WON_DEAL).play("deal")
    player.key("ctrl+z")
    choose(player, "answer.always")
    player.start("koenigsbergerin", WON_DEAL).play("deal")
    player.key("v")
    assert says(player, "message.aid")
    player.key("escape", "ctrl+z")
    assert (table(player).history.cursor, session(player).aided) == (0, True)


@pytest.mark.slow
def test_a_win_counts_once_and_at_once(player):
    game = GAMES["sieben_bis_as"]
    player.start(game.name, WON_DEAL).play(*winning_moves(game.name))
    player.key("ctrl+z", "enter", "ctrl+y")
    player = restart(player)
    figures = statistics(player, game.name)
    assert (figures.played, figures.won_unaided, unfinished(player)) == (1, 1, None)
    player.close()


def test_a_dropped_replay_opens_at_its_end_can_be_stepped_and_counts_for_nothing(player):
    drop(player, WINS / "bildergalerie.txt")
    history, last = table(player).history, len(winning_moves("bildergalerie"))
    player.wait(2)
    cursors = [history.cursor]
    for key in "ctrl+z", "pageup", "home", "ctrl+y", "pagedown", "end":
        player.key(key)
        cursors.append(history.cursor)
    assert cursors == [last, last - 1, last - 11, 0, 1, 11, last]
    assert statistics(player).played == 0
    assert session(player.start("bildergalerie", WON_DEAL)).aided


def test_a_replay_of_the_game_in_progress_asks_and_then_makes_it_aided(player):
    player.start("bildergalerie", WON_DEAL).play("deal")
    for answer, aided in ("no", False), ("yes", True):
        drop(player, WINS / "bildergalerie.txt")
        choose(player, f"answer.{answer}")
        assert session(player.start("bildergalerie", WON_DEAL)).aided == aided


def test_practice_leaves_the_unfinished_game_as_it_is(player):
    player.start("bildergalerie", 7).play("deal")
    drop(player, WINS / "bildergalerie.txt")
    player.key("home", "pagedown", "p")
    assert says(player, "table.practice")
    player.play(winning_moves("bildergalerie")[10])
    player.app.start_game("bildergalerie")
    assert (moves_made(player), session(player).aided, statistics(player).played) == ("deal", False, 0)
    player.key("q", "g")
    assert says(player, "outcome.practice", outcome=context(player).text("menu.in_progress"))


@pytest.mark.slow
def test_a_dropped_file_waits_for_the_celebration_and_the_name(player):
    player.start("sieben_bis_as", WON_DEAL).play(*winning_moves("sieben_bis_as"))
    player.wait_until(lambda: screen(player) == "Celebration")
    drop(player, WINS / "bildergalerie.txt")
    player.type(" Ada\n")
    assert screen(player) == "ReplayTable"
    assert high_scores(player, "sieben_bis_as")[0].name == "Ada"


def test_the_welcome_screen_resumes_what_another_copy_has_played_since(player):
    player.start("bildergalerie", WON_DEAL).play("deal")
    second = Player(player.data_dir, "de")
    player.play("deal", "deal")
    second.key("enter")
    assert table(second).history.cursor == 3
    second.close()


def test_an_aid_in_another_copy_marks_the_game_here_too(player):
    player.start("bildergalerie", WON_DEAL).play("deal")
    second = Player(player.data_dir, "de")
    second.key("enter")
    player.play("deal")
    second.key("h", "enter")
    second.close()
    player.play("deal")
    assert session(player).aided


def test_playing_on_in_a_replay_is_aided_and_asks_before_it_replaces_a_game(player):
    player.start("bildergalerie", 7).play("deal")
    drop(player, WINS / "bildergalerie.txt")
    player.key("home")
    player.click(player.center("talon"))
    assert unfinished(player).history.deal == 7
    choose(player, "answer.yes", "answer.resume")
    kept = unfinished(player)
    assert (kept.history.deal, list(map(str, kept.history.moves)), kept.aided) == (2, ["deal"], True)


def test_a_wrong_replay_names_line_word_and_cause_and_the_game_goes_on(player):
    (path := player.data_dir / "wrong.txt").write_text("game: Bildergalerie\ndeal: 2\nmoves:\na1-a3")
    drop(player.start("bildergalerie", WON_DEAL), path)
    assert says(player, "replay.place", line=4, word="a1-a3")
    assert says(player, "refusal.target_crossed")
    player.key("enter")
    assert screen(player) == "GameTable"


def test_a_damaged_database_is_set_aside_and_the_player_is_told_once(player):
    player.start("bildergalerie", WON_DEAL).close()
    (database,) = player.data_dir.glob("*.sqlite*")
    database.write_bytes(b"rubbish" * 999)
    player = Player(player.data_dir, "de")
    assert top(player).title == "Datei beschädigt"
    assert any(file.read_bytes() == b"rubbish" * 999 for file in player.data_dir.iterdir())
    player = restart(player)
    assert screen(player) == "Welcome"
    player.close()


@pytest.mark.parametrize("key", ["ctrl+z", "r", "h", "w"])
def test_each_aid_is_announced_marks_the_game_and_survives_a_restart(player, key):
    player.start("sieben_bis_as", WON_DEAL).play("c1-b5")
    player.key(key)
    assert says(player, "message.aid")
    player.key("escape")
    assert (session(player).aided, moves_made(player)) == (False, "c1-b5")
    player.key(key, "enter")
    with restart(player) as player:
        player.key("enter")
        abandon(player)
        assert [result.aided for result in statistics(player, "sieben_bis_as").recent] == [True]


def test_the_current_and_the_last_game_are_exported(player):
    player.key("enter", "e")
    assert says(player, "notice.nothing_finished")
    player.start("bildergalerie", WON_DEAL).play("a1-a2", "deal")
    player.key("e")
    abandon(player)
    player.key("escape", "e")
    files = sorted((player.data_dir / "replays").iterdir())
    assert [" ".join(map(str, read_replay(file).moves)) for file in files] == ["a1-a2 deal"] * 2
    assert says(player, "notice.saved", path=files[1])


def test_the_classic_program_shows_the_aided_list_once_it_has_an_entry(tmp_path):
    with Player(tmp_path, classic=True) as player:
        for has_aided in False, True:
            abandon(player.start("bildergalerie", WON_DEAL))
            assert says(player, "scores.aided") == has_aided


@pytest.mark.slow
def test_saving_goes_on_once_the_folder_can_be_written_again(tmp_path):
    (in_the_way := tmp_path / "file").write_text("")
    with Player(in_the_way / "data", "de") as player:
        player.start("sieben_bis_as", WON_DEAL).wait_until(lambda: says(player, "title.store_unwritable"))
        player.key("enter")
        win(player, "Ada")
        in_the_way.unlink()
        player.wait_until(lambda: says(player, "notice.store_resumed"))
        with Player(player.data_dir) as other:
            assert [result.name for result in high_scores(other, "sieben_bis_as")] == ["Ada"]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["key", "command"])
def test_a_copy_that_has_fallen_behind_cannot_give_the_game_up(player, how):
    moves = winning_moves("sieben_bis_as")
    player.start("sieben_bis_as", WON_DEAL).play(*moves[:5])
    with Player(player.data_dir, "de") as idle:
        idle.key("enter")
        player.play(*moves[5:10])
        if how == "key":
            idle.key("n", "enter")
        else:
            idle.start("sieben_bis_as", 7)
        win(player)
    assert [result.score for result in high_scores(player, "sieben_bis_as")] == [2400]
    assert statistics(player, "sieben_bis_as").played == 1


@pytest.mark.slow
def test_one_game_in_two_copies_has_one_result_and_each_copy_follows(player):
    moves = winning_moves("sieben_bis_as")
    player.start("sieben_bis_as", WON_DEAL).play(moves[0])
    with Player(player.data_dir, "de") as second:
        second.key("enter")
        player.play(*moves[1:6])
        second.wait(2.5)
        assert (second.position, says(second, "notice.played_elsewhere")) == (player.position, True)
        win(second)
        player.wait(2.5)
        assert (player.position, says(player, "message.ended_elsewhere")) == (second.position, True)
    player.key("enter")
    player.settle()
    figures = statistics(player, "sieben_bis_as")
    assert (screen(player), unfinished(player), figures.played, figures.streak) == ("MainMenu", None, 1, 1)


def test_a_move_on_a_table_that_is_out_of_date_gives_way(player):
    player.start("bildergalerie", WON_DEAL).play("a1-a2")
    with Player(player.data_dir, "de") as second:
        second.key("enter")
        player.play("a2-a1")
        second.key("d")
        second.settle()
        assert (moves_made(second), says(second, "notice.played_elsewhere")) == ("a1-a2 a2-a1", True)


def test_a_data_folder_that_is_deleted_in_mid_run_comes_back_and_the_player_is_told(tmp_path):
    with Player(tmp_path / "data") as player:
        player.start("bildergalerie", 8).play("deal")
    with Player(tmp_path / "data") as player:
        player.start("bildergalerie", WON_DEAL)
        shutil.rmtree(player.data_dir)
        player.key("d")
        player.wait_until(lambda: says(player, "title.store_restored"))
    with Player(tmp_path / "data") as player:
        assert [result.deal for result in statistics(player).recent] == [8]
        assert unfinished(player).history.cursor == 1


@pytest.mark.slow
def test_scores_are_saved_as_a_file_and_loaded_by_dropping_it(player, tmp_path_factory):
    win(player.start("sieben_bis_as", WON_DEAL), "Ada")
    choose(player, "answer.main_menu", "command.more", "command.export_scores")
    (file,) = (player.data_dir / "backups").iterdir()
    with Player(tmp_path_factory.mktemp("other")) as other:
        for count in 1, 0:
            drop(other, file)
            other.settle()
            assert says(other, "message.scores_loaded", count=count)
        assert [result.name for result in high_scores(other, "sieben_bis_as")] == ["Ada"]
        file.write_bytes(file.read_bytes()[:20])
        drop(other, file)
        assert says(other, "title.bad_scores")
