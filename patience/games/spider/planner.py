"""Which card to turn up next, or how to leave the columns for the deal.

Turning a card costs nothing and tells much, so it is done early and with the fewest moves that cannot be
taken back. The ways to it are compared by how tidy the columns could get even if the new card were useless.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from patience.cards import Game, Move, Position
from patience.cards.view import view_of
from patience.search.dead_end import way_to_progress
from patience.search.forecast import forecast
from patience.search.model import State
from patience.search.planner import Planner

from .columns import UNKNOWN, Shift
from .forecast import traits
from .model import unpack
from .sensible import SensibleModel

_NODES = 120  # for finding the ways to a card or a deal
_NODES_WITHOUT_STOCK = 360  # when the game ends if there is no way
_NODES_BEYOND = 25  # for what can follow each way
_MOST_WAYS = 12
_ROOM_FOR_ONE_SUIT = 2  # times all these, for there many more moves look alike
_MOST_WAYS_TO_ONE_CARD = 3
# What a final move costs: in the order of the search, in the choice of the ways to compare, and in the end.
_FINAL_IN_SEARCH = 70
_FINAL_IN_CHOICE = 150
_FINAL_IN_THE_END = 25
_EFFORT_TO_BEGIN = 500
_EFFORT_TO_FORECAST = 200
_EFFORT_TO_RESCUE = 60_000


class _Way(NamedTuple):
    cost: int  # of its state, and a trifle for each shift
    state: State
    shifts: tuple[Shift, ...]
    final_moves: int  # those that make or undo a break, or fill or empty a column
    uncovered: bytes = b""  # the column from which the last shift lifted, up to the card that it lifted

    def price(self, of_final_move: int) -> int:
        return self.cost + of_final_move * self.final_moves


class SpiderPlanner(Planner):
    blind = True
    model: SensibleModel

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position)
        self._exact, self.model = self.model, SensibleModel(game, position, blind=True)
        self._room = _ROOM_FOR_ONE_SUIT if self.model.suits == 1 else 1
        self._root = self.model.pack(position)
        self._ways = [_Way(self.model.cost(self._root), self._root, (), 0)]
        self._worth: dict[_Way, int] = {}  # of the ways to a card that have been looked beyond
        if self.model.is_hopeless(self._root):
            self.outcome = "lost"

    def search(self) -> Iterator[int]:
        yield _EFFORT_TO_BEGIN
        nodes = _NODES if unpack(self._root)[0] else _NODES_WITHOUT_STOCK
        yield from self._explore(self._ways, nodes * self._room)
        if len(choice := self._ways_to_a_card()) > 1:
            for way in choice:
                beyond = [way]
                yield from self._explore(beyond, _NODES_BEYOND * self._room)
                self._worth[way] = min(later.cost for later in beyond) + _FINAL_IN_THE_END * way.final_moves

    def write_out(self) -> Iterator[int]:
        if self.outcome == "lost":
            return
        if len(self._ways) == 1:
            yield from self._explore(self._ways, 1)
        choice = sorted(self._worth, key=self._worth.__getitem__) or self._ways_to_a_card()
        if choice or self.game.deals_left(self.line.end):
            yield from self._follow(choice[0] if choice else self._way_to_deal())
        else:
            yield from self._rescue()

    def shorten(self) -> Iterator[int]:
        """The search has counted the moves already."""
        return iter(())

    def estimate(self) -> float:
        return self._forecast(self.line.positions[max(len(self.plan()) - 1, 0)])

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        yield _EFFORT_TO_FORECAST
        return self._forecast(self.line.positions[0])

    def _forecast(self, position: Position) -> float:
        return forecast(self.game, traits(self.game, view_of(position)))

    def _explore(self, ways: list[_Way], nodes: int) -> Iterator[int]:
        """Adds what can follow the one way in the list, best first. From the root, it stops at a new card."""
        model, is_root = self.model, ways[0].state == self._root
        queue, seen = [(0, ways[0])], {ways[0].state, *self.shunned}
        while queue and nodes:
            _, way = heappop(queue)
            self.nodes, nodes = self.nodes + 1, nodes - 1
            children, outline = model.children(way.state), self._outline(way.state) if is_root else None
            _, columns = unpack(way.state)
            for cost, state, shift in children:
                if shift and state not in seen and not model.is_hopeless(state):
                    seen.add(state)
                    final_moves = way.final_moves + (is_root and self._outline(state) != outline)
                    shifts, column = (*way.shifts, shift), columns[shift[0]]
                    uncovered = column[: len(column) - shift[2] + 1]
                    ways.append(_Way(cost + len(shifts), state, shifts, final_moves, uncovered))
                    if not (is_root and UNKNOWN in state):
                        heappush(queue, (ways[-1].price(_FINAL_IN_SEARCH), ways[-1]))
            yield 2 * model.effort_to_expand(len(children))

    def _outline(self, state: State) -> object:
        return self.model.kind(state), unpack(state)[1].count(b"")

    def _ways_to_a_card(self) -> list[_Way]:
        """The most promising first."""
        ways = [way for way in self._ways if UNKNOWN in way.state]
        choice, counts = [], Counter[bytes]()
        for way in sorted(ways, key=lambda way: way.price(_FINAL_IN_CHOICE)):
            counts[way.uncovered] += 1
            if counts[way.uncovered] <= _MOST_WAYS_TO_ONE_CARD:
                choice.append(way)
        return choice[: _MOST_WAYS * self._room]

    def _way_to_deal(self) -> _Way:
        """The tidiest way may leave empty columns, and lose more by filling them than another."""
        full = [way for way in self._ways if all(unpack(way.state)[1])]
        choice = self._ways[0], min(self._ways), min(full, default=self._ways[0])
        return min(choice, key=lambda way: self.model.cost_when_filled(way.state) + len(way.shifts))

    def _follow(self, way: _Way) -> Iterator[int]:
        for action in way.shifts if UNKNOWN in way.state else (*way.shifts, None):
            yield from self.play(action)

    def _rescue(self) -> Iterator[int]:
        """No sensible move turns a card up, and no deal is left. Any legal move may do."""
        way = yield from way_to_progress(self._exact, self._root, _EFFORT_TO_RESCUE, self.shunned)
        if way == []:
            self.outcome = "lost"
        for action in way or ():
            yield from self.play(action)


PLANNER = SpiderPlanner
