"""Whether a position can be won, for one who sees the stock."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from patience.cards import Game, Move, Position

from .analysis import Analysis, Winnability
from .effort import Slices, check_limit, stopwatch, until

_BUDGET = 5_000_000
_SHARE_OF_TIME_USED = 0.98  # the rest is for freeing the memory


class Verdict(NamedTuple):
    """Either "won" with the moves that win, "lost" when that is proved, or else "unknown"."""

    outcome: Winnability
    moves: list[Move]


class Search:
    """`solve` in slices, for about five seconds in all."""

    def __init__(self, game: Game, position: Position) -> None:
        self._analysis = Analysis(game, position)
        self._slices: Slices = Slices(_solving(self._analysis, lambda: self._slices.effort >= _BUDGET))

    @property
    def progress(self) -> float:
        """The share of its budget that the search has used."""
        return min(self._slices.effort / _BUDGET, 1.0)

    def step(self) -> Verdict | None:
        """Think for about 5 ms. Gives the verdict once there is one, or once the budget is used up."""
        return None if self._slices.step() else _verdict(self._analysis)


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
    analysis = Analysis(game, position)
    is_stopped = stop if stop is None or callable(stop) else stop.is_set
    for _ in _solving(analysis, lambda: nodes is not None and analysis.nodes >= nodes):
        if (nodes is None and time_used() >= _SHARE_OF_TIME_USED) or (is_stopped and is_stopped()):
            break
    return _verdict(analysis)


def _solving(analysis: Analysis, is_over: Callable[[], bool]) -> Iterator[int]:
    yield from until(is_over, analysis.search())
    if analysis.outcome == "won":
        yield from analysis.write_out()
        yield from analysis.shorten()


def _verdict(analysis: Analysis) -> Verdict:
    if analysis.line.game.won(analysis.line.end):
        return Verdict("won", list(analysis.line.moves))
    return Verdict("lost" if analysis.outcome == "lost" else "unknown", [])
