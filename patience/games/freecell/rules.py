"""FreeCell, with the deal numbers of Microsoft's game."""

from enum import auto
from itertools import cycle

from patience.cards import Card, Move, Position
from patience.cards.card import ACE, KING, Cards, pack_of
from patience.cards.columns import ColumnGame
from patience.cards.game import Refusal
from patience.cards.moves import FOUNDATION, STOCK
from patience.cards.position import numbered
from patience.cards.shuffle import deal_number

COLUMNS = numbered("t", 8)
CELLS = numbered("c", 4)
FOUNDATIONS = numbered(FOUNDATION, 4)
POINTS_PER_CARD = 10


class Refused(Refusal):
    CELL_HOLDS_ONE_CARD = auto()
    RUN_TOO_LONG = auto()


class FreeCell(ColumnGame):
    name = "freecell"
    pack = pack_of()
    places = COLUMNS + CELLS
    columns = COLUMNS
    foundations = FOUNDATIONS
    best_score = len(pack) * POINTS_PER_CARD
    obstacles = (Refused.RUN_TOO_LONG,)

    def deck(self, number: int) -> Cards:
        """Drawn with the random numbers of Microsoft's C library."""
        state, deck = deal_number(number), []
        pack = [Card(rank, suit) for rank in range(ACE, KING + 1) for suit in "CDHS"]
        while pack:
            state = (214013 * state + 2531011) % 2**31
            drawn = state // 2**16 % len(pack)
            pack[drawn], pack[-1] = pack[-1], pack[drawn]
            deck.append(pack.pop())
        return tuple(deck)

    def opening_steps(self, undealt: Position) -> list[Move]:
        return [Move(STOCK, column) for column, _ in zip(cycle(COLUMNS), undealt[STOCK])]

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        if move.target in CELLS:
            return Refused.CELL_HOLDS_ONE_CARD if move.size > 1 or position[move.target] else None
        too_long = move.size > 1 and move.size > _longest_run(position, move.target)
        return super()._drop_refusal(position, move) or (Refused.RUN_TOO_LONG if too_long else None)

    def refusal_figures(self, position: Position, move: Move) -> dict[str, int]:
        return {"size": move.size, "most": _longest_run(position, move.target)}

    def gains(self, position: Position, move: Move) -> bool:
        """A card with no better place is parked in a cell, even the last of its column."""
        return move.source in COLUMNS if move.target in CELLS else super().gains(position, move)

    def score(self, position: Position) -> int:
        return POINTS_PER_CARD * sum(len(position[name]) for name in FOUNDATIONS)


def _longest_run(position: Position, target: str) -> int:
    """That could go there card by card, by way of the free cells and the other empty columns."""
    free_cells = sum(not position[cell] for cell in CELLS)
    return (free_cells + 1) << sum(not position[column] for column in COLUMNS if column != target)


VARIANTS = (FreeCell(),)
