"""What every screen can do, and the stack that screens lie on."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mouse.driver import ARROW, Cursor

from .geometry import Point, Rect
from .painter import Painter

Action = Callable[[], object]

GRAPHICS_MODE = 0x12
DOUBLE_CLICK_SECONDS = 0.5


class Command(NamedTuple):
    """Something that a key does. The mouse finds it on the key bar, in the menu "More", or not at all."""

    key: str
    name: str  # of its label, under [command]
    action: Action
    enabled: bool = True
    place: Literal["bar", "more", "key"] = "bar"
    urgent: bool = False
    other_keys: tuple[str, ...] = ()


class Control(NamedTuple):
    """A place that acts when it is clicked."""

    label: str
    rect: Rect
    enabled: bool = True


class Screen:
    """The top screen gets the input, and each one draws itself whole from its state.

    A key or a button always leads to a redraw. Motion and the passing of time do not: a screen that they
    change calls `redraw`.
    """

    opaque = True  # hides the screens beneath
    takes_text = False  # typed characters are no shortcuts here
    classic_keys: tuple[str, ...] = ()  # the manual has the mouse do nearly everything
    may_be_interrupted = True  # by a dropped file or news from the store; if not, they wait
    asks = False  # a key gives an answer here
    awaits_any_key = False  # and goes by itself if none comes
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
        """What a finger may have meant that lands just beside it."""
        return [control.rect for control in self.controls() if control.enabled]

    def occupied(self) -> list[tuple[Rect, int]]:
        """What a message should not cover, and how much each pixel of it matters."""
        return []

    def describe(self) -> list[str]:
        """What a screen reader should know of it just now, in the player's language. The focus comes last."""
        return []

    def celebration(self, then: Action) -> "Screen | None":
        """Its own way to celebrate a win, if it has one."""
        return None

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._stack.dirty = True

    def close(self) -> None:
        self._stack.close(self)

    def on_press(self, point: Point, button: str) -> None: ...

    def on_release(self, point: Point, button: str) -> None: ...

    def on_motion(self, point: Point) -> None: ...

    def on_key(self, key: str) -> None: ...

    def on_wheel(self, notches: int) -> None: ...

    def on_cancel(self) -> None:
        """What a held button has begun comes to nothing: the focus was lost, or another screen has opened."""

    def on_uncover(self) -> None:
        """It is on top again."""

    def on_reshape(self) -> None:
        """The screen has turned from wide to tall, or back."""

    def on_close(self) -> None: ...

    def skip_animation(self) -> None: ...

    def update(self, seconds: float) -> None:
        """Time passes while it is on top."""

    def animate(self, seconds: float) -> None:
        """Time passes while it is not hidden by another screen."""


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
