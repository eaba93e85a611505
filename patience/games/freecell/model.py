"""FreeCell for the search. Neither the order of the columns matters, nor that of the cells."""

from collections.abc import Hashable
from itertools import pairwise

from patience.cards import Game, Move, Position
from patience.cards.card import KING, pack_of
from patience.cards.moves import FOUNDATION
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .rules import CELLS, COLUMNS, FOUNDATIONS

_CARDS = pack_of()
_CODES = {card: code for code, card in enumerate(_CARDS)}
_RANKS = tuple(card.rank for card in _CARDS)
_ACCEPTS = tuple(
    bytes(_CODES[card] for card in _CARDS if card.rank == below.rank - 1 and card.is_red != below.is_red)
    for below in _CARDS
)

# A state is its stage, the heights of the foundations, and the piles: all cells as one, then the columns.
_PILES_START = 1 + len(FOUNDATIONS)
_IN_CELLS = 0
_HOME = -1

# Costs. A *blocker* lies somewhere above a lower card. A *break* is a card that does not continue a run.
_CARD = 10
_CARDS_IN_CELLS = (0, 20, 40, 62, 90)
_USED_COLUMN = 25  # less the rank of its first card
_BLOCKER = 4
_BREAK = 10

_Action = tuple[int, int]  # a card, which takes those on it along, and a pile or _HOME


