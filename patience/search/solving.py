"""Whether a position can be won, for one who sees all cards."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from patience.cards import Game, Move, Position

from .effort import Slices, check_limit, stopwatch, until
from .planner import Planner, Winnability
from .planners import solver_of

_BUDGET = 5_000_000
_SHARE_OF_TIME_USED = 0.98  # the rest is for freeing the memory


class Verdict(NamedTuple):
    """Either "won" with the moves that win, "lost" when that is proved, or else "unknown"."""

    outcome: Winnability
    moves: list[Move]


class Search:
    """`solve` in slices, for about five seconds in all."""

    def __init__(self, game: Game, position: Position) -> None:
        self._solver = solver_of(game, position)
        self._slices: Slices = Slices(_solving(self._solver, lambda: self._slices.effort >= _BUDGET))

    @property
    def progress(self) -> float:
        """The share of its budget that the search has used."""
        return min(self._slices.effort / _BUDGET, 1.0)

    def step(self) -> Verdict | None:
        """Think for about 5 ms. Gives the verdict once there is one, or once the budget is used up."""
        return None if self._slices.step() else _verdict(self._solver)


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
    check_limit(seconds, nodes)
    time_used = stopwatch(seconds)
    solver = solver_of(game, position)
    is_stopped = stop if stop is None or callable(stop) else stop.is_set
    for _ in _solving(solver, lambda: nodes is not None and solver.nodes >= nodes):
        if (nodes is None and time_used() >= _SHARE_OF_TIME_USED) or (is_stopped and is_stopped()):
            break
    return _verdict(solver)


def _solving(solver: Planner, is_over: Callable[[], bool]) -> Iterator[int]:
    yield from until(is_over, solver.search())
    if solver.outcome == "won":
        yield from solver.write_out()
        yield from solver.shorten()


def _verdict(solver: Planner) -> Verdict:
    if solver.line.game.won(solver.line.end):
        return Verdict("won", list(solver.line.moves))
    return Verdict("lost" if solver.outcome == "lost" else "unknown", [])
