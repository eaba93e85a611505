"""Bevelled buttons, and screens that are made of them."""

from collections.abc import Callable
from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_GREY, DARK_RED, GREY, WHITE, YELLOW
from patience.texts import Texts

from .context import Context
from .geometry import Point, Rect
from .painter import CHEQUER, Painter, text_width
from .screen import Action, Command, Control, Screen

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class PushButton(NamedTuple):
    rect: Rect
    label: str
    action: Action
    enabled: bool = True
    latched: bool = False  # stays down, like the chosen tab
    color: int | None = GREY  # None for a row of a list, which has no body
    hot_key: bool = False  # the key of its first letter presses it
    draw_face: Callable[[Painter, Rect], object] | None = None  # draws in place of the label
    spoken: str = ""  # for a screen reader, where the label says too little


def button_width(label: str) -> int:
    return max(text_width(label) + 24, 88)


class ButtonScreen(Screen):
    """A screen with buttons for the mouse. A button goes down when pressed, and acts when released."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self.context = context
        self.focus: int | None = None  # the button that Enter presses
        self._held: int | None = None
        self._pointer_on_held = False

    @property
    def text(self) -> Texts:
        return self.context.text

    def buttons(self) -> list[PushButton]:
        raise NotImplementedError

    def controls(self) -> list[Control]:
        return [Control(button.label, button.rect, button.enabled) for button in self.buttons()]

    def draw(self, painter: Painter) -> None:
        shows_focus = self.on_top and not (self.context.classic or self.context.touch)
        for index, button in enumerate(self.buttons()):
            down = button.latched or (index == self._held and self._pointer_on_held)
            _draw_button(painter, button, down, index == self.focus and shows_focus)

    def on_press(self, point: Point, button: str) -> None:
        if button == "left":
            self._held = self.button_at(point)
            self._pointer_on_held = True

    def on_motion(self, point: Point) -> None:
        if self._held is not None:
            self._pointer_on_held = self.button_at(point) == self._held
            self.redraw()

    def on_release(self, point: Point, button: str) -> None:
        if button != "left":
            return
        held, self._held = self._held, None
        if held is not None and held == self.button_at(point):
            if self.focus is not None:
                self.focus = held
            self.buttons()[held].action()

    def on_cancel(self) -> None:
        self._held = None

    def button_at(self, point: Point) -> int | None:
        enabled = ((index, button.rect) for index, button in enumerate(self.buttons()) if button.enabled)
        return next((index for index, rect in enabled if rect.contains(*point)), None)


class Form(ButtonScreen):
    """A screen whose buttons also take keys: the arrows and Tab move the focus, and Esc closes it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = 0

    def commands(self) -> list[Command]:
        return [Command("escape", "close", self.close)]

    def lay_out(self) -> None:
        """Place its parts for the shape of the screen."""
        raise NotImplementedError

    def on_reshape(self) -> None:
        self.on_cancel()
        self.lay_out()

    def contents(self) -> list[str]:
        """The lines that a screen reader should hear, apart from the buttons."""
        return []

    def describe(self) -> list[str]:
        if self.focus is None:
            return self.contents()
        buttons = self.buttons()
        button = buttons[min(self.focus, len(buttons) - 1)]
        label, state = button.spoken or button.label, "chosen" if button.latched else "disabled"
        is_plain = button.enabled and not button.latched
        return [*self.contents(), label if is_plain else self.text(f"voice.{state}", label=label)]

    def on_key(self, key: str) -> None:
        if self.focus is None:
            return
        buttons = self.buttons()
        self.focus = min(self.focus, len(buttons) - 1)  # a list may have grown shorter
        if key in ("enter", " ") and buttons[self.focus].enabled:
            buttons[self.focus].action()
        elif key in ("tab", "shift+tab"):
            self.focus = (self.focus + (1 if key == "tab" else -1)) % len(buttons)
        elif key in DIRECTIONS:
            self.focus = _neighbour([button.rect for button in buttons], self.focus, DIRECTIONS[key])


def _draw_button(painter: Painter, button: PushButton, down: bool, focused: bool) -> None:
    if button.color is None:
        if down or focused:
            painter.frame(button.rect, YELLOW)
        return
    painter.raised(button.rect, button.color)
    face = button.rect.inset(3)
    if down:
        painter.sunken(button.rect.inset(1), button.color)
        painter.bevel(button.rect.inset(2), DARK_GREY, button.color)
        face = face.moved(1, 1)
    else:
        painter.bevel(button.rect.inset(2), WHITE, DARK_GREY)
    if focused:
        ring = face.inset(1)
        for edge in ring.row(0, 1), ring.row(-1, 1), ring.column(0, 1), ring.column(-1, 1):
            painter.canvas.fill_pattern(*edge, CHEQUER, BLACK)
    if button.draw_face:
        button.draw_face(painter, face)
    elif button.enabled:
        initial = DARK_RED if button.hot_key else None
        painter.text(face, button.label, BLUE if button.latched else BLACK, "center", initial=initial)
    else:
        painter.text(face, button.label, DARK_GREY, "center", shadow=WHITE)


def _neighbour(rects: list[Rect], start: int, direction: Point) -> int:
    """The index of the nearest rectangle in a direction. One straight ahead beats one off to the side."""
    here, (dx, dy) = rects[start], direction
    costs = {}
    for index, rect in enumerate(rects):
        gap_x = max(rect.x - here.right, here.x - rect.right)
        gap_y = max(rect.y - here.bottom, here.y - rect.bottom)
        offset_x, offset_y = rect.center[0] - here.center[0], rect.center[1] - here.center[1]
        ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if offset_x * dx + offset_y * dy > 0 and ahead >= 0:
            costs[index] = ahead + 3 * max(aside, 0), abs(offset_y if dx else offset_x)
    return min(costs, key=costs.__getitem__, default=start)
