"""The offer of a lesson, and the help and short cuts at the table."""

import pytest

from patience.art.palette import GOLD
from patience.cards.shortcuts import homeward_moves
from patience.rules import GAMES, IllegalMove
from patience.testing import Player
from patience.texts import Texts
from patience.ui.widgets.painter import wrap_evenly
from tests.patience.rules.positions import GAMES_OF_1994

from .helpers import (
    GALLERY,
    WON_DEAL,
    abandon,
    choose,
    context,
    double_click,
    moves_made,
    play_into_dead_end,
    restart,
    says,
    screen,
    session,
    set_options,
    set_piles,
    table,
)

ALL_ACES = {f"f{number}": f"A{suit}" for number, suit in enumerate("CCSSHHDD", start=1)}


def framed_piles(player):
    """Those with a frame in video memory."""
    canvas, layout = player.app.shell.monitor.painter.canvas, table(player).layout
    corners = {
        pile: layout.rect_of(player.position, layout.top_of(player.position, pile)) for pile in layout.slots
    }
    felt = context(player).table_colors.felt
    return {
        pile: color
        for pile, rect in corners.items()
        if (color := canvas.get_pixel(rect.x - 1, rect.y + 40)) not in (felt, 0)
    }


@pytest.mark.parametrize("game", GAMES_OF_1994)
def test_the_lesson_is_offered_once_and_only_in_the_main_menu(player, game):
    player.app.start_game(GAMES[game], WON_DEAL)
    assert screen(player) == "GameTable"
    for offered in True, False:
        abandon(player)
        choose(player, f"game.{game}")
        assert says(player, "title.lesson") == offered
        if offered:
            player.key("escape")
        assert screen(player) == "GameTable"


@pytest.mark.parametrize("game", GAMES)
def test_the_table_names_its_game_and_has_the_rules_one_click_away(player, game):
    player.start(game, WON_DEAL)
    assert says(player, "game.aim")
    for label in f"game.{game}", "button.rules":
        choose(player, label)
        assert Texts("de", GAMES[game]).document("rules").splitlines()[0] in player.texts()
        player.key("escape")


def test_a_key_shows_what_can_move_and_a_gap_what_fits_it(player):
    player.start("sieben_bis_as", WON_DEAL).key("c")
    moves = GAMES["sieben_bis_as"].moves(player.position)
    assert set(framed_piles(player)) >= {move.source for move in moves}
    assert len(table(player)._passing_marks) == len({move.source for move in moves})
    player.click(player.center("b5"))
    assert set(framed_piles(player)) >= {move.source for move in moves if move.target == "b5"}
    assert len(table(player)._passing_marks) == len({move.source for move in moves if move.target == "b5"})
    player.start("bildergalerie", WON_DEAL).key("c")
    assert {pile for pile, color in framed_piles(player).items() if color == GOLD} == {
        move.source for move in homeward_moves(GALLERY, player.position)
    }
    assert not session(player).aided


def test_by_option_it_asks_before_dealing_while_a_card_can_go_up(player):
    player.start("bildergalerie", WON_DEAL).key("d")
    set_options(player, confirm_deal="on")
    player.key("d", "n")
    assert moves_made(player) == "deal"
    player.key("d", "j")
    set_piles(player, a1="KS", talon="5H " * 16)
    player.key("d")
    assert moves_made(player) == "deal deal deal"


def test_a_change_of_score_says_why(player):
    player.start("bildergalerie", WON_DEAL).play("deal")
    assert says(player, "score.helpers_down", points="-140")
    set_piles(player, a1="2H 5H 8H", h1="JH", h2="KS")
    player.play("h1-a1")
    assert says(player, "score.pictures_up", points="+100")
    assert says(player, "score.helpers_up", points="+20")


def test_one_key_sends_all_safe_cards_home_and_one_undo_takes_them_back(player):
    set_options(player, warn_of_aid="off")
    set_piles(
        player.start("koenigsbergerin", WON_DEAL), **ALL_ACES, t1="KS 3H 2H", t2="2H", t3="4H", talon="5C"
    )
    choose(player, "button.send_home")
    assert (moves_made(player), session(player).aided) == ("t1-f t2-f t1-f", False)
    player.key("a")
    assert says(player, "notice.none_safe")
    player.key("ctrl+z")
    assert moves_made(player) == ""
    player.key("ctrl+y")
    assert moves_made(player) == "t1-f t2-f t1-f"


def test_by_option_safe_cards_go_home_after_each_move(player):
    set_options(player, warn_of_aid="off", auto_home="on")
    set_piles(player.start("koenigsbergerin", WON_DEAL), **ALL_ACES, t1="2H 8S", t2="9H", talon="5C")
    player.play("t1-t2")
    assert moves_made(player) == "t1-t2 t1-f"
    player.key("ctrl+z")
    assert moves_made(player) == ""


def test_a_base_card_moves_the_occupant_aside_and_one_undo_takes_both_back_after_a_restart(player):
    set_options(player, warn_of_aid="off")
    player.start("bildergalerie", WON_DEAL).drag(player.center("b4"), player.center("c2"))
    assert moves_made(player) == "c2-a2 b4-c2"
    with restart(player) as player:
        player.key("enter", "ctrl+z")
        assert moves_made(player) == ""
    with Player(player.data_dir, classic=True) as player, pytest.raises(IllegalMove):
        player.start("bildergalerie", WON_DEAL).play("b4-c2")


def test_a_double_click_gains_something_or_is_refused(player):
    player.start("bildergalerie", 336854)
    double_click(player, player.center("b8"))
    assert "4C" in [str(player.position.top(f"c{number}")) for number in range(1, 9)]
    double_click(player.start("bildergalerie", WON_DEAL), player.center("b5"))
    assert says(player, "refusal.nothing_to_gain")


@pytest.mark.parametrize("game", GAMES)
def test_no_message_covers_a_card_while_there_is_free_felt(player, game):
    player.start(game, WON_DEAL)
    for key, label in table(player).text.labels.items():
        if key.startswith(("refusal.", "game.aim", "merit.")):
            context(player).say(label)
            cards = [rect for rect, weight in table(player).occupied() if weight >= 50]
            assert all(context(player).notice.rect.overlap(card).empty for card in cards), key


def test_a_notice_does_not_stay_over_a_dialog_that_opens_by_itself(player):
    play_into_dead_end(player)
    assert says(player, "message.dead_end")
    assert not says(player, "score.helpers_up", points="+20")


def test_a_long_reason_is_shown_whole_however_narrow_its_place():
    words = Texts("de")("tip.dig", card="3♦") * 2
    assert "".join("".join(wrap_evenly(words, 28)).split()) == "".join(words.split())
