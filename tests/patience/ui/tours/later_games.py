"""The games that 1994 did not have: their rules, and the steps of their lessons that no other game has."""

from patience.rules import GAMES

from ..helpers import WON_DEAL, point_at, set_options, table, top
from . import aside

STOPS = {
    "klondike": ("stock", "pull_back", "to_the_end"),
    "freecell": ("cells", "long_run"),
    "spider_1": ("build", "whole_run"),
}


def lessons(player):
    set_options(player, animation="off")
    for game, stops in STOPS.items():
        player.app.shell.menu.playing.start_lesson(GAMES[game])
        player.settle()
        lesson = table(player).lesson
        for stop in stops:
            while lesson.step.name != stop:
                player.play(lesson.next_move)
            point_at(player, aside(player))
            player.settle()
            yield f"lesson_{game}_{stop}"
        player.key("escape")


def rules(player):
    for game in STOPS:
        player.start(game, WON_DEAL)
        player.key("f2")
        point_at(player, aside(player))
        for page in range(len(top(player).pages)):
            yield f"text_{game}_{page + 1}"
            player.key("pagedown")
        player.key("escape")


TOURS = [lessons, rules]
