"""Sieben bis As for the search: all cards as one string of fields."""

from collections.abc import Hashable
from operator import itemgetter

from patience.cards import Card, Move, Position
from patience.cards.card import SUITS
from patience.cards.moves import FOUNDATION
from patience.search.model import Model, State

from .rules import RANKS, RESERVE, ROWS

# A card's successor has the next code. Nothing else is next to a card's code, not even a stage.
_GAP, _WALL = 100, 200
_SUITS = tuple(range(seven, seven + len(RANKS)) for seven in (40, 50, 60, 70))
_CODES = {
    Card(rank, suit): code
    for suit, codes in zip(SUITS, _SUITS, strict=True)
    for rank, code in zip(RANKS, codes, strict=True)
}
_SUIT_OF = {code: suit for suit in _SUITS for code in suit}
_CARD_OR_GAP = bytes(ord("#" if code in _SUIT_OF else "." if code == _GAP else "|") for code in range(256))

# A state is the number of cards left, which is its stage, and then the fields, with walls between the rows.
_FIELDS = ("", "", *ROWS[0], "", *ROWS[1], "", *ROWS[2], "", RESERVE[0], "", RESERVE[1])
_COLUMN_OF = {_FIELDS.index(name): column for row in ROWS for column, name in enumerate(row)}
_VACATED = tuple(_GAP if field in _COLUMN_OF else _WALL for field in range(len(_FIELDS)))
_EXITS = range(1, len(ROWS[0]))  # the columns from which a card can go home
_TRAPS = tuple(field for field, name in enumerate(_FIELDS) if name and _COLUMN_OF.get(field) not in _EXITS)
_IN_TRAPS = itemgetter(*_TRAPS)
_HOME = 0

# Costs. A *trapped* card lies in the first column or the reserve. A suit's *next* card is its lowest.
_CARD = 50
_TRAPPED_CARD = 28
_TRAPPED_NEXT_CARD = 9
_BLOCKED_NEXT_CARD = 8
_CARD_BESIDE_GAP = -2

_Action = tuple[int, int]  # from a field, to a field or _HOME


class SiebenBisAsModel(Model[_Action]):
    effort_per_successor = 7
    cost_per_repeat = 6
    cost_per_doubling = 4

    def pack(self, position: Position) -> State:
        grid = bytearray(_VACATED)
        for field, name in enumerate(_FIELDS):
            if name and (card := position.top(name)):
                grid[field] = _CODES[card]
        grid[0] = sum(code < _GAP for code in grid)
        return bytes(grid)

    def successors(self, state: State) -> list[tuple[int, State, _Action]]:
        successors = []
        next_cards = _next_cards(state)
        for action in _actions(state):
            source, target = action
            grid, due = bytearray(state), next_cards
            grid[source] = _VACATED[source]
            if target == _HOME:
                grid[0] -= 1
                due = _next_cards(grid)
            else:
                grid[target] = state[source]
            while fields := _finishing_suit(grid, due):
                for field in fields:
                    grid[field] = _GAP
                grid[0] -= len(fields)
                due = _next_cards(grid)
            successors.append((_cost(grid, due), bytes(grid), action))
        return successors

    def cost(self, state: State) -> int:
        return _cost(bytearray(state), _next_cards(state))

    def moves_for(self, position: Position, action: _Action) -> list[Move]:
        source, target = action
        return [Move(_FIELDS[source], FOUNDATION if target == _HOME else _FIELDS[target])]

    def safe_moves(self, position: Position) -> list[Move]:
        state = self.pack(position)
        return [Move(_FIELDS[field], FOUNDATION) for field in _finishing_suit(state, _next_cards(state))[:1]]

    def similarity_key(self, state: State) -> Hashable:
        return _IN_TRAPS(state), *_next_cards(state)

    def is_hopeless(self, state: State) -> bool:
        return any(state[field] < _GAP and not _may_escape(state, state[field]) for field in _TRAPS)


def _next_cards(grid: State | bytearray) -> list[int]:
    """The lowest card on the grid of each suit that has any."""
    cards = []
    for suit in _SUITS:
        for card in suit:
            if card in grid:
                cards.append(card)
                break
    return cards


def _actions(state: State) -> list[_Action]:
    actions = []
    gap = 0
    while (gap := state.find(_GAP, gap + 1)) > 0:
        left, right = state[gap - 1], state[gap + 1]
        if left < _GAP and (source := state.find(left + 1)) > 0:
            actions.append((source, gap))
        if right < _GAP:
            if (source := state.find(right - 1)) < 0:
                actions.append((gap + 1, _HOME))
            elif right != left + 2:
                actions.append((source, gap))
    return actions


def _finishing_suit(grid: State | bytearray, next_cards: list[int]) -> list[int]:
    """The fields of a suit that can go home to its last card. That is safe: no other suit needs it."""
    for lowest in next_cards:
        fields: list[int] = []
        card = lowest
        while (field := grid.find(card)) > 0:
            if grid[field - 1] != _GAP and field - 1 not in fields:
                break
            fields.append(field)
            card += 1
        else:
            return fields
    return []


def _may_escape(state: State, card: int) -> bool:
    """Whether the card could ever reach a column from which it can go home.

    A card only moves next to a neighbour in its suit, so it ends up in line with some card of that suit.
    """
    for other in _SUIT_OF[card]:
        column = _COLUMN_OF.get(state.find(other))
        if column is not None and column + card - other in _EXITS:
            return True
    return False


def _cost(grid: bytearray, next_cards: list[int]) -> int:
    shape = grid.translate(_CARD_OR_GAP)
    cost = _CARD * grid[0] + _TRAPPED_CARD * shape.count(b"|#")
    cost += _CARD_BESIDE_GAP * (shape.count(b"#.") + shape.count(b".#"))
    for card in next_cards:
        left = grid[grid.find(card) - 1]
        if left != _GAP:
            cost += _BLOCKED_NEXT_CARD + _TRAPPED_NEXT_CARD * (left == _WALL)
    return cost