class FreeCellModel(Model[_Action]):
    """A long move is only several short ones. So of the runs that fit an empty column, two are enough."""

    effort_per_child = 6
    cost_per_action = 4
    cost_per_repeat = 6
    last_stage_factor = 100_000  # there is no other stage, so the first sweep may as well go on to the end

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        super().__init__(game, position, blind)
        self._costs = Memo(_column_cost)
        self._breaks = Memo(_breaks)
        self._runs = Memo(_run_of)
        self._safe_cards = Memo(_safe_cards)

    def pack(self, position: Position) -> State:
        cells = b"".join(_codes(position, name) for name in CELLS)
        return _pack(_heights(position), [cells, *(_codes(position, name) for name in COLUMNS)])

    def children(self, state: State) -> list[tuple[int, State, _Action]]:
        children = []
        heights, piles = state[1:_PILES_START], state[_PILES_START:].split(SEPARATOR)
        safe = self._safe_cards[heights]
        for card, source, target in self._moves(heights, piles):
            after, raised = piles[:], heights
            rest, _, above = piles[source].partition(moved := b"%c" % card)
            if source == _IN_CELLS:
                after[source] = rest + above
            else:
                after[source], moved = rest, moved + above
            if target == _HOME:
                raised = self._settle(_raised(heights, card), after)
            else:
                after[target] += moved
                if rest and rest[-1] in safe:
                    raised = self._settle(heights, after)
            children.append((self._cost(after), _pack(raised, after), (card, target)))
        return children

    def cost(self, state: State) -> int:
        return self._cost(state[_PILES_START:].split(SEPARATOR))

    def kind(self, state: State) -> Hashable:
        return sum(map(self._breaks.__getitem__, state[_PILES_START:].split(SEPARATOR)[1:]))

    def spell(self, position: Position, action: _Action) -> list[Move]:
        code, target = action
        source = next(place for place in self.game.places if _CARDS[code] in position[place])
        size = len(position[source]) - position[source].index(_CARDS[code])
        if target == _HOME:
            return [Move(source, FOUNDATION)]
        if target == _IN_CELLS:
            return [Move(source, next(cell for cell in CELLS if not position[cell]))]
        return [Move(source, sorted(COLUMNS, key=lambda name: _codes(position, name))[target - 1], size)]

    def safe_moves(self, position: Position) -> list[Move]:
        safe = self._safe_cards[_heights(position)]
        tops = ((card, place) for place in self.game.places if (card := position.top(place)))
        return [Move(place, FOUNDATION) for card, place in sorted(tops) if _CODES[card] in safe][:1]

    def _moves(self, heights: bytes, piles: list[bytes]) -> list[tuple[int, int, int]]:
        """Each as a card, its pile and its target."""
        moves = []
        empty = piles[1:].count(b"")  # they are sorted, so the first column is empty if any is
        room = len(CELLS) - len(piles[_IN_CELLS])
        hosts: dict[int, list[int]] = {}
        for target in range(1 + empty, len(piles)):
            for card in _ACCEPTS[piles[target][-1]]:
                hosts.setdefault(card, []).append(target)
        for card in piles[_IN_CELLS]:
            if heights[card // KING] == card % KING:
                moves.append((card, _IN_CELLS, _HOME))
            moves += [(card, _IN_CELLS, target) for target in hosts.get(card, []) + [1][:empty]]
        for source in range(1 + empty, len(piles)):
            run = self._runs[piles[source]]
            if heights[run[0] // KING] == run[0] % KING:
                moves.append((run[0], source, _HOME))
            for card in run[: (room + 1) << empty]:
                if card in hosts:
                    moves += [(card, source, target) for target in hosts[card]]
            if empty:
                longest = run[: (room + 1) << (empty - 1)][-1]
                moves += [(card, source, 1) for card in {run[0], longest} if card != piles[source][0]]
            if room:
                moves.append((run[0], source, _IN_CELLS))
        return moves

    def _settle(self, heights: bytes, piles: list[bytes]) -> bytes:
        """Takes the safe cards out of the piles, and gives the new heights."""
        while True:
            safe = self._safe_cards[heights]
            before = heights
            for index, pile in enumerate(piles):
                for card in pile if index == _IN_CELLS else pile[-1:]:
                    if card in safe:
                        heights, piles[index] = (
                            _raised(heights, card),
                            piles[index].replace(b"%c" % card, b""),
                        )
            if heights == before:
                return heights

    def _cost(self, piles: list[bytes]) -> int:
        return _CARDS_IN_CELLS[len(piles[_IN_CELLS])] + sum(map(self._costs.__getitem__, piles[1:]))


def _pack(heights: bytes, piles: list[bytes]) -> State:
    table = SEPARATOR.join([bytes(sorted(piles[_IN_CELLS])), *sorted(piles[1:])])
    return b"%c%b%b" % (WON + any(piles), heights, table)


def _codes(position: Position, name: str) -> bytes:
    return bytes(map(_CODES.__getitem__, position[name]))


def _heights(position: Position) -> bytes:
    return bytes(len(position[name]) for name in FOUNDATIONS)


def _raised(heights: bytes, card: int) -> bytes:
    suit = card // KING
    return b"%b%c%b" % (heights[:suit], heights[suit] + 1, heights[suit + 1 :])


def _safe_cards(heights: bytes) -> bytes:
    """The due cards that none will need to lie on: each that could will go home as soon as it is free."""
    safe = []
    for suit, height in enumerate(heights):
        if height < KING:
            card = suit * KING + height
            lead = height - min(heights[:2] if _CARDS[card].is_red else heights[2:])
            if lead <= 0 or (lead == 1 and height - min(heights) <= 2):
                safe.append(card)
    return bytes(safe)


def _run_of(column: bytes) -> bytes:
    """From the top card down."""
    size = 1
    while size < len(column) and column[-size] in _ACCEPTS[column[-size - 1]]:
        size += 1
    return column[-size:][::-1]


def _breaks(column: bytes) -> int:
    """Which cards are breaks, as a number that can be added to those of other columns."""
    return sum(1 << card for below, card in pairwise(column) if card not in _ACCEPTS[below])


def _column_cost(column: bytes) -> int:
    if not column:
        return 0
    cost, lowest = _USED_COLUMN + _CARD * len(column) - _RANKS[column[0]], KING
    for below, card in pairwise(column):
        lowest = min(lowest, _RANKS[below])
        cost += _BLOCKER * (_RANKS[card] > lowest) + _BREAK * (card not in _ACCEPTS[below])
    return cost


MODEL = FreeCellModel
