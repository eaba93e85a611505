"""The text on the panel of a lesson, a puzzle or a review."""

from typing import NamedTuple

from ..widgets.geometry import Rect
from ..widgets.painter import CHAR_WIDTH, LINE_HEIGHT, Painter, wrap


class PanelText(NamedTuple):
    heading: str
    sentences: list[str]  # in the order of their importance
    color: int  # of the heading

    def body_for(self, box: Rect) -> str:
        """The sentences, without the last ones if the box has no room for them."""
        kept, rows = self.sentences, box.height // LINE_HEIGHT
        while kept[1:] and len(wrap(" ".join(kept), box.width // CHAR_WIDTH)) >= rows:
            kept = kept[:-1]
        return " ".join(kept)

    def draw(self, painter: Painter, box: Rect) -> None:
        painter.text(box.row(0, LINE_HEIGHT), self.heading, self.color)
        painter.paragraph(box.moved(0, LINE_HEIGHT), self.body_for(box))
