"""Wins are looked for among the sensible moves. Only a search of all moves may say "lost"."""

from collections.abc import Iterator

from patience.search.sweeping import SweepSolver

from .sensible import SensibleModel


class SpiderSolver(SweepSolver):
    def search(self) -> Iterator[int]:
        exact, self.model = self.model, SensibleModel(self.game, self.line.end, blind=False)
        yield from super().search()
        if self.outcome == "lost":
            self.model, self.outcome, self._sweep = exact, "unknown", None
            yield from super().search()


SOLVER = SpiderSolver
