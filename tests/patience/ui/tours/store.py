"""One game in two copies of the program, and games that count for nothing."""

from contextlib import closing
from datetime import date

from patience.rules import GAMES
from patience.storage.store import Store

from ..helpers import WON_DEAL, choose, history_after, point_at, sit_at, winning_moves
from . import aside


def two_copies(player):
    moves = winning_moves("sieben_bis_as")
    player.start("sieben_bis_as", WON_DEAL).play(moves[0])
    point_at(player, aside(player))
    with closing(Store(player.data_dir, GAMES)) as other:
        saved = other.unfinished()
        for move in moves[1:9]:
            saved.history.play(move)
        other.save(saved)
        player.wait(2.5)
        yield "played_elsewhere"
        other.finish(saved, "abandoned", date(2027, 1, 1))
        player.wait(2.5)
        yield "ended_elsewhere"


def practice(player):
    sit_at(player, history_after("sieben_bis_as", 20))
    point_at(player, aside(player))
    player.key("v", "enter", "x")
    yield "demo"
    player.key("p")
    yield "practice"
    player.play(*winning_moves("sieben_bis_as")[20:])
    player.settle()
    yield "practice_won"
    choose(player, "answer.main_menu")
    player.key("g")
    yield "past_practice"


TOURS = [two_copies, practice]
