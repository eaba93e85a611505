"""The celebration of a win: the cards bounce off the foundations and leave trails."""

from collections.abc import Iterator
from itertools import count, zip_longest
from random import Random

from patience.art.cards import face, mask
from patience.cards import Card, Game, View
from vga import Canvas

from ..widgets.any_key import AnyKeyScreen
from ..widgets.context import Context
from ..widgets.geometry import Point
from ..widgets.painter import Painter
from ..widgets.screen import Action, Command
from .layout import Slot, TableLayout

_STEPS_PER_SECOND = 60
_STEPS_BETWEEN_CARDS = 36
_GRAVITY = 0.6  # pixels a step, each step
_BOUNCE = 0.8  # the share of its speed that a card keeps

_PlacedCard = tuple[Card, Point]


class Cascade(AnyKeyScreen):
    """Draws each step once, straight into video memory, and stays until a key or a click."""

    opaque = False
    may_be_interrupted = False
    cursor = None

    def __init__(self, context: Context, game: Game, layout: TableLayout, view: View, then: Action) -> None:
        super().__init__(context, then)
        self._layout = layout
        self._random = Random(0)
        piles = ([(card, layout.slots[pile]) for card in reversed(view[pile])] for pile in game.foundations)
        self._steps = self._fly([each for layer in zip_longest(*piles) for each in layer if each])
        self._trail: list[_PlacedCard] = []
        self._steps_due = 0.0
        self._is_over = False

    @property
    def busy(self) -> bool:
        return not self._is_over

    def commands(self) -> list[Command]:
        return [Command("enter", "go_on", self.end, urgent=True)]

    def describe(self) -> list[str]:
        return [self.context.text("title.won"), self.context.text("notice.any_key")]

    def on_reshape(self) -> None:
        self.context.defer(self.end)

    def update(self, seconds: float) -> None:
        self._steps_due += seconds * _STEPS_PER_SECOND
        while self._steps_due >= 1:
            self._steps_due -= 1
            cards = next(self._steps, None)
            self._is_over = cards is None
            self._trail += cards or []
            self._draw_cards(Canvas(self.context.host.card), cards or [])

    def draw(self, painter: Painter) -> None:
        self._draw_cards(painter.canvas, self._trail)

    def _draw_cards(self, canvas: Canvas, cards: list[_PlacedCard]) -> None:
        size, style = self._layout.card, self.context.deck_style
        with canvas.clip(*self._layout.shape.main_area):
            for card, (x, y) in cards:
                canvas.put_image(x, y, face(card, style, size), mask(size))

    def _fly(self, waiting: list[tuple[Card, Slot]]) -> Iterator[list[_PlacedCard]]:
        """Yield, for each step, the places of the moving cards."""
        flying: list[Iterator[_PlacedCard]] = []
        for step in count():
            if waiting and not step % _STEPS_BETWEEN_CARDS:
                flying.append(self._bounce(*waiting.pop(0)))
            cards = [card for path in flying if (card := next(path, None))]
            if not (cards or waiting):
                return
            yield cards

    def _bounce(self, card: Card, start: Slot) -> Iterator[_PlacedCard]:
        """Yield the places of one card until it has left the screen."""
        main_area, size = self._layout.shape.main_area, self._layout.card
        x, y, floor = start.x, float(start.y), main_area.bottom - size.height
        leftwards = self._random.random() < (x - main_area.x) / main_area.width  # mostly to the wider side
        across, down = self._random.randint(2, 5) * (-1 if leftwards else 1), -self._random.uniform(0, 6)
        while main_area.x - size.width < x < main_area.right:
            yield card, (x, round(y))
            x, y, down = x + across, y + down, down + _GRAVITY
            if y > floor:
                y, down = floor, -down * _BOUNCE
