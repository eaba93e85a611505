"""Input as a DOS program gets it: the pointer from an INT 33h event handler, keys from the keyboard."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from mouse.driver import Event, Mouse, Registers
from vga.host import Host

from ..widgets.geometry import Point

_BUTTON_BITS = {
    "left": (Event.LEFT_PRESS, Event.LEFT_RELEASE),
    "right": (Event.RIGHT_PRESS, Event.RIGHT_RELEASE),
    "middle": (Event.MIDDLE_PRESS, Event.MIDDLE_RELEASE),
}


class Press(NamedTuple):
    point: Point
    button: str
    by_finger: bool


class Release(NamedTuple):
    point: Point
    button: str
    by_finger: bool


class Abort:
    """A button came up beside the picture, or only because the window lost the focus."""


class PointerMove(NamedTuple):
    point: Point


class Scroll(NamedTuple):
    notches: int


class Keystroke(NamedTuple):
    typed: str
    latin: str  # the same, or on a non-Latin layout the letter that an American keyboard has there


InputEvent = Press | Release | Abort | PointerMove | Scroll | Keystroke


class EventQueue:
    """Queues each event with its place, so that a tap which is over within one frame still counts."""

    def __init__(self, driver: Mouse, host: Host) -> None:
        self._host = host
        self._events: deque[InputEvent] = deque()
        driver.set_handler(self._on_mouse_event)

    def drain(self) -> Iterator[InputEvent]:
        """Yield and remove the events that have come since the last call, oldest first."""
        self._take_keys()
        if notches := self._host.read_wheel():
            self._events.append(Scroll(notches))
        while self._events:
            yield self._events.popleft()

    def _on_mouse_event(self, registers: Registers) -> None:
        self._take_keys()  # those typed before this event stay before it
        host, point = self._host, (registers.cx, registers.dx)
        if registers.ax & Event.MOTION:
            self._events.append(PointerMove(point))
        for button, (pressed, released) in _BUTTON_BITS.items():
            if registers.ax & pressed:
                self._events.append(Press(point, button, host.touch))
            if registers.ax & released:
                self._events.append(Release(point, button, host.touch) if host.pointing else Abort())

    def _take_keys(self) -> None:
        while (key := self._host.read_key()) is not None:
            self._events.append(Keystroke(key, self._host.latin_key(key)))
