"""Celebrates a win with a few seconds of palette cycling in mode 13h.

That mode has no tall form, so the tall screen draws the same wheel in its sixteen colours.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from patience.art.cards import CARD_HEIGHT, CARD_WIDTH, face
from patience.art.palette import BLACK, BLUE, DARK_RED, GOLD, LIGHT_BLUE, PURPLE, RED, WHITE, YELLOW
from patience.cards import Card

from ..widgets.any_key import AnyKeyScreen
from ..widgets.context import Context
from ..widgets.geometry import Rect
from ..widgets.painter import Painter
from ..widgets.screen import GRAPHICS_MODE, Action

SECONDS = 5.0
_MODE_13H = 0x13
_PIXEL_HEIGHT = 1.2  # in that mode, a fifth more than their width
_FIRST_CYCLED, _CYCLED = 16, 240  # the cards keep the first sixteen colours
_STEPS_PER_SECOND = 120
_GRADIENT = ((0, 0, 20), (24, 0, 42), (58, 8, 16), (63, 44, 0), (63, 63, 42), (10, 44, 56))
_TALL_GRADIENT = BLACK, BLUE, PURPLE, DARK_RED, RED, GOLD, YELLOW, WHITE, LIGHT_BLUE, BLUE
_COURT = tuple(map(Card.parse, ("JD", "QH", "KS", "QC")))


def celebrate(context: Context, then: Action) -> None:
    """Play the sound of a win, show a celebration unless animation is off, and run `then`."""
    context.sound("win")
    if context.options.is_on("animation"):
        (context.stack.top.celebration(then) or Celebration(context, then)).open()
    else:
        then()


class Celebration(AnyKeyScreen):
    awaits_any_key = True
    may_be_interrupted = False
    has_key_bar = False
    cursor = None
    busy = True
    _seconds = 0.0

    @property
    def mode(self) -> int:
        return self.context.shape.pick(_MODE_13H, GRAPHICS_MODE)

    def describe(self) -> list[str]:
        return [self.context.text("title.won"), self.context.text("notice.any_key")]

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds >= SECONDS:
            self.end()
        elif self.context.shape.is_tall:
            self.redraw()
        elif self.context.host.card.mode == _MODE_13H:
            self._turn_colors()

    def draw(self, painter: Painter) -> None:
        text, screen = self.context.text, painter.screen
        if self.context.shape.is_tall:
            colors = np.repeat(np.array(_TALL_GRADIENT, np.uint8), _CYCLED // len(_TALL_GRADIENT))
            painter.canvas.put_image(0, 0, np.roll(colors, self._steps()).take(_dithered_pinwheel(screen)))
        else:
            self._turn_colors()
            painter.canvas.put_image(0, 0, _FIRST_CYCLED + _pinwheel(screen, _PIXEL_HEIGHT))
        middle = screen.middle(screen.width, 200)
        self._draw_outlined(painter, middle.row(14, 48), text("title.won"), YELLOW, scale=3)
        self._draw_outlined(painter, middle.row(172, 16), text("notice.any_key"), WHITE, scale=1)
        places = middle.row(74, CARD_HEIGHT).side_by_side([CARD_WIDTH] * len(_COURT), gap=10)
        for place, card in zip(places, _COURT, strict=True):
            painter.fill(place.moved(3, 3), BLACK)
            painter.card(place, face(card, self.context.deck_style))

    def _draw_outlined(self, painter: Painter, box: Rect, text: str, color: int, scale: int) -> None:
        for dx, dy in np.ndindex(3, 3):
            moved = box.inset(4, 0).moved(dx - 1, dy - 1)
            painter.text(moved, text, BLACK, "center", shadow=BLACK, scale=scale)
        painter.text(box, text, color, "center", scale=scale)

    def _steps(self) -> int:
        return int(self._seconds * _STEPS_PER_SECOND)

    def _turn_colors(self) -> None:
        """Rotate the colours in the DAC, which animates the picture without drawing."""
        self.context.host.card.set_dac(_FIRST_CYCLED, np.roll(_color_wheel(), self._steps(), axis=0))


@cache
def _pinwheel(screen: Rect, pixel_height: float) -> NDArray[np.uint8]:
    """Each pixel's index on the colour wheel, whose centre lies behind the cards."""
    y, x = np.indices((screen.height, screen.width))
    offset = (x - screen.width / 2 + 0.5) + (y - screen.height / 2 - 13.5) * pixel_height * 1j
    turns = np.angle(offset) * 5 / (2 * np.pi) + np.sqrt(np.abs(offset)) / 6
    return np.asarray(np.floor(turns * _CYCLED + 0.25) % _CYCLED, np.uint8)


@cache
def _dithered_pinwheel(screen: Rect) -> NDArray[np.int_]:
    nudges = np.tile([[0, 12], [18, 6]], (screen.height // 2, screen.width // 2))
    return np.asarray((_pinwheel(screen, 1) + nudges) % _CYCLED)


@cache
def _color_wheel() -> NDArray[np.int_]:
    stops = np.array([*_GRADIENT, _GRADIENT[0]])
    band, along = np.divmod(np.arange(_CYCLED), band_length := _CYCLED // len(_GRADIENT))
    return np.asarray(stops[band] + (stops[band + 1] - stops[band]) * along[:, None] // band_length)
