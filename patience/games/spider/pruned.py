"""Spider without the moves that seldom help, which leaves far fewer states to search."""

from collections.abc import Iterator
from itertools import pairwise

from .columns import RANK, UNKNOWN, Shift, places_in
from .model import SpiderModel


class PrunedModel(SpiderModel):
    """A run is split only to make a longer one. Several runs move as one, by way of the empty columns."""

    def _shifts(self, deals: int, columns: list[bytes]) -> Iterator[Shift]:
        parents, empty = places_in(columns)
        most_runs = 2 ** len(empty)
        for source, column in enumerate(columns):
            if not column or column[-1] == UNKNOWN:
                continue
            ladder, above = self._ladders[column], 0
            for runs, size in enumerate(ladder[:most_runs], 1):
                head, is_break = column[-size], runs == len(ladder)
                for target in parents[head & RANK]:
                    parent = columns[target][-1]
                    if is_break or parent == head + 1 or (runs == 1 and parent != column[-size - 1]):
                        yield source, target, size
                for part in range(above + 1, size):
                    for target in parents[column[-part] & RANK]:
                        other = columns[target]
                        if other[-1] == column[-part - 1] and self._ladders[other][0] > size - part:
                            yield source, target, part
                if 2 * runs <= most_runs and size < len(column):
                    yield source, empty[0], size
                above = size

    def _steps(self, columns: list[bytes], shift: Shift) -> list[Shift]:
        source, target, size = shift
        depths = [0, *(depth for depth in self._ladders[columns[source]] if depth < size), size]
        spare = [index for index in places_in(columns)[1] if index != target]
        return _carry(source, target, [lower - upper for upper, lower in pairwise(depths)], spare)


def _carry(source: int, target: int, runs: list[int], spare: list[int]) -> list[Shift]:
    """The shifts that move runs of these sizes, top one first, by parking the upper ones in spare columns."""
    if len(runs) == 1:
        return [(source, target, runs[0])]
    parking, *others = spare
    waiting = max(1, len(runs) - 2 ** len(others))
    upper, lower = runs[:waiting], runs[waiting:]
    return [
        *_carry(source, parking, upper, others),
        *_carry(source, target, lower, others),
        *_carry(parking, target, upper, others),
    ]
