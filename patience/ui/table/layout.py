"""Where the piles lie on the screen, and which card is under the pointer."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from patience.art.cards import CardSize
from patience.cards import Position
from patience.cards.moves import STOCK
from patience.cards.position import OUT

from ..widgets.geometry import Point, Rect, Shape

_LEAST_OF_TOP_CARD = 24
_FACE_DOWN_STEP, _TIGHT_FACE_DOWN_STEP = 7, 4


class Slot(NamedTuple):
    """The place of one pile."""

    x: int
    y: int
    floor: int  # the y that a fan must stay above
    fan: int = 0  # how far apart its cards lie while there is room
    spread: int = 0  # the same sideways: for the cards of a waste's deal, or for the deals of a stock
    mark: str = ""  # printed on the felt


class Spot(NamedTuple):
    """A card in a pile, counted from the top: `size` 1 is the top card, and 0 an empty pile."""

    pile: str
    size: int


@dataclass(frozen=True)
class TableLayout:
    """The places of one game's piles, buttons and panels on one shape of screen."""

    shape: Shape
    card: CardSize
    slots: dict[str, Slot]
    cards_per_deal: int
    stock: Slot | None
    deal_field: Rect | None
    status: Rect  # the figures stand side by side in one that is wider than high
    buttons: Rect  # likewise; room for three
    panel: Rect  # of a lesson or a review
    grooves: tuple[Rect, ...]  # lines that part the table
    captions: dict[str, Rect]  # by the name of the label, under [table]

    def with_panel(self) -> "TableLayout":
        """This layout with the fans ending above the panel."""
        slots = {
            name: slot._replace(floor=self.panel.y) if slot.fan else slot for name, slot in self.slots.items()
        }
        return replace(self, slots=slots)

    def field_of(self, slot: Slot) -> Rect:
        """The rectangle of the slot's lowest card."""
        return Rect(slot.x, slot.y, self.card.width, self.card.height)

    def card_rects(self, position: Position, pile: str) -> list[Rect]:
        """The rectangle of each card of the pile, from the lowest up."""
        slot, count = self.slots[pile], len(position[pile])
        field = self.field_of(slot)
        if slot.spread:
            squared = max(count - self.cards_per_deal, 0)
            return [field.moved(slot.spread * max(index - squared, 0), 0) for index in range(count)]
        hidden, (down, up) = position.hidden(pile), self._steps(position, pile)
        return [field.moved(0, down * min(at, hidden) + up * max(at - hidden, 0)) for at in range(count)]

    def hides_indices(self, position: Position, pile: str) -> bool:
        """Whether the fan is so tight that the cards' ranks and suits do not show whole."""
        return 0 < self._steps(position, pile)[1] < self.card.strip

    def rect_of(self, position: Position, spot: Spot) -> Rect:
        """The rectangle around the cards from this spot to the top of its pile."""
        if spot.pile == STOCK:
            return self._top_of_stock(len(position[STOCK]))
        if spot.pile == OUT:
            return Rect(self.shape.main_area.center[0], -self.card.height, self.card.width, self.card.height)
        if not spot.size:
            return self.field_of(self.slots[spot.pile])
        rects = self.card_rects(position, spot.pile)
        first, last = rects[-spot.size], rects[-1]
        return Rect(first.x, first.y, last.right - first.x, last.bottom - first.y)

    def pile_rects(self, position: Position) -> dict[str, Rect]:
        return {pile: self.rect_of(position, Spot(pile, len(position[pile]))) for pile in self.slots}

    def top_of(self, position: Position, pile: str) -> Spot:
        return Spot(pile, min(len(position[pile]), 1))

    def area_of(self, pile: str) -> Rect:
        """The area in which a card is dropped on this pile. A fan's reaches down to its floor."""
        slot = self.slots[pile]
        width = self.card.width + slot.spread * (self.cards_per_deal - 1)
        return Rect(slot.x, slot.y, width, slot.floor - slot.y if slot.fan else self.card.height)

    def pile_at(self, point: Point) -> str | None:
        return next((pile for pile in self.slots if self.area_of(pile).contains(*point)), None)

    def spot_at(self, position: Position, point: Point) -> Spot | None:
        if (pile := self.pile_at(point)) is None:
            return None
        if not position[pile]:
            return Spot(pile, 0) if self.field_of(self.slots[pile]).contains(*point) else None
        from_the_top = enumerate(reversed(self.card_rects(position, pile)), 1)
        return next((Spot(pile, size) for size, rect in from_the_top if rect.contains(*point)), None)

    @property
    def stock_is_among_piles(self) -> bool:
        """Whether the stock lies in a row with other piles, and not in the sidebar."""
        return self.stock is not None and any(slot.y == self.stock.y for slot in self.slots.values())

    def stock_place(self, position: Position) -> Rect | None:
        """The rectangle around the stock's cards, or else the deal field."""
        if self.stock is None:
            return self.deal_field
        top = self._top_of_stock(len(position[STOCK]))
        return top._replace(x=self.stock.x, width=top.right - self.stock.x)

    def deal_places(self, position: Position) -> list[Rect]:
        """The rectangles in which a click deals. A hint points to the first."""
        places = [place for place in (self.deal_field, self.stock_place(position)) if place]
        return places[::-1] if self.stock_is_among_piles else places

    def deals_at(self, position: Position, point: Point) -> bool:
        return any(place.contains(*point) for place in self.deal_places(position))

    def _top_of_stock(self, count: int) -> Rect:
        if self.stock is None:
            origin = self.deal_field or self.status
            return Rect(origin.x + 8, origin.y + 8, self.card.width, self.card.height)
        return self.field_of(self.stock).moved(
            self.stock.spread * (max(count - 1, 0) // self.cards_per_deal), 0
        )

    def _steps(self, position: Position, pile: str) -> tuple[int, int]:
        """How far apart the face-down cards and the open ones lie.

        A long fan closes up to its indices, then lets its top card run off the table, and then shrinks.
        """
        slot, hidden = self.slots[pile], position.hidden(pile)
        gaps = len(position[pile]) - hidden - 1
        if not slot.fan or gaps < 1:
            return _FACE_DOWN_STEP if slot.fan else 0, slot.fan
        room = slot.floor - 2 - slot.y
        is_tight = hidden * _FACE_DOWN_STEP + gaps * slot.fan + self.card.height > room
        down = _TIGHT_FACE_DOWN_STEP if is_tight else _FACE_DOWN_STEP
        room -= hidden * down
        whole, cut_off = (room - self.card.height) // gaps, (room - _LEAST_OF_TOP_CARD) // gaps
        return down, min(slot.fan, max(whole, min(self.card.strip, cut_off)))
