"""Pop-up menus."""

from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_GREY, DARK_RED, WHITE, YELLOW

from .arranging import in_rows
from .context import Context
from .geometry import Point, Rect
from .painter import Painter, text_width
from .screen import Action, Command, Control, Screen

_LINE_HEIGHT, _FINGER_HEIGHT = 24, 40
_BORDER = 6
_INDENT = 16


class MenuLine(NamedTuple):
    label: str
    action: Action | None
    key: str = ""
    enabled: bool = True
    starts_group: bool = False  # a divider is drawn above it


class Menu(Screen):
    """A menu in which any mouse button chooses the highlighted line, wherever the pointer is.

    While the pointer is outside the menu that is the last line, which only closes it.
    A menu that is too high for the screen has several columns.
    """

    opaque = False

    def __init__(self, context: Context, lines: list[MenuLine]) -> None:
        super().__init__(context.stack)
        self.lines = lines
        self.highlighted = len(lines) - 1
        self._context = context
        self.on_reshape()

    def on_reshape(self) -> None:
        context, shape = self._context, self._context.shape
        pitch = shape.pick(
            _FINGER_HEIGHT if context.touch else _LINE_HEIGHT, _FINGER_HEIGHT, shape.button_height
        )
        columns = in_rows(range(len(self.lines)), (shape.main_area.height - 4 * _BORDER) // pitch)
        names_keys = not context.touch and len(columns) == 1
        self._key_labels = [context.text.key(line.key) if names_keys else "" for line in self.lines]
        both = [
            f"{line.label}   {key}".rstrip() for line, key in zip(self.lines, self._key_labels, strict=True)
        ]
        widths = [max(text_width(both[index]) for index in column) + 2 * _INDENT for column in columns]
        if sum(widths) > (room := shape.main_area.width - 2 * _BORDER):
            widths = [room // len(columns)] * len(columns)
        area = shape.main_area if shape.is_phone else shape.screen
        self._rect = area.middle(sum(widths), len(columns[0]) * pitch).inset(-_BORDER)
        if shape.is_tall:  # under the thumb
            self._rect = self._rect._replace(y=area.bottom - self._rect.height - 2 * _BORDER)
        strips = zip(self._rect.inset(_BORDER).side_by_side(widths, gap=0), columns, strict=True)
        self.rows: list[Rect] = [
            strip.row(at * pitch, pitch) for strip, column in strips for at in range(len(column))
        ]

    def describe(self) -> list[str]:
        text, line = self._context.text, self.lines[self.highlighted]
        focus = line.label if line.enabled else text("voice.disabled", label=line.label)
        return [text("voice.menu", count=len(self.lines)), focus]

    def commands(self) -> list[Command]:
        return [Command("escape", "close", self.close)]

    def controls(self) -> list[Control]:
        return [
            Control(line.label, row, line.enabled) for line, row in zip(self.lines, self.rows, strict=True)
        ]

    def on_motion(self, point: Point) -> None:
        if (line := self._line_at(point)) != self.highlighted:
            self.highlighted = line
            self.redraw()

    def on_press(self, point: Point, button: str) -> None:
        self._choose(self.lines[self.highlighted])

    def on_key(self, key: str) -> None:
        if key in ("up", "down"):
            self.highlighted = (self.highlighted + (1 if key == "down" else -1)) % len(self.lines)
        elif key in ("enter", " "):
            self._choose(self.lines[self.highlighted])
        elif line := next((line for line in self.lines if line.key == key), None):
            self._choose(line)

    def draw(self, painter: Painter) -> None:
        painter.shadow(self._rect)
        painter.raised(self._rect)
        painter.bevel(self._rect.inset(_BORDER - 2), DARK_GREY, WHITE)
        for left in sorted({row.x for row in self.rows})[1:]:
            divider = self._rect.inset(0, _BORDER + 4)._replace(x=left, width=1)
            painter.fill(divider.moved(-1, 0), DARK_GREY)
            painter.fill(divider, WHITE)
        for index, (line, row) in enumerate(zip(self.lines, self.rows, strict=True)):
            color, key_color = (BLACK, DARK_RED) if line.enabled else (DARK_GREY, DARK_GREY)
            if index == self.highlighted:
                painter.fill(row, BLUE if line.enabled else DARK_GREY)
                color, key_color = WHITE, YELLOW
            elif line.starts_group and row.y > self.rows[0].y:
                painter.fill(row.inset(4, 0).row(0, 1), DARK_GREY)
                painter.fill(row.inset(4, 0).row(1, 1), WHITE)
            painter.label(row.inset(_INDENT, 0), line.label, color, "left")
            painter.text(row.inset(_INDENT, 0), self._key_labels[index], key_color, "right")

    def _line_at(self, point: Point) -> int:
        """The index of the line under the point, or else that of the last line."""
        return next((i for i, row in enumerate(self.rows) if row.contains(*point)), len(self.rows) - 1)

    def _choose(self, line: MenuLine) -> None:
        if line.enabled:
            self.close()
            if line.action:
                line.action()


class CommandMenu(Menu):
    """A menu that the 1994 program did not have, in which a click chooses the line under the pointer."""

    def on_press(self, point: Point, button: str) -> None:
        self.on_motion(point)
        super().on_press(point, button)


def open_command_menu(context: Context, *groups: list[Command], closing: str = "close") -> None:
    """Open a menu with a line for each command, and a last one, named `closing`, that closes it."""
    text = context.text
    lines = [
        MenuLine(text(f"command.{each.name}"), each.action, each.key, each.enabled, each is group[0])
        for group in groups
        for each in group
    ]
    close = MenuLine(text(f"command.{closing}"), None, "escape", starts_group=len(groups) > 1)
    CommandMenu(context, [*lines, close]).open()
