"""Finds wins with sight of all cards, gives advice without it, reviews games, and lists daily deals."""

from collections.abc import Callable
from typing import Protocol

from .cards import Game, Position
from .cards.history import History
from .cards.view import view_of
from .coach.advise import TIME_FOR_THE_PLAN, Advice
from .coach.review import Finding, Report, Review
from .games import coach_of, solver_of
from .search.deals import daily_deal
from .search.solver import Verdict
from .search.work import Budget, finish

__all__ = ["Advice", "Finding", "Report", "Verdict", "advise", "daily_deal", "review", "solve"]


class _Flag(Protocol):
    def is_set(self) -> bool: ...


def solve(
    game: Game,
    position: Position,
    seconds: float = 2.0,
    nodes: int | None = None,
    stop: Callable[[], bool] | _Flag | None = None,
) -> Verdict:
    """Look for a win, for so many seconds or until `stop` is true or set.

    `nodes` limits the positions examined instead of the time, and so gives the same verdict everywhere.
    """
    is_stopped = (stop if callable(stop) else stop.is_set) if stop else lambda: False
    budget = (
        Budget(seconds=seconds, stop=is_stopped) if nodes is None else Budget(nodes=nodes, stop=is_stopped)
    )
    return finish(solver_of(game).solve(position, budget))


def advise(game: Game, position: Position, seconds: float = 0.5, nodes: int | None = None) -> Advice:
    """Think for at most so many seconds, without reading any card that the player has not seen.

    `nodes` limits the positions examined instead of the time, and so gives the same advice everywhere.
    """
    budget = Budget(seconds=seconds, reserve=TIME_FOR_THE_PLAN) if nodes is None else Budget(nodes=nodes)
    return finish(coach_of(game).advise(view_of(position), budget))


def review(history: History) -> Report:
    """Review the moves up to the cursor, as the player sees it done. Every run gives the same report."""
    return finish(Review(coach_of(history.game), history).run())
