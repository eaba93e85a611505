"""Looks for a dead end after each move, a slice in each frame."""

from patience.cards.history import History
from patience.games import coach_of
from patience.search.work import Budget, Task, in_slices

_SLICES_AT_THE_END = 100  # about a quarter of a second


class DeadEndCheck:
    """Searches until it is proved whether a card can ever show or go home again, or memory is full."""

    def __init__(self, history: History) -> None:
        self.is_found = False
        self._history = history
        self._task: Task[bool] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def cancel(self) -> None:
        self.is_found, self._task = False, None

    def restart(self) -> None:
        """Begin a new search from the present position."""
        budget = Budget()
        work = coach_of(self._history.game).is_dead_end(self._history.view, budget)
        self.is_found, self._task = False, in_slices(work, budget.progress)

    def step(self) -> None:
        try:
            if self._task:
                next(self._task)
        except StopIteration as end:
            self.is_found, self._task = end.value, None

    def conclude(self) -> bool:
        """Whether the game ends at a dead end, as far as a short wait can tell."""
        if not (self.is_found or self.is_running):
            self.restart()
        for _ in range(_SLICES_AT_THE_END):
            self.step()
        return self.is_found
