"""Make a few puzzles for each habit of a game, and write them into the game's folder.

It goes through games of a careless player and of the coach with a habit, and tries moves that show one.

python tools/make_puzzles.py GAME
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from patience.cards import Game
from patience.cards.moves import DEAL
from patience.coach.habits import habit_of
from patience.coach.puzzles import Puzzle, puzzle_of, puzzles_file
from patience.coach.reasons.steps import steps_of
from patience.games import coach_of
from patience.search.work import finish
from tools.surveys.options import new_parser, positive, run
from tools.surveys.players import careless_game, coach_game

FIRST_DEAL = 987_000_001  # far above the random, daily and graded deals, so that no game has a puzzle's cards

_FOR_EACH_HABIT = 3
_TRIES_PER_DEAL = 12  # for each habit
_LEAST_COST, _LEAST_CHANCE = 0.1, 0.25


def puzzles_in(game: Game, deal: int, wanted: set[str]) -> Iterator[tuple[str, Puzzle]]:
    """At most one for each wanted habit, with the habit's name."""
    coach, tries = coach_of(game), dict.fromkeys(wanted, _TRIES_PER_DEAL)
    habit = Random(deal).choice([habit for habit in coach.strategy.habits if habit.name in wanted])
    played = careless_game(game, deal) if deal % 4 else coach_game(game, deal, habit)
    for index in Random(deal).sample(range(played.cursor), played.cursor):
        history = played.copy(index)
        for move in game.moves(view := history.view) if any(tries.values()) else ():
            name, _ = habit_of(coach.strategy.habits, steps_of(game, view, [move])[0]) or ("", None)
            if tries.get(name):
                tries[name] -= 1
                if (puzzle := finish(puzzle_of(coach, history, move))) and _is_instructive(puzzle):
                    tries[name] = 0
                    yield name, puzzle
                break


def _is_instructive(puzzle: Puzzle) -> bool:
    """Whether much is at stake, and a guess among the moves that a player would think of is no safe bet."""
    game, view, cost = puzzle.history.game, puzzle.history.view, puzzle.chance - puzzle.wrong[puzzle.mistake]
    right = (move for move in game.moves(view) if move not in puzzle.wrong)
    likely = sum(move == DEAL or game.is_homeward(view, move) or game.gains(view, move) for move in right)
    return cost >= _LEAST_COST and puzzle.chance >= _LEAST_CHANCE and likely <= len(puzzle.wrong)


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
    parser.add_argument("--deals", type=positive(int), default=60, help="at most so many (default: 60)")
    options = parser.parse_args(arguments)
    game, lines = options.game, []
    counts = Counter(dict.fromkeys((habit.name for habit in coach_of(game).strategy.habits), 0))
    answered_by_dealing = set()
    puzzles_file(game).parent.mkdir(exist_ok=True)
    for deal in range(FIRST_DEAL, FIRST_DEAL + options.deals):
        if not (wanted := {name for name in counts if counts[name] < _FOR_EACH_HABIT}):
            break
        for name, puzzle in puzzles_in(game, deal, wanted):
            if puzzle.better[0] == DEAL:  # once for each habit, or the player would learn to deal
                if name in answered_by_dealing:
                    continue
                answered_by_dealing.add(name)
            counts[name] += 1
            lines.append(as_line(puzzle))
            puzzles_file(game).write_text("".join(lines), encoding="ascii")
    print(game.name, f"after {deal - FIRST_DEAL + 1} deals:", dict(counts))


if __name__ == "__main__":
    run(main)
