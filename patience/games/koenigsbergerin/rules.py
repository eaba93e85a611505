"""Königsbergerin. The manual only names it: the rules are reconstructed and the scoring is ours."""

from patience.cards import Move, Position
from patience.cards.card import ACE, pack_of
from patience.cards.columns import ColumnGame
from patience.cards.moves import FOUNDATION, STOCK
from patience.cards.position import numbered

COLUMNS = numbered("t", 8)
FOUNDATIONS = numbered(FOUNDATION, 8)
OPENING_DEALS = 3
POINTS_PER_CARD = 25


class Koenigsbergerin(ColumnGame):
    name = "koenigsbergerin"
    pack = pack_of() * 2
    places = columns = COLUMNS
    foundations = FOUNDATIONS
    best_score = (len(pack) - len(FOUNDATIONS)) * POINTS_PER_CARD
    cards_per_deal = len(COLUMNS)

    def opening_steps(self, undealt: Position) -> list[Move]:
        return self._serve(undealt, COLUMNS * OPENING_DEALS)

    def _deal_steps(self, position: Position) -> list[Move]:
        return self._serve(position, COLUMNS)

    def _serve(self, position: Position, columns: tuple[str, ...]) -> list[Move]:
        """The steps that deal a card to each column. An ace starts a foundation, and is replaced."""
        steps: list[Move] = []
        waiting = list(reversed(columns))
        for card in reversed(position[STOCK]):
            if not waiting:
                break
            if card.rank == ACE:
                steps.append(Move(STOCK, self._foundations_for(position.after(steps), card)[0]))
            else:
                steps.append(Move(STOCK, waiting.pop()))
        return steps

    def deals_left(self, position: Position) -> int:
        """Aces take no column, so a last deal of aces alone is not counted until it is next."""
        others = sum(card.rank != ACE for card in position[STOCK])
        return -(-others // len(COLUMNS)) or int(bool(position[STOCK]))

    def score(self, position: Position) -> int:
        return POINTS_PER_CARD * sum(len(position[foundation][1:]) for foundation in FOUNDATIONS)


VARIANTS = (Koenigsbergerin(),)
