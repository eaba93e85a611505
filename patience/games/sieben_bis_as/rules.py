"""Sieben bis As. The manual only names it: the rules are reconstructed and the scoring is ours."""

from enum import auto
from itertools import pairwise

from patience.cards.card import ACE, JACK, KING, QUEEN, SUITS, Card, pack_of
from patience.cards.game import Game, Refusal
from patience.cards.moves import FOUNDATION, STOCK, Move
from patience.cards.position import Position, numbered

RANKS = (7, 8, 9, 10, JACK, QUEEN, KING, ACE)
ROWS = tuple(numbered(row, 10) for row in "abc")
GRID = tuple(field for row in ROWS for field in row)
RESERVE = numbered("r", 2)
FOUNDATIONS = numbered(FOUNDATION, 4)
POINTS_PER_CARD = 75

_FOUNDATION_OF = dict(zip(SUITS, FOUNDATIONS, strict=True))
_LEFT_OF = {right: left for row in ROWS for left, right in pairwise(row)}
_RIGHT_OF = {left: right for right, left in _LEFT_OF.items()}
_SUCCESSIONS = {(Card(low, suit), Card(high, suit)) for suit in SUITS for low, high in pairwise(RANKS)}


class Refused(Refusal):
    NOT_INTO_RESERVE = auto()
    FIELD_OCCUPIED = auto()
    NO_NEIGHBOUR_FITS = auto()
    NOT_NEXT_IN_SUIT = auto()
    NOT_FROM_RESERVE = auto()
    NOT_FROM_FIRST_COLUMN = auto()
    LEFT_FIELD_OCCUPIED = auto()


class SiebenBisAs(Game):
    name = "sieben_bis_as"
    pack = pack_of(RANKS)
    places = GRID + RESERVE
    foundations = FOUNDATIONS
    best_score = len(pack) * POINTS_PER_CARD
    obstacles = Refused.NOT_FROM_RESERVE, Refused.NOT_FROM_FIRST_COLUMN, Refused.LEFT_FIELD_OCCUPIED

    def opening_steps(self, undealt: Position) -> list[Move]:
        in_grid = zip(GRID, reversed(undealt[STOCK]), strict=False)
        sevens = [Move(field, _FOUNDATION_OF[card.suit]) for field, card in in_grid if card.rank == RANKS[0]]
        return [Move(STOCK, place) for place in self.places] + sevens

    def _lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        return None

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        card = position[move.source][-1]
        if move.target == FOUNDATION:
            if not self._foundations_for(position, card):
                return Refused.NOT_NEXT_IN_SUIT
            if move.source in RESERVE:
                return Refused.NOT_FROM_RESERVE
            if move.source not in _LEFT_OF:
                return Refused.NOT_FROM_FIRST_COLUMN
            return Refused.LEFT_FIELD_OCCUPIED if position[_LEFT_OF[move.source]] else None
        if move.target in RESERVE:
            return Refused.NOT_INTO_RESERVE
        if position[move.target]:
            return Refused.FIELD_OCCUPIED
        left, right = (_card_at(position, side.get(move.target)) for side in (_LEFT_OF, _RIGHT_OF))
        fits = (left, card) in _SUCCESSIONS or (card, right) in _SUCCESSIONS
        return None if fits else Refused.NO_NEIGHBOUR_FITS

    def _foundations_for(self, position: Position, card: Card) -> list[str]:
        foundation = _FOUNDATION_OF[card.suit]
        return [foundation] if RANKS.index(card.rank) == len(position[foundation]) else []

    def score_parts(self, position: Position) -> dict[str, int]:
        return {"foundations": self.score(position)}

    def score(self, position: Position) -> int:
        return POINTS_PER_CARD * sum(len(position[foundation]) for foundation in FOUNDATIONS)


def _card_at(position: Position, field: str | None) -> Card | None:
    return position.top(field) if field else None


VARIANTS = (SiebenBisAs(),)
