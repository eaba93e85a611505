"""What the 1994 manual describes. All of it holds with and without the additions."""

import numpy as np
import pytest

from mouse.driver import ARROW
from patience.art.cards import CARD_MASK, face
from patience.art.cursors import CARD_SYMBOL
from patience.cards.shortcuts import homeward_moves
from patience.rules import GAMES, Card, IllegalMove
from patience.testing import Player
from patience.ui.table.layout_file import layout_of
from patience.ui.widgets.geometry import WIDE
from tests.patience.rules.positions import GAMES_OF_1994
from vga import Canvas

from .helpers import (
    WON_DEAL,
    abandon,
    act,
    choose,
    context,
    double_click,
    high_scores,
    moves_made,
    point_at,
    restart,
    says,
    screen,
    session,
    table,
    top,
    unfinished,
    winning_moves,
)


@pytest.fixture(params=[False, True], ids=["full", "classic"])
def player(request, tmp_path):
    with Player(tmp_path, "de", classic=request.param) as player:
        yield player


def shows(player, card, pile):
    picture = Canvas(player.host.card).get_image(*table(player).layout.area_of(pile))
    return np.array_equal(
        picture[:12][CARD_MASK[:12]], face(Card.parse(card), context(player).deck_style)[:12][CARD_MASK[:12]]
    )


def pointer_is(player, cursor):
    """Whether video memory shows this shape at the pointer."""
    point_at(player, (500, 440))
    drawn = Canvas(player.host.card).get_image(480, 420, 48, 44)
    driver = player.app.shell.monitor.driver
    driver.set_cursor(cursor)
    return np.array_equal(drawn, Canvas(player.host.card).get_image(480, 420, 48, 44))


def test_the_main_menu_has_the_manuals_buttons_and_quits(player):
    player.key("enter")
    labels = [button.label for button in top(player).buttons()]
    assert labels[:4] == [
        "Bedienungsanleitung",
        "Was sind Patiencen?",
        "Highscoreliste zeigen",
        "Programmende",
    ]
    player.press("Programmende")
    assert player.host.closed


def test_a_button_goes_down_and_can_be_left_without_acting(player):
    player.key("enter")
    quit_button = top(player).buttons()[3].rect
    point_at(player, quit_button.center)
    up = player.host.frame()
    player.host.press(*quit_button.center)
    player.app.tick()
    assert not np.array_equal(player.host.frame(), up)
    player.host.release(320, 50)
    player.app.tick()
    assert not player.host.closed


def test_the_text_window_turns_pages_and_closes(player):
    player.key("enter")
    player.press("Bildergalerie" if context(player).classic else "Regeln")
    pages = []
    for label in ">>", ">>", "<<", "<<":
        player.press(label)
        pages.append(top(player).page)
    assert pages == [1, 2, 1, 0]
    player.press("Abbruch")
    assert screen(player) == "MainMenu"


def test_a_lifted_card_turns_the_pointer_into_a_card_until_it_is_put_back(player):
    player.start("bildergalerie", WON_DEAL).click(player.center("a1"))
    assert pointer_is(player, CARD_SYMBOL)
    player.wait(0.5)
    player.click(player.center("a1"))
    assert pointer_is(player, ARROW)
    assert not table(player).history.moves


def test_a_refused_move_says_why_and_moves_nothing(player):
    with pytest.raises(IllegalMove):
        player.start("bildergalerie", WON_DEAL).play("a1-a3")
    assert says(player, "refusal.target_crossed")
    player.click(player.center("a5"))
    assert says(player, "refusal.card_is_fixed")
    assert not table(player).history.moves


def test_aces_are_seen_before_they_leave(player):
    player.app.start_game(GAMES["bildergalerie"], 2)
    ace = str(table(player).history.deck[1])
    assert ace[0] == "A"
    frames_shown = 0
    while player.app.shell.busy:
        player.app.tick()
        frames_shown += shows(player, ace, "a2")
    assert frames_shown >= 30
    assert not shows(player, ace, "a2")


def test_the_action_menu_has_four_lines_in_the_centre_and_one_is_always_highlighted(player):
    player.start("bildergalerie", WON_DEAL).click((5, 5), "right")
    menu = top(player)
    labels = ["Spielstand anzeigen", "Anleitung lesen", "Spiel abbrechen", "Weiterspielen"]
    assert [line.label for line in menu.lines] == labels
    assert (menu.rows[1].center[0], menu.rows[1].bottom) == WIDE.screen.center
    highlighted = []
    for point in *(row.center for row in menu.rows[:3]), (0, 0):
        point_at(player, point)
        highlighted.append(menu.highlighted)
    assert highlighted == [0, 1, 2, 3]


@pytest.mark.parametrize("button", ["left", "right", "middle"])
def test_any_button_chooses_a_line(player, button):
    player.start("bildergalerie", WON_DEAL).play("deal")
    player.click((5, 5), "right")
    player.click(top(player).rows[0].center, button)
    assert says(player, "message.score", score=table(player).game.score(player.position))


def test_the_clock_counts_only_time_at_the_table(player):
    playing = session(player.start("bildergalerie", WON_DEAL))
    before = playing.seconds
    player.wait(2)
    assert playing.seconds == pytest.approx(before + 2)
    act(player, "rules")
    before = playing.seconds
    player.wait(2)
    assert playing.seconds == before


def test_nothing_is_presented_while_nothing_changes(player):
    for reach_screen, frames in (
        (lambda: None, 0),
        (lambda: player.start("bildergalerie", WON_DEAL).key("x"), 0 if context(player).classic else 3),
    ):
        reach_screen()
        before = player.host.presented
        player.wait(3)
        assert player.host.presented - before == frames


