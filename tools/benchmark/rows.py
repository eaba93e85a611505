"""A row of the benchmark's table, and the functions that time things for it."""

import math
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

HEADER = "| Measure | Ours | Peer | | Ratio |\n|---|--:|--:|---|--:|"


class Row(NamedTuple):
    """One measurement of ours beside that of a peer, which `peer` names."""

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
    """The mean wall-clock time of a call."""
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) * 1000 / repeats


def in_turns(rounds: int, *candidates: Callable[[], float]) -> list[float]:
    """The median of each candidate's figures. They take turns, so that load affects all of them alike."""
    figures = [[candidate() for candidate in candidates] for _ in range(rounds)]
    return [median(column) for column in zip(*figures, strict=True)]
