"""Spider for the search, with every legal move. Unless a deal can be foreseen, the columns have no order."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import islice

import numpy as np

from patience.cards import Game, Move, Position, View
from patience.cards.moves import DEAL, STOCK
from patience.coach.weights import weights_of
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .columns import (
    COLUMN_COST,
    RANK,
    UNKNOWN,
    Shift,
    breaks_of,
    cleared,
    code_of,
    columns_of,
    cost_of,
    hidden_in,
    ladder_of,
    places_in,
    shifted,
)
from .features import terms
from .rules import COLUMNS

Action = Shift | None  # None fills the empty columns and deals


class SpiderModel(Model[Action]):
    """A state is its stage, which is one more than the deals that are left, and the columns."""

    effort_per_successor = 6
    cost_per_action = 3
    cost_per_repeat = 20
    cost_per_doubling = 60
    last_stage_factor = 4
    plans_past_cards = True

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        stock = bytes(map(code_of, position[STOCK]))
        self._deals = [stock[at : at + len(COLUMNS)][::-1] for at in range(0, len(stock), len(COLUMNS))]
        face_down = (card for name in COLUMNS for card in position[name][: position.hidden(name)])
        self._unseen = bytes(map(code_of, face_down)) + stock
        factors = weights_of(game).get("costs") if blind else None
        self._costs = _learned_costs(tuple(factors)) if factors else Memo(cost_of)
        self._cost_if_full = COLUMN_COST if blind else 0  # the coach should spend the last empty column last
        self._breaks = Memo(breaks_of)
        self._ladders = Memo(ladder_of)

    def pack(self, position: Position) -> State:
        return self._pack(self.game.deals_left(position), columns_of(position, self.blind))

    def successors(self, state: State) -> list[tuple[int, State, Action]]:
        if self.is_hopeless(state):
            return []
        deals, columns = unpack(state)
        successors: list[tuple[int, State, Action]] = []
        for shift in self._shifts(deals, columns):
            after = shifted(columns, shift)
            successors.append((self._cost(after), self._pack(deals, after), shift))
        if deals and not self.blind:
            after = self._dealt(columns, self._deals[deals - 1])
            successors.append((self._cost(after), self._pack(deals - 1, after), None))
        return successors

    def cost(self, state: State) -> int:
        return self._cost(unpack(state)[1])

    def moves_for(self, position: Position, action: Action) -> list[Move]:
        named = list(zip(columns_of(position, self.blind), COLUMNS, strict=True))
        if not self._is_ordered(self.game.deals_left(position)):
            named.sort(key=lambda pair: pair[0])
        columns, names = [column for column, _ in named], [name for _, name in named]
        shifts = self._steps(columns, action) if action else self._filling(columns)[0]
        moves = [Move(names[source], names[target], size) for source, target, size in shifts]
        return moves if action else [*moves, DEAL]

    def is_hopeless(self, state: State) -> bool:
        """Too few cards are left to fill the columns for the next deal."""
        return state[0] > WON + 1 and len(state) - len(COLUMNS) < len(COLUMNS)

    def similarity_key(self, state: State) -> Hashable:
        return sum(map(self._breaks.__getitem__, unpack(state)[1]))

    def makes_progress(self, earlier: State, later: State) -> bool:
        return super().makes_progress(earlier, later) or hidden_in(later) < hidden_in(earlier)

    def card_turned(self, state: State, successor: State, action: Action) -> Hashable:
        if not action or UNKNOWN not in successor:
            return None
        source, _, size = action
        column = unpack(state)[1][source]
        return column[: len(column) - size + 1]

    def state_before_card(self, view: View, move: Move) -> State:
        columns = columns_of(view, blind=True)
        if move != DEAL:
            columns = shifted(columns, (COLUMNS.index(move.source), COLUMNS.index(move.target), move.size))
        return self._pack(self.game.deals_left(view), columns)

    def revealed(self, state: State) -> State:
        """The unseen cards come in one order wherever they show, so that all states have the same luck."""
        deals, columns = unpack(state)
        cards = reversed(self._unseen[: self.face_down(state) + deals * len(COLUMNS)])
        if UNKNOWN not in state:
            deals, columns = deals - 1, self._dealt(columns, bytes(islice(cards, len(COLUMNS))))
        columns = [bytes(next(cards) if card == UNKNOWN else card for card in column) for column in columns]
        return self._pack(deals, columns)

    def face_down(self, state: State) -> int:
        return hidden_in(state) + state.count(UNKNOWN)

    def _is_ordered(self, deals: int) -> bool:
        return deals > 0 and not self.blind

    def _pack(self, deals: int, columns: list[bytes]) -> State:
        stage = deals + 1 if deals or any(columns) else WON
        return b"%c%b" % (stage, SEPARATOR.join(columns if self._is_ordered(deals) else sorted(columns)))

    def _cost(self, columns: list[bytes]) -> int:
        return sum(map(self._costs.__getitem__, columns)) + self._cost_if_full * all(columns)

    def _shifts(self, deals: int, columns: list[bytes]) -> Iterator[Shift]:
        parents, empty = places_in(columns)
        for source, column in enumerate(columns):
            if column and column[-1] != UNKNOWN:
                for size in range(1, self._ladders[column][0] + 1):
                    for target in parents[column[-size] & RANK] + (
                        empty if self._is_ordered(deals) else empty[:1]
                    ):
                        yield source, target, size

    def _steps(self, columns: list[bytes], shift: Shift) -> list[Shift]:
        """The moves of the real rules that carry out a shift."""
        return [shift]

    def _dealt(self, columns: list[bytes], cards: bytes) -> list[bytes]:
        return [cleared(b"%b%c" % pair) for pair in zip(self._filling(columns)[1], cards, strict=True)]

    def _filling(self, columns: list[bytes]) -> tuple[list[Shift], list[bytes]]:
        """A cheap way to fill the empty columns, and the columns afterwards."""
        shifts = []
        while not all(columns):
            target = columns.index(b"")
            runs = ((at, self._ladders[column][0]) for at, column in enumerate(columns) if len(column) > 1)
            choices = ((at, target, size if size < len(columns[at]) else 1) for at, size in runs)
            shifts.append(min(choices, key=lambda shift: self._cost(shifted(columns, shift))))
            columns = shifted(columns, shifts[-1])
        return shifts, columns


@cache
def _learned_costs(factors: tuple[int, ...]) -> Memo[int]:
    """The solver's cost, which sees what an empty column is good for, plus the learned one.

    All calls of the coach share it, since most columns of one were in the one before.
    """
    vector = np.array(factors)
    return Memo(lambda column: cost_of(column) + int(vector.dot(np.frombuffer(terms[column], np.uint8))))


def unpack(state: State) -> tuple[int, list[bytes]]:
    """The deals that are left, and the columns."""
    return state[0] - 1, state[1:].split(SEPARATOR)
