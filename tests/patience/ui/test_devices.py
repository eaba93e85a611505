"""The screens on a phone that is turned, under a finger, and for a screen reader."""

import re

import numpy as np
import pytest

from patience.app import App
from patience.games import variants_of
from patience.rules import GAMES
from patience.session.lesson import has_lesson
from patience.testing import Player
from patience.texts import languages, texts_in
from patience.ui.widgets.notice import CARD_WEIGHT
from patience.ui.widgets.painter import wrap_evenly
from vga import VGA
from vga.host import HeadlessHost

from .helpers import (
    WON_DEAL,
    almost_win,
    choose,
    context,
    history_after,
    moves_made,
    overflowing,
    point_at,
    restart,
    says,
    screen,
    set_options,
    sit_at,
    table,
    too_small,
    top,
    turn,
    winning_moves,
)

FROM_THE_MENU = {
    "chooser": "a",
    "options": "o",
    "past games": "g",
    "calendar": "d",
    "list": "sa",
    "files": "m",
}
FROM_THE_TABLE = {"more": "m", "aid": "r", "number": "g19", "pause": "p", "statistics": "s"}
each_shape = pytest.mark.parametrize("tall", [False, True], ids=["wide", "tall"])


def open_screen(player, name):
    if name in FROM_THE_TABLE:
        sit_at(player, history_after("bildergalerie", 5))
    else:
        player.key("enter")
    player.type((FROM_THE_MENU | FROM_THE_TABLE)[name])


def picture(player):
    player.app.shell.draw_still()
    return player.host.card.scan().pixels


@pytest.mark.parametrize("name", FROM_THE_MENU | FROM_THE_TABLE)
def test_a_turned_screen_is_as_if_it_had_been_opened_so_and_turns_back(tmp_path, name):
    with Player(tmp_path / "a") as turned, Player(tmp_path / "b", tall=True) as upright:
        for player in turned, upright:
            open_screen(player, name)
        wide = picture(turned)
        turn(turned)
        assert picture(turned).shape == (768, 384)
        assert np.array_equal(picture(turned), picture(upright))
        assert (overflowing(turned), too_small(turned)) == (set(), set())
        turn(turned)
        assert np.array_equal(picture(turned), wide)


@pytest.mark.slow
def test_turning_in_mid_game_keeps_the_moves_the_notice_and_a_half_typed_name(player):
    first, second, *_ = winning_moves("bildergalerie")
    player.start("bildergalerie", WON_DEAL).play(first)
    player.key("c")
    turn(player)
    assert says(player, "notice.movable")
    player.play(second)
    assert moves_made(player) == f"{first} {second}"
    almost_win(player)
    for height in 768, 200, 768:
        assert (screen(player), len(player.host.frame()) == 768) == ("Celebration", height == 768)
        turn(player)
    player.type(" Ad")
    turn(player)
    player.press("A")
    assert player.app.entered_text == "AdA"


def test_turning_keeps_the_readers_place(player):
    player.key("enter")
    choose(player, "menu.instructions")
    player.key(*["pagedown"] * 3)
    paragraph = player.app.description[2]
    turn(player)
    assert paragraph in player.app.description


def test_the_classic_program_never_turns(tmp_path):
    with Player(tmp_path, classic=True, tall=True) as player:
        assert player.host.frame().shape == (480, 640, 3)


def test_undo_hint_and_the_menu_lie_under_the_thumb(tmp_path):
    with Player(tmp_path, tall=True) as player:
        places = {label: rect for label, rect, _ in player.start("bildergalerie", 1).app.shell.controls()}
        assert {(places[label].bottom, places[label].height) for label in ("Undo", "Hint", "Menu")} == {
            (768, 48)
        }


