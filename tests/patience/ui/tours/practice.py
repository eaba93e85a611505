"""Puzzles and the player's progress."""

from datetime import timedelta

from patience.cards.moves import DEAL
from patience.coach.puzzles import Puzzle
from patience.games import strategy_of
from patience.session.reviews import VERSION
from patience.storage.records import SavedGame, StoredFinding, StoredReview

from ..helpers import GALLERY, choose, context, history_after, point_at, table
from . import TODAY, aside
from .coach import plan_at, spoilt


def stand_ins(monkeypatch):
    def shipped_puzzles(game):
        played = spoilt(game.name)
        history, mistake = played.copy(played.cursor - 1), played.moves[-1]
        better = tuple(plan_at(history, history.cursor))
        return [Puzzle(history, mistake, better, 0.7, {mistake: 0.25, DEAL: 0.1})]

    def line_after(coach, puzzle, move):
        yield 1
        return (move,)

    monkeypatch.setattr("patience.session.practice.shipped_puzzles", shipped_puzzles)
    monkeypatch.setattr("patience.session.practice.line_after", line_after)


def puzzles(player):
    player.key("enter", "p")
    point_at(player, aside(player))
    player.settle()
    yield "puzzle"
    player.key("d")
    yield "puzzle_missed"
    player.key("r")
    player.settle()
    yield "puzzle_red_line"
    player.key("escape")
    table(player).play([table(player).puzzle.better[0]])
    player.key("n")
    player.settle()
    yield "puzzles_done"


def progress(player):
    store, (first, second, *_) = context(player).store, strategy_of(GALLERY).habits
    for number in range(14):
        is_won, day = number in (3, 8, 10, 11, 13), TODAY - timedelta(14 - number)
        saved = SavedGame(history_after("bildergalerie", None if is_won else 40))
        result = store.finish(saved, "won" if is_won else "lost", day)
        costs = {first.name: 0.6 - number / 25, second.name: number % 3 / 10}
        findings = tuple(StoredFinding(1, cost, name) for name, cost in costs.items())
        store.save_review(
            result, StoredReview(VERSION, "play", sum(costs.values()), 0.8, number != 5, findings)
        )
    player.key("enter", "s")
    choose(player, "title.progress")
    point_at(player, aside(player))
    yield "progress"
    choose(player, "button.other_game", "game.spider_2")
    yield "progress_empty"


TOURS = [puzzles, progress]
