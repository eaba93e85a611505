"""The base class of all screens, and the stack that holds the open ones."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mouse.driver import ARROW, Cursor

from .geometry import Point, Rect
from .painter import Painter

Action = Callable[[], object]

GRAPHICS_MODE = 0x12
DOUBLE_CLICK_SECONDS = 0.5


class Command(NamedTuple):
    """An action with its key. The mouse finds it at its `place`: the key bar, the menu, or nowhere."""

    key: str
    name: str  # of its label, under [command]
    action: Action
    enabled: bool = True
    place: Literal["bar", "menu", "key"] = "bar"
    urgent: bool = False
    other_keys: tuple[str, ...] = ()


class Control(NamedTuple):
    """A labelled rectangle that acts when it is clicked."""

    label: str
    rect: Rect
    enabled: bool = True


class Screen:
    """One layer of the interface. It draws itself whole from its state, and gets input while it is on top.

    A key or a button always leads to a redraw. Motion and the passing of time do not: a screen that they
    change calls `redraw`.
    """

    opaque = True  # hides the screens beneath
    takes_text = False  # typed characters are no shortcuts here
    classic_keys: tuple[str, ...] = ()  # the only keys that work in the classic program
    may_be_interrupted = True  # by a dropped file or a warning of the store; if not, those wait
    asks = False  # it is a question, which a stray key must not answer
    awaits_any_key = False  # it closes with any key, or by itself after a while
    key_list = "keys"  # the text that F1 shows
    caption = ""  # stands at the left of the key bar

    def __init__(self, stack: "ScreenStack") -> None:
        self._stack = stack

    @property
    def on_top(self) -> bool:
        return self._stack.top is self

    @property
    def mode(self) -> int:
        return GRAPHICS_MODE

    @property
    def has_key_bar(self) -> bool:
        return True

    @property
    def cursor(self) -> Cursor | None:
        return ARROW

    @property
    def busy(self) -> bool:
        """Whether it needs every frame, even with no input."""
        return False

    def commands(self) -> list[Command]:
        return []

    def controls(self) -> list[Control]:
        return []

    def touch_targets(self) -> list[Rect]:
        """The rectangles that still count as hit when a finger lands just beside them."""
        return [control.rect for control in self.controls() if control.enabled]

    def occupied(self) -> list[tuple[Rect, int]]:
        """The rectangles that a message should not cover, each with the weight of its pixels."""
        return []

    def describe(self) -> list[str]:
        """The lines for a screen reader, in the player's language, with the focus last."""
        return []

    def celebration(self, then: Action) -> "Screen | None":
        """The screen that celebrates a win here, or None for the usual one."""
        return None

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._stack.dirty = True

    def open(self) -> None:
        self._stack.open(self)

    def close(self) -> None:
        self._stack.close(self)

    def on_press(self, point: Point, button: str) -> None: ...

    def on_release(self, point: Point, button: str) -> None: ...

    def on_motion(self, point: Point) -> None: ...

    def on_key(self, key: str) -> None: ...

    def on_wheel(self, notches: int) -> None: ...

    def on_cancel(self) -> None:
        """Abandon what a held button has begun, because the focus was lost or another screen has opened."""

    def on_uncover(self) -> None:
        """Called when the screen is on top again."""

    def on_reshape(self) -> None:
        """Called when the shape has changed, so that the screen lays itself out again."""

    def on_close(self) -> None: ...

    def skip_animation(self) -> None: ...

    def update(self, seconds: float) -> None:
        """Called each frame while the screen is on top."""

    def animate(self, seconds: float) -> None:
        """Called each frame while the screen is visible."""


class ScreenStack:
    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.on_open: Callable[[Screen], object] | None = None
        self.dirty = True

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def visible(self) -> list[Screen]:
        """The screens from the highest opaque one up."""
        lowest = max(index for index, screen in enumerate(self.screens) if screen.opaque)
        return self.screens[lowest:]

    def open(self, screen: Screen) -> None:
        if self.screens:
            self.top.on_cancel()
        self.screens.append(screen)
        if self.on_open:
            self.on_open(screen)
        self.dirty = True

    def close(self, screen: Screen) -> None:
        self.screens.remove(screen)
        screen.on_close()
        self.top.on_uncover()
        self.dirty = True

    def go_home(self) -> None:
        """Close all but the lowest screen."""
        while len(self.screens) > 1:
            self.close(self.top)
