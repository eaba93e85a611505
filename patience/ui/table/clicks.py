"""Finds the points to click for a card or a move, for players in tests."""

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION, STOCK

from ..widgets.geometry import Point
from .layout import Spot, TableLayout


def point_on(game: Game, layout: TableLayout, position: Position, pile: str, size: int = 1) -> Point:
    """A point on the first card of a run of that size. Raises ValueError for an unknown pile."""
    if pile == STOCK and (stock := layout.stock_place(position)):
        return stock.center
    pile = game.foundations[0] if pile == FOUNDATION and game.foundations else pile
    if pile not in layout.slots:
        raise ValueError(f"{game.name} has no pile {pile!r}")
    size = min(size, len(position[pile]))
    cards = layout.rect_of(position, Spot(pile, size))
    showing = 2 if size > 1 else min(cards.height, layout.slots[pile].floor - cards.y)
    return cards.row(0, showing).center


def clicks_of(game: Game, layout: TableLayout, position: Position, move: Move) -> list[Point]:
    """The points that make a move: the deal field or the stock, or else the card and then its target."""
    if move == DEAL:
        return [layout.deal_places(position)[0].center]
    target = move.target if game.refusal(position, move) else game.steps(position, move)[0].target
    return [
        point_on(game, layout, position, move.source, move.size),
        point_on(game, layout, position, target),
    ]


def can_be_clicked(game: Game, layout: TableLayout, position: Position, move: Move) -> bool:
    """Whether the table has places to click for the move, be it legal or not."""
    if move == DEAL:
        return bool(layout.deal_places(position))
    has_target = move.target in layout.slots or (move.target == FOUNDATION and bool(game.foundations))
    if not has_target or move.source not in layout.slots:
        return False
    return move.size == 1 or (move.source in game.columns and 1 < move.size <= len(position[move.source]))
