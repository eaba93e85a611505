"""Draws the text on the panel of a lesson or a review."""

from ..widgets.geometry import Rect
from ..widgets.painter import CHAR_WIDTH, LINE_HEIGHT, Painter, wrap


def draw_words(painter: Painter, box: Rect, heading: str, body: str, color: int) -> None:
    painter.text(box.row(0, LINE_HEIGHT), heading, color)
    painter.lines(box.moved(0, LINE_HEIGHT), wrap(body, box.width // CHAR_WIDTH))
