"""Input at the table: dragging, double clicks, the keyboard, the wheel and a finger."""

import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from patience.art.cards import CARD_HEIGHT
from patience.cards.moves import DEAL
from patience.rules import GAMES
from patience.testing import Player
from patience.ui.screens.celebration import SECONDS
from patience.ui.table.layout import Spot
from patience.ui.table.layout_file import layout_of
from patience.ui.widgets.geometry import WIDE
from tests.patience.rules.positions import GAMES_OF_1994, position_of

from .helpers import (
    WON_DEAL,
    choose,
    context,
    double_click,
    high_scores,
    moves_made,
    point_at,
    says,
    screen,
    session,
    set_options,
    set_piles,
    statistics,
    table,
    top,
    winning_moves,
)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_won_by_dragging(player, game):
    player.start(game, WON_DEAL)
    for move in winning_moves(game):
        if move == DEAL:
            player.play(move)
        else:
            player.drag(player.center(move.source, move.size), player.center(move.target))
    assert session(player).won


def test_a_dragged_card_lands_where_it_covers_most_though_the_pointer_is_beside_it(player):
    player.start("bildergalerie", WON_DEAL).drag((70, 40), (143, 40))
    assert moves_made(player) == "a1-a2"


def test_a_card_dropped_on_the_felt_goes_back_and_a_shaky_click_is_a_click(player):
    player.start("bildergalerie", WON_DEAL).drag(player.center("a1"), (300, 440))
    assert (moves_made(player), table(player).selection.lifted) == ("", None)
    player.drag((40, 40), (50, 48))
    player.click(player.center("a2"))
    assert moves_made(player) == "a1-a2"


@pytest.mark.parametrize(("pause", "moves"), [(0, "b6-a2"), (0.45, "b6-a2"), (0.55, "")])
def test_a_quick_second_click_plays_a_card_home_and_a_slow_one_puts_it_back(player, pause, moves):
    player.start("bildergalerie", WON_DEAL).click(player.center("b6"))
    player.wait(pause)
    player.host.click(*player.center("b6"))
    player.app.tick()
    assert (moves_made(player), table(player).selection.lifted) == (moves, None)


def test_a_double_click_prefers_a_card_to_an_empty_column_and_says_if_there_is_no_place(player):
    set_piles(player.start("koenigsbergerin", WON_DEAL), t2="KS 8H 7C", t5="9S", talon="2C")
    double_click(player, player.center("t2", 2))
    assert moves_made(player) == "t2-t5*2"
    player.start("sieben_bis_as", WON_DEAL)
    double_click(player, player.center("a1"))
    assert says(player, "refusal.no_place")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_one_click_finishes_a_decided_game_without_aid(player, game):
    player.start(game, WON_DEAL)
    for move in winning_moves(game):
        if session(player).finish:
            break
        player.play(move)
    if not player.position.hidden():  # a game that is won with cards unseen has no finish
        choose(player, "button.finish")
    assert session(player).won
    assert statistics(player, game).won_unaided == 1


def test_undo_redo_and_restart(player):
    player.start("bildergalerie", WON_DEAL).play("a1-a2", "deal", "deal")
    player.key("ctrl+z", "enter")
    choose(player, "command.undo")
    assert moves_made(player) == "a1-a2"
    player.key("ctrl+y")
    assert moves_made(player) == "a1-a2 deal"
    player.key("R", "ctrl+z")
    assert moves_made(player) == ""
    player.play("deal")
    player.key("ctrl+y")
    assert moves_made(player) == "deal"


def steer_to(player, pile, size=1):
    """With the arrow keys alone."""
    board, marker = table(player), table(player).marker
    while marker.slot(board.layout).y != board.layout.slots[pile].y or not marker.visible:
        player.host.key("down")
        player.app.tick()
    while marker.spot(board.view).pile != pile:
        player.key("right")
    player.key(*["up"] * (size - 1))


def test_a_wrong_deal_number_is_asked_for_again(player):
    player.start("bildergalerie", WON_DEAL).type("g19x4\n")
    assert says(player, "notice.bad_deal_number")
    assert top(player).value == "19x4"


