"""The table in each shape and for each hand, the layouts that are derived, and the faults of a table.toml."""

import tomllib
from itertools import combinations

import pytest

from patience.app import App
from patience.games import table_of
from patience.rules import GAMES
from patience.testing import Player
from patience.ui.screens.game_tabs import GameList
from patience.ui.table import layout_file
from patience.ui.table.layout_file import check_table, layout_of
from patience.ui.widgets.form import PushButton
from patience.ui.widgets.geometry import SHAPES, SIDEWAYS, TALL, WIDE, shape_for
from vga import VGA
from vga.host import HeadlessHost
from vga.host.viewport import largest_picture

from .helpers import (
    ROOMS,
    WON_DEAL,
    almost_win,
    choose,
    context,
    give_shape,
    moves_made,
    overflowing,
    says,
    screen,
    set_options,
    table,
    too_small,
    top,
    winning_moves,
)

KLONDIKE = """
[wide]
rows = [
    { piles = "w", x = 90, y = 4, spread = 28 },
    { piles = "f1-f4", x = 246, y = 4, pitch = 78 },
    { piles = "t1-t7", x = 12, y = 94, pitch = 78, fan = 20 },
]
stock = { x = 12, y = 4 }
"""


@pytest.fixture
def use_table(monkeypatch):
    """Have every game's table.toml be what a function makes of that game."""

    def use(table_of):
        monkeypatch.setattr(layout_file, "table_of", table_of)
        layout_of.cache_clear()

    yield use
    layout_of.cache_clear()


def only_wide(game):
    return {"wide": table_of(game)["wide"]}


def overlaps(game, layout):
    """The pairs of things that share a pixel when the waste is spread. Foundations may lie on each other."""
    things = {pile: layout.area_of(pile) for pile in layout.slots}
    things |= {"stock": layout.stock and layout.stock_place(game.start(game.pack)), "deal": layout.deal_field}
    things |= {"status": layout.status, "buttons": layout.buttons, "key bar": layout.shape.key_bar}
    pairs = combinations(filter(things.get, things), 2)
    met = [(a, b) for a, b in pairs if not things[a].overlap(things[b]).empty]
    return [pair for pair in met if not set(pair) <= set(game.foundations)]


@pytest.mark.parametrize("tables", [table_of, only_wide], ids=["own", "derived"])
@pytest.mark.parametrize("name", GAMES)
def test_nothing_overlaps_in_any_shape_for_either_hand(use_table, name, tables):
    use_table(tables)
    check_table(game := GAMES[name])
    for shape in *SHAPES, *(shape.mirrored() for shape in SHAPES):
        layout = layout_of(game, shape)
        assert overlaps(game, layout) == []
        assert all(shape.main_area.overlap(rect) == rect for rect in map(layout.area_of, layout.slots))


@pytest.mark.parametrize("name", ["klondike_3", "sieben_bis_as"])
@pytest.mark.parametrize("shape", ROOMS)
def test_a_game_with_only_a_wide_layout_plays_in_each_shape_and_mirrored(use_table, player, name, shape):
    use_table(only_wide)
    give_shape(player, shape)
    moves = winning_moves(name)[:12]
    player.start(name, WON_DEAL).play(*moves[:6])
    set_options(player, mirror="on")
    player.settle()
    assert table(player).layout.shape.is_mirrored
    player.play(*moves[6:])
    assert moves_made(player) == " ".join(map(str, moves))
    assert overflowing(player) == set()


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_the_mirror_swaps_the_sides_and_keeps_the_order_within_a_row(shape):
    plain, mirrored = (layout_of(GAMES["klondike"], each) for each in (shape, shape.mirrored()))
    assert plain.stock.x < plain.slots["w"].x < plain.slots["f1"].x < plain.slots["f4"].x
    assert mirrored.slots["f1"].x < mirrored.slots["f4"].x < mirrored.slots["w"].x < mirrored.stock.x
    assert mirrored.buttons == shape.flip(plain.buttons)
    row = layout_of(GAMES["sieben_bis_as"], shape.mirrored()).slots
    assert row["a1"].x == row["c1"].x < row["a2"].x


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[wide]", "[tall]", r"\[wide\]: the key rows is missing"),
        ("[wide]", "[tal]\n[wide]", r"\[tal\] is not one of the sections"),
        ("pitch = 78 }", "pich = 78 }", "pich is not one of the keys"),
        (", pitch = 78 }", " }", "the row f1-f4 needs a pitch"),
        ("x = 90, ", "", "the key x is missing"),
        ("x = 90", 'x = "90"', "x must be a whole number, not '90'"),
        ("t1-t7", "t1-t6", "no row has the pile t7"),
        ("t1-t7", "t1-t8", "the game has no pile t8"),
        ("t1-t7", "t1-7", "the game has no pile t1-7"),
        ('"w"', '"t1"', "the pile t1 is placed twice"),
        ("x = 246", "x = 400", "the pile f4 at x = 634, y = 4 is off the table"),
        ("rows = [", "rows = [3,", "3 must be a table in braces"),
        ("stock = { x = 12, y = 4 }", "", "needs a stock or a deal_field"),
        ("stock =", "panel = [1, 2, 3]\nstock =", r"\[1, 2, 3\] is not a rectangle"),
        ("stock =", 'cards = "huge"\nstock =', "cards must be one of full, medium, narrow"),
        ("stock =", "captions = { up = [0, 0, 9, 9] }\nstock =", "the caption up needs a text"),
        ("[wide]", "[tall]\nrows = []\n[wide]", r"\[tall\]: no row has the pile t1"),
    ],
)
def test_a_fault_of_a_table_is_named(use_table, old, new, message):
    use_table(lambda game: tomllib.loads(KLONDIKE.replace(old, new)))
    with pytest.raises(ValueError, match=message):
        check_table(GAMES["klondike"])


