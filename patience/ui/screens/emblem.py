"""How the menus picture a game, and mark one that is in progress."""

from patience.art.cards import MINI_MASK, MINI_WIDTH, mini_face
from patience.art.palette import DARK_RED, WHITE
from patience.cards import Game
from patience.games import listing_of

from ..widgets.context import Context
from ..widgets.geometry import Rect
from ..widgets.painter import Painter, text_width

TAG_HEIGHT = 17


def draw_emblem(painter: Painter, context: Context, game: Game, room: Rect) -> None:
    """A few small cards, at the top of the room."""
    cards = listing_of(game).emblem
    for place, card in zip(room.side_by_side([MINI_WIDTH] * len(cards), gap=3), cards, strict=True):
        painter.canvas.put_image(place.x, place.y, mini_face(card, context.deck_style), MINI_MASK)


def draw_in_progress(painter: Painter, context: Context, room: Rect) -> None:
    """At the foot of the room."""
    label = context.text("menu.in_progress")
    tag = room.row(-TAG_HEIGHT, TAG_HEIGHT).middle(text_width(label) + 12, TAG_HEIGHT)
    painter.fill(tag, DARK_RED)
    painter.text(tag, label, WHITE, "center")


def spoken_title(context: Context, game: Game, in_progress: bool) -> str:
    title = f"{context.text('menu.play')}: {context.title_of(game)}"
    return f"{title}, {context.text('menu.in_progress')}" if in_progress else title
