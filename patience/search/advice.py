"""What to play, for one who cannot see the stock."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import NamedTuple

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL

from .analysis import Analysis
from .effort import Slices, check_limit, finish, stopwatch, until

_BUDGET = 500_000
_SHARE_FOR_SEARCH = 0.88  # the rest is for writing the plan out
_SHARE_FOR_SHORTENING = 0.97
_EFFORT_TO_HASH = 10
_EFFORT_TO_TRY_A_MOVE = 80


class Advice(NamedTuple):
    """A plan up to and including the next deal, or to the end, and the chance of winning from 0 to 1."""

    moves: list[Move]
    chance: float


def advise(game: Game, position: Position, seconds: float = 0.5, nodes: int | None = None) -> Advice:
    """Think for at most so many seconds, without reading the order of the stock.

    `nodes` limits the positions examined instead of the time, and so gives the same advice everywhere.
    """
    check_limit(seconds, nodes)
    if nodes is None:
        return advise_within(game, position, stopwatch(seconds))
    analysis = Analysis(game, position, blind=True)
    return finish(_advising(analysis, lambda: analysis.nodes >= nodes, lambda: False))


def advise_within(game: Game, position: Position, time_used: Callable[[], float]) -> Advice:
    """`advise` by any stopwatch."""
    analysis = Analysis(game, position, blind=True)
    return finish(
        _advising(
            analysis, lambda: time_used() >= _SHARE_FOR_SEARCH, lambda: time_used() >= _SHARE_FOR_SHORTENING
        )
    )


class Adviser:
    """`advise` in slices, for about half a second in all.

    `avoid` has the positions that the player has been in. The plan leads through none of them, and is empty
    if there is nothing new to try. An empty plan with a chance of 1 says that only the way back wins.
    """

    def __init__(self, game: Game, position: Position, avoid: Iterable[Position] = ()) -> None:
        self._advice: Advice | None = None
        self._slices = Slices(self._think(game, position, tuple(avoid)))

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return 1.0 if self._advice else min(self._slices.effort / _BUDGET, 1.0) * _SHARE_FOR_SHORTENING

    def step(self) -> Advice | None:
        """Think for about 5 ms. Gives the advice once there is some."""
        self._slices.step()
        return self._advice

    def _think(self, game: Game, position: Position, avoid: tuple[Position, ...]) -> Iterator[int]:
        avoided = {position}
        for old in avoid:
            avoided.add(old)
            yield _EFFORT_TO_HASH
        analysis = Analysis(game, position, blind=True)
        yield from analysis.shun(avoid)
        limit = self._slices.effort + _BUDGET * _SHARE_FOR_SEARCH
        moves, chance = yield from _advising(analysis, lambda: self._slices.effort >= limit, lambda: False)
        if analysis.outcome == "lost" and len(avoided) > 1:
            free = Analysis(game, position, blind=True)
            yield from until(lambda: self._slices.effort >= limit, free.search())
            if free.outcome == "won":
                moves, chance = [], 1.0
        self._advice = Advice((yield from _clear_of(avoided, analysis, moves)), chance)


def _advising(
    analysis: Analysis, ends_search: Callable[[], bool], ends_shortening: Callable[[], bool]
) -> Generator[int, None, Advice]:
    yield from until(ends_search, analysis.search())
    yield from analysis.write_out()
    yield from until(ends_shortening, analysis.shorten())
    return Advice(analysis.plan(), analysis.chance)


def _clear_of(
    avoided: set[Position], analysis: Analysis, plan: list[Move]
) -> Generator[int, None, list[Move]]:
    """The search shuns the avoided positions, but does not see those between the moves of one action."""
    game, position = analysis.line.game, analysis.line.positions[0]
    for index, move in enumerate(plan):
        if (after := game.play(position, move)) in avoided:
            return plan[:index] or (yield from _sidestep(avoided, analysis, move))
        position = after
        yield _EFFORT_TO_TRY_A_MOVE
    return plan


def _sidestep(avoided: set[Position], analysis: Analysis, barred: Move) -> Generator[int, None, list[Move]]:
    """A move that does the same as the barred one, or else one that sends a card home or deals."""
    game, position, pack = analysis.line.game, analysis.line.positions[0], analysis.model.pack
    wanted, merits = None if barred == DEAL else pack(game.play(position, barred)), {}
    for move in game.moves(position):
        after = game.play(position, move)
        is_alike = move != DEAL and move.source[0] == barred.source[0] and pack(after) == wanted
        merit = (is_alike, game.is_homeward(position, move), move == DEAL)
        if any(merit) and after not in avoided:
            merits[move] = merit
        yield _EFFORT_TO_TRY_A_MOVE
    return [max(merits, key=merits.__getitem__)] if merits else []
