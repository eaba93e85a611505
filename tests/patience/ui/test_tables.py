"""What the tables show of hidden cards, how each game feels, and how a finger is understood."""

import random

import numpy as np
import pytest

from patience.art.cards import back
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.rules import GAMES, Move
from patience.testing import Player
from patience.ui.table.layout import Spot
from patience.ui.table.layout_file import layout_of
from patience.ui.widgets.geometry import TALL, WIDE
from tests.patience.rules.positions import position_of

from .helpers import (
    choose,
    context,
    double_click,
    moves_made,
    point_at,
    says,
    screen,
    set_options,
    set_piles,
    sit_at,
    table,
    top,
)

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
each_shape = pytest.mark.parametrize("shape", [WIDE, TALL], ids=["wide", "tall"])
NEARLY_WON = {
    f"f{number}": " ".join(rank + suit for rank in "A23456789TJQK"[: 12 if suit == "D" else 13])
    for number, suit in enumerate("CSHD", 1)
}


def twins(game, seed):
    """Two games with the same random moves, whose decks differ only in the cards that never show."""
    chance, history = random.Random(seed), History.of_deal(game, seed)
    while history.cursor < 8 and (moves := game.moves(history.position)):
        history.play(chance.choice(moves))
    numbered = game.undealt(history.deck)
    numbered = type(numbered).of({pile: range(len(numbered[pile]))[::-1] for pile in numbered})
    numbered = numbered.after(game.opening_steps(game.undealt(history.deck)))
    for position, move in zip(history.positions, history.moves, strict=False):
        numbered = numbered.after(game.steps(position, move))
    places = [place for pile in numbered for place in numbered[pile][: history.position.hidden(pile)]]
    deck = list(history.deck)
    for place, other in zip(places, chance.sample(places, len(places)), strict=True):
        deck[place] = history.deck[other]
    twin = History(game, deck, history.deal)
    for move in history.moves:
        twin.play(move)
    return history, twin


def all_that_shows(folder, history):
    """While the game is played again move by move, and asked about at its end."""
    with Player(folder) as player:
        opening = history.copy(0)
        opening.deal = None
        sit_at(player, opening)
        for move in history.moves:
            player.play(move)
            player.wait(0.05)
            yield player.host.card.scan().pixels.tobytes(), table(player).describe()
        for key in "c", "up", "up", "enter", "b":
            position = player.position
            player.key(key)
            if player.position.hidden() < position.hidden():
                return
            yield player.host.card.scan().pixels.tobytes(), player.texts(), table(player).describe()


@pytest.mark.slow
@each_game
def test_no_pixel_or_word_depends_on_a_card_that_has_not_been_seen(tmp_path, game):
    one, other = twins(game, seed=17)
    assert (one.deck != other.deck) == (one.position.hidden() > 1)
    assert list(all_that_shows(tmp_path / "one", one)) == list(all_that_shows(tmp_path / "other", other))


@each_game
@each_shape
def test_all_places_are_on_the_screen_and_clear_of_the_controls(game, shape):
    layout = layout_of(game, shape)
    assert set(layout.slots) == {*game.places, *game.foundations}
    controls = [layout.status, layout.buttons, *([layout.deal_field] if layout.deal_field else [])]
    for area in map(layout.area_of, layout.slots):
        assert area.overlap(shape.main_area) == area
        assert all(area.overlap(control).empty for control in controls)
    assert bool(layout.deal_places(game.start(game.deck(1)))) == bool(game.cards_per_deal)


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.columns], ids=lambda game: game.name
)
def test_on_a_phone_each_card_of_the_longest_usual_column_shows_twenty_rows(game):
    column, length = game.columns[0], min(20, game.deals_left(game.undealt(game.pack)) + 13)
    length = 11 if not game.foundations else length  # ten deals, and nothing is built there
    position = position_of(game, **{column: "KS " * length})
    first, second, *_ = layout_of(game, TALL).card_rects(position, column)
    assert second.y - first.y >= 20


def test_face_down_cards_take_less_room_and_a_column_of_five_and_twenty_seven_is_readable():
    game = GAMES["spider_4"]
    layout, position = layout_of(game), position_of(game, t1="2S " * 5 + "|" + " KH" * 27)
    steps = np.diff([rect.y for rect in layout.card_rects(position, "t1")])
    assert max(steps[:5]) < layout.card.strip <= min(steps[5:])


def test_an_uncovered_card_is_seen_to_turn_over(player):
    set_piles(player.start("klondike", 1), t1="5H | 9S", t2="TH", talon="2C")
    player.play("t1-t2")
    facings = []
    while table(player).animation:
        facings += [facing for cards, _, facing in table(player).animation.in_the_air() if cards[0].rank == 5]
        player.app.tick()
    assert facings == sorted(facings)
    assert facings[0] < -0.5 < 0.5 < facings[-1]


def test_a_face_down_card_shows_its_back_and_says_why_it_stays(player):
    player.start("klondike", 1)
    context(player).drop_notice()
    player.texts()
    rect = table(player).layout.card_rects(player.position, "t7")[0]
    assert np.array_equal(player.host.card.scan().pixels[rect.y + 4, rect.x : rect.right], back()[4])
    player.click((rect.x + 20, rect.y + 2))
    assert says(player, "refusal.face_down")


