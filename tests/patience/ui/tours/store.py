"""One game in two copies of the program."""

from contextlib import closing
from datetime import date

from patience.storage.store import Store

from ..helpers import WON_DEAL, point_at, winning_moves
from . import aside


def two_copies(player):
    moves = winning_moves("sieben_bis_as")
    player.start("sieben_bis_as", WON_DEAL).play(moves[0])
    point_at(player, aside(player))
    with closing(Store(player.data_dir)) as other:
        saved = other.unfinished()
        for move in moves[1:9]:
            saved.history.play(move)
        other.save(saved)
        player.wait(2.5)
        yield "played_elsewhere"
        other.finish(saved, "abandoned", date(2027, 1, 1))
        player.wait(2.5)
        yield "ended_elsewhere"


TOURS = [two_copies]
