"""Bildergalerie, as the 1994 manual describes it."""

from enum import auto

from patience.cards.card import ACE, Card, pack_of
from patience.cards.game import CommonRefusal, Game, Refusal
from patience.cards.moves import STOCK, Move
from patience.cards.position import OUT, Position, numbered

ROWS = tuple(numbered(row, 8) for row in "abc")
BASE_RANK = {field: rank for rank, row in enumerate(ROWS, start=2) for field in row}
GALLERY = tuple(BASE_RANK)
HELPERS = numbered("h", 8)
RANK_STEP = 3
SEQUENCE_LENGTH = 4
POINTS_PER_PICTURE = 100
PENALTY_PER_HELPER_CARD = 20


class Refused(Refusal):
    CARD_IS_FIXED = auto()
    NOT_DOWN_TO_HELPERS = auto()
    HELPER_OCCUPIED = auto()
    NEEDS_BASE_CARD = auto()
    TARGET_CROSSED = auto()
    SEQUENCE_COMPLETE = auto()
    WRONG_SUIT = auto()
    WRONG_RANK = auto()


class Bildergalerie(Game):
    name = "bildergalerie"
    pack = pack_of() * 2
    places = GALLERY + HELPERS
    columns = HELPERS
    best_score = len(GALLERY) * POINTS_PER_PICTURE
    cards_per_deal = len(HELPERS)
    has_safe_moves = True

    def opening_steps(self, undealt: Position) -> list[Move]:
        return _deal_without_aces(undealt, GALLERY)

    def _deal_steps(self, position: Position) -> list[Move]:
        return _deal_without_aces(position, HELPERS)

    def _lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        if _is_started(position, source):
            return Refused.CARD_IS_FIXED
        return CommonRefusal.CARD_IS_COVERED if size > 1 else None

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        card, pile = position[move.source][-1], position[move.target]
        if move.target in HELPERS:
            if move.source not in HELPERS:
                return Refused.NOT_DOWN_TO_HELPERS
            return Refused.HELPER_OCCUPIED if pile else None
        if not pile:
            may_enter = move.source not in HELPERS or card.rank == BASE_RANK[move.target]
            return None if may_enter else Refused.NEEDS_BASE_CARD
        if not _is_started(position, move.target):
            return Refused.TARGET_CROSSED
        if len(pile) == SEQUENCE_LENGTH:
            return Refused.SEQUENCE_COMPLETE
        if card.suit != pile[-1].suit:
            return Refused.WRONG_SUIT
        return Refused.WRONG_RANK if card.rank != pile[-1].rank + RANK_STEP else None

    def is_crossed(self, position: Position, place: str) -> bool:
        return place in BASE_RANK and bool(position[place]) and not _is_started(position, place)

    def is_homeward(self, position: Position, move: Move) -> bool:
        if move.target not in BASE_RANK:
            return False
        return bool(position[move.target]) or position[move.source][-1].rank == BASE_RANK[move.target]

    def homes_of(self, card: Card) -> tuple[str, ...]:
        return ROWS[(card.rank - 2) % RANK_STEP]

    def is_safe(self, position: Position, move: Move) -> bool:
        """A safe card takes neither its twin's place, nor a free field that a crossed card might need."""
        if not position[move.target]:
            return move.source in GALLERY or not any(self.is_crossed(position, field) for field in GALLERY)
        below = position[move.target][-1]
        return sum(below in position[field] and _is_started(position, field) for field in GALLERY) == 2

    def gains(self, position: Position, move: Move) -> bool:
        if move.source in HELPERS:
            return len(position[move.source]) > 1
        row = ROWS[BASE_RANK[move.source] - 2]
        movable = (position[place][-1] for place in self.places if not self.lift_refusal(position, place, 1))
        wanted = any(card.rank == BASE_RANK[move.source] for card in movable)
        return wanted and all(position[field] for field in row)

    def clearing_move(self, position: Position, move: Move) -> Move | None:
        """The crossed card goes home if it can, and else to a free field, by choice in another row."""
        if self.refusal(position, move) != Refused.TARGET_CROSSED:
            return None
        if position[move.source][-1].rank != BASE_RANK[move.target]:
            return None
        return max(
            self.moves_from(position, move.target, 1),
            key=lambda way: (self.is_homeward(position, way), BASE_RANK[way.target] != BASE_RANK[way.source]),
            default=None,
        )

    def score(self, position: Position) -> int:
        return sum(self.score_parts(position).values())

    def score_parts(self, position: Position) -> dict[str, int]:
        pictures = sum(len(position[field]) == SEQUENCE_LENGTH for field in GALLERY)
        helper_cards = sum(len(position[field]) for field in HELPERS)
        return {"pictures": pictures * POINTS_PER_PICTURE, "helpers": -helper_cards * PENALTY_PER_HELPER_CARD}

    def won(self, position: Position) -> bool:
        return not position[STOCK] and not any(position[field] for field in HELPERS)


def _is_started(position: Position, field: str) -> bool:
    pile = position[field]
    return bool(pile) and pile[0].rank == BASE_RANK.get(field)


def _deal_without_aces(position: Position, fields: tuple[str, ...]) -> list[Move]:
    """The steps that deal one card onto each field and take the aces out, which are not replaced."""
    dealt = list(zip(fields, reversed(position[STOCK]), strict=False))
    return [Move(STOCK, field) for field, _ in dealt] + [
        Move(field, OUT) for field, card in dealt if card.rank == ACE
    ]


VARIANTS = (Bildergalerie(),)
