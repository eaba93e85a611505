"""Make a few puzzles for each habit of a game, and write them into the game's folder.

It goes through games of a careless player and of the coach, and tries moves that would show a habit.
It judges the file's puzzles anew, keeps those that still hold, and goes on after their last deal.

python tools/make_puzzles.py GAME
"""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from patience.cards import Game, Move
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.coach.habits import habit_of
from patience.coach.puzzles import Puzzle, puzzle_of, puzzles_file, shipped_puzzles
from patience.coach.reasons.steps import steps_of
from patience.coach.values import Values
from patience.games import coach_of, strategy_of
from patience.search.work import finish
from tools.surveys.options import new_parser, positive, run
from tools.surveys.players import careless_game, coach_game

FIRST_DEAL = 987_000_001  # far above the random, daily and graded deals, so that no game has a puzzle's cards

_FOR_EACH_HABIT = 3
_TRIES_PER_DEAL = 8  # for each habit
_LEAST_COST, _LEAST_CHANCE = 0.08, 0.2


def habit_shown(history: History, move: Move) -> str:
    step = steps_of(history.game, history.view, [move])[0]
    return (habit_of(strategy_of(history.game).habits, step) or [""])[0]


def puzzles_in(game: Game, deal: int, wanted: set[str]) -> Iterator[Puzzle]:
    """At most one for each wanted habit."""
    coach, random, tries = coach_of(game), Random(deal), dict.fromkeys(wanted, _TRIES_PER_DEAL)
    values, played = Values(coach), careless_game(game, deal) if deal % 4 else coach_game(game, deal)
    indexes = random.sample(range(played.cursor), played.cursor)
    if coach.is_open(played.copy(0).view):  # a move seldom loses there, except shortly before the end
        indexes.sort(reverse=True)
    end = played.cursor  # of the part of the game that is not known to be hopeless
    for history in (played.copy(index) for index in indexes if index < end and any(tries.values())):
        moves = {habit_shown(history, move): move for move in game.moves(history.view)}
        for name in filter(tries.get, moves):
            if (finish(values.of(history.view)).chance or 0) < _LEAST_CHANCE:
                end = history.cursor
                break
            tries[name] -= 1
            if (finish(values.cost(history.view, moves[name])) or 0) < _LEAST_COST:
                continue
            if (puzzle := finish(puzzle_of(coach, history, moves[name]))) and _is_instructive(puzzle):
                tries[name] = 0
                yield puzzle
                break


def _is_instructive(puzzle: Puzzle) -> bool:
    """Whether the cost is beyond doubt, the best move has a reason, and a guess is no safe bet.

    It allows more right moves as the search goes on, since some habits are seldom costly.
    """
    game, view, coach = puzzle.history.game, puzzle.history.view, coach_of(puzzle.history.game)
    if puzzle.chance - puzzle.wrong[puzzle.mistake] < 1.4 * coach.strategy.evaluator.noise:
        return False
    if coach.explain(view, puzzle.better)[0].kind == "merit.none":
        return False
    right = (move for move in game.moves(view) if move not in puzzle.wrong)
    likely = sum(move == DEAL or game.is_homeward(view, move) or game.gains(view, move) for move in right)
    return likely <= len(puzzle.wrong) + 1 + ((puzzle.history.deal or 0) - FIRST_DEAL) // 6


def as_line(puzzle: Puzzle) -> str:
    entry = {
        "deal": puzzle.history.deal,
        "mistake": str(puzzle.mistake),
        "better": " ".join(map(str, puzzle.better)),
        "chance": round(puzzle.chance, 4),
        "wrong": {str(move): round(chance, 4) for move, chance in puzzle.wrong.items()},
        "moves": " ".join(map(str, puzzle.history.moves)),
    }
    return json.dumps(entry) + "\n"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--deals", type=positive(int), default=200, help="at most so many (default: 200)")
    options = parser.parse_args(arguments)
    game = options.game
    found: dict[str, list[Puzzle]] = {habit.name: [] for habit in strategy_of(game).habits}

    def add(puzzle: Puzzle) -> None:
        others = found.get(habit_shown(puzzle.history, puzzle.mistake))
        # Dealing is the answer only once for each habit, or the player would learn to deal.
        if others is not None and not any(puzzle.better[0] == each.better[0] == DEAL for each in others):
            others.append(puzzle)

    def write() -> None:
        puzzles_file(game).write_text("".join(map(as_line, chain(*found.values()))), encoding="ascii")

    old = shipped_puzzles(game)
    judged = (finish(puzzle_of(coach_of(game), each.history, each.mistake)) for each in old)
    for puzzle in filter(_is_instructive, filter(None, judged)):
        add(puzzle)
    puzzles_file(game).parent.mkdir(exist_ok=True)
    first = max((puzzle.history.deal or 0 for puzzle in old), default=FIRST_DEAL - 1) + 1
    for deal in range(first, first + options.deals):
        write()
        if not (wanted := {name for name in found if len(found[name]) < _FOR_EACH_HABIT}):
            break
        for puzzle in puzzles_in(game, deal, wanted):
            add(puzzle)
            print(game.name, deal, {name: len(found[name]) for name in found}, flush=True)
    write()


if __name__ == "__main__":
    run(main)
