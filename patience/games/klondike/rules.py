"""Klondike, drawing one card or three, with no limit to the passes through the stock."""

from enum import auto

from patience.cards import Move, Position
from patience.cards.card import KING, pack_of
from patience.cards.columns import ColumnGame
from patience.cards.game import CommonRefusal, Refusal
from patience.cards.moves import DEAL, FOUNDATION, STOCK, FaceDown
from patience.cards.position import numbered

COLUMNS = numbered("t", 7)
WASTE = "w"
FOUNDATIONS = numbered(FOUNDATION, 4)
FACE_DOWN_AT_FIRST, IN_STOCK_AT_FIRST = 21, 24
POINTS_PER_CARD_HOME, POINTS_PER_CARD_FREED = 10, 5


class Refused(Refusal):
    ONLY_A_KING = auto()
    NOT_ONTO_WASTE = auto()


class Klondike(ColumnGame):
    pack = pack_of()
    places = (*COLUMNS, WASTE)
    columns = COLUMNS
    waste = WASTE
    foundations = FOUNDATIONS
    foundations_are_final = False
    best_score = 745

    def __init__(self, name: str, cards_per_deal: int) -> None:
        self.name = name
        self.cards_per_deal = cards_per_deal

    def opening_steps(self, undealt: Position) -> list[Move]:
        return [
            Move(STOCK, column) if column == first else FaceDown(STOCK, column)
            for row, first in enumerate(COLUMNS)
            for column in COLUMNS[row:]
        ]

    def _deal_refusal(self, position: Position) -> Refusal | None:
        return None if position[STOCK] or position[WASTE] else CommonRefusal.STOCK_EMPTY

    def _deal_steps(self, position: Position) -> list[Move]:
        if not position[STOCK]:
            return [Move(WASTE, STOCK, len(position[WASTE]))]
        return [Move(STOCK, WASTE)] * min(self.cards_per_deal, len(position[STOCK]))

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        if move.target == WASTE:
            return Refused.NOT_ONTO_WASTE
        if move.target in COLUMNS and not position[move.target]:
            return None if position[move.source][-move.size].rank == KING else Refused.ONLY_A_KING
        return super()._drop_refusal(position, move)

    def is_safe(self, position: Position, move: Move) -> bool:
        """A card that leaves the waste changes which others a deal of three brings to the top."""
        return (move.source != WASTE or self.cards_per_deal == 1) and super().is_safe(position, move)

    def finishing_choices(self, position: Position) -> list[Move]:
        return [] if self._deal_refusal(position) else [DEAL]

    def score(self, position: Position) -> int:
        return sum(self.score_parts(position).values())

    def score_parts(self, position: Position) -> dict[str, int]:
        turned_up = FACE_DOWN_AT_FIRST - sum(map(position.face_down, COLUMNS))
        drawn = IN_STOCK_AT_FIRST - len(position[STOCK]) - len(position[WASTE])
        return {
            "foundations": POINTS_PER_CARD_HOME * sum(len(position[name]) for name in FOUNDATIONS),
            "turned": POINTS_PER_CARD_FREED * turned_up,
            "drawn": POINTS_PER_CARD_FREED * drawn,
        }


VARIANTS = Klondike("klondike", 1), Klondike("klondike_3", 3)
