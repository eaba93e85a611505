"""The welcome screen, which the program starts with."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from patience.art.cards import CARD_HEIGHT, CARD_WIDTH, face
from patience.art.palette import BLACK, BLUE, BROWN, GOLD, GREY, LIGHT_BLUE, WHITE, YELLOW
from patience.art.title import title
from patience.cards import Card, Game
from patience.cards.card import JACK, KING, QUEEN

from ..widgets.arranging import grid
from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.painter import CHAR_WIDTH, CHEQUER, LINE_HEIGHT, Painter, text_width, wrap_evenly
from ..widgets.screen import Command, Screen

_GRADIENT = (  # ever denser dither, from the black top to the blue middle
    bytes([0x88, 0, 0, 0, 0x22, 0, 0, 0]),
    bytes([0x88, 0, 0x22, 0] * 2),
    bytes([0xAA, 0, 0x55, 0] * 2),
    CHEQUER,
    bytes([0xEE, 0x55, 0xBB, 0x55] * 2),
    bytes([0xEE, 0xFF, 0xBB, 0xFF] * 2),
)
_BAND_HEIGHT = 24
_COURTS = [Card(rank, suit) for suit in "CHDS" for rank in (JACK, QUEEN, KING)]


class _Tops(NamedTuple):
    """The y at which each part of the screen begins."""

    title: int
    subtitle: int
    gallery: int
    invitation: int
    credit: int


class Welcome(Screen):
    """Shows the title and the court cards. It calls `leave` with the game to resume, or else with None."""

    classic_keys = ("enter",)

    def __init__(self, context: Context, leave: Callable[[Game | None], object]) -> None:
        super().__init__(context.stack)
        self.context = context
        self._leave = leave
        self._interrupted = None if context.classic else next(iter(context.store.games_in_progress()), None)

    def commands(self) -> list[Command]:
        if self._interrupted:
            to_menu = partial(self._leave, None)
            return [Command("enter", "resume", self._continue), Command("escape", "main_menu", to_menu)]
        return [Command("enter", "main_menu", self._continue)]

    def on_press(self, point: Point, button: str) -> None:
        self._continue()

    def describe(self) -> list[str]:
        return ["PATIENCE", self.context.text("welcome.subtitle"), self._invitation()]

    def draw(self, painter: Painter) -> None:
        text, shape = self.context.text, self.context.shape
        screen = shape.main_area if shape.is_sideways else shape.screen
        tops = shape.pick(_Tops(30, 138, 184, 396, 440), _Tops(40, 118, 204, 600, 668))
        columns = screen.width // CHAR_WIDTH - 2
        painter.fill(screen, BLUE)
        for band, pattern in enumerate(_GRADIENT):
            for top in band * _BAND_HEIGHT, screen.height - (band + 1) * _BAND_HEIGHT:
                painter.canvas.fill_pattern(*screen.row(top, _BAND_HEIGHT), pattern, BLUE, BLACK)
        draw_title(painter, screen.row(tops.title, 0), tile_size=shape.pick(13, 8))
        for number, line in enumerate(wrap_evenly(text("welcome.subtitle"), columns // 2)):
            box = screen.row(tops.subtitle + 32 * number, 32)
            painter.text(box, line, WHITE, "center", shadow=BLACK, scale=2)
        self._draw_gallery(painter, screen.row(tops.gallery, 0), across=shape.pick(6, 3))
        lines = wrap_evenly(self._invitation(), columns - 4)
        height = LINE_HEIGHT * len(lines) + 8
        plate = screen.row(tops.invitation, height).middle(max(map(text_width, lines)) + 32, height)
        painter.fill(plate, BLACK)
        painter.frame(plate, LIGHT_BLUE)
        painter.lines(plate.inset(0, 4), lines, YELLOW, "center")
        for number, line in enumerate(wrap_evenly(text("welcome.credit"), columns)):
            box = screen.row(tops.credit + LINE_HEIGHT * number, 16)
            painter.text(box, line, GREY, "center", shadow=BLACK)

    def _draw_gallery(self, painter: Painter, top: Rect, across: int) -> None:
        down = len(_COURTS) // across
        wall = top.middle(across * (CARD_WIDTH + 8) + 16, 0).row(0, down * (CARD_HEIGHT + 8) + 16)
        frame = wall.inset(-2)
        painter.fill(frame.moved(5, 5), BLACK)
        painter.raised(frame, GOLD, BROWN)
        painter.fill(frame.inset(7), BLACK)
        painter.bevel(frame.inset(6), BROWN, YELLOW)
        for place, card in zip(grid(wall.inset(12), across, down, gap=8), _COURTS, strict=True):
            painter.card(place, face(card, self.context.deck_style))

    def _invitation(self) -> str:
        if self._interrupted:
            return self.context.text("welcome.resume", game=self.context.title_of(self._interrupted))
        return self.context.text("welcome.go_on")

    def _continue(self) -> None:
        self._leave(self._interrupted)


def draw_title(painter: Painter, top: Rect, tile_size: int) -> None:
    """Draw the word PATIENCE, centred beneath the line `top`."""
    picture, mask = title(tile_size)
    painter.canvas.put_image(top.middle(picture.shape[1], 0).x, top.y, picture, mask)
