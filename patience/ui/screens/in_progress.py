"""Marks a game that is in progress, in the main menu and the chooser."""

from patience.art.palette import DARK_RED, WHITE
from patience.cards import Game

from ..widgets.context import Context
from ..widgets.geometry import Rect
from ..widgets.painter import Painter, text_width

_TAG_HEIGHT = 17


def draw_in_progress(painter: Painter, context: Context, area: Rect) -> None:
    """Draw the tag "in progress" at the bottom of the area."""
    label = context.text("menu.in_progress")
    tag = area.row(-_TAG_HEIGHT, _TAG_HEIGHT).middle(text_width(label) + 12, _TAG_HEIGHT)
    painter.fill(tag, DARK_RED)
    painter.text(tag, label, WHITE, "center")


def spoken_title(context: Context, game: Game, in_progress: bool) -> str:
    """What a screen reader says for the button that starts the game."""
    title = f"{context.text('menu.play')}: {context.title_of(game)}"
    return f"{title}, {context.text('menu.in_progress')}" if in_progress else title
