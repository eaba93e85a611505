"""Königsbergerin for the search. Unless a deal can be foreseen, the order of the columns does not matter."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from patience.cards import Card, Game, Move, Position, View
from patience.cards.card import ACE, KING, SUITS, pack_of
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .rules import COLUMNS, FOUNDATIONS

_CARDS = dict(enumerate(pack_of()))
CODES = {card: code for code, card in _CARDS.items()}
RANKS = tuple(card.rank for card in _CARDS.values())
ACCEPTS = tuple(
    tuple(
        code for code, card in _CARDS.items() if card.rank == below.rank - 1 and card.is_red != below.is_red
    )
    for below in _CARDS.values()
)

# A state is its stage, the heights of the foundations (of each suit's two, the higher first) and the columns.
_COLUMNS_START = 1 + len(FOUNDATIONS)
_HOME = -1

# Costs. A *break* is a card that does not continue a run. It costs more over low cards and less over high,
# and a little more if it is a high card or lies right on one, since those have fewer places to go.
_CARD = 23
_USED_COLUMN = 18
_BREAK = 23
_LEAST_LOWNESS = -30
MIDDLE_RANK = 7

_Action = tuple[int, int, int] | None  # from a column, to a column or _HOME, so many cards; None deals


class KoenigsbergerinModel(Model[_Action]):
    effort_per_child = 7
    cost_per_action = 5
    cost_per_repeat = 16
    cost_per_doubling = 28
    has_honest_chance = True
    chance_if_open = 0.05
    last_stage_factor = 4

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        super().__init__(game, position, blind)
        self._stock = bytes(map(CODES.__getitem__, position[STOCK]))
        self._stock_sizes = [len(self._stock)]  # by the number of deals left
        while position[STOCK]:
            position = game.play(position, DEAL)
            self._stock_sizes.insert(0, len(position[STOCK]))
        self._costs = Memo(_cost)
        self._breaks = Memo(_breaks)
        self._runs = Memo(run_of)
        self._due_cards = Memo(_due_cards)
        self._safe_cards = Memo(_safe_cards)

    @staticmethod
    def holds_secret(view: View) -> bool:
        """Aces leave the table as they come."""
        return any(card.rank != ACE for card in view.unseen)

    def pack(self, position: Position) -> State:
        return self._pack(
            self._stock_sizes.index(len(position[STOCK])), _heights(position), _columns(position)
        )

    def children(self, state: State) -> list[tuple[int, State, _Action]]:
        children = []
        deals, (heights, columns) = state[0] - 1, unpack(state)
        safe, costs = self._safe_cards[heights], self._costs
        cost = sum(map(costs.__getitem__, columns))
        for action in self._moves(deals, heights, columns):
            source, target, size = action
            after = columns[:]
            rest = after[source] = columns[source][:-size]
            if target == _HOME:
                children.append(self._settled(deals, _raised(heights, columns[source][-1]), after, action))
                continue
            after[target] += columns[source][-size:]
            if rest and rest[-1] in safe:
                children.append(self._settled(deals, heights, after, action))
            else:
                change = costs[rest] + costs[after[target]] - costs[columns[source]] - costs[columns[target]]
                children.append((cost + change, self._pack(deals, heights, after), action))
        if deals and not self.blind:
            children.append(self._dealt(deals, heights, columns))
        return children

    def cost(self, state: State) -> int:
        return sum(map(self._costs.__getitem__, state[_COLUMNS_START:].split(SEPARATOR)))

    def _pack(self, deals: int, heights: bytes, columns: list[bytes]) -> State:
        stage = deals + 1 if deals or any(columns) else WON
        columns = columns if deals and not self.blind else sorted(columns)
        return b"%c%b%b" % (stage, heights, SEPARATOR.join(columns))

    def spell(self, position: Position, action: _Action) -> list[Move]:
        if action is None:
            return [DEAL]
        source, target, size = action
        names = list(COLUMNS)
        if self.blind or not position[STOCK]:
            names = [name for _, name in sorted(zip(_columns(position), COLUMNS, strict=True))]
        return [Move(names[source], FOUNDATION if target == _HOME else names[target], size)]

    def safe_moves(self, position: Position) -> list[Move]:
        safe = self._safe_cards[_heights(position)]
        tops = ((card.rank, name) for name in COLUMNS if (card := position.top(name)) and CODES[card] in safe)
        return [Move(name, FOUNDATION) for _, name in sorted(tops)[:1]]

    def kind(self, state: State) -> Hashable:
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
                heights = _raised(heights, card)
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
                    heights, columns[index] = _raised(heights, column[-1]), column[:-1]
                    break
            else:
                return sum(map(self._costs.__getitem__, columns)), self._pack(deals, heights, columns), action


def unpack(state: State) -> tuple[bytes, list[bytes]]:
    """The heights of the foundations, and the columns."""
    return state[1:_COLUMNS_START], state[_COLUMNS_START:].split(SEPARATOR)


def _heights(position: Position) -> bytes:
    heights = [len(position[name]) for name in FOUNDATIONS]
    return bytes(
        height for pair in zip(heights[::2], heights[1::2], strict=True) for height in sorted(pair)[::-1]
    )


def _columns(position: Position) -> list[bytes]:
    return [bytes(map(CODES.__getitem__, position[name])) for name in COLUMNS]


def _raised(heights: bytes, card: int) -> bytes:
    suit, below = divmod(card, KING)
    index = heights.index(below, 2 * suit)
    return b"%b%c%b" % (heights[:index], below + 1, heights[index + 1 :])


def _due_cards(heights: bytes) -> bytes:
    """The cards that fit a foundation."""
    return bytes(index // 2 * KING + height for index, height in enumerate(heights) if height < KING)


def _safe_cards(heights: bytes) -> bytes:
    """The cards that fit a foundation without taking their twin's place, and that no card could lie on."""
    lower = dict(zip(SUITS, heights[1::2], strict=True))
    cards = (Card(height + 1, suit) for suit, height in lower.items() if height < KING)
    return bytes(
        code
        for code in map(CODES.__getitem__, cards)
        if all(RANKS[other] <= max(lower[_CARDS[other].suit], ACE) for other in ACCEPTS[code])
    )


def run_of(column: bytes) -> bytes:
    """The cards that can be lifted, from the top down."""
    size = 1
    while size < len(column) and column[-size] in ACCEPTS[column[-size - 1]]:
        size += 1
    return column[-size:][::-1]


def _breaks(column: bytes) -> int:
    """Which cards are breaks, as a number that can be added to those of other columns."""
    return sum(3**card for below, card in pairwise(column) if card not in ACCEPTS[below])


def _cost(column: bytes) -> int:
    if not column:
        return 0
    cost, lowness = _USED_COLUMN + _CARD * len(column), 0
    for below, card in pairwise(column):
        lowness += MIDDLE_RANK - RANKS[below]
        if card not in ACCEPTS[below]:
            cost += _BREAK + max(lowness, _LEAST_LOWNESS) + (RANKS[below] + RANKS[card]) * 2 // 3
    return cost


MODEL = KoenigsbergerinModel
