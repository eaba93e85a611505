"""What stands beside the cards: the status, the buttons and the light blue deal field."""

from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_RED, GREY, LIGHT_BLUE, WHITE, YELLOW
from patience.cards import Game, View
from patience.cards.moves import DEAL
from patience.texts import Texts

from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import Painter, text_width
from ..widgets.screen import Command

_FIGURE_HEIGHT, _FIGURE_WIDTH = 38, 76


def draw_status(painter: Painter, rect: Rect, text: Texts, figures: dict[str, str], footnote: str) -> None:
    """`figures` go by the name of their label, under [table]."""
    if rect.height > rect.width:
        lines = footnote.split()
        panel = rect._replace(height=len(figures) * _FIGURE_HEIGHT + 6 + 18 * len(lines))
        boxes = [panel.inset(2).row(2 + at * _FIGURE_HEIGHT, _FIGURE_HEIGHT) for at in range(len(figures))]
        notes = [panel.inset(2).row(18 * (at - len(lines)), 18) for at in range(len(lines))]
    else:
        lines = [footnote] if footnote else []
        panel, inside, width = rect, rect.inset(3), len(figures) * (_FIGURE_WIDTH + 1)
        boxes = inside.side_by_side([(inside.width + 1) // len(figures) - 1] * len(figures), gap=1)
        notes = [inside.column(width, inside.width - width)]
        if footnote and text_width(footnote) < notes[0].width:
            boxes = inside.column(0, width).side_by_side([_FIGURE_WIDTH] * len(figures), gap=1)
        elif footnote:
            panel = rect._replace(height=rect.height + 20)
            notes = [panel.inset(3).row(-18, 18)]
    painter.raised(panel)
    for box, (name, value) in zip(boxes, figures.items(), strict=True):
        painter.text(box.row(2, 16), text(f"table.{name}"), BLACK, "center")
        painter.fill(box.row(18, 20), BLACK)
        painter.text(box.row(19, 19), value, YELLOW, "center")
    for box, line in zip(notes, lines, strict=False):
        painter.fill(box, DARK_RED)
        painter.text(box, line, WHITE, "center")


def side_buttons(room: Rect, text: Texts, rows: list[list[Command]]) -> list[PushButton]:
    across = [(room.width + 3) // max(len(rows), 1) - 3] * len(rows)
    strips = room.stacked(3, gap=3) if room.height > room.width else room.side_by_side(across, gap=3)
    buttons = []
    for strip, row in zip(strips, rows, strict=False):
        widths = [(strip.width + 2) // len(row) - 2] * len(row)
        for rect, command in zip(strip.side_by_side(widths, gap=2), row, strict=True):
            label, color = text(f"button.{command.name}"), YELLOW if command.urgent else GREY
            buttons.append(PushButton(rect, label, command.action, command.enabled, color=color))
    return buttons


class DealLabel(NamedTuple):
    words: str
    deals_left: str  # on a plate beneath the words
    enabled: bool


def deal_label(rect: Rect, text: Texts, game: Game, view: View, counted: bool) -> DealLabel:
    left = game.deals_left(view)
    if not (left or game.refusal(view, DEAL)):
        return DealLabel(text("table.turn_over"), "", True)
    if rect.width > rect.height:
        return DealLabel(text("table.deal_short"), text("table.deals_left_short", count=left), bool(left))
    count = text(f"table.deals_left_{min(left, 2)}", count=left) if counted else ""
    return DealLabel(text("table.deal", cards=game.cards_per_deal), count, bool(left))


def draw_deal_field(painter: Painter, rect: Rect, label: DealLabel, down: bool) -> None:
    painter.cached(rect, (label, down), lambda: _draw_deal_field(painter, rect, *label, down))


def _draw_deal_field(painter: Painter, rect: Rect, label: str, count: str, enabled: bool, down: bool) -> None:
    painter.raised(rect, LIGHT_BLUE, BLUE)
    face = rect.inset(3)
    if down:
        painter.bevel(rect.inset(1), BLUE, WHITE)
        face = face.moved(1, 1)
    lines, counts = label.splitlines(), tuple(count.splitlines())
    foot = 4 if rect.height > rect.width else 2
    plate = face.row(-18 * len(counts) - foot, 18 * len(counts) + 2).inset(1, 0)
    top = max(((plate.y if count else face.bottom) - face.y - 18 * len(lines) - 1) // 2, 0)
    for number, line in enumerate(lines):
        color, shadow = (WHITE, BLUE) if enabled else (BLUE, None)
        painter.text(face.row(top + 18 * number, 18), line, color, "center", shadow=shadow)
    if count:
        painter.fill(plate, BLUE)
        painter.lines(plate.inset(-1, 1), counts, YELLOW, "center")
