"""What to play, for one who cannot see the hidden cards. All that gets past the door is a view."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import NamedTuple, Self

from patience.cards import Game, Move, Position, View
from patience.cards.moves import DEAL
from patience.cards.shortcuts import homeward_moves
from patience.cards.view import view_of

from .effort import Slices, check_limit, finish, stopwatch, until
from .planner import Planner
from .planners import planner_of
from .purpose import purpose_of

_BUDGET = 500_000
_SHARE_FOR_SEARCH = 0.88  # the rest is for writing the plan out
_SHARE_FOR_SHORTENING = 0.97
_EFFORT_TO_VIEW = 40
_EFFORT_TO_TRY_A_MOVE = 80


class _Pair(NamedTuple):
    moves: list[Move]
    chance: float


class Advice(_Pair):
    """A plan, and the chance of winning from 0 to 1. It unpacks and compares as these two.

    The plan goes up to and including the first move that shows a card, or to the end. It is empty if no
    move helps.
    """

    purpose: int | None = None  # the index of the later move that the first one is for

    def __new__(cls, moves: list[Move], chance: float, purpose: int | None = None) -> Self:
        advice = super().__new__(cls, moves, chance)
        advice.purpose = purpose
        return advice


def advise(game: Game, position: Position, seconds: float = 0.5, nodes: int | None = None) -> Advice:
    """Think for at most so many seconds, without reading any card that the player has not seen.

    `nodes` limits the positions examined instead of the time, and so gives the same advice everywhere.
    """
    check_limit(seconds, nodes)
    if nodes is None:
        return advise_within(game, position, stopwatch(seconds))
    return _advise(game, view_of(position), lambda planner: planner.nodes >= nodes, lambda: False)


def advise_within(game: Game, position: Position, time_used: Callable[[], float]) -> Advice:
    """`advise` by any stopwatch."""
    return _advise(
        game,
        view_of(position),
        lambda _: time_used() >= _SHARE_FOR_SEARCH,
        lambda: time_used() >= _SHARE_FOR_SHORTENING,
    )


class Adviser:
    """`advise` in slices, for about half a second in all.

    `avoid` has the positions that the player has been in. The plan leads through none of them, unless by
    going through the stock or because no other way shows a card. It is empty if there is nothing new to try.
    An empty plan with a chance of 1 says that only the way back wins.
    """

    def __init__(self, game: Game, position: Position, avoid: Iterable[Position] = ()) -> None:
        self._advice: Advice | None = None
        # No plan goes on beyond a card that shows, so only these can lie on its way.
        within_reach = [old for old in avoid if old.hidden() == position.hidden()]
        self._slices = Slices(self._think(game, view_of(position), map(view_of, within_reach)))

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return 1.0 if self._advice else min(self._slices.effort / _BUDGET, 1.0) * _SHARE_FOR_SHORTENING

    def step(self) -> Advice | None:
        """Think for about 5 ms. Gives the advice once there is some."""
        self._slices.step()
        return self._advice

    def _think(self, game: Game, view: View, avoid: Iterator[View]) -> Iterator[int]:
        avoided: set[Position] = {view}
        for old in avoid:
            avoided.add(old)
            yield _EFFORT_TO_VIEW
        planner = planner_of(game, view)
        yield from planner.shun(avoided.difference(_round_of_the_stock(game, view)))
        limit = self._slices.effort + _BUDGET * _SHARE_FOR_SEARCH
        yield from _planning(planner, lambda: self._slices.effort >= limit, lambda: False)
        if planner.outcome == "lost" and len(avoided) > 1:
            free = planner_of(game, view)
            yield from until(lambda: self._slices.effort >= limit, free.search())
            if free.outcome == "won":
                self._advice = Advice([], 1.0)
                return
            if free.blind and free.outcome == "unknown":
                yield from free.write_out()
                self._advice = _advice(free, view, free.plan())
                return
        self._advice = _advice(planner, view, (yield from _clear_of(avoided, planner)))


def _advise(
    game: Game, view: View, ends_search: Callable[[Planner], bool], ends_shortening: Callable[[], bool]
) -> Advice:
    planner = planner_of(game, view)
    finish(_planning(planner, lambda: ends_search(planner), ends_shortening))
    return _advice(planner, view, planner.plan())


def _planning(
    planner: Planner, ends_search: Callable[[], bool], ends_shortening: Callable[[], bool]
) -> Generator[int, None, None]:
    yield from until(ends_search, planner.search())
    yield from planner.write_out()
    yield from until(ends_shortening, planner.shorten())


def _advice(planner: Planner, view: View, moves: list[Move]) -> Advice:
    return Advice(moves, planner.chance, purpose_of(planner.game, view, moves))


def _round_of_the_stock(game: Game, position: Position) -> set[Position]:
    """This position, and all to which deals lead without showing a card."""
    positions = set()
    while position not in positions:
        positions.add(position)
        if not game.refusal(position, DEAL) and not game.shows_card(position, DEAL):
            position = game.play(position, DEAL)
    return positions


def _clear_of(avoided: set[Position], planner: Planner) -> Generator[int, None, list[Move]]:
    """The search shuns the avoided positions, but does not see those between the moves of one action."""
    game, position, plan = planner.game, planner.line.positions[0], planner.plan()
    for index, move in enumerate(plan):
        position = game.play(position, move)
        if move != DEAL and position in avoided:
            return plan[:index] or (yield from _sidestep(avoided, planner, move))
        yield _EFFORT_TO_TRY_A_MOVE
    return plan


def _sidestep(avoided: set[Position], planner: Planner, barred: Move) -> Generator[int, None, list[Move]]:
    """A move that does the same as the barred one, or else one that sends a card home or shows one."""
    game, position, pack = planner.game, planner.line.positions[0], planner.model.pack
    wanted, merits = pack(game.play(position, barred)), {}
    for move in game.moves(position):
        after, shows_card = game.play(position, move), game.shows_card(position, move)
        is_alike = not shows_card and pack(after) == wanted
        merit = (is_alike, game.is_homeward(position, move), shows_card)
        if any(merit) and after not in avoided:
            merits[move] = (*merit, is_alike and any(homeward_moves(game, after)))
        yield _EFFORT_TO_TRY_A_MOVE
    return [max(merits, key=merits.__getitem__)] if merits else []
