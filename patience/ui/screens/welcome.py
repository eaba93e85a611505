"""The first screen."""

from collections.abc import Callable
from functools import partial

from patience.art.cards import CARD_HEIGHT, CARD_MASK, CARD_WIDTH, face
from patience.art.palette import BLACK, BLUE, BROWN, GOLD, GREY, LIGHT_BLUE, WHITE, YELLOW
from patience.art.title import title
from patience.cards import Card, Game
from patience.cards.card import JACK, KING, QUEEN

from ..widgets.context import Context
from ..widgets.geometry import SCREEN, STAGE, Point
from ..widgets.painter import CHEQUER, Painter, text_width
from ..widgets.screen import Command, Screen

_DUSK = (  # ever denser dither, from the black top to the blue middle
    bytes([0x88, 0, 0, 0, 0x22, 0, 0, 0]),
    bytes([0x88, 0, 0x22, 0] * 2),
    bytes([0xAA, 0, 0x55, 0] * 2),
    CHEQUER,
    bytes([0xEE, 0x55, 0xBB, 0x55] * 2),
    bytes([0xEE, 0xFF, 0xBB, 0xFF] * 2),
)
_DUSK_BAND = 24
_GALLERY = STAGE.middle(6 * (CARD_WIDTH + 8) + 16, 2 * (CARD_HEIGHT + 8) + 16)._replace(y=184)


class Welcome(Screen):
    """`leave` is called with the game to return to, or with None for the main menu."""

    classic_keys = ("enter",)

    def __init__(self, context: Context, leave: Callable[[Game | None], object]) -> None:
        super().__init__(context.stack)
        self.context = context
        self._leave = leave
        self._interrupted = None if context.classic else next(iter(context.lobby.games_in_progress()), None)

    def commands(self) -> list[Command]:
        if self._interrupted:
            to_menu = partial(self._leave, None)
            return [Command("enter", "resume", self._go_on), Command("escape", "main_menu", to_menu)]
        return [Command("enter", "main_menu", self._go_on)]

    def on_press(self, point: Point, button: str) -> None:
        self._go_on()

    def draw(self, painter: Painter) -> None:
        text = self.context.text
        painter.fill(SCREEN, BLUE)
        for band, pattern in enumerate(_DUSK):
            for top in band * _DUSK_BAND, SCREEN.height - (band + 1) * _DUSK_BAND:
                painter.canvas.fill_pattern(*SCREEN.row(top, _DUSK_BAND), pattern, BLUE, BLACK)
        draw_title(painter, top=30, tile_size=13)
        painter.text(STAGE.row(138, 32), text("welcome.subtitle"), WHITE, "center", shadow=BLACK, scale=2)
        self._draw_gallery(painter)
        invitation = text("welcome.go_on")
        if self._interrupted:
            invitation = text("welcome.resume", game=self.context.title_of(self._interrupted))
        plate = STAGE.row(396, 26).middle(text_width(invitation) + 32, 26)
        painter.fill(plate, BLACK)
        painter.frame(plate, LIGHT_BLUE)
        painter.text(plate, invitation, YELLOW, "center")
        painter.text(STAGE.row(440, 16), text("welcome.credit"), GREY, "center", shadow=BLACK)

    def _draw_gallery(self, painter: Painter) -> None:
        frame = _GALLERY.inset(-2)
        painter.fill(frame.moved(5, 5), BLACK)
        painter.raised(frame, GOLD, BROWN)
        painter.fill(frame.inset(7), BLACK)
        painter.bevel(frame.inset(6), BROWN, YELLOW)
        for row, suits in zip(_GALLERY.inset(12).stacked(2, gap=8), ("CH", "DS"), strict=True):
            cards = [Card(rank, suit) for suit in suits for rank in (JACK, QUEEN, KING)]
            for place, card in zip(row.side_by_side([CARD_WIDTH] * 6, gap=8), cards, strict=True):
                painter.canvas.put_image(place.x, place.y, face(card, self.context.deck_style), CARD_MASK)

    def _go_on(self) -> None:
        self._leave(self._interrupted)


def draw_title(painter: Painter, top: int, tile_size: int) -> None:
    picture, mask = title(tile_size)
    painter.canvas.put_image((SCREEN.width - picture.shape[1]) // 2, top, picture, mask)
