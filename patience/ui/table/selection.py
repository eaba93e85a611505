"""The lifted cards, and the intent that a click, a drag or a key has. The rules decide on the intent."""

from typing import Protocol

from patience.cards import Game, Move, Position, View
from patience.cards.game import CommonRefusal, Refusal, Role
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.cards.shortcuts import best_moves

from ..widgets.context import Context
from ..widgets.geometry import Point
from .layout import Spot, TableLayout
from .press import Click, Drop, HeldButton

_FOLLOWS_AFTER = 6  # pixels of motion, after which a lifted card follows the pointer
_FINGER_REACH = 18  # pixels by which a finger may miss
_AROUND = range(-_FINGER_REACH, _FINGER_REACH + 1, 3)
_NEAREST_FIRST = sorted(((x, y) for x in _AROUND for y in _AROUND), key=lambda to: to[0] ** 2 + to[1] ** 2)
_STOCK = Spot(STOCK, 0)

# Moves to make; a space, for which the player wants to see what fits; or why there is nothing to do.
Intent = list[Move] | Spot | Refusal | None


class CardsOnScreen(Protocol):
    """What a selection reads of its `Board`."""

    context: Context
    game: Game
    layout: TableLayout

    @property
    def view(self) -> View: ...


class Selection:
    """Knows which cards are lifted or dragged, and turns each click, drop or key into an `Intent`."""

    def __init__(self, board: CardsOnScreen) -> None:
        self._board = board
        self._game = board.game
        self._classic = board.context.classic
        self._lifted: Spot | None = None  # by an earlier click or key
        self._press: HeldButton | None = None
        self._first_click: Click | None = None  # of what may become a double click
        self._has_moved = False  # whether the position has changed since that click

    @property
    def lifted(self) -> Spot | None:
        """The card that is shown as lifted. One under a held button is, unless it may be another's target."""
        press = self._press
        if not press or (self._lifted and not press.is_drag):
            return self._lifted
        return press.grip if press.grip and not self._lift_refusal(press.grip) else None

    @property
    def dragged_by(self) -> Point | None:
        """How far from its place the lifted card is drawn."""
        press = self._press
        if press and press.grip and press.grip == self.lifted:
            return press.offset if press.is_drag or press.distance >= _FOLLOWS_AFTER else None
        return None

    def lift(self, spot: Spot | None) -> None:
        """Lift that card in place of any other, and call off a press."""
        self._lifted, self._press = spot, None

    def put_back(self) -> None:
        self.lift(None)

    def on_change(self) -> None:
        """Note a new position. After the second one since a click, that click begins no double click."""
        self.put_back()
        if self._has_moved:
            self._first_click = None
        self._has_moved = True

    # The pointer

    def press(self, point: Point, now: float, by_finger: bool) -> Intent:
        near = self._spots_near(point, by_finger)
        spot = next(filter(self._makes_move, near), near[0] if near else None)
        click = Click(spot, point, now)
        first = None if self._has_moved or self._spot_at(point) else self._first_click
        if by_finger and first and click.follows(first) and click.is_near(first):
            click = click._replace(spot=first.spot)  # the second tap of a double tap has missed the card
        # The classic program has no drags, and a mouse need not wait to see whether it slides off the stock.
        if self._classic or (spot == _STOCK and not by_finger):
            return self._click(click)
        self._press = HeldButton(click, grip=next((card for card in near if card.size), None))
        return None

    def move(self, point: Point) -> None:
        if self._press:
            self._press.move(point)

    def release(self, point: Point) -> tuple[Intent, bool]:
        """Return the intent, and whether the cards were dragged to their target."""
        if not (press := self._press):
            return None, False
        self._press = None
        match press.release(point, self._board.layout.pile_at(point)):
            case Click() as click:
                return self._click(click), False
            case Drop() as drop:
                return self._drop(drop), True
        self.put_back()
        return None, False

    def _click(self, click: Click) -> Intent:
        first, spot = self._first_click, click.spot
        if first and click.follows(first):
            if self._has_moved and self._repeats(click, first):
                return None
            if spot and spot.size and spot == first.spot and not (self._has_moved or self._classic):
                self._first_click = None
                return self.best_place(spot)
        self._first_click, self._has_moved = click, False
        if not spot:
            self.put_back()
            return None
        intent = self.choose(spot)
        if self._lifted and (moves := self._one_click_moves(self._lifted)):
            self.put_back()
            return moves
        return intent

    def _repeats(self, click: Click, first: Click) -> bool:
        """Whether the second half of a double click would do again what the first has done."""
        if first.spot == _STOCK:
            return click.spot == _STOCK and not self._game.waste  # players leaf through a waste
        return self._board.context.options.is_on("one_tap") and click.is_near(first)

    def _one_click_moves(self, card: Spot) -> list[Move]:
        """Return what the option "one_tap" plays. A card that would go up for good must be safe."""
        game, view = self._game, self._board.view
        moves = best_moves(game, view, *card) if self._board.context.options.is_on("one_tap") else []
        position: Position = view
        for move in moves:
            is_final = game.foundations_are_final and move.target not in game.columns
            if is_final and game.is_homeward(position, move) and not game.is_safe(position, move):
                return []
            position = game.play(position, move)
        return moves

    def _drop(self, drop: Drop) -> Intent:
        self.put_back()
        self._first_click = None
        if refusal := self._lift_refusal(drop.card):
            return refusal
        target = self._drop_target(drop)
        return self._moves(drop.card, target) if target and target != drop.card.pile else None

    # What the pointer and the keys share

    def choose(self, spot: Spot) -> Intent:
        """Lift the card there, or lay the lifted one there."""
        lifted = self._lifted
        self.put_back()
        if spot.pile == STOCK:
            return [DEAL]
        if lifted and spot.pile != lifted.pile:
            return self._moves(self._run_for(lifted, spot.pile), spot.pile)
        if not spot.size:
            return None if lifted or self._classic else spot
        if spot == lifted:
            return None
        if refusal := self._lift_refusal(spot):
            return None if lifted else refusal
        self.lift(spot)
        return None

    def best_place(self, card: Spot) -> Intent:
        """Play the card to its best place, or say what keeps it from one."""
        self.put_back()
        game, view = self._game, self._board.view
        if intent := self._lift_refusal(card) or best_moves(game, view, *card):
            return intent
        for pile in *game.foundations[:1], *game.places:
            if game.refusal(view, (moves := self._moves(card, pile))[0]) in game.obstacles:
                return moves  # refused with that rule and its figures
        return CommonRefusal.NOTHING_TO_GAIN if game.moves_from(view, *card) else CommonRefusal.NO_PLACE

    def _run_for(self, lifted: Spot, pile: str) -> Spot:
        """Return the lifted cards, or else the longer run that ends with them and fits on that pile."""
        game, view = self._game, self._board.view
        sizes = [] if self._classic else game.liftable_sizes(view, lifted.pile)[lifted.size - 1 :]
        runs = (lifted._replace(size=size) for size in sizes)
        fits = None, *game.obstacles
        return next((run for run in runs if game.refusal(view, self._moves(run, pile)[0]) in fits), lifted)

    def _moves(self, card: Spot, pile: str) -> list[Move]:
        """Return the move to that pile. Outside the classic program, a card in the way makes room first."""
        target = FOUNDATION if self._game.role_of(pile) is Role.FOUNDATION else pile
        move = Move(card.pile, target, card.size)
        clearing = None if self._classic else self._game.clearing_move(self._board.view, move)
        return [clearing, move] if clearing else [move]

    def _takes(self, card: Spot, pile: str) -> bool:
        return not self._game.refusal(self._board.view, self._moves(card, pile)[0])

    def _lift_refusal(self, card: Spot) -> Refusal | None:
        return self._game.lift_refusal(self._board.view, *card)

    # What is under the pointer

    def _spot_at(self, point: Point) -> Spot | None:
        layout, view = self._board.layout, self._board.view
        return _STOCK if layout.deals_at(view, point) else layout.spot_at(view, point)

    def _spots_near(self, point: Point, by_finger: bool) -> list[Spot]:
        """Return what a press may mean, nearest first. One on a card or a space means only that."""
        if spot := self._spot_at(point):
            return [spot]
        layout, view, spots = self._board.layout, self._board.view, []
        for x, y in _NEAREST_FIRST if by_finger else [(0, 0)]:
            beside = point[0] + x, point[1] + y
            if pile := layout.pile_at(beside):
                # For a lifted card, the felt beneath a column counts as that column.
                spots.append(layout.spot_at(view, beside) or (self._lifted and Spot(pile, 0)))
        return [spot for spot in dict.fromkeys(spots) if spot]

    def _makes_move(self, spot: Spot) -> bool:
        if self._lifted:
            return self._takes(self._run_for(self._lifted, spot.pile), spot.pile)
        return not self._lift_refusal(spot) and bool(self._game.moves_from(self._board.view, *spot))

    def _drop_target(self, drop: Drop) -> str | None:
        """Return the pile under the pointer if it takes the card, else the one that the card covers most."""
        layout = self._board.layout
        if (pile := layout.pile_at(drop.point)) and self._takes(drop.card, pile):
            return pile
        cards = layout.rect_of(self._board.view, drop.card).moved(*drop.offset)
        overlaps = {pile: cards.row(0, cards.width).overlap(layout.area_of(pile)) for pile in layout.slots}
        areas = {pile: rect.width * rect.height for pile, rect in overlaps.items() if not rect.empty}
        return max(areas, key=areas.__getitem__, default=None)
