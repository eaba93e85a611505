"""The reward for a win: a few seconds of palette cycling in mode 13h."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from mouse.driver import Cursor
from patience.art.cards import CARD_HEIGHT, CARD_MASK, CARD_WIDTH, face
from patience.art.palette import BLACK, WHITE, YELLOW
from patience.cards import Card

from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.painter import Painter
from ..widgets.screen import Action, Screen

SECONDS = 5.0
_SCREEN = Rect(0, 0, 320, 200)
_FIRST_CYCLED, _CYCLED = 16, 240  # the cards keep the first sixteen colours
_STEPS_PER_SECOND = 120
_GRADIENT = ((0, 0, 20), (24, 0, 42), (58, 8, 16), (63, 44, 0), (63, 63, 42), (10, 44, 56))
_COURT = tuple(map(Card.parse, ("JD", "QH", "KS", "QC")))


def celebrate(context: Context, then: Action) -> None:
    """With animation off, there is only the sound."""
    context.sound("win")
    if context.options.is_on("animation"):
        context.stack.open(context.stack.top.celebration(then) or Celebration(context, then))
    else:
        then()


class Celebration(Screen):
    mode = 0x13
    may_be_interrupted = False

    def __init__(self, context: Context, then: Action) -> None:
        super().__init__(context.stack)
        self.context = context
        self._then = then
        self._seconds = 0.0

    @property
    def cursor(self) -> Cursor | None:
        return None

    @property
    def busy(self) -> bool:
        return True

    def on_press(self, point: Point, button: str) -> None:
        self._end()

    def on_key(self, key: str) -> None:
        self._end()

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds >= SECONDS:
            self._end()
        elif self.context.host.card.mode == self.mode:
            self._turn_colors()

    def draw(self, painter: Painter) -> None:
        self._turn_colors()
        painter.canvas.put_image(0, 0, _pinwheel())
        self._draw_outlined(painter, _SCREEN.row(14, 48), self.context.text("title.won"), YELLOW, scale=3)
        self._draw_outlined(
            painter, _SCREEN.row(172, 16), self.context.text("notice.any_key"), WHITE, scale=1
        )
        places = _SCREEN.row(74, CARD_HEIGHT).side_by_side([CARD_WIDTH] * len(_COURT), gap=10)
        for place, card in zip(places, _COURT, strict=True):
            painter.fill(place.moved(3, 3), BLACK)
            painter.canvas.put_image(place.x, place.y, face(card, self.context.deck_style), CARD_MASK)

    def _draw_outlined(self, painter: Painter, box: Rect, text: str, color: int, scale: int) -> None:
        for dx, dy in np.ndindex(3, 3):
            painter.text(
                box.inset(4, 0).moved(dx - 1, dy - 1), text, BLACK, "center", shadow=BLACK, scale=scale
            )
        painter.text(box, text, color, "center", scale=scale)

    def _turn_colors(self) -> None:
        """The picture stands still; only the DAC changes."""
        steps = int(self._seconds * _STEPS_PER_SECOND)
        self.context.host.card.set_dac(_FIRST_CYCLED, np.roll(_color_wheel(), steps, axis=0))

    def _end(self) -> None:
        self.close()
        self._then()


@cache
def _pinwheel() -> NDArray[np.uint8]:
    y, x = np.indices((_SCREEN.height, _SCREEN.width))
    offset = (x - 159.5) + (y - 113.5) * 1.2j  # the pixels of this mode are a fifth taller than wide
    turns = np.angle(offset) * 5 / (2 * np.pi) + np.sqrt(np.abs(offset)) / 6
    return np.asarray(_FIRST_CYCLED + np.floor(turns * _CYCLED + 0.25) % _CYCLED, np.uint8)


@cache
def _color_wheel() -> NDArray[np.int_]:
    stops = np.array([*_GRADIENT, _GRADIENT[0]])
    band, along = np.divmod(np.arange(_CYCLED), band_length := _CYCLED // len(_GRADIENT))
    return np.asarray(stops[band] + (stops[band + 1] - stops[band]) * along[:, None] // band_length)