def test_the_classic_program_has_no_additions(tmp_path):
    player = Player(tmp_path, lang="en", classic=True).start("bildergalerie", WON_DEAL)
    player.play("deal")
    player.settle()
    point_at(player, (0, 470))
    picture = player.host.frame()
    player.key("ctrl+z", "f1", "f12", "h", "p", "d", "right", "enter", "escape", "c", "a", "f2", "pause")
    player.host.wheel(1)
    player.click((20, WIDE.key_bar.y + 5))
    player.drag(player.center("a1"), player.center("a2"))
    player.click((0, 470))
    assert np.array_equal(player.host.frame(), picture)
    assert (picture[WIDE.key_bar.y :, 20:] == picture[0, 0]).all()
    assert context(player).text.language == "de"

    player = restart(player, classic=True)
    player.key("enter")
    player.press("Bildergalerie", nth=1)
    player.press("Weiterspielen")
    assert len(table(player).history.moves) == 1
    player.close()


@pytest.mark.parametrize("game", GAMES_OF_1994)
@pytest.mark.slow
def test_a_game_is_won_by_clicks_alone_and_the_name_outlives_a_restart(player, game):
    player.start(game, WON_DEAL).play(*winning_moves(game))
    player.wait_until(lambda: player.app.takes_text)
    assert says(player, "message.ranked", place=1)
    player.type("Jörg Weißx\b\n")
    assert screen(player) == ("HighScores" if context(player).classic else "ResultDialog")

    with restart(player) as player:
        player.key("enter")
        choose(player, "menu.high_scores", f"game.{game}")
        assert {"Jörg Weiß", "2400"} <= set(player.texts())


def test_abandoning_asks_first(player):
    player.start("sieben_bis_as", WON_DEAL).play(*winning_moves("sieben_bis_as")[:25])
    act(player, "abandon")
    player.press("Nein")
    assert screen(player) == "GameTable"
    abandon(player, "Ada")
    assert [result.name for result in high_scores(player, "sieben_bis_as")] == ["Ada"]
    assert unfinished(player) is None


def test_the_best_five_are_kept_and_the_shorter_time_wins_a_tie(player):
    game = GAMES["sieben_bis_as"]
    openings = ((deal, game.start(game.deck(deal))) for deal in range(1, 999))
    deals = (
        deal for deal, start in openings if game.score(start) == 300 and any(homeward_moves(game, start))
    )
    for name, seconds in {"c": 3, "a": 1, "f": 6, "b": 2, "e": 5, "d": 4}.items():
        player.start(game, next(deals))
        player.play(next(homeward_moves(game, player.position)))
        player.wait(seconds)
        abandon(player, name)
    assert [result.name for result in high_scores(player, game.name)] == list("abcde")


@pytest.mark.parametrize(
    ("typed", "stored", "drawn"),
    [
        ("ÄÖÜäöüße\u0301 日{0}%s'", "ÄÖÜäöüßé 日{0}%s'", "ÄÖÜäöüßé ?{0}%s'"),
        ("Łukasz Đorđe Søren", "Łukasz Đorđe Søren", "Lukasz Dorde Soren"),
        ("Šťěpán O’Œ İı Ольга", "Šťěpán O’Œ İı Ольга", "Stepán O'O Ii Ol'ga"),
    ],
)
def test_a_name_is_kept_as_typed_and_drawn_with_the_nearest_letters(player, typed, stored, drawn):
    player.start("sieben_bis_as", WON_DEAL).play(*winning_moves("sieben_bis_as")[:25])
    act(player, "abandon")
    player.press("Ja")
    player.type(typed)
    assert drawn in player.texts()
    player.key("enter")
    assert high_scores(player, "sieben_bis_as")[0].name == stored


def test_no_click_is_lost_while_cards_are_on_their_way(player):
    player.app.start_game(GAMES["bildergalerie"], 2)
    for point in (
        player.center("a1"),
        player.center("a2"),
        layout_of(GAMES["bildergalerie"]).deal_field.center,
        player.center("a2"),
        player.center("a1"),
    ):
        player.host.click(*point)
    player.app.tick()
    assert moves_made(player) == "a1-a2 deal a2-a1"


def test_a_double_click_on_the_talon_deals_once(player):
    player.start("bildergalerie", 336854)
    for point in player.center("talon"), layout_of(GAMES["bildergalerie"]).deal_field.center:
        player.wait(0.5)
        double_click(player, point)
    assert moves_made(player) == "deal deal"


def test_a_double_click_does_not_reach_through_to_the_next_screen(player):
    double_click(player, (100, 390))  # on "Programmende", once the welcome screen has gone
    assert (screen(player), player.host.closed) == ("MainMenu", False)
    player.start("bildergalerie", WON_DEAL).click((5, 5), "right")
    double_click(player, top(player).rows[2].center)
    assert says(player, "message.abandon")


def test_after_its_welcome_screen_the_classic_program_takes_keys_only_for_the_name(tmp_path):
    with Player(tmp_path, classic=True) as player:
        player.key("escape", " ")
        assert screen(player) == "Welcome"
        player.key("enter", "enter", "tab", " ")
        assert screen(player) == "MainMenu"
        player.start("bildergalerie", WON_DEAL).play("deal")
        player.click((5, 5), "right")
        player.key("escape", "enter")
        player.press("Spiel abbrechen")
        player.key("escape", "enter", "j", "n")
        player.press("Ja")
        player.key("escape", "A", "enter", "escape", "enter")
        assert (screen(player), [(each.name, each.score) for each in high_scores(player)]) == (
            "HighScores",
            [("A", -140)],
        )
