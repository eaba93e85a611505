"""The bar that lists the commands of the screen on top with their keys. A click on one runs it."""

from itertools import accumulate
from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_GREY, DARK_RED, GREY, WHITE, YELLOW

from .context import Context
from .geometry import Point, Rect
from .painter import Painter, text_width
from .screen import Command, Control

_MARGIN = 4
_GAP = 4  # between a key and its label
_CAPTION_WIDTH = 120
_BUTTONS_IN_COLUMN = 5  # or more, if there are more commands


class _Field(NamedTuple):
    command: Command
    rect: Rect
    key: str
    label: str


class KeyBar:
    """A field for each command, after a caption that names the game and opens its rules.

    For a finger the fields share the whole width and name no keys. On a phone they are buttons, which
    stand in a column if it is held sideways.
    """

    def __init__(self, context: Context, commands: list[Command], caption: str) -> None:
        text, self._shape = context.text, context.shape
        self.rect = self._shape.key_bar
        self._caption = "" if self._shape.is_phone else caption
        self._caption_rect = self.rect.column(0, _CAPTION_WIDTH if self._caption else 0)
        self._rules = next((command for command in commands if command.name == "rules"), None)
        names_keys = not (context.touch or self._shape.is_phone)
        shown = [each for each in commands if each.place == "bar" and (names_keys or each.name != "keys")]
        keys = [text.key(command.key) if names_keys else "" for command in shown]
        labels = [text(f"command.{command.name}") for command in shown]
        if self._shape.is_sideways:
            rects = self.rect.stacked(max(len(shown), _BUTTONS_IN_COLUMN), gap=0)[-len(shown) :]
        else:
            words = (key + label for key, label in zip(keys, labels, strict=True))
            needs = [text_width(both) + _GAP + 2 * _MARGIN + 2 for both in words]
            widths = needs if names_keys else self._shared_widths(labels)
            rects = list(map(self.rect.column, accumulate(widths, initial=self._caption_rect.right), widths))
        self._fields = list(map(_Field, shown, rects, keys, labels))

    def controls(self) -> list[Control]:
        controls = [Control(field.label, field.rect, field.command.enabled) for field in self._fields]
        return [*controls, Control(self._caption, self._caption_rect)] if self._caption else controls

    def command_at(self, point: Point) -> Command | None:
        if self._caption_rect.contains(*point):
            return self._rules
        return next((field.command for field in self._fields if field.rect.contains(*point)), None)

    def draw(self, painter: Painter) -> None:
        looks = [(key, label, command.enabled, command.urgent) for command, _, key, label in self._fields]
        painter.cached(self.rect, (self._caption, looks), lambda: self._draw(painter))

    def _shared_widths(self, labels: list[str]) -> list[int]:
        """Widths that fit each label, on two lines if need be, with an equal share of the rest."""
        room = self.rect.width - self._caption_rect.width
        widths = [text_width(label) for label in labels]
        if sum(widths) + 4 * _MARGIN * len(labels) > room:
            widths = list(map(_width_in_two_lines, labels))
        share, odd = divmod(room - sum(widths), len(labels) or 1)
        return [width + share + (index < odd) for index, width in enumerate(widths)]

    def _draw(self, painter: Painter) -> None:
        painter.fill(self.rect, DARK_GREY if self._shape.is_phone else GREY)
        if self._caption:
            painter.fill(self._caption_rect, BLUE)
            painter.text(self._caption_rect.moved(0, 1), self._caption, WHITE, "center")
        for field in self._fields:
            (_draw_button if self._shape.is_phone else _draw_field)(painter, field)
        if not self._shape.is_phone:
            painter.fill(self.rect.row(0, 1), WHITE)


def _width_in_two_lines(label: str) -> int:
    words = label.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
    return min(max(map(text_width, both)) for both in halves)


def _draw_field(painter: Painter, field: _Field) -> None:
    command, rect, key, label = field
    if command.urgent:
        painter.fill(rect, YELLOW)
    box = rect.inset(_MARGIN, 0).moved(0, 1)
    key_color, color = (DARK_RED, BLACK) if command.enabled else (DARK_GREY, DARK_GREY)
    painter.text(box, key, key_color)
    painter.text(box.moved(-2, 0), label, color, "right" if key else "center")
    painter.fill(rect.column(-2, 1), DARK_GREY)
    painter.fill(rect.column(-1, 1), WHITE)


def _draw_button(painter: Painter, field: _Field) -> None:
    painter.raised(field.rect, YELLOW if field.command.urgent else GREY)
    painter.bevel(field.rect.inset(2), WHITE, DARK_GREY)
    painter.label(field.rect.inset(3), field.label, BLACK if field.command.enabled else DARK_GREY)
