"""Draws a game's emblem in the menus, and the tag of a game that is in progress."""

from patience.art.cards import MINI_MASK, MINI_WIDTH, mini_face
from patience.art.palette import DARK_RED, WHITE
from patience.cards import Game
from patience.games import listing_of

from ..widgets.context import Context
from ..widgets.geometry import Rect
from ..widgets.painter import Painter, text_width

TAG_HEIGHT = 17


def draw_emblem(painter: Painter, context: Context, game: Game, area: Rect) -> None:
    """Draw the game's few small cards at the top of the area."""
    cards = listing_of(game).emblem
    for place, card in zip(area.side_by_side([MINI_WIDTH] * len(cards), gap=3), cards, strict=True):
        painter.canvas.put_image(place.x, place.y, mini_face(card, context.deck_style), MINI_MASK)


def draw_in_progress(painter: Painter, context: Context, area: Rect) -> None:
    """Draw the tag "in progress" at the bottom of the area."""
    label = context.text("menu.in_progress")
    tag = area.row(-TAG_HEIGHT, TAG_HEIGHT).middle(text_width(label) + 12, TAG_HEIGHT)
    painter.fill(tag, DARK_RED)
    painter.text(tag, label, WHITE, "center")


def spoken_title(context: Context, game: Game, in_progress: bool) -> str:
    """What a screen reader says for the button that starts the game."""
    title = f"{context.text('menu.play')}: {context.title_of(game)}"
    return f"{title}, {context.text('menu.in_progress')}" if in_progress else title
