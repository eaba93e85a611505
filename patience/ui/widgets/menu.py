"""A pop-up menu in the middle of the screen."""

from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_GREY, DARK_RED, WHITE, YELLOW

from .context import Context
from .geometry import Point
from .painter import Painter, text_width
from .screen import Action, Command, Control, Screen

_LINE_HEIGHT, _FINGER_HEIGHT = 24, 42
_BORDER = 6


class MenuLine(NamedTuple):
    label: str
    action: Action | None
    key: str = ""
    enabled: bool = True


class Menu(Screen):
    """One line is always highlighted, and any mouse button chooses it, wherever the pointer is.

    Beside the menu that is the last line, which only closes it: a stray click does no harm.
    """

    opaque = False

    def __init__(self, context: Context, lines: list[MenuLine]) -> None:
        super().__init__(context.stack)
        self.lines = lines
        self.highlighted = len(lines) - 1
        self._context = context
        self.on_reshape()

    def on_reshape(self) -> None:
        context, lines = self._context, self.lines
        self._key_labels = ["" if context.touch else context.text.key(line.key) for line in lines]
        both = (f"{line.label}   {key}".rstrip() for line, key in zip(lines, self._key_labels, strict=True))
        width = max(map(text_width, both)) + 32
        pitch = _FINGER_HEIGHT if context.shape.is_tall or context.touch else _LINE_HEIGHT
        self._rect = context.shape.screen.middle(width + 2 * _BORDER, len(lines) * pitch + 2 * _BORDER)
        if context.shape.is_tall:  # under the thumb
            self._rect = self._rect._replace(y=context.shape.stage.bottom - self._rect.height - 2 * _BORDER)
        self.rows = self._rect.inset(_BORDER).stacked(len(lines), gap=0)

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
        for index, (line, row) in enumerate(zip(self.lines, self.rows, strict=True)):
            color, key_color = (BLACK, DARK_RED) if line.enabled else (DARK_GREY, DARK_GREY)
            if index == self.highlighted:
                painter.fill(row, BLUE if line.enabled else DARK_GREY)
                color, key_color = WHITE, YELLOW
            painter.text(row.inset(16, 0), line.label, color)
            painter.text(row.inset(16, 0), self._key_labels[index], key_color, "right")

    def _line_at(self, point: Point) -> int:
        return next((i for i, row in enumerate(self.rows) if row.contains(*point)), len(self.rows) - 1)

    def _choose(self, line: MenuLine) -> None:
        if line.enabled:
            self.close()
            if line.action:
                line.action()


class CommandMenu(Menu):
    """The manual does not describe this one, so a click means the line under the pointer."""

    def on_press(self, point: Point, button: str) -> None:
        self.on_motion(point)
        super().on_press(point, button)


def open_command_menu(context: Context, commands: list[Command]) -> None:
    """A line for each command, and a last one that closes the menu."""
    text = context.text
    lines = [MenuLine(text(f"command.{each.name}"), each.action, each.key, each.enabled) for each in commands]
    context.stack.open(CommandMenu(context, [*lines, MenuLine(text("command.close"), None)]))
