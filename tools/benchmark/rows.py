"""A line of the table, and the way rivals are timed."""

import math
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

HEADER = "| Measure | Ours | Peer | | Ratio |\n|---|--:|--:|---|--:|"


class Row(NamedTuple):
    measure: str
    unit: str
    ours: float
    theirs: float
    peer: str

    def __str__(self) -> str:
        ratio = self.ours / self.theirs if self.theirs else math.inf
        figures = f"{self.ours:.3g} {self.unit} | {self.theirs:.3g} {self.unit}"
        return f"| {self.measure} | {figures} | {self.peer} | {ratio:.2f} |"


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) * 1000 / repeats


def in_turns(rounds: int, *rivals: Callable[[], float]) -> list[float]:
    """Each rival's median. They take turns, so that a busy moment hits all of them."""
    figures = [[rival() for rival in rivals] for _ in range(rounds)]
    return [median(column) for column in zip(*figures, strict=True)]
