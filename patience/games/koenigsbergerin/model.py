"""Königsbergerin for the search. Unless a deal can be foreseen, the order of the columns does not matter."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from patience.cards import Game, Move, Position, View
from patience.cards.card import ACE
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.search.columns import (
    ACCEPTS,
    CODES,
    RANKS,
    breaks_of,
    codes_in,
    due_cards,
    heights_of,
    raised,
    run_of,
    safe_cards,
)
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .rules import COLUMNS, FOUNDATIONS

# A state is its stage, the heights of the foundations and the columns.
_COLUMNS_START = 1 + len(FOUNDATIONS)
_HOME = -1

# Costs. A break costs more over low cards and less over high ones, and a little more if it is a high card
# or lies right on one, since those have fewer places to go.
_CARD = 23
_USED_COLUMN = 18
_BREAK = 23
_LEAST_LOWNESS = -30
_MIDDLE_RANK = 7

_Action = tuple[int, int, int] | None  # from a column, to a column or _HOME, so many cards; None deals


class KoenigsbergerinModel(Model[_Action]):
    effort_per_successor = 7
    cost_per_action = 5
    cost_per_repeat = 16
    cost_per_doubling = 28
    last_stage_factor = 4

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        self._stock = codes_in(position, STOCK)
        self._stock_sizes = [len(self._stock)]  # by the number of deals left
        while position[STOCK]:
            position = game.play(position, DEAL)
            self._stock_sizes.insert(0, len(position[STOCK]))
        self._costs = Memo(_cost)
        self._breaks = Memo(breaks_of)
        self._runs = Memo(run_of)
        self._due_cards = Memo(due_cards)
        self._safe_cards = Memo(safe_cards)

    @staticmethod
    def hidden_order_matters(view: View) -> bool:
        """It does not if only aces are unseen, for they go home as they come."""
        return any(card.rank != ACE for card in view.unseen)

    def pack(self, position: Position) -> State:
        return self._pack(
            self._stock_sizes.index(len(position[STOCK])),
            heights_of(position, FOUNDATIONS),
            _columns(position),
        )

    def successors(self, state: State) -> list[tuple[int, State, _Action]]:
        successors = []
        deals, (heights, columns) = state[0] - 1, unpack(state)
        safe, costs = self._safe_cards[heights], self._costs
        cost = sum(map(costs.__getitem__, columns))
        for action in self._moves(deals, heights, columns):
            source, target, size = action
            after = columns[:]
            rest = after[source] = columns[source][:-size]
            if target == _HOME:
                successors.append(self._settled(deals, raised(heights, columns[source][-1]), after, action))
                continue
            after[target] += columns[source][-size:]
            if rest and rest[-1] in safe:
                successors.append(self._settled(deals, heights, after, action))
            else:
                change = costs[rest] + costs[after[target]] - costs[columns[source]] - costs[columns[target]]
                successors.append((cost + change, self._pack(deals, heights, after), action))
        if deals and not self.blind:
            successors.append(self._dealt(deals, heights, columns))
        return successors

    def cost(self, state: State) -> int:
        return sum(map(self._costs.__getitem__, state[_COLUMNS_START:].split(SEPARATOR)))

    def _pack(self, deals: int, heights: bytes, columns: list[bytes]) -> State:
        stage = deals + 1 if deals or any(columns) else WON
        columns = columns if deals and not self.blind else sorted(columns)
        return b"%c%b%b" % (stage, heights, SEPARATOR.join(columns))

    def moves_for(self, position: Position, action: _Action) -> list[Move]:
        if action is None:
            return [DEAL]
        source, target, size = action
        names = list(COLUMNS)
        if self.blind or not position[STOCK]:
            names = [name for _, name in sorted(zip(_columns(position), COLUMNS, strict=True))]
        return [Move(names[source], FOUNDATION if target == _HOME else names[target], size)]

    def safe_moves(self, position: Position) -> list[Move]:
        safe = self._safe_cards[heights_of(position, FOUNDATIONS)]
        tops = ((card.rank, name) for name in COLUMNS if (card := position.top(name)) and CODES[card] in safe)
        return [Move(name, FOUNDATION) for _, name in sorted(tops)[:1]]

    def similarity_key(self, state: State) -> Hashable:
        return sum(map(self._breaks.__getitem__, state[_COLUMNS_START:].split(SEPARATOR)))

    def _moves(self, deals: int, heights: bytes, columns: list[bytes]) -> list[tuple[int, int, int]]:
        moves, due = [], self._due_cards[heights]
        empty: list[int] = []
        accepting: dict[int, list[int]] = {}
        for index, column in enumerate(columns):
            if column:
                for card in ACCEPTS[column[-1]]:
                    accepting.setdefault(card, []).append(index)
                if column[-1] in due:
                    moves.append((index, _HOME, 1))
            elif (deals and not self.blind) or not empty:
                empty.append(index)
        for source, column in enumerate(columns):
            for size, card in self._lifts(self._runs[column], due) if column else ():
                if empty or card in accepting:
                    moves += [(source, target, size) for target in accepting.get(card, []) + empty]
        return moves

    def _lifts(self, run: bytes, due: bytes) -> Iterator[tuple[int, int]]:
        """The size and the highest card of each part of the run that may be moved."""
        return enumerate(run, 1)

    def _dealt(self, deals: int, heights: bytes, columns: list[bytes]) -> tuple[int, State, _Action]:
        after, served = columns[:], 0
        for card in self._stock[self._stock_sizes[deals - 1] : self._stock_sizes[deals]][::-1]:
            if RANKS[card] == ACE:
                heights = raised(heights, card)
            else:
                after[served] += b"%c" % card
                served += 1
        return self._settled(deals - 1, heights, after, None)

    def _settled(
        self, deals: int, heights: bytes, columns: list[bytes], action: _Action
    ) -> tuple[int, State, _Action]:
        while True:
            safe = self._safe_cards[heights]
            for index, column in enumerate(columns):
                if column and column[-1] in safe:
                    heights, columns[index] = raised(heights, column[-1]), column[:-1]
                    break
            else:
                return sum(map(self._costs.__getitem__, columns)), self._pack(deals, heights, columns), action


def unpack(state: State) -> tuple[bytes, list[bytes]]:
    """The heights of the foundations, and the columns."""
    return state[1:_COLUMNS_START], state[_COLUMNS_START:].split(SEPARATOR)


def _columns(position: Position) -> list[bytes]:
    return [codes_in(position, name) for name in COLUMNS]


def _cost(column: bytes) -> int:
    if not column:
        return 0
    cost, lowness = _USED_COLUMN + _CARD * len(column), 0
    for below, card in pairwise(column):
        lowness += _MIDDLE_RANK - RANKS[below]
        if card not in ACCEPTS[below]:
            cost += _BREAK + max(lowness, _LEAST_LOWNESS) + (RANKS[below] + RANKS[card]) * 2 // 3
    return cost
