"""What games share that build down in columns, in alternating colours, and up in suit on foundations."""

from collections.abc import Sequence
from enum import auto
from itertools import pairwise

from .card import SUITS, Card
from .game import CommonRefusal, Game, Refusal
from .moves import FOUNDATION, Move
from .position import Position


class ColumnRefusal(Refusal):
    NOT_A_RUN = auto()
    ONE_CARD_AT_A_TIME = auto()
    NO_FOUNDATION_FITS = auto()
    NOT_ONE_LOWER = auto()
    SAME_COLOUR = auto()


def is_safe_card(card: Card, lowest: Sequence[int], are_final: bool) -> bool:
    """Whether a due card can go home at no risk, given the height of each suit's lowest foundation.

    It can if its twin does not want the same place, and each card that could lie on it can go home instead.
    """
    if lowest[SUITS.index(card.suit)] < card.rank - 1:
        return False
    other_colour = min(lowest[:2] if card.is_red else lowest[2:])
    # Where cards can come back, one of those may yet be needed in a column, and this one beneath it.
    if other_colour >= card.rank - 1 and are_final:
        return True
    return other_colour >= card.rank - 2 and min(lowest) >= card.rank - 3


class ColumnGame(Game):
    """The base of such games. The foundations are in the order of the suits, one for each suit and pack."""

    has_safe_moves = True

    def is_safe(self, position: Position, move: Move) -> bool:
        lowest = [min(len(position[name]) for name in self._foundations_of(suit)) for suit in SUITS]
        return is_safe_card(position[move.source][-1], lowest, self.foundations_are_final)

    def gains(self, position: Position, move: Move) -> bool:
        if move.source not in self.columns:
            return move.source not in self.foundations and move.target in self.columns
        *rest, card = position[move.source][: len(position[move.source]) - move.size + 1]
        if not position[move.target]:
            return bool(rest)
        if len(rest) == position.hidden(move.source):
            return True
        return bool(self._build_refusal(rest[-1], card) or self._foundations_for(position, rest[-1]))

    def foundations_take(self, position: Position, card: Card) -> bool:
        """Whether the card could go home now, if it were free."""
        return bool(self._foundations_for(position, card))

    def score_parts(self, position: Position) -> dict[str, int]:
        return {"foundations": self.score(position)}

    def _lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        if source not in self.columns:
            return CommonRefusal.CARD_IS_COVERED if size > 1 else None
        is_run = all(self._continues_run(*pair) for pair in pairwise(position[source][-size:]))
        return None if is_run else ColumnRefusal.NOT_A_RUN

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        card = position[move.source][-move.size]
        if move.target == FOUNDATION:
            if move.size > 1:
                return ColumnRefusal.ONE_CARD_AT_A_TIME
            return None if self._foundations_for(position, card) else ColumnRefusal.NO_FOUNDATION_FITS
        below = position.top(move.target)
        return self._build_refusal(below, card) if below else None

    def _build_refusal(self, below: Card, card: Card) -> Refusal | None:
        if card.rank != below.rank - 1:
            return ColumnRefusal.NOT_ONE_LOWER
        return ColumnRefusal.SAME_COLOUR if card.is_red == below.is_red else None

    def _continues_run(self, below: Card, card: Card) -> bool:
        return not self._build_refusal(below, card)

    def _foundations_for(self, position: Position, card: Card) -> list[str]:
        return [name for name in self._foundations_of(card.suit) if len(position[name]) == card.rank - 1]

    def _foundations_of(self, suit: str) -> tuple[str, ...]:
        packs = len(self.foundations) // len(SUITS)
        return self.foundations[packs * SUITS.index(suit) :][:packs]
