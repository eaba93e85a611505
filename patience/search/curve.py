"""The chance of winning at each position of a game, as far as it has been weighed."""

from collections.abc import Generator, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from patience.cards import Game, Move, View

from .planner import Planner
from .planners import planner_of

GLANCE = 25_000  # the effort for a rough chance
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

    def __init__(self, game: Game, views: Sequence[View]) -> None:
        self.chances: list[float | None] = [None] * len(views)
        self.estimates: dict[int, Estimate] = {}
        self.advised: set[tuple[int, Move]] = set()  # by a blind planner, at any effort
        self.noise = planner_of(game, views[0]).noise
        self._game = game
        self._views = views

    def __getitem__(self, index: int) -> float:
        return self.chances[index] or 0.0

    def weighed(self, span: range) -> list[int]:
        return sorted(index for index in self.estimates if index in span)

    def weigh(self, index: int, effort: int) -> Iterator[int]:
        if index in self.estimates and self.estimates[index].effort >= effort:
            return
        planner = self._planner(index, is_thorough=effort > GLANCE)
        has_ended = yield from _within(effort, planner.search())
        yield from planner.write_out()
        yield from _within(GLANCE, planner.shorten())
        is_guess, plan = planner.outcome == "unknown" and not planner.blind, tuple(planner.plan())
        is_final = has_ended and planner.is_thorough
        self.estimates[index] = Estimate(planner.chance, plan, SCRUTINY if is_final else effort, is_guess)
        self.advised.update((index, move) for move in plan[:1] if planner.blind)
        yield from self._draw()

    def chance_of(self, index: int, move: Move) -> Generator[int, None, float | None]:
        """Of a move that shows a card, before the card is seen. None if no luck is in it."""
        if self.estimates[index].plan[:1] == (move,):
            return self[index]
        return (yield from self._planner(index, is_thorough=True).chance_of(move))

    def _planner(self, index: int, is_thorough: bool) -> Planner:
        planner = planner_of(self._game, self._views[index])
        planner.is_thorough = is_thorough
        return planner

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


def _within(effort: int, work: Iterator[int]) -> Generator[int, None, bool]:
    """Whether the work has come to its end with so much effort."""
    for piece in work:
        yield piece
        if (effort := effort - piece) <= 0:
            return False
    return True
