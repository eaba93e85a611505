"""Draws the cards of a view, and the marks on them."""

import math

import numpy as np

from patience.art.cards import back, crossed_face, face, mask, squeezed_face
from patience.art.palette import BLACK, LIGHT_BLUE, RED, WHITE, YELLOW
from patience.cards import Game, Position
from patience.cards.card import Cards
from patience.cards.moves import DEAL, STOCK

from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.painter import CHEQUER, Painter
from .layout import Slot, Spot, TableLayout

_CARDS_PER_EDGE = 24  # a thick stock shows its edge
_RANK_WIDTH = 16
_BARB = 16  # its length


class TableRenderer:
    def __init__(self, painter: Painter, context: Context, game: Game, layout: TableLayout) -> None:
        self._painter = painter
        self._put_image = painter.canvas.put_image
        self._game = game
        self._layout = layout
        self._size = layout.card
        self._text = context.text.of(game)
        self._style = context.deck_style
        self._colors = context.table_colors
        self._back = context.options["back"]

    def draw_piles(self, view: Position, in_hand: Spot | None) -> None:
        """Draw the felt and all cards at rest, except those `in_hand`."""
        state = self._layout, self._style, self._colors, self._back, self._text, view, in_hand
        self._painter.cached(self._layout.shape.screen, state, lambda: self._draw_piles(view, in_hand))

    def _draw_piles(self, view: Position, in_hand: Spot | None) -> None:
        painter, layout = self._painter, self._layout
        painter.fill(layout.shape.screen, self._colors.felt)
        for groove in layout.grooves:
            painter.fill(groove.row(0, 1), self._colors.shade)
            painter.fill(groove.row(1, 1), self._colors.light)
        for name, box in layout.captions.items():
            painter.text(box, self._text(f"table.{name}"), WHITE, "center", shadow=BLACK)
        shown = {pile: len(view[pile]) for pile in layout.slots}
        if in_hand:
            shown[in_hand.pile] -= in_hand.size
        for pile in reversed(layout.slots):  # where places overlap, the first is to show whole
            if not shown[pile]:
                self._draw_field(layout.slots[pile])
        for pile, count in shown.items():
            self._draw_pile(view, pile, count)
        if layout.stock:
            self._draw_stock(view, layout.stock)
        if layout.shape.is_tall:  # the longest columns end beneath the buttons
            foot = layout.shape.screen.row(layout.buttons.y - 4, layout.buttons.height + 8)
            painter.fill(foot, self._colors.shade)

    def draw_run(self, cards: Cards, rect: Rect, facing: float = 1) -> None:
        """Draw moving cards with a shadow. As they turn over, `facing` goes from -1 (back) to 1 (face)."""
        size = self._size
        width = max(round(size.width * abs(facing)), 2)
        columns = np.linspace(0, size.width - 1, width).round().astype(int)
        rect = rect.middle(width, rect.height)
        step = (rect.height - size.height) // max(len(cards) - 1, 1)
        self._painter.shadow(rect, 4)
        for index, card in enumerate(cards):
            picture = face(card, self._style, size) if facing > 0 else back(self._back, size)
            self._put_image(rect.x, rect.y + index * step, picture[:, columns], mask(size)[:, columns])

    def draw_close_up(self, view: Position, spot: Spot) -> None:
        """Draw a card of a fan that is too tight to read, whole and beside the fan."""
        main_area = self._layout.shape.main_area
        rect = self._layout.rect_of(view, spot).row(0, self._size.height)
        side = 1 if rect.x < main_area.center[0] else -1
        close_up = rect.moved(side * (rect.width + 12), min(0, main_area.bottom - 8 - rect.bottom))
        self._painter.fill(rect.row(0, 2).inset(-12, 0).moved(side * 12, 0), BLACK)
        self.draw_run(view[spot.pile][-spot.size :][:1], close_up)
        self.draw_outline(close_up, WHITE)

    def draw_lifted(self, rect: Rect) -> None:
        """Tint the cards in the rectangle yellow, and outline them."""
        cards = self._painter.canvas.get_image(*rect)
        cards[cards == WHITE] = YELLOW
        self._put_image(rect.x, rect.y, cards)
        self.draw_outline(rect, LIGHT_BLUE)

    def draw_outline(self, rect: Rect, color: int) -> None:
        self._painter.frame(rect.inset(-3), BLACK)
        self._painter.frame(rect.inset(-2), color, 3)

    def draw_marker(self, rect: Rect) -> None:
        """Draw the keyboard's frame, in red between black lines so that it shows on every colour."""
        self._painter.frame(rect.inset(-4), BLACK, 6)
        self._painter.frame(rect.inset(-3), RED, 4)

    def draw_arrow(self, view: Position, tail: Point, tip: Point, color: int) -> None:
        """Draw an arrow that passes beneath the ranks of the view's cards."""
        angle = math.atan2(tail[1] - tip[1], tail[0] - tip[0])
        barbs = [
            np.add(tip, (_BARB * math.cos(angle + turn), _BARB * math.sin(angle + turn)))
            for turn in (-0.5, 0.5)
        ]
        lines = [np.linspace(end, tip, int(math.dist(end, tip)) + 2) for end in (tail, *barbs)]
        points = np.concatenate(lines).round().astype(int)
        corner = points.min(0) - 2
        (xs, ys), (width, height) = (points - corner).T, points.max(0) - corner + 3
        area = Rect(*map(int, (*corner, width, height)))
        picture, mask = np.full((height, width), BLACK, np.uint8), np.zeros((height, width), bool)
        outline, core = (np.indices((2 * reach + 1,) * 2).reshape(2, -1, 1) - reach for reach in (2, 1))
        mask[ys + outline[0], xs + outline[1]] = True
        picture[ys + core[0], xs + core[1]] = color
        for rank in self._ranks_in(view, area):
            x, y, columns, rows = rank.overlap(area).moved(-area.x, -area.y)
            mask[y : y + rows, x : x + columns] = False
        self._put_image(area.x, area.y, picture, mask)

    def _ranks_in(self, view: Position, area: Rect) -> list[Rect]:
        """Where the face-up cards in the area show their ranks."""
        layout = self._layout
        cards = {card for pile in layout.slots for card in layout.card_rects(view, pile)[view.hidden(pile) :]}
        ranks = (card.inset(2).row(0, self._size.strip - 2).column(0, _RANK_WIDTH) for card in cards)
        return [rank for rank in ranks if not rank.overlap(area).empty]

    def _draw_badge(self, center: Point, label: str) -> None:
        """Draw a small white label."""
        plate = Rect(*center, 0, 0).inset(-4 * len(label) - 4, -9)
        self._painter.fill(plate.inset(-1), BLACK)
        self._painter.fill(plate, WHITE)
        self._painter.text(plate, label, BLACK, "center")

    def _draw_pile(self, view: Position, pile: str, shown: int) -> None:
        rects, hidden = self._layout.card_rects(view, pile)[:shown], view.hidden(pile)
        covered_face = squeezed_face if self._layout.hides_indices(view, pile) else face
        top_face = crossed_face if self._game.is_crossed(view, pile) else face
        for index, (rect, card) in enumerate(zip(rects, view[pile], strict=False)):
            if rects[index + 1 : index + 2] == [rect]:
                continue
            draw = top_face if index == shown - 1 else covered_face
            picture = back(self._back, self._size) if index < hidden else draw(card, self._style, self._size)
            self._painter.card(rect, picture)

    def _draw_field(self, slot: Slot) -> None:
        """Draw the place of an empty pile."""
        rect, (felt, shade, light) = self._layout.field_of(slot), self._colors
        self._painter.fill(rect.inset(1), felt if shade == BLACK else shade)
        if shade == BLACK:  # the palette has no darker felt of this colour
            self._painter.canvas.fill_pattern(*rect.inset(1), CHEQUER, BLACK)
        self._painter.bevel(rect.inset(1), BLACK, light)
        if slot.mark:
            self._painter.text(rect, slot.mark, light if shade == BLACK else felt, "center", scale=3)

    def _draw_stock(self, view: Position, slot: Slot) -> None:
        count = len(view[STOCK])
        if not count:
            self._draw_field(slot)
            if not self._game.refusal(view, DEAL):
                self._draw_turning_arrow(self._layout.field_of(slot).center)
        if slot.spread:
            offsets = [(slot.spread * deal, 0) for deal in range(self._game.deals_left(view))]
        else:
            offsets = [(2 * edge, 2 * edge) for edge in reversed(range(-(-count // _CARDS_PER_EDGE)))]
        for dx, dy in offsets:
            self._painter.card(self._layout.field_of(slot).moved(dx, dy), back(self._back, self._size))
        if count and self._layout.stock_is_among_piles and not slot.spread:  # else the deals can be counted
            self._draw_badge(self._layout.field_of(slot).row(-28, 20).center, str(count))

    def _draw_turning_arrow(self, center: Point) -> None:
        """Draw the circular arrow which shows that a click turns the waste over."""
        y, x = np.indices((41, 41)) - 20
        ring = (abs(np.hypot(x, y) - 12) < 2.5) & ~((x > 0) & (y < -2))
        head = (x >= 0) & (x + abs(y + 12) < 8)
        for color, offset in (BLACK, 1), (YELLOW, 0):
            picture = np.full(x.shape, color, np.uint8)
            self._put_image(center[0] - 20 + offset, center[1] - 20 + offset, picture, ring | head)
