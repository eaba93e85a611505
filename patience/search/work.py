"""Long computations as generators, which can be run at once, up to a budget, or a slice in each frame.

`Work` yields the *effort* of each small piece, in units of about a microsecond. Effort is counted and never
timed, so that work takes the same course on every machine.
"""

import math
import time
from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[int, None, Result]
Task = Generator[float, None, Result]  # work in slices, each of which yields the progress from 0 to 1

_EFFORT_PER_SLICE = 2_500
_TIME_FOR_CLEANING_UP = 0.03  # as a share of the time limit


class Budget:
    """The limits of one search, and what it has used of them. The first limit that is reached ends it.

    `reserve` is the share of the time that the search leaves for turning its result into moves.
    """

    def __init__(
        self,
        effort: float = math.inf,
        nodes: float = math.inf,
        seconds: float = math.inf,
        reserve: float = 0.0,
        stop: Callable[[], bool] = lambda: False,
        clock: Callable[[], float] | None = None,
    ) -> None:
        for name, limit in ("seconds", seconds), ("nodes", nodes):
            if not limit >= 0:
                raise ValueError(f"{name} must be 0 or more, not {limit}")
        self.effort = self.nodes = 0
        self._most_effort, self._most_nodes = effort, nodes
        self._clock, self._stop = clock or time.monotonic, stop
        started = self._clock()
        self._deadline = started + seconds * (1 - _TIME_FOR_CLEANING_UP)
        self._end_of_search = started + seconds * (1 - _TIME_FOR_CLEANING_UP - reserve)

    def is_spent(self) -> bool:
        """Whether the search must stop."""
        if self.effort >= self._most_effort or self.nodes >= self._most_nodes:
            return True
        return self._clock() >= self._end_of_search or self._stop()

    def is_overdue(self) -> bool:
        """Whether the optional work after the search must stop too."""
        return self._clock() >= self._deadline or self._stop()

    def progress(self) -> float:
        """The share of the effort that has been used."""
        return min(self.effort / self._most_effort, 1.0)

    def count(self, work: Work[Result]) -> Work[Result]:
        """The same work, with its effort added to this budget as it is done."""
        while True:
            try:
                effort = next(work)
            except StopIteration as end:
                result: Result = end.value
                return result
            self.effort += effort
            yield effort


def finish(work: Generator[object, None, Result]) -> Result:
    """Runs work or a task to its end."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result


def until(is_over: Callable[[], bool], work: Iterator[int]) -> Work[None]:
    """Runs work until it ends or the condition holds."""
    for effort in work:
        yield effort
        if is_over():
            return


def in_slices(work: Work[Result], progress: Callable[[], float]) -> Task[Result]:
    """Runs work a few milliseconds at a time, so that a program can draw in between."""
    effort = 0
    while True:
        try:
            effort += next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
        if effort >= _EFFORT_PER_SLICE:
            effort = 0
            yield progress()
