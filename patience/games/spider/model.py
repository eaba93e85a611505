"""Spider for the search, with every legal move. Unless a deal can be foreseen, the columns have no order."""

from collections.abc import Hashable, Iterator

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, STOCK
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .columns import (
    RANK,
    UNKNOWN,
    Costs,
    Shift,
    breaks_of,
    cleared,
    code_of,
    columns_of,
    hidden_in,
    ladder_of,
    places_in,
    shifted,
)
from .rules import COLUMNS

_SIGHTED_COSTS = Costs(column=80, other_suit=80, break_=100)
_BLIND_COSTS = Costs(
    column=130,
    other_suit=75,
    break_=100,
    last_empty_column=150,
    low_card_covered=5,
    card=8,
    hidden=50,
    last_hidden=110,
    ace_on_top=20,
    run_bonus=1,
)

Action = Shift | None  # None fills the empty columns and deals


class SpiderModel(Model[Action]):
    """A state is its stage, which is one more than the deals that are left, and the columns."""

    effort_per_successor = 6
    cost_per_action = 3
    cost_per_commitment = 70
    cost_per_repeat = 20
    cost_per_doubling = 60
    last_stage_factor = 4

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        if blind:
            self.cost_per_action, self.cost_per_repeat = 1, 0
        stock = bytes(map(code_of, position[STOCK]))
        self._deals = [stock[at : at + len(COLUMNS)][::-1] for at in range(0, len(stock), len(COLUMNS))]
        costs = _BLIND_COSTS if blind else _SIGHTED_COSTS
        self._cost_if_full = costs.last_empty_column
        self._costs = Memo(costs.of)
        self._breaks = Memo(breaks_of)
        self._ladders = Memo(ladder_of)
        self._outlines = Memo(self._outline)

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
            _, filled = self._filling(columns)
            after = [cleared(b"%b%c" % pair) for pair in zip(filled, self._deals[deals - 1], strict=True)]
            successors.append((self._cost(after), self._pack(deals - 1, after), None))
        return successors

    def cost(self, state: State) -> int:
        return self._cost(unpack(state)[1])

    def cost_when_filled(self, state: State) -> int:
        """The cost once the empty columns have been filled, as a deal requires."""
        return self._cost(self._filling(unpack(state)[1])[1])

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

    def commits(self, state: State, successor: State, action: Action) -> bool:
        """An action does if it makes or undoes a break, or fills or empties a column."""
        return self._outlines[state] != self._outlines[successor]

    def _outline(self, state: State) -> Hashable:
        return self.similarity_key(state), unpack(state)[1].count(b"")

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


def unpack(state: State) -> tuple[int, list[bytes]]:
    """The deals that are left, and the columns."""
    return state[0] - 1, state[1:].split(SEPARATOR)
