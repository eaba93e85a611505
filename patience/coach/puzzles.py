"""Puzzles: positions in which a move clearly costs the player, with the value of every other move."""

import json
from pathlib import Path
from typing import NamedTuple

from patience.cards import Game, Move
from patience.cards.game import folder_of
from patience.cards.history import History
from patience.search.work import Work

from .advise import Coach
from .habits import habit_of
from .reasons import Remark, loss_by
from .reasons.steps import steps_of
from .values import Values

LEAST_COST = 0.06  # of a puzzle's mistake; a move that costs under half of it is as good as the best

_EFFORT = 2_000_000  # for hard proofs
_LONGEST_LINE = 12


class Puzzle(NamedTuple):
    """Asks for the best move at the end of `history`. It is judged from the view alone."""

    history: History
    mistake: Move  # the move that was made here, or that tempts
    better: tuple[Move, ...]  # the coach's plan
    chance: float  # with that plan
    wrong: dict[Move, float]  # the chance after each move that is not as good


def puzzle_of(coach: Coach, history: History, mistake: Move) -> Work[Puzzle | None]:
    """None if the mistake costs little, a move is undecided, or another move clearly beats the coach's."""
    values, view = Values(coach, _EFFORT), history.view
    least_cost = max(LEAST_COST, coach.strategy.evaluator.noise)
    best, plan = yield from values.of(view)
    after = yield from values.after(view, mistake)
    if best is None or after is None or best - after < least_cost or plan[:1] in ((), (mistake,)):
        return None
    wrong = {}
    for move in coach.game.moves(view):
        chance = best if move == plan[0] else (yield from values.after(view, move))
        if chance is None or chance - best >= least_cost / 2:
            return None
        if best - chance >= least_cost / 2:
            wrong[move] = chance
    return Puzzle(history, mistake, plan[:_LONGEST_LINE], best, wrong)


def fault_of(coach: Coach, puzzle: Puzzle, move: Move) -> tuple[str | None, Remark | None]:
    """The habit that a wrong move shows, and what is wrong with it, as the end of a sentence."""
    game, strategy, view = coach.game, coach.strategy, puzzle.history.view
    shown = habit_of(strategy.habits, steps_of(game, view, [move])[0])
    return shown or (None, loss_by(game, strategy.reasons, view, move, puzzle.better))


def line_after(coach: Coach, puzzle: Puzzle, move: Move) -> Work[tuple[Move, ...]]:
    """A wrong move, and the best that the coach makes of it before the next unseen card."""
    history = puzzle.history.copy(puzzle.history.cursor)
    if coach.game.shows_card(history.view, move):
        return (move,)
    history.play(move)
    _, plan = yield from Values(coach).advice(history.view)
    return (move, *plan)[:_LONGEST_LINE]


def puzzles_file(game: Game) -> Path:
    return folder_of(game) / "puzzles" / f"{game.name}.jsonl"


def shipped_puzzles(game: Game) -> list[Puzzle]:
    """Those that `tools/make_puzzles.py` has made. They bring their answers, so no later coach spoils one."""
    file, puzzles = puzzles_file(game), []
    for entry in map(json.loads, file.read_text(encoding="ascii").splitlines() if file.is_file() else ()):
        history = History.of_deal(game, entry["deal"])
        for move in entry["moves"].split():
            history.play(Move.parse(move))
        better = tuple(map(Move.parse, entry["better"].split()))
        wrong = {Move.parse(move): chance for move, chance in entry["wrong"].items()}
        puzzles.append(Puzzle(history, Move.parse(entry["mistake"]), better, entry["chance"], wrong))
    return puzzles
