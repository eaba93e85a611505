"""Golf: clear seven columns onto one pile, a rank up or down at a time."""

from enum import auto

from patience.cards import Game, Move, Position
from patience.cards.card import KING, pack_of
from patience.cards.game import CommonRefusal, Refusal
from patience.cards.moves import FOUNDATION, STOCK
from patience.cards.position import numbered

COLUMNS = numbered("t", 7)
PILE = "f1"
ROWS = 5


class Refused(Refusal):
    ONLY_TO_THE_PILE = auto()
    NOT_NEXT_IN_RANK = auto()


class Golf(Game):
    name = "golf"
    pack = pack_of()
    places = columns = COLUMNS
    foundations = (PILE,)
    cards_per_deal = 1
    best_score = ROWS * len(COLUMNS)

    def opening_steps(self, undealt: Position) -> list[Move]:
        return [Move(STOCK, pile) for pile in (*COLUMNS * ROWS, PILE)]

    def score(self, position: Position) -> int:
        return self.best_score - sum(len(position[column]) for column in COLUMNS)

    def won(self, position: Position) -> bool:
        return self.score(position) == self.best_score

    def _deal_steps(self, position: Position) -> list[Move]:
        return [Move(STOCK, PILE)]

    def _lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        return CommonRefusal.CARD_IS_COVERED if size > 1 else None

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        if move.target != FOUNDATION:
            return Refused.ONLY_TO_THE_PILE
        gap = (position[move.source][-1].rank - position[PILE][-1].rank) % KING
        return None if gap in (1, KING - 1) else Refused.NOT_NEXT_IN_RANK


VARIANTS = (Golf(),)
