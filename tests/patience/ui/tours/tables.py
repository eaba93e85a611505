"""The games' tables, from the deal to the win."""

from patience.rules import GAMES
from patience.ui.screens.welcome import Welcome
from tests.patience.rules.recorded import history_of, recorded_games

from ..helpers import (
    GALLERY,
    WON_DEAL,
    act,
    choose,
    context,
    point_at,
    screen,
    set_options,
    set_piles,
    sit_at,
    winning_moves,
)
from . import aside


def _whole_game(player, game):
    player.start(game, WON_DEAL)
    yield f"{game}_opening"
    player.play(*winning_moves(game))
    player.host.move(*((300, 600) if context(player).shape.is_tall else (600, 420)))
    player.wait_until(lambda: screen(player) == "Celebration")
    if game == "bildergalerie":
        player.wait(1)
        yield "celebration"
    player.key(" ")
    player.type("Jürgen Weiß")
    yield f"{game}_end"
    player.key("enter")
    player.settle()


def bildergalerie(player):
    yield from _whole_game(player, "bildergalerie")
    yield "result"
    choose(player, "answer.share")
    yield "share"
    player.start("bildergalerie", 30).play(*["deal"] * 10)
    player.settle()
    yield "bildergalerie_fullest"


def sieben_bis_as(player):
    yield from _whole_game(player, "sieben_bis_as")
    _open_record(
        player, max(recorded_games("sieben_bis_as"), key=lambda record: -len(record["opening"]["f"])), 0
    )
    yield "sieben_bis_as_fullest"


def koenigsbergerin(player):
    yield from _whole_game(player, "koenigsbergerin")
    steps = [(record, n) for record in recorded_games("koenigsbergerin") for n in range(len(record["steps"]))]
    record, n = max(steps, key=lambda at: _longest_column(at[0]["steps"][at[1]]["position"]))
    _open_record(player, record, n + 1)
    yield "koenigsbergerin_fullest"
    cards = [str(card) for card in GAMES["koenigsbergerin"].deck(1) if card.rank > 1]
    set_piles(player, t1=" ".join(cards[:30]), t3=" ".join(cards[:45]), t5=" ".join(cards))
    point_at(player, player.center("t5", 40))
    yield "koenigsbergerin_in_theory"


def later_games(player):
    for name in "klondike_3", "freecell", "spider_4":
        player.start(name, 1)
        yield f"{name}_opening"
        steps = [(record, n) for record in recorded_games(name) for n in range(len(record["steps"]))]
        record, n = max(steps, key=lambda at: _longest_column(at[0]["steps"][at[1]]["position"]))
        _open_record(player, record, n + 1)
        yield f"{name}_fullest"
    player.start("klondike", 1).play(*["deal"] * 24)
    player.settle()
    yield "klondike_stock_turns"
    record = next(record for record in recorded_games("klondike") if record["won"])
    sit_at(player, history_of(record, -1))
    player.play(record["steps"][-1]["move"])
    player.wait_until(lambda: screen(player) == "Cascade")
    player.wait(6)
    yield "cascade"


def _longest_column(position):
    return max(len(cards) for pile, cards in position.items() if pile[1:].isdigit())


def _open_record(player, record, moves):
    player.app.open_replay(history_of(record, moves))
    player.click((1, 1) if context(player).shape.is_tall else (557, 2))


def table(player):
    player.start("bildergalerie", WON_DEAL).play(*winning_moves("bildergalerie")[:30])
    move = next(move for move in GALLERY.moves(player.position) if move.source[0] == "h")
    set_options(player, mark_targets="on")
    player.click(player.center(move.source))
    point_at(player, (300, 420))
    yield "lifted"
    player.key("escape")
    player.wait(0.5)
    player.host.press(*player.center(move.source))
    point_at(player, (330, 150))
    yield "dragged"
    player.key("escape")
    player.host.release(330, 150)
    set_options(player, mark_targets="off")
    player.click(player.center(move.source))
    player.click(player.center("c1"))
    yield "refusal"
    player.key("c")
    yield "movable"
    player.click(aside(player))
    player.key("down", "right", "down")
    yield "marker"
    player.click((320, 230), "right")
    yield "action_menu"
    choose(player, "action.score")
    yield "score"
    player.key("enter")
    act(player, "abandon")
    yield "abandon"
    player.key("escape", "m")
    yield "more_menu"
    player.key("g")
    player.type("1994")
    yield "deal_number"
    player.key("enter")
    yield "replace"
    player.key("escape", "p")
    yield "pause"
    player.key("p", "ctrl+z")
    yield "aid"
    player.key("enter")
    set_options(player, four_colors="on", confirm_deal="on")
    player.settle()
    player.key("d")
    yield "confirm_deal"
    player.key("escape", "q")
    yield "main_menu_in_progress"
    choose(player, "game.bildergalerie")
    yield "unfinished"
    context(player).stack.open(Welcome(context(player), print))
    player.app.tick()
    yield "welcome_interrupted"


def looks(player):
    for color, back in ("blue", "tartan"), ("red", "night"), ("grey", "lattice"):
        set_options(player, table=color, back=back)
        player.start("bildergalerie", WON_DEAL).key("x")
        yield f"table_{color}"


TOURS = [bildergalerie, sieben_bis_as, koenigsbergerin, later_games, table, looks]
