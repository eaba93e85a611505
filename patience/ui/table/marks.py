"""Frames and arrows that point out cards and moves."""

from collections.abc import Iterable
from typing import NamedTuple

from patience.art.palette import GOLD, LIGHT_BLUE
from patience.cards import Game, Move, Position, View
from patience.cards.moves import DEAL, STOCK
from patience.session.hints import Remark

from ..widgets.geometry import Rect
from .layout import Spot, TableLayout
from .renderer import TableRenderer


class Mark(NamedTuple):
    """Frames round rectangles, and perhaps an arrow from the first to the second."""

    rects: list[Rect]
    color: int = GOLD
    arrow: bool = False
    spots: tuple[Spot, ...] = ()  # what the rectangles show, if they show cards

    def laid_out(self, layout: TableLayout, position: Position) -> "Mark":
        """This mark, with the rectangles that its spots have in the layout."""
        rects = [
            layout.deal_places(position)[0] if spot.pile == STOCK else layout.rect_of(position, spot)
            for spot in self.spots
        ]
        return self._replace(rects=rects)


def move_mark(game: Game, layout: TableLayout, position: Position, move: Move, color: int = GOLD) -> Mark:
    """An arrow for a legal move, or a frame round the stock for a deal."""
    if move == DEAL:
        return Mark([], color, spots=(Spot(STOCK, 0),)).laid_out(layout, position)
    step = game.steps(position, move)[0]
    spots = Spot(step.source, step.size), layout.top_of(position, step.target)
    return Mark([], color, arrow=True, spots=spots).laid_out(layout, position)


def source_marks(game: Game, layout: TableLayout, position: Position, moves: Iterable[Move]) -> list[Mark]:
    """Frames round the cards that make these moves: gold if they go home by one of them, else blue."""
    colors: dict[Spot, int] = {}
    for move in moves:
        if move != DEAL and colors.get(spot := Spot(move.source, move.size)) != GOLD:
            colors[spot] = GOLD if game.is_homeward(position, move) else LIGHT_BLUE
    in_order = sorted(colors.items(), key=lambda item: item[1] == GOLD)  # gold is drawn over blue
    return [Mark([layout.rect_of(position, spot)], color, spots=(spot,)) for spot, color in in_order]


def card_marks(layout: TableLayout, view: View, remarks: Iterable[Remark], beside: list[Mark]) -> list[Mark]:
    """A frame round the visible part of each card that the remarks name, unless `beside` marks it."""
    taken = {spot for mark in beside for spot in mark.spots}
    marks = []
    for _, pile, height in dict.fromkeys(seen for remark in remarks for seen in remark.cards):
        spot = Spot(pile, len(view[pile]) - height)
        if pile in layout.slots and spot not in taken:
            rect, *above = layout.card_rects(view, pile)[height:]
            if above and above[0].y > rect.y:
                rect = rect.row(0, above[0].y - rect.y)
            elif above:
                rect = rect.column(0, above[0].x - rect.x)
            marks += [] if rect.empty else [Mark([rect], LIGHT_BLUE, spots=(spot,))]
    return marks


def draw_marks(renderer: TableRenderer, layout: TableLayout, view: Position, marks: list[Mark]) -> None:
    """Draw the frames, and then the arrows."""
    for mark in marks:
        for rect in mark.rects:
            renderer.draw_outline(rect, mark.color)
    for rects, color, *_ in (mark for mark in marks if mark.arrow):
        tail = rects[0].row(0, 2 * layout.card.strip) if rects[0].height > layout.card.height else rects[0]
        renderer.draw_arrow(view, tail.center, rects[-1].center, color)
