"""Pocket: twelve cards in four columns, to be built up in suit."""

from patience.cards import Move, Position
from patience.cards.card import pack_of
from patience.cards.columns import ColumnGame
from patience.cards.moves import STOCK, FaceDown
from patience.cards.position import numbered


class Pocket(ColumnGame):
    name = "pocket"
    pack = pack_of(range(1, 4))
    places = columns = numbered("t", 4)
    foundations = numbered("f", 4)
    cards_per_deal = 2
    best_score = len(pack)

    def opening_steps(self, undealt: Position) -> list[Move]:
        return [step(STOCK, column) for step in (FaceDown, Move) for column in self.columns]

    def _deal_steps(self, position: Position) -> list[Move]:
        return [Move(STOCK, "t1"), Move(STOCK, "t2")]

    def score(self, position: Position) -> int:
        return sum(len(position[pile]) for pile in self.foundations)
