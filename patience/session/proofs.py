"""What the solver has proved about the positions of one game. It looks at the true cards, hidden ones too."""

from patience.cards import Game, Move, Position
from patience.cards.history import History
from patience.games import solver_of
from patience.search.beam import Outcome
from patience.search.line import positions_of
from patience.search.solver import SOLVER_EFFORT, Verdict
from patience.search.work import Budget, Task, in_slices

__all__ = ["Outcome", "Proofs", "Verdict", "search"]


def search(game: Game, position: Position) -> Task[Verdict]:
    """Looks for a win, for up to about five seconds."""
    budget = Budget(SOLVER_EFFORT)
    return in_slices(solver_of(game).solve(position, budget), budget.progress)


class Proofs:
    """Remembers each answer, so that no later question forgets it or searches for it again."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._wins: dict[Position, list[Move]] = {}
        self._losses: dict[Position, int] = {}  # each with the number of the moves that led to it
        self._undecided: set[Position] = set()

    def known(self, cursor: int) -> Verdict | None:
        """What has been found out about the position after so many moves. A lost game stays lost."""
        positions = self._history.positions
        if (position := positions[cursor]) in self._wins:
            return Verdict("won", self._wins[position])
        earlier = (positions[at] == lost for lost, at in self._losses.items() if at <= cursor)
        if position in self._losses or any(earlier):
            return Verdict("lost", [])
        return Verdict("unknown", []) if position in self._undecided else None

    def note(self, cursor: int, verdict: Verdict) -> None:
        """Keeps a verdict on the position after so many moves. A win holds for each position on its way."""
        position = self._history.positions[cursor]
        if verdict.outcome == "won":
            for index, later in enumerate(positions_of(self._history.game, position, verdict.moves)):
                self._wins[later] = verdict.moves[index:]
        elif verdict.outcome == "lost":
            self._losses[position] = cursor
        else:
            self._undecided.add(position)

    def winnability(self) -> Task[Outcome]:
        """Whether the present position can be won."""
        return self._outcome(self._history.cursor)

    def last_winnable(self) -> Task[int | None]:
        """How many moves to keep of a lost game. Bisection works, since no move makes it winnable again."""
        positions, too_late = self._history.positions, self._history.cursor
        winnable = max((at for at in range(too_late) if positions[at] in self._wins), default=-1)
        rounds, done = (too_late - winnable).bit_length(), 0
        while too_late - winnable > 1:
            middle = (winnable + too_late) // 2
            for progress in self._outcome(middle):
                yield (done + progress) / rounds
            if positions[middle] in self._wins:
                winnable = middle
            else:
                too_late = middle
            done += 1
        return winnable if winnable >= 0 else None

    def _outcome(self, cursor: int) -> Task[Outcome]:
        if not (verdict := self.known(cursor)):
            verdict = yield from search(self._history.game, self._history.positions[cursor])
            self.note(cursor, verdict)
        return verdict.outcome