@pytest.mark.parametrize(("game", "deals"), [("klondike", 3), ("klondike_3", 3), ("spider_1", 1)])
def test_quick_clicks_leaf_through_a_stock_but_deal_only_once_onto_the_columns(player, game, deals):
    player.start(game, 1)
    for _ in range(3):
        player.host.click(*player.center("talon"))
        player.wait(0.05)
    assert moves_made(player).split() == ["deal"] * deals


@pytest.mark.parametrize(("game", "places"), [("klondike", 1), ("klondike_3", 3)])
def test_the_waste_fans_the_cards_of_a_deal(player, game, places):
    player.start(game, 1).play(*[DEAL] * 4)
    assert len(set(table(player).layout.card_rects(player.position, "w"))) == places


def test_an_empty_stock_shows_whether_it_turns_over(player):
    pictures = []
    for waste in "2C", "":
        set_piles(player.start("klondike", 1), t1="KS", w=waste)
        context(player).drop_notice()
        player.texts()
        pictures.append(player.host.frame()[4:84, 12:72])
    assert not np.array_equal(*pictures)


def test_a_card_is_pulled_back_from_a_foundation(player):
    set_piles(player.start("klondike", 1), f3="AH 2H", t5="3S", talon="2C")
    player.drag(player.center("f3"), player.center("t5"))
    assert moves_made(player) == "f3-t5"


def test_a_run_that_is_too_long_is_told_how_many_cards_could_move(player):
    columns = {f"t{number}": "KS" for number in range(3, 9)}
    set_piles(player.start("freecell", 1), c1="2C", c2="3C", c3="4C", t1="9S 8H 7C", t2="TD", **columns)
    player.drag(player.center("t1", 3), player.center("t2"))
    assert says(player, "refusal.run_too_long", size=3, most=2)


@pytest.mark.parametrize(
    ("game", "piles", "move"),
    [
        ("freecell", {"t1": "KS 5H", "c1": "9C"}, "t1-c2"),
        ("spider_2", {"t1": "KS 5H", "t2": "6S", "t3": "6H"}, "t1-t3"),
        ("klondike", {"t1": "5H | KS", "talon": "2C"}, "t1-t2"),
    ],
)
def test_a_double_click_finds_the_place_that_players_expect(player, game, piles, move):
    set_piles(player.start(game, 1), **piles)
    double_click(player, player.center("t1"))
    assert moves_made(player) == move


def test_the_cards_bounce_and_leave_trails_until_a_key(player):
    set_piles(player.start("freecell", 1), t1="KD", **NEARLY_WON)
    player.play("t1-f")
    player.wait_until(lambda: screen(player) == "Cascade")
    felt = context(player).table_colors.felt
    bare = [np.count_nonzero(player.host.card.scan().pixels == felt)]
    for _ in range(3):
        player.wait(3)
        bare.append(np.count_nonzero(player.host.card.scan().pixels == felt))
    assert bare == sorted(set(bare), reverse=True)
    shown = player.host.frame()
    top(player).redraw()
    player.app.tick()
    assert np.mean(shown != player.host.frame()) < 0.05
    player.key("x")
    assert screen(player) != "Cascade"


@pytest.mark.parametrize("touch", [False, True])
def test_a_drag_moves_what_it_drags_whatever_was_lifted(player, touch):
    player.host.touch = touch
    set_piles(player.start("koenigsbergerin", 1), t1="7S", t2="8H", f5="AH 2H 3H 4H 5H 6H 7H", talon="2C")
    player.click(player.center("t1"))
    player.drag(player.center("t2"), player.center("f5"))
    assert moves_made(player) == "t2-f"


def test_by_option_one_click_plays_a_card_or_lifts_one_that_has_no_place(player):
    set_options(player, one_tap="on")
    set_piles(player.start("klondike", 1), t1="9S", t2="TH", talon="2C")
    player.click(player.center("t2"))
    assert table(player).selection.lifted
    player.key("escape")
    player.click(player.center("t1"))
    assert moves_made(player) == "t1-t2"


def test_the_table_tells_a_screen_reader_its_cards_and_marks(tmp_path):
    with Player(tmp_path) as player:
        set_piles(player.start("klondike", 1), t1="5H 2S | 9S", t2="TH", talon="2C")
        player.key("c", "right", "enter")
        assert {
            "Column 1: 2 face down, 9 of spades",
            "Stock, deals left: 1",
            "Lifted: Column 1, 9 of spades",
            "Marker: Column 1, 9 of spades",
        } <= set(table(player).describe())
        point_at(player, (0, 0))
        choose(player, "button.movable")
        assert "Framed: Column 1, 9 of spades" in table(player).describe()


def test_turning_the_phone_keeps_a_hints_arrow_and_a_lifted_card(player):
    set_piles(player.start("klondike", 1), t1="9S", t2="TH", talon="2C")
    table(player).point_out(Move("t1", "t2"))
    player.click(player.center("t1"))
    player.host.room = 390, 844
    player.app.tick()
    assert table(player).selection.lifted == Spot("t1", 1)
    (mark,) = table(player).marks
    assert mark.rects == [
        layout_of(GAMES["klondike"], TALL).area_of(pile).row(0, 64) for pile in ("t1", "t2")
    ]
