"""Chooses the next puzzle of a game, and notes the answers. It writes no game and no result."""

from collections.abc import Sequence
from datetime import date, timedelta
from operator import itemgetter
from typing import NamedTuple

from patience.cards import Game, Move
from patience.coach.puzzles import LEAST_COST, Puzzle, fault_of, line_after, puzzle_of, shipped_puzzles
from patience.coach.reasons import Remark
from patience.games import coach_of
from patience.search.work import Task, in_slices
from patience.storage.records import Attempt, Result

from .lobby import Lobby
from .progress import Progress

_DAYS_TO_RETURN = 1, 3, 7, 14, 30  # after the first miss, the second, and so on
_LAST_GAMES = 200  # whose moves become puzzles
_MOST_OF_A_GAME = 3
_IN_A_ROW = 3  # of one habit


class Exercise(NamedTuple):
    """A puzzle as it is served. One from a `result` of the player is None until it has been worked out."""

    name: str  # under which its attempts are stored
    habit: str | None
    move: int  # the index of the mistake
    puzzle: Puzzle | None = None
    result: Result | None = None


def due_on(attempts: Sequence[Attempt]) -> date:
    """The day from which a puzzle is served: at once if it is new, and never if it is solved."""
    if any(attempt.solved for attempt in attempts):
        return date.max
    return attempts[-1].day + timedelta(_DAYS_TO_RETURN[: len(attempts)][-1]) if attempts else date.min


class Practice:
    """One sitting at a game's puzzles. `exercise` and `puzzle` are those that `advance` has last found."""

    exercise: Exercise
    puzzle: Puzzle

    def __init__(self, lobby: Lobby, game: Game) -> None:
        self.game = game
        self.served = self.solved = 0
        self._lobby, self._store, self._coach = lobby, lobby.store, coach_of(game)
        self._attempts = self._store.attempts(game)
        self._exercises = self._in_order([*self._own(), *self._shipped()])

    def misses(self, exercise: Exercise) -> int:
        return sum(not attempt.solved for attempt in self._attempts.get(exercise.name, ()))

    def next_day(self) -> date | None:
        """The day on which the next missed puzzle returns."""
        days = (day for day in map(self._due_on, self._exercises) if self._lobby.today() < day < date.max)
        return min(days, default=None)

    def advance(self) -> Task[bool]:
        """Go on to the next puzzle that is due, and return whether there is one."""
        today = self._lobby.today()
        due = [each for each in self._exercises if self._due_on(each) <= today]
        for number, exercise in enumerate(due):
            puzzle = exercise.puzzle or (yield from self._work_out(exercise, number / len(due)))
            # Showing the cards of an unfinished game would cost it its mark.
            if puzzle and not self._store.has_unaided_game(puzzle.history):
                self._lobby.reveal(puzzle.history)
                self.exercise, self.puzzle = exercise, puzzle
                return True
            self._exercises.remove(exercise)
        return False

    def answer(self, move: Move | None) -> None:
        """Note the player's move, or with None that the player has asked for the answer."""
        is_solved = move is not None and move not in self.puzzle.wrong
        self.served, self.solved = self.served + 1, self.solved + is_solved
        self._store.record_attempt(self.game, self.exercise.name, is_solved, self._lobby.today())
        self._attempts = self._store.attempts(self.game)

    def fault_of(self, move: Move) -> tuple[str | None, Remark | None]:
        return fault_of(self._coach, self.puzzle, move)

    def line_after(self, move: Move) -> Task[tuple[Move, ...]]:
        return in_slices(line_after(self._coach, self.puzzle, move), lambda: 0.5)

    def _due_on(self, exercise: Exercise) -> date:
        return due_on(self._attempts.get(exercise.name, ()))

    def _in_order(self, exercises: list[Exercise]) -> list[Exercise]:
        """The player's habits take turns, the costliest first. The game's other habits follow."""
        habits = Progress(self._store, self.game, self._lobby.today()).habits
        shown = [*(name for name in habits if habits[name].mean), None]
        groups: dict[str | None, list[Exercise]] = {name: [] for name in [*shown, *habits]}
        for exercise in sorted(
            exercises, key=lambda each: (self._due_on(each) > self._lobby.today(), -self.misses(each))
        ):
            groups.get(exercise.habit, groups[None]).append(exercise)
        turns = [
            ((name not in shown, at // _IN_A_ROW), each)
            for name in groups
            for at, each in enumerate(groups[name])
        ]
        return [exercise for _, exercise in sorted(turns, key=itemgetter(0))]

    def _own(self) -> list[Exercise]:
        """The costliest moves of each reviewed game, the latest game first."""
        return [
            Exercise(f"{result.key}:{finding.move}", finding.habit, finding.move, result=result)
            for result, review in reversed(self._store.reviews(self.game, _LAST_GAMES, self._lobby.today()))
            for finding in sorted(review.findings if review else (), key=lambda f: -f.cost)[:_MOST_OF_A_GAME]
            if finding.cost >= LEAST_COST
        ]

    def _shipped(self) -> list[Exercise]:
        def exercise(puzzle: Puzzle) -> Exercise:
            history, (habit, _) = puzzle.history, fault_of(self._coach, puzzle, puzzle.mistake)
            return Exercise(f"{history.deal}:{history.cursor}", habit, history.cursor, puzzle)

        return list(map(exercise, shipped_puzzles(self.game)))

    def _work_out(self, exercise: Exercise, progress: float) -> Task[Puzzle | None]:
        """The present coach judges a stored mistake anew, and may find no puzzle in it."""
        played = self._store.history_of(exercise.result) if exercise.result else None
        if not played or exercise.move >= played.cursor:
            return None
        work = puzzle_of(self._coach, played.copy(exercise.move), played.moves[exercise.move])
        return (yield from in_slices(work, lambda: progress))
