"""Why a plan's first move is worth making, as a value that the texts turn into a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from patience.cards import Card, Game, Move, Position
from patience.cards.card import JACK
from patience.cards.moves import DEAL, FOUNDATION
from patience.cards.shortcuts import homeward_moves


class Reason(NamedTuple):
    kind: str  # the name of its sentence, under [reason]
    card: Card | None = None  # the one that the sentence speaks of


def reason_for(game: Game, position: Position, plan: Sequence[Move]) -> Reason:
    """What the move does by itself, or else the first card that the plan brings home by it."""
    move = plan[0]
    if move == DEAL:
        return Reason("deal_anyway" if any(homeward_moves(game, position)) else "deal")
    card = position[move.source][-move.size]
    if game.is_homeward(position, move):
        if move.target == FOUNDATION:
            return Reason("foundation", card)
        return Reason("picture" if card.rank >= JACK else "build" if position[move.target] else "start", card)
    after = game.play(position, move)
    return _reason_ahead(game, position, after, plan) or _reason_at_hand(position, after, move)


def _reason_ahead(game: Game, before: Position, position: Position, plan: Sequence[Move]) -> Reason | None:
    first = plan[0]
    for index, move in enumerate(plan[1:]):
        if move == DEAL:
            break
        card = position[move.source][-move.size]
        could_before = before.top(move.source) == card and not game.refusal(before, move)
        if game.is_homeward(position, move) and not could_before:
            if move.target == first.source:
                return Reason("makes_room", card)
            if index:
                return Reason("prepares", card)
            return Reason("frees_for_foundation" if move.target == FOUNDATION else "frees_for_row", card)
        position = game.play(position, move)
    return None


def _reason_at_hand(before: Position, after: Position, move: Move) -> Reason:
    card = before[move.source][-move.size]
    if before[move.target]:
        return Reason("joins", card) if after[move.source] else Reason("empties")
    if uncovered := after.top(move.source):
        return Reason("uncovers", uncovered)
    return Reason("opens_space", card)
