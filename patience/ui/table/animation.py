"""Cards that glide from pile to pile. The move is already made, so an animation may end at any time."""

from itertools import pairwise
from typing import NamedTuple

from patience.cards import Game, Move, Position, View
from patience.cards.card import Cards
from patience.cards.moves import STOCK, FaceDown
from patience.cards.position import with_piles

from ..widgets.geometry import Rect
from .layout import Spot, TableLayout

GLIDE_SECONDS = 0.14
LINGER_SECONDS = 0.7  # a card that leaves by itself, such as an ace, is seen for this long
_MOST_BETWEEN_CARDS = 0.05  # seconds from one card's start to the next one's
_MOST_FOR_ALL = 1.5  # seconds from the first card's start to the last one's


class MovingCards(NamedTuple):
    """Cards between two piles. `facing` is 1 for face up, 0 for a card on its edge, and -1 for face down."""

    cards: Cards
    rect: Rect
    facing: float = 1


class _Flight(NamedTuple):
    """One step of a move, with its times in seconds."""

    step: Move
    before: View
    after: View
    start: float
    end: float


class Animation:
    def __init__(
        self, game: Game, layout: TableLayout, views: list[View], steps: list[Move], pace: float
    ) -> None:
        """Schedule the steps. `views` has the position before the first one, and after each.

        A `pace` of 2 takes twice as long. At 0 the cards jump, but those that leave are still seen.
        """
        self._waste = game.waste
        self._layout = layout
        self._flights: list[_Flight] = []
        self._time = 0.0
        duration = GLIDE_SECONDS * pace
        interval = min(_MOST_BETWEEN_CARDS, _MOST_FOR_ALL / len(steps)) * pace
        start, just_dealt = 0.0, set[str]()
        landings: dict[str, float] = {}
        for step, (before, after) in zip(steps, pairwise(views), strict=True):
            if step.source in just_dealt:
                start += duration + LINGER_SECONDS
                just_dealt.clear()
            start = max(start, landings.get(step.source, 0))  # a card must land before it can leave again
            self._flights.append(_Flight(step, before, after, start, start + duration))
            landings[step.target] = start + duration
            if step.source == STOCK and step.target != game.waste:
                just_dealt.add(step.target)
            start += interval

    @property
    def over(self) -> bool:
        return self._time >= self._flights[-1].end

    def advance(self, seconds: float) -> bool:
        """Let time pass, and say whether the picture changes."""
        before, self._time = self._time, self._time + seconds
        return any(flight.start <= self._time and before < flight.end for flight in self._flights)

    def position(self) -> Position:
        """Return the cards that lie still just now."""
        piles: dict[str, tuple[Cards, int]] = {}
        for (source, target, size), before, after, start, end in self._flights:
            if start <= self._time:
                rest = before[source][:-size]
                piles[source] = rest, min(before.hidden(source), len(rest))
            if end <= self._time:
                piles[target] = after[target], after.hidden(target)
        return with_piles(self._flights[0].before, piles)

    def in_the_air(self) -> list[MovingCards]:
        return [self._cards_of(flight) for flight in self._flights if flight.start <= self._time < flight.end]

    def _cards_of(self, flight: _Flight) -> MovingCards:
        step, before, after, start, end = flight
        origin = self._layout.rect_of(before, Spot(step.source, 1 if step.target == STOCK else step.size))
        destination = self._layout.rect_of(after, Spot(step.target, step.size))
        time = (self._time - start) / (end - start)
        share = 1 - (1 - time) ** 2  # of the distance: it slows down towards the end
        rect = origin.moved(
            round((destination.x - origin.x) * share), round((destination.y - origin.y) * share)
        )
        turns = step.source == step.target or {step.source, step.target} == {STOCK, self._waste}
        if not turns:
            return MovingCards(after[step.target][-step.size :], rect, -1 if type(step) is FaceDown else 1)
        if after.face_down(step.target) == len(after[step.target]):
            return MovingCards(before[step.source][-step.size :], rect, 1 - 2 * time)
        return MovingCards(after[step.target][-1:], rect, 2 * time - 1)