@pytest.mark.parametrize("length", [1, 2, 15, 26, 30, 31, 60, 96])
def test_each_card_of_a_column_of_any_length_is_on_the_screen_and_can_be_picked(length):
    game, layout = GAMES["koenigsbergerin"], layout_of(GAMES["koenigsbergerin"])
    position = position_of(game, t1=" ".join(map(str, game.pack[:length])))
    picked = {layout.spot_at(position, (20, y)) for y in range(layout.slots["t1"].y, WIDE.main_area.bottom)}
    assert picked - {None} == {Spot("t1", size) for size in range(1, length + 1)}
    assert layout.rect_of(position, Spot("t1", 1)).y <= WIDE.main_area.bottom - CARD_HEIGHT // 4
    assert layout.hides_indices(position, "t1") == (length > 29)


def test_pause_hides_the_cards(player):
    pictures = []
    for game in "bildergalerie", "koenigsbergerin":
        player.start(game, WON_DEAL).key("p")
        pictures.append(player.host.frame())
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("animation", [True, False])
def test_a_card_glides_only_with_animation(player, animation):
    set_options(player, animation="on" if animation else "off")
    player.start("bildergalerie", WON_DEAL).play("a1-a2")
    assert player.app.shell.busy == animation
    player.wait(0.25)
    assert not player.app.shell.busy


def test_the_celebration_cycles_the_palette_in_mode_13h_and_returns(player):
    player.start("sieben_bis_as", WON_DEAL).play(*winning_moves("sieben_bis_as"))
    point_at(player, (100, 360))
    player.wait_until(lambda: player.host.card.mode == 0x13)
    first = player.host.card.scan()
    player.wait(0.2)
    later = player.host.card.scan()
    assert np.array_equal(first.pixels, later.pixels)
    assert not np.array_equal(first.palette, later.palette)
    player.wait(SECONDS)
    assert (player.host.card.mode, screen(player), context(player).pointer) == (0x12, "Prompt", (100, 360))


def test_a_screenshot_shows_the_table_and_says_where_it_is(player):
    player.start("bildergalerie", WON_DEAL).key("f12")
    choose(player, "command.menu", "command.sharing", "command.screenshot")
    first, second = sorted((player.data_dir / "screenshots").iterdir())
    assert says(player, "notice.saved", path=second)
    with Image.open(first) as by_key, Image.open(second) as by_menu:
        assert by_key.size == (640, 480)
        assert np.array_equal(np.asarray(by_key)[:230, :550], np.asarray(by_menu)[:230, :550])


@pytest.mark.parametrize(("row", "game"), list(enumerate(GAMES_OF_1994)))
def test_the_keyboard_leads_from_the_start_to_a_deal(player, row, game):
    player.key("enter", *["down"] * row, "enter", "right", "enter", "g", "2", "enter")
    assert player.position == GAMES[game].start(GAMES[game].deck(2))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_won_by_keyboard_alone(player, game):
    player.start(game, WON_DEAL)
    for move in winning_moves(game):
        if move == DEAL:
            player.key("D")
            continue
        steer_to(player, move.source, move.size)
        player.key("enter")
        steer_to(player, "f1" if move.target == "f" else move.target)
        player.key("space")
    player.wait_until(lambda: screen(player) in ("Celebration", "Cascade"))
    player.key("escape")
    player.wait(1)
    player.key("a", "enter")
    assert [(result.name, result.deal) for result in high_scores(player, game)] == [("a", 2)]


def test_all_of_it_works_with_the_left_button_alone(player):
    player.click((320, 240))
    choose(player, "game.sieben_bis_as", "answer.just_play", "command.menu", "command.deal_number")
    for label in "1", "◄", "2", "OK":
        player.press(label)
    player.play(*winning_moves("sieben_bis_as")[:25])
    choose(player, "command.menu", "action.abandon", "answer.yes")
    for label in "Ä", "B", "OK":
        player.press(label)
    assert [(result.name, result.deal) for result in high_scores(player, "sieben_bis_as")] == [("ÄB", 2)]


def test_keys_and_clicks_of_one_frame_keep_their_order(player):
    player.start("bildergalerie", WON_DEAL)
    player.host.key("escape")
    player.host.click(5, 5)
    player.host.click(*player.center("talon"))
    player.app.tick()
    assert (screen(player), moves_made(player)) == ("GameTable", "deal")


