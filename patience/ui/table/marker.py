"""The keyboard's pointer: a frame that the arrow keys move from card to card."""

from patience.cards import Game, View
from patience.cards.moves import STOCK

from ..widgets.form import DIRECTIONS
from .layout import Slot, Spot, TableLayout


class Marker:
    """Stays on its pile while the cards change, and is hidden until a key asks for it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pile = game.places[0]
        self._size = 1
        self.visible = False

    def spot(self, view: View) -> Spot:
        """Return the marked card, or the nearest face-up one if its pile has shrunk."""
        return Spot(self._pile, min(self._size, len(view[self._pile]) - view.hidden(self._pile)))

    def slot(self, layout: TableLayout) -> Slot:
        return _slots(layout)[self._pile]

    def go_to(self, pile: str, size: int = 1) -> None:
        self._pile, self._size = pile, size

    def step(self, view: View, layout: TableLayout, key: str, within_fans: bool) -> None:
        """Move by an arrow key, wrapping at the edges. Up and down first go through a fan's cards."""
        (dx, dy), slots, here = DIRECTIONS[key], _slots(layout), self.slot(layout)
        if dx:
            row = sorted((pile for pile in slots if slots[pile].y == here.y), key=lambda pile: slots[pile].x)
            self.go_to(row[(row.index(self._pile) + dx) % len(row)])
        elif within_fans and here.fan and self.spot(view).size - dy in self._reachable_sizes(view, layout):
            self._size = self.spot(view).size - dy
        else:
            heights = sorted({slot.y for slot in slots.values()})
            y = heights[(heights.index(here.y) + dy) % len(heights)]
            row = [pile for pile in slots if slots[pile].y == y]
            self.go_to(min(row, key=lambda pile: abs(slots[pile].x - here.x)))

    def _reachable_sizes(self, view: View, layout: TableLayout) -> range:
        if layout.hides_indices(view, self._pile):  # so that each card can be looked at
            return range(1, len(view[self._pile]) - view.hidden(self._pile) + 1)
        return self._game.liftable_sizes(view, self._pile)


def _slots(layout: TableLayout) -> dict[str, Slot]:
    """Return the places that the marker can reach."""
    has_stock = layout.stock_is_among_piles
    return layout.slots | {STOCK: layout.stock} if layout.stock and has_stock else layout.slots
