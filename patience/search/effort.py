"""Work that can be done in slices, or broken off.

All work is a generator that yields the *effort* of each small piece. Effort is counted and never timed, so
work always runs the same way. A unit is about a microsecond.
"""

import time
from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

_EFFORT_PER_SLICE = 4_500

_Result = TypeVar("_Result")


class Slices:
    """Does a piece of work in slices of about 5 ms, so that a program can draw between them."""

    def __init__(self, work: Iterator[int]) -> None:
        self.effort = 0
        self._work = work

    def step(self) -> bool:
        """True while there is more to do."""
        goal = self.effort + _EFFORT_PER_SLICE
        for effort in self._work:
            self.effort += effort
            if self.effort >= goal:
                return True
        return False


def until(is_over: Callable[[], bool], work: Iterator[int]) -> Iterator[int]:
    """Part of the work. The rest can be taken up later."""
    for effort in work:
        yield effort
        if is_over():
            return


def finish(work: Generator[int, None, _Result]) -> _Result:
    """Does all the work at one go."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


def check_limit(seconds: float, nodes: int | None) -> None:
    name, limit = ("seconds", seconds) if nodes is None else ("nodes", nodes)
    if not limit >= 0:
        raise ValueError(f"{name} must be 0 or more, not {limit}")


def stopwatch(seconds: float, clock: Callable[[], float] | None = None) -> Callable[[], float]:
    """A function that tells what share of so many seconds has passed."""
    now = clock or time.monotonic
    started = now()
    return lambda: (now() - started) / seconds if seconds else 1.0