def test_a_game_with_a_faulty_table_is_left_out_with_one_message(use_table, tmp_path, monkeypatch):
    monkeypatch.setattr("patience.games._games", registry := dict(GAMES))
    monkeypatch.setattr("patience.games.GAMES", registry)
    use_table(lambda game: {"wide": {}} if "klondike" in game.name else table_of(game))
    with Player(tmp_path) as player:
        assert "klondike are left out: table.toml: [wide]: the key rows is missing." in top(player).message
        player.key("enter")
        assert screen(player) == "Welcome"
        assert list(registry) == [name for name in GAMES if "klondike" not in name]


@pytest.mark.parametrize("room", [(844, 390), (932, 430), (915, 412), (800, 360), (667, 375), (750, 342)])
def test_sideways_on_a_phone_a_button_has_36_css_pixels(room):
    assert shape_for(room) == SIDEWAYS
    _, height = largest_picture(room, None, SIDEWAYS.size)
    assert SIDEWAYS.button_height * height / SIDEWAYS.screen.height >= 36


def test_a_monitor_keeps_the_wide_screen():
    assert {shape_for(room) for room in [(640, 480), (1920, 1080), (1024, 768), (854, 480), (400, 300)]} == {
        WIDE
    }
    assert shape_for((390, 844)) == TALL


@pytest.mark.parametrize(("is_tablet", "shape"), [(True, SIDEWAYS), (False, WIDE)])
def test_a_tablet_gets_large_buttons_and_a_tap_on_a_laptop_changes_no_shape(tmp_path, is_tablet, shape):
    host = HeadlessHost(VGA())
    host.room, host.touch = (1180, 820), is_tablet
    with App(host, tmp_path) as app:
        host.touch = True
        app.tick()
        assert app.shell.context.shape == shape


@pytest.mark.parametrize(("mirror", "words"), [("off", "am rechten Rand"), ("on", "am linken Rand")])
def test_the_instructions_name_the_edge_that_the_deal_field_is_at(player, mirror, words):
    set_options(player, mirror=mirror)
    player.key("enter")
    choose(player, "menu.instructions")
    first_page = player.app.description
    player.key("pagedown")
    assert words in " ".join([*first_page, *player.app.description])


def test_the_table_has_one_menu_with_every_command_and_the_right_button_four_lines(player):
    text = context(player).text
    player.start("bildergalerie", WON_DEAL).click((320, 100), "right")
    action_menu = {line.label for line in top(player).lines}
    assert len(action_menu) == 4
    player.key("escape")
    assert [command.name for command in top(player).commands() if command.place == "bar"][-2:] == [
        "new",
        "menu",
    ]
    keys = {each.key for each in top(player).commands() if each.place != "key" and each.name != "menu"}
    for open_menu in (
        lambda: player.key("escape"),
        lambda: player.key("m"),
        lambda: choose(player, "command.menu"),
    ):
        open_menu()
        assert action_menu < {line.label for line in top(player).lines}
        assert keys < {line.key for line in top(player).lines}
        player.press(text("action.resume"))
        assert screen(player) == "GameTable"


def test_the_table_counts_the_moves_and_the_stock(player):
    def after(label):
        return player.texts()[player.texts().index(context(player).text(label)) + 1]

    player.start("klondike_3", 1).play("deal", "deal")
    player.settle()
    assert (after("table.moves"), "18" in player.texts()) == ("2", True)
    set_options(player, warn_of_aid="off")
    player.key("ctrl+z")
    player.settle()
    assert (after("table.moves"), "21" in player.texts()) == ("1", True)


@pytest.mark.parametrize("hidden", [False, True])
def test_an_option_hides_the_clock_the_score_and_the_remarks_on_it(player, hidden):
    set_options(player, hide_clock="on" if hidden else "off")
    player.start("freecell", 1).play("t6-c1", "t6-c2", "t6-f")
    shown = {says(player, "table.time"), says(player, "table.score"), "+10" in " ".join(player.texts())}
    assert shown | {context(player).text("speech.score", score=10) in player.app.description} == {not hidden}
    player.key("escape")
    choose(player, "command.score")
    assert says(player, "message.score", score=10)


@pytest.mark.parametrize("mirror", ["off", "on"])
def test_sideways_the_bouncing_cards_leave_the_key_bar_free(player, mirror):
    def key_bar():
        return player.app.shell.monitor.painter.canvas.get_image(*context(player).shape.key_bar)

    set_options(player, mirror=mirror)
    give_shape(player, "sideways")
    almost_win(player, "klondike")
    before = key_bar()
    player.wait(5)
    assert screen(player) == "Cascade"
    assert (key_bar() == before).all()


@pytest.mark.parametrize("shape", ROOMS)
def test_the_list_of_games_has_pages_for_any_number(player, shape):
    give_shape(player, shape)
    chosen, seen = [], set()
    context(player).stack.open(
        GameList(
            context(player), 100, 77, lambda rect, tab: PushButton(rect, str(tab), lambda: chosen.append(tab))
        )
    )
    while "77" not in seen or len(seen) < 101:
        labels = {control.label for control in top(player).controls()}
        assert labels - seen
        assert shape == "wide" or too_small(player) == set()
        seen |= labels
        player.press(">>")
    player.key("tab", "enter")
    assert chosen[0] <= 77
