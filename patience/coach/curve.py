"""The chance of winning at each position of a game, as far as it has been weighed."""

from collections.abc import Generator, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from patience.cards import Move, View
from patience.cards.view import view_of
from patience.search.line import positions_of
from patience.search.work import Budget

from .advise import Coach

GLANCE = 25_000
LOOK = 120_000
SCRUTINY = 300_000
_EFFORT_TO_DRAW = 100


class Estimate(NamedTuple):
    chance: float
    plan: tuple[Move, ...]  # the way to that chance
    effort: int  # up to which another search would find the same
    is_guess: bool  # no card is hidden, yet the search decided nothing


class Curve:
    """Between the positions that have been weighed, it is a straight line."""

    def __init__(self, coach: Coach, views: Sequence[View]) -> None:
        self.chances: list[float | None] = [None] * len(views)
        self.estimates: dict[int, Estimate] = {}
        self.advised: set[tuple[int, Move]] = set()  # by a blind planner, at any effort
        self.noise = 0.0 if coach.is_open(views[0]) else coach.strategy.evaluator.noise
        self._coach = coach
        self._views = views

    def __getitem__(self, index: int) -> float:
        return self.chances[index] or 0.0

    def weighed(self, span: range) -> list[int]:
        return sorted(index for index in self.estimates if index in span)

    def weigh(self, index: int, effort: int) -> Iterator[int]:
        if index in self.estimates and self.estimates[index].effort >= effort:
            return
        coach, view = self._coach, self._views[index]
        plan, chance = yield from coach.advise(view, Budget(effort))
        is_open = coach.is_open(view)
        if self.noise and effort > GLANCE and plan and not is_open and 0 < chance < 1:
            last = view_of(positions_of(coach.game, view, plan)[-2])
            (chance,) = yield from coach.chances([(last, plan[-1])])
        self.estimates[index] = Estimate(chance, tuple(plan), effort, is_open and 0 < chance < 1)
        self.advised.update((index, move) for move in plan[:1] if not is_open)
        yield from self._draw()

    def chance_of(self, index: int, move: Move) -> Generator[int, None, float | None]:
        """Of a move that shows a card, before the card is seen. None if no luck is in it."""
        if self.estimates[index].plan[:1] == (move,):
            return self[index]
        if self._coach.is_open(self._views[index]):
            return None
        return (yield from self._coach.chances([(self._views[index], move)]))[0]

    def _draw(self) -> Iterator[int]:
        """Until a card shows, the chance can only fall: what a later position offers, an earlier one did."""
        weighed = sorted(self.estimates, reverse=True)
        self.chances[weighed[0]] = later = self.estimates[weighed[0]].chance
        for late, early in pairwise(weighed):
            chance = self.estimates[early].chance
            if self._views[early].hidden() == self._views[late].hidden():
                chance = max(chance, later)
            slope = (later - chance) / (late - early)
            self.chances[early:late] = [chance + slope * step for step in range(late - early)]
            later = chance
        yield _EFFORT_TO_DRAW + len(self.chances) // 8