def test_a_menu_that_a_key_opens_starts_on_its_harmless_line_wherever_the_pointer_rests(player):
    point_at(player.start("bildergalerie", WON_DEAL), (280, 255))
    player.key("escape")
    assert any(row.contains(280, 255) for row in top(player).rows[:-1])
    player.key("enter")
    assert screen(player) == "GameTable"


@pytest.mark.parametrize("end", ["focus", "border", "shaky"])
def test_only_a_real_release_over_the_picture_ends_a_drag_with_a_move(player, end):
    player.start("bildergalerie", WON_DEAL)
    player.host.press(*player.center("a1"))
    x, y = player.center("a1" if end == "shaky" else "a2")
    point_at(player, (x, y))
    if end == "border":
        player.host.release(x, -5)
    else:
        player.host.focused = False
    player.app.tick()
    assert (moves_made(player), table(player).selection.lifted) == ("", None)


def test_a_held_button_does_not_act_when_the_focus_is_lost(player):
    player.key("enter")
    player.host.press(*top(player).buttons()[3].rect.center)
    player.host.focused = False
    player.app.tick()
    assert not player.host.closed


def test_letter_commands_go_by_their_place_on_a_layout_without_latin_letters(player):
    player.start("bildergalerie", WON_DEAL)
    for typed, place in ("в", "d"), ("В", "d"), ("п", "g"), ("в", "d"):
        player.host.key(typed, place=place)
        player.app.tick()
    assert (moves_made(player), top(player).value) == ("deal deal", "в")


@pytest.mark.parametrize(
    ("key", "undone"), [("j", True), ("J", True), ("y", True), ("i", True), ("n", False)]
)
def test_a_dialog_is_answered_by_a_letter(player, key, undone):
    player.start("bildergalerie", WON_DEAL).play("deal")
    player.key("ctrl+z", key)
    assert (screen(player), moves_made(player)) == ("GameTable", "" if undone else "deal")


def test_the_wheel_turns_pages_and_chooses_nothing(player):
    player.start("bildergalerie", WON_DEAL).press("Regeln")
    pages = []
    for notches in -1, 1, 9, -1:
        player.host.wheel(notches)
        player.app.tick()
        pages.append(top(player).page)
    last = len(top(player).pages) - 1
    assert pages == [0, 1, last, last - 1]


def test_a_finger_may_just_miss_but_a_mouse_may_not(player):
    player.start("bildergalerie", WON_DEAL)
    for player.host.touch in False, True:
        player.click((4, 40))
        player.click((77, 1))
        assert moves_made(player) == ("a1-a2" if player.host.touch else "")


def test_a_screenshot_or_replay_that_cannot_be_written_says_so_and_leaves_no_file(player, monkeypatch):
    def half_written(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    player.start("bildergalerie", WON_DEAL)
    monkeypatch.setattr(Path, "write_bytes", half_written)
    for key, folder in ("f12", "screenshots"), ("e", "replays"):
        player.key(key)
        assert "No space left on device" in context(player).notice.text
        assert list((player.data_dir / folder).iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete a working folder")
@pytest.mark.parametrize("deleted_first", [False, True])
def test_an_export_survives_the_deletion_of_the_working_folder(tmp_path, monkeypatch, deleted_first):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    if deleted_first:
        gone.rmdir()
    with Player("data", "en") as player:
        player.start("bildergalerie", WON_DEAL)
        shutil.rmtree(gone, ignore_errors=True)
        context(player).stack.go_home()
        player.start("bildergalerie", WON_DEAL)
        if screen(player) == "Dialog":  # the scores have been written back
            player.key("enter")
        player.key("e")
        assert says(player, "notice.saved", path="") or "Cannot save" in " ".join(player.texts())


def test_in_the_full_menu_a_click_means_the_line_under_a_resting_pointer(player):
    player.start("bildergalerie", WON_DEAL).key("m")
    (place,) = (control.rect.center for control in top(player).controls() if control.label == "Optionen")
    point_at(player, place)
    player.key("escape", "m")
    player.click(place)
    assert screen(player) == "OptionsWindow"
