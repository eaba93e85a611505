"""Klondike for the shared search: its tables as states, and its actions as real moves."""

from struct import Struct

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.search.model import WON, Model, State

from .rules import COLUMNS, FOUNDATIONS, WASTE
from .sets import ALL, CARDS, Action, Board, Table, face_down, is_won, table_of

_SETS = Struct("<B3Q")  # the stage counts the face-down cards of the columns

# Costs
_FACE_DOWN_CARD = 50
_CARD_IN_STOCK = 5
_CARD_NOT_HOME = 10


class KlondikeModel(Model[Action]):
    """It is never blind: whoever has only a view must stop where a card turns. A safe card is no separate
    step of settling, but the only choice of its state."""

    effort_per_child = 4
    has_honest_chance = True

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        super().__init__(game, position, blind)
        self.board = Board(position, game.cards_per_deal)

    def pack(self, position: Position) -> State:
        return _pack(table_of(position, self.board.draw))

    def children(self, state: State) -> list[tuple[int, State, Action]]:
        table = unpack(state)
        tables = ((self.board.after(table, action), action) for action in self.board.actions(table))
        return [(_cost(child), _pack(child), action) for child, action in tables]

    def cost(self, state: State) -> int:
        return _cost(unpack(state))

    def makes_progress(self, earlier: State, later: State) -> bool:
        return later[0] < earlier[0] or unpack(later)[2].bit_count() > unpack(earlier)[2].bit_count()

    def spell(self, position: Position, action: Action) -> list[Move]:
        deals = []
        while needs_deal(position, action):
            deals.append(DEAL)
            position = self.game.play(position, DEAL)
        card = CARDS[abs(action)]
        source = next(pile for pile in (*COLUMNS, WASTE, *FOUNDATIONS) if card in position[pile])
        size = len(position[source]) - position[source].index(card)
        if action > 0:
            return [*deals, self._to_a_column(position, source, size)]
        to_its_twin = [self._to_a_column(position, source, size - 1)] if size > 1 else []
        return [*deals, *to_its_twin, Move(source, FOUNDATION)]

    def _to_a_column(self, position: Position, source: str, size: int) -> Move:
        """Of two twins, the cards go on the one that is further from home."""

        def suit_height(move: Move) -> int:
            below = position.top(move.target)
            piles = (position[name] for name in FOUNDATIONS)
            return sum(len(pile) for pile in piles if pile and below and pile[0].suit == below.suit)

        moves = self.game.moves_from(position, source, size)
        return min((move for move in moves if move.target != FOUNDATION), key=suit_height)


def needs_deal(position: Position, action: Action) -> bool:
    card = CARDS[abs(action)]
    return card in position[STOCK] or card in position[WASTE][:-1]


def _pack(table: Table) -> State:
    stage = WON if is_won(table) else WON + 1 + face_down(table)
    return _SETS.pack(stage, *table[:3]) + table[3]


def unpack(state: State) -> Table:
    _, bases, placed, home = _SETS.unpack_from(state)
    return bases, placed, home, state[_SETS.size :]


def _cost(table: Table) -> int:
    _, _, home, stock = table
    not_home = (ALL ^ home).bit_count()
    return _FACE_DOWN_CARD * face_down(table) + _CARD_IN_STOCK * len(stock) + _CARD_NOT_HOME * not_home


MODEL = KlondikeModel
