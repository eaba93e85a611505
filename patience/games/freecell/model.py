"""FreeCell for the search. Neither the order of the columns matters, nor that of the cells."""

from collections.abc import Hashable
from itertools import pairwise

from patience.cards import Game, Move, Position
from patience.cards.card import KING
from patience.cards.moves import FOUNDATION
from patience.search.columns import (
    ACCEPTS,
    CARDS,
    CODES,
    RANKS,
    breaks_of,
    codes_in,
    heights_of,
    raised,
    run_of,
    safe_cards,
)
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .rules import CELLS, COLUMNS, FOUNDATIONS

# A state is its stage, the heights of the foundations, and the piles: all cells as one, then the columns.
_PILES_START = 1 + len(FOUNDATIONS)
_IN_CELLS = 0
_HOME = -1

# Costs. A *blocker* lies somewhere above a lower card.
_CARD = 10
_CARDS_IN_CELLS = (0, 20, 40, 62, 90)
_USED_COLUMN = 25  # less the rank of its first card
_BLOCKER = 4
_BREAK = 10

_Action = tuple[int, int]  # a card, which takes those on it along, and a pile or _HOME


class FreeCellModel(Model[_Action]):
    """Only one card or the longest run goes to an empty column: any other such move is several of those."""

    effort_per_successor = 6
    cost_per_action = 4
    cost_per_repeat = 6
    last_stage_factor = 100_000  # there is no other stage, so the first beam may as well be unlimited

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        self._costs = Memo(_column_cost)
        self._breaks = Memo(breaks_of)
        self._runs = Memo(run_of)
        self._safe_cards = Memo(safe_cards)

    def pack(self, position: Position) -> State:
        cells = b"".join(codes_in(position, name) for name in CELLS)
        return _pack(
            heights_of(position, FOUNDATIONS), [cells, *(codes_in(position, name) for name in COLUMNS)]
        )

    def successors(self, state: State) -> list[tuple[int, State, _Action]]:
        successors = []
        heights, piles = state[1:_PILES_START], state[_PILES_START:].split(SEPARATOR)
        safe = self._safe_cards[heights]
        for card, source, target in self._moves(heights, piles):
            after, higher = piles[:], heights
            rest, _, above = piles[source].partition(moved := b"%c" % card)
            if source == _IN_CELLS:
                after[source] = rest + above
            else:
                after[source], moved = rest, moved + above
            if target == _HOME:
                higher = self._settle(raised(heights, card), after)
            else:
                after[target] += moved
                if rest and rest[-1] in safe:
                    higher = self._settle(heights, after)
            successors.append((self._cost(after), _pack(higher, after), (card, target)))
        return successors

    def cost(self, state: State) -> int:
        return self._cost(state[_PILES_START:].split(SEPARATOR))

    def similarity_key(self, state: State) -> Hashable:
        return sum(map(self._breaks.__getitem__, state[_PILES_START:].split(SEPARATOR)[1:]))

    def moves_for(self, position: Position, action: _Action) -> list[Move]:
        code, target = action
        source = next(place for place in self.game.places if CARDS[code] in position[place])
        size = len(position[source]) - position[source].index(CARDS[code])
        if target == _HOME:
            return [Move(source, FOUNDATION)]
        if target == _IN_CELLS:
            return [Move(source, next(cell for cell in CELLS if not position[cell]))]
        return [Move(source, sorted(COLUMNS, key=lambda name: codes_in(position, name))[target - 1], size)]

    def safe_moves(self, position: Position) -> list[Move]:
        safe = self._safe_cards[heights_of(position, FOUNDATIONS)]
        tops = ((card, place) for place in self.game.places if (card := position.top(place)))
        return [Move(place, FOUNDATION) for card, place in sorted(tops) if CODES[card] in safe][:1]

    def _moves(self, heights: bytes, piles: list[bytes]) -> list[tuple[int, int, int]]:
        """The legal moves, each as a card, its pile and its target."""
        moves = []
        empty = piles[1:].count(b"")  # they are sorted, so the first column is empty if any is
        room = len(CELLS) - len(piles[_IN_CELLS])
        parents: dict[int, list[int]] = {}
        for target in range(1 + empty, len(piles)):
            for card in ACCEPTS[piles[target][-1]]:
                parents.setdefault(card, []).append(target)
        for card in piles[_IN_CELLS]:
            if heights[card // KING] == card % KING:
                moves.append((card, _IN_CELLS, _HOME))
            moves += [(card, _IN_CELLS, target) for target in parents.get(card, []) + [1][:empty]]
        for source in range(1 + empty, len(piles)):
            run = self._runs[piles[source]]
            if heights[run[0] // KING] == run[0] % KING:
                moves.append((run[0], source, _HOME))
            for card in run[: (room + 1) << empty]:
                if card in parents:
                    moves += [(card, source, target) for target in parents[card]]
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
                            raised(heights, card),
                            piles[index].replace(b"%c" % card, b""),
                        )
            if heights == before:
                return heights

    def _cost(self, piles: list[bytes]) -> int:
        return _CARDS_IN_CELLS[len(piles[_IN_CELLS])] + sum(map(self._costs.__getitem__, piles[1:]))


def _pack(heights: bytes, piles: list[bytes]) -> State:
    packed = SEPARATOR.join([bytes(sorted(piles[_IN_CELLS])), *sorted(piles[1:])])
    return b"%c%b%b" % (WON + any(piles), heights, packed)


def _column_cost(column: bytes) -> int:
    if not column:
        return 0
    cost, lowest = _USED_COLUMN + _CARD * len(column) - RANKS[column[0]], KING
    for below, card in pairwise(column):
        lowest = min(lowest, RANKS[below])
        cost += _BLOCKER * (RANKS[card] > lowest) + _BREAK * (card not in ACCEPTS[below])
    return cost
