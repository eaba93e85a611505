"""The sidebar of a table: the status panel, the buttons and the light blue deal field."""

import textwrap
from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_RED, GREY, LIGHT_BLUE, WHITE, YELLOW
from patience.cards import Game, View
from patience.cards.moves import DEAL
from patience.texts import Texts

from ..widgets.arranging import columns, filling, split
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import CHAR_WIDTH, LINE_HEIGHT, Painter, text_width
from ..widgets.screen import Command
from .layout import TableLayout

_FIGURE_HEIGHT = 34
_LEAST_FIGURE_WIDTH = 48  # so that the boxes do not shift as their numbers grow


def draw_status(painter: Painter, rect: Rect, text: Texts, figures: dict[str, str], footnote: str) -> None:
    """Draw the figures in a column or a row, as `rect` suggests. Their keys name labels under [table]."""
    labels = [text(f"table.{name}") for name in figures]
    if rect.height > rect.width:
        lines = textwrap.wrap(footnote, rect.width // CHAR_WIDTH)
        panel = rect._replace(height=len(figures) * _FIGURE_HEIGHT + 5 + LINE_HEIGHT * len(lines))
        boxes = [panel.inset(2).row(1 + at * _FIGURE_HEIGHT, _FIGURE_HEIGHT) for at in range(len(figures))]
        notes = [panel.inset(2).row(LINE_HEIGHT * (at - len(lines)), LINE_HEIGHT) for at in range(len(lines))]
    else:
        lines, panel, inside = [footnote] if footnote else [], rect, rect.inset(3)
        pairs = zip(labels, figures.values(), strict=True)
        widths = [max(*map(text_width, pair), _LEAST_FIGURE_WIDTH) + 2 for pair in pairs]
        notes = [inside.row(inside.height + 2, LINE_HEIGHT)]
        if footnote and sum(widths) + text_width(footnote) + 16 <= inside.width:
            inside, notes[0] = split(inside, (inside.width - text_width(footnote) - 9, 0), 1, beside=True)
        elif footnote:
            panel = rect._replace(height=rect.height + LINE_HEIGHT + 2)
        boxes = filling(inside, widths, gap=1)
    painter.raised(panel)
    for box, label, value in zip(boxes, labels, figures.values(), strict=True):
        upper, lower = split(box, (0, box.height // 2 - 1), 0, beside=False)
        painter.text(upper, label, BLACK, "center")
        painter.fill(lower, BLACK)
        painter.text(lower.moved(0, 1), value, YELLOW, "center")
    for box, line in zip(notes, lines, strict=False):
        painter.fill(box, DARK_RED)
        painter.text(box, line, WHITE, "center")


def side_buttons(layout: TableLayout, text: Texts, rows: list[list[Command]]) -> list[PushButton]:
    """A button for each command. Those of one row share its place, except on the sideways screen."""
    room = layout.buttons
    if layout.shape.is_sideways:
        rows = [[command] for row in rows for command in row]
    is_column = room.height > room.width
    strips = room.stacked(max(len(rows), 3), gap=3) if is_column else columns(room, len(rows) or 1, gap=3)
    buttons = []
    for strip, row in zip(strips, rows, strict=False):
        for rect, command in zip(columns(strip, len(row), gap=2), row, strict=True):
            label, color = text(f"button.{command.name}"), YELLOW if command.urgent else GREY
            buttons.append(PushButton(rect, label, command.action, command.enabled, color=color))
    return buttons


class DealLabel(NamedTuple):
    words: str
    deals_left: str  # on a plate beneath the words
    enabled: bool


def deal_label(rect: Rect, text: Texts, game: Game, view: View, counted: bool) -> DealLabel:
    """The words on the deal field. Without `counted`, a high field does not say how many deals are left."""
    left = game.deals_left(view)
    if not (left or game.refusal(view, DEAL)):
        return DealLabel(text("table.turn_over"), "", True)
    if rect.width > rect.height:
        return DealLabel(text("table.deal_short"), text("table.deals_left_short", count=left), bool(left))
    count = text(f"table.deals_left_{min(left, 2)}", count=left) if counted else ""
    return DealLabel(text("table.deal", cards=game.cards_per_deal), count, bool(left))


def draw_deal_field(painter: Painter, rect: Rect, label: DealLabel, down: bool) -> None:
    words, count, enabled = label
    painter.raised(rect, LIGHT_BLUE, BLUE)
    face = rect.inset(3)
    if down:
        painter.bevel(rect.inset(1), BLUE, WHITE)
        face = face.moved(1, 1)
    lines, counts = words.splitlines(), tuple(count.splitlines())
    foot = 4 if rect.height > rect.width else 2
    plate = face.row(-18 * len(counts) - foot, 18 * len(counts) + 2).inset(1, 0)
    top = max(((plate.y if count else face.bottom) - face.y - 18 * len(lines) - 1) // 2, 0)
    for number, line in enumerate(lines):
        color, shadow = (WHITE, BLUE) if enabled else (BLUE, None)
        painter.text(face.row(top + 18 * number, 18), line, color, "center", shadow=shadow)
    if count:
        painter.fill(plate, BLUE)
        painter.lines(plate.inset(-1, 1), counts, YELLOW, "center")