@each_shape
@pytest.mark.parametrize("name", GAMES)
def test_a_notice_covers_no_card_while_there_is_free_felt_and_never_its_subject(tmp_path, name, tall):
    with Player(tmp_path, "de", tall=tall) as player:
        main_area, moves = context(player).shape.main_area, winning_moves(name)
        board = table(player.start(name, WON_DEAL))
        for cursor, move in enumerate(moves):
            if cursor % (len(moves) // 6) == 0:
                board.point_out(move, board.text("game.aim"))
                notice, taken = (
                    context(player).notice.rect,
                    [r for r, weight in board.occupied() if weight >= CARD_WEIGHT],
                )
                assert main_area.overlap(notice) == notice
                assert all(notice.overlap(rect).empty for rect in board.marks[0].rects)
                assert all(notice.overlap(rect).empty for rect in taken) or not has_room(
                    main_area, taken, notice
                )
            board.history.play(move)


@pytest.mark.parametrize(
    ("words", "is_cut"), [("Dann liegt die 8 frei. " * 9, False), ("/ein Ordner" * 20, True)]
)
def test_only_a_long_path_loses_its_middle(words, is_cut):
    assert ("..." in "".join(wrap_evenly(words, 28))) == is_cut


def has_room(main_area, taken, box):
    """Whether a box so large fits anywhere, with a margin of five pixels."""
    used = np.zeros((main_area.height, main_area.width), int)
    for x, y, width, height in taken:
        used[y : y + height, x : x + width] = 1
    sums = np.pad(used.cumsum(0).cumsum(1), (1, 0))
    across, down = box.width + 10, box.height + 10
    return (
        sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across] == 0
    ).any()


@each_shape
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if has_lesson(variants_of(game)[0])])
def test_a_notice_never_covers_a_lessons_instruction(tmp_path, name, tall):
    with Player(tmp_path, "de", tall=tall) as player:
        player.app.shell.menu.playing.start_lesson(GAMES[name])
        for words in "Kurz.", table(player).text("game.aim"):
            context(player).say(words)
            assert context(player).notice.rect.overlap(table(player).layout.panel).empty


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", GAMES)
def test_no_text_speaks_to_a_finger_of_the_mouse_or_the_keys(language, name):
    text = texts_in(language, GAMES[name], True)
    for_keyboards = "key.", "speech.", "page.", "restart", "options.f11"
    labels = [label for key, label in text.labels.items() if not key.startswith(for_keyboards)]
    words = " ".join([*labels, *map(text.document, ("rules", "operation", "additions", "about"))])
    assert re.findall(r"(?i)\w*(?:[ck]lick|mouse|maus|\[enter|\bF\d|taste\b|any key)\w*", words) == []


def test_a_finger_sees_no_arrow_and_no_key_until_the_mouse_is_back(player):
    player.host.touch = True
    player.key("enter", "o")
    choose(player, "options.machine")
    assert not {"Esc", "F1", "F11"} & set(" ".join(player.texts()).split())
    assert np.array_equal(player.host.card.scan().pixels, picture(player))
    player.host.touch = False
    top(player).redraw()
    point_at(player, (300, 300))
    assert {"Esc", "F1", "F11"} <= set(" ".join(player.texts()).split())
    assert not np.array_equal(player.host.card.scan().pixels, picture(player))


def test_there_is_no_option_for_a_full_screen_that_cannot_be_had(player):
    player.host.can_fullscreen = False
    player.key("enter", "o")
    choose(player, "options.machine")
    assert (says(player, "options.crt"), says(player, "options.fullscreen")) == (True, False)


@pytest.mark.parametrize("language", languages())
def test_the_letter_pad_has_umlauts(tmp_path, language):
    with Player(tmp_path, language, tall=True) as player:
        set_options(player, animation="off")
        almost_win(player)
        for letter in "ÄÖÜßX◄":
            player.press(letter)
        assert player.app.entered_text == "ÄÖÜß"


def test_a_wish_for_less_motion_is_the_default_and_the_players_choice_beats_it(tmp_path):
    for expected in "off", "slow":
        host = HeadlessHost(VGA())
        host.reduced_motion = True
        with App(host, tmp_path) as app:
            assert app.shell.context.options["animation"] == expected
            app.shell.context.options.cycle("animation")


@pytest.mark.parametrize("name", FROM_THE_MENU | FROM_THE_TABLE)
def test_each_screen_has_a_voice_and_each_step_of_the_focus_says_something_new(player, name):
    open_screen(player, name)
    assert top(player).describe()
    assert all(line.strip() for line in player.app.description)
    for _ in range(0 if name in ("pause", "number") else len(top(player).controls())):
        before = player.app.description[-1]
        player.key("down" if name in ("more", "files") else "tab")
        assert player.app.description[-1] != before


def test_the_voice_has_a_dialog_its_focus_the_entry_and_last_the_notice(player):
    with restart(player, "en") as player:
        player.start("bildergalerie", WON_DEAL).play("deal")
        player.key("n", "right")
        assert player.app.description[-2:] == [context(player).text("message.replace"), "No"]
        player.key("escape", "g", "x", "enter")
        assert player.app.description[-2:] == ["Entered: x", context(player).text("notice.bad_deal_number")]
        player.key("escape", "o")
        assert player.app.description[-1] == "Language: English"
