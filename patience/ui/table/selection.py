"""Understanding clicks and drags. What comes out is an intent; the rules decide on it."""

from typing import Protocol

from patience.cards import Game, Move, View
from patience.cards.game import CommonRefusal, Refusal, Role
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.cards.shortcuts import best_moves

from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.screen import DOUBLE_CLICK_SECONDS
from .layout import Spot, TableLayout

_DRAG_STARTS = 6  # pixels
_SHAKY_CLICK = 18  # a shorter drag was meant as a click
_FINGER_REACH = 18

# Moves to make; a gap, for which the player wants to see what fits; or why there is nothing to do.
Intent = list[Move] | Spot | Refusal | None


class Table(Protocol):
    context: Context
    game: Game

    @property
    def view(self) -> View: ...

    @property
    def layout(self) -> TableLayout: ...


class Selection:
    """The lifted cards. A press lifts, and only a release far away lays down, so drags need no setting."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._game = table.game
        self._classic = table.context.classic
        self.lifted: Spot | None = None
        self.dragged_by: Point | None = None
        self._grip: Point | None = None  # where the button went down, while it is held
        self._pressed: Spot | None = None  # there: a click makes it the target, and a drag lifts it instead
        self._lifted_at = 0.0
        self._second_click = False

    def put_back(self) -> None:
        self.lifted = self.dragged_by = self._grip = self._pressed = None

    def choose(self, spot: Spot) -> Intent:
        """Lift the card there, or lay the lifted one there."""
        lifted = self.lifted
        self.put_back()
        if spot.pile == STOCK:
            return [DEAL]
        if lifted and spot.pile != lifted.pile:
            return self._moves(lifted, spot.pile)
        if not spot.size:
            return None if lifted or self._classic else spot
        if spot == lifted:
            return None
        if refusal := self._game.lift_refusal(self._table.view, *spot):
            return None if lifted else refusal
        self.lifted = spot
        return None

    def best_place(self, spot: Spot) -> Intent:
        self.put_back()
        game, view = self._game, self._table.view
        if intent := game.lift_refusal(view, *spot) or best_moves(game, view, *spot):
            return intent
        return CommonRefusal.NOTHING_TO_GAIN if game.moves_from(view, *spot) else CommonRefusal.NO_PLACE

    def press(self, point: Point, now: float, by_finger: bool = False) -> Intent:
        if not (spot := self._meant_by_finger(point) if by_finger else self._spot_at(point)):
            self.put_back()
            return None
        if self._classic:
            return self.choose(spot)
        self._second_click = spot == self.lifted
        if self._second_click and now - self._lifted_at <= DOUBLE_CLICK_SECONDS:
            return self.best_place(spot)
        if (
            self.lifted
            and spot.pile != self.lifted.pile
            and not self._game.lift_refusal(self._table.view, *spot)
        ):
            self._grip, self._pressed = point, spot
            return None
        intent = None if self._second_click else self.choose(spot)
        if self.lifted:
            self._grip, self._lifted_at = point, now
        return intent

    def drag(self, point: Point) -> None:
        if self._grip:
            offset = point[0] - self._grip[0], point[1] - self._grip[1]
            if self.dragged_by or max(map(abs, offset)) >= (_SHAKY_CLICK if self._pressed else _DRAG_STARTS):
                self.dragged_by, self.lifted, self._pressed = offset, self._pressed or self.lifted, None

    def release(self, point: Point) -> tuple[Intent, bool]:
        """The intent, and whether the cards were dragged to their target."""
        if self._pressed:
            return self.choose(self._pressed), False
        if not (self._grip and self.lifted):
            return None, False
        lifted, offset, view = self.lifted, self.dragged_by or (0, 0), self._table.view
        self.put_back()
        if max(map(abs, offset)) >= _SHAKY_CLICK:
            cards = self._table.layout.rect_of(view, lifted).moved(*offset)
            target = self._drop_target(lifted, point, cards.row(0, cards.width))
            return self._moves(lifted, target) if target and target != lifted.pile else None, True
        if self._table.context.options.is_on("one_tap") and (moves := best_moves(self._game, view, *lifted)):
            return moves, False
        self.lifted = None if self._second_click else lifted
        return None, False

    def _spot_at(self, point: Point) -> Spot | None:
        layout = self._table.layout
        spot = layout.spot_at(self._table.view, point)
        return Spot(pile, 0) if not spot and self.lifted and (pile := layout.pile_at(point)) else spot

    def _meant_by_finger(self, point: Point) -> Spot | None:
        """The nearest card or place that makes a legal move, or else the nearest one at all."""
        if self.lifted and (hit := self._spot_at(point)) and hit.pile == self.lifted.pile:
            return hit  # the second tap of two, or another choice in that pile
        around = range(-_FINGER_REACH, _FINGER_REACH + 1, 6)
        offsets = sorted(((dx, dy) for dx in around for dy in around), key=lambda to: to[0] ** 2 + to[1] ** 2)
        near = dict.fromkeys(self._spot_at((point[0] + dx, point[1] + dy)) for dx, dy in offsets)
        spots = [spot for spot in near if spot]
        return next(filter(self._makes_move, spots), spots[0] if spots else None)

    def _makes_move(self, spot: Spot) -> bool:
        if self.lifted:
            return self._takes(self.lifted, spot.pile)
        game, view = self._game, self._table.view
        return not game.lift_refusal(view, *spot) and bool(game.moves_from(view, *spot))

    def _takes(self, lifted: Spot, pile: str) -> bool:
        return not self._game.refusal(self._table.view, self._moves(lifted, pile)[0])

    def _drop_target(self, lifted: Spot, point: Point, card: Rect) -> str | None:
        """The pile under the pointer if it takes the card, else the one that the card covers most."""
        layout = self._table.layout
        if (pile := layout.pile_at(point)) and self._takes(lifted, pile):
            return pile
        overlaps = {pile: card.overlap(layout.area_of(pile)) for pile in layout.slots}
        areas = {pile: rect.width * rect.height for pile, rect in overlaps.items() if not rect.empty}
        return max(areas, key=areas.__getitem__, default=None)

    def _moves(self, lifted: Spot, pile: str) -> list[Move]:
        """Outside the classic program, a card that is in the way makes room first."""
        target = FOUNDATION if self._game.role_of(pile) is Role.FOUNDATION else pile
        move = Move(lifted.pile, target, lifted.size)
        clearing = None if self._classic else self._game.clearing_move(self._table.view, move)
        return [clearing, move] if clearing else [move]
