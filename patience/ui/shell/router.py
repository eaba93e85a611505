"""Hands each event to the key bar or to the screen on top."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from ..widgets.context import Context
from ..widgets.geometry import Point, Rect
from ..widgets.key_bar import KeyBar
from ..widgets.screen import DOUBLE_CLICK_SECONDS, Command, Screen
from .events import Abort, InputEvent, Keystroke, PointerMove, Press, Release, Scroll

_DOUBLE_CLICK_PIXELS = 3
_FINGER_PIXELS = 14  # by which a finger may miss
_RUN_OF_KEYS = 1.0  # seconds after a key in which the next may be on its way
STRAY_KEY_SECONDS = 0.5  # in which such a key answers no dialog that has just come up by itself
_ANY_KEY_SECONDS = 2.0  # likewise for a name, after a screen that was asking for any key


class _Click(NamedTuple):
    place: Rect
    time: float
    screen: Screen


class Router:
    """`everywhere` gives the commands that every screen has."""

    def __init__(self, context: Context, everywhere: Callable[[], list[Command]]) -> None:
        self._context = context
        self._stack = context.stack
        self._everywhere = everywhere
        self._last_click: _Click | None = None
        self._known_top: Screen | None = None
        self._last_key_at = -inf
        self.wary_until = -inf  # of a key that was meant for the screen before

    def watch(self) -> None:
        """Notice a screen that has come up with no input asking for it."""
        before, top, now = self._known_top, self._stack.top, self._context.host.now
        if before and top is not before:
            self.wary_until = -inf
            if top.takes_text and before.awaits_any_key:
                self.wary_until = now + _ANY_KEY_SECONDS
            elif top.asks and (before.awaits_any_key or now - self._last_key_at < _RUN_OF_KEYS):
                self.wary_until = now + STRAY_KEY_SECONDS
        self._known_top = top

    def key_bar(self) -> KeyBar | None:
        top = self._stack.top
        if self._context.classic or not top.has_key_bar:
            return None
        return KeyBar(self._context, self._commands(), top.caption)

    def route(self, event: InputEvent) -> None:
        context, screen = self._context, self._stack.top
        if isinstance(event, Press | Keystroke):
            context.drop_notice()
        if not isinstance(event, PointerMove):
            self._stack.dirty = True
        match event:
            case PointerMove(point):
                context.pointer = point
                screen.on_motion(point)
            case Press(point, button, by_finger):
                context.pointer = point
                self._route_press(self._meant(point) if by_finger else point, button, by_finger)
            case Release(point, button, by_finger):
                screen.on_release(self._meant(point) if by_finger else point, button)
            case Abort():
                screen.on_cancel()
            case Scroll(notches) if not context.classic:
                screen.on_wheel(notches)
            case Keystroke(typed, latin):
                # Caps Lock changes no shortcut.
                self._route_key(typed if screen.takes_text else latin.lower())
        if self._stack.top is not screen:
            self._known_top, self.wary_until = self._stack.top, -inf

    def _route_press(self, point: Point, button: str, by_finger: bool) -> None:
        if button == "left" and self._strays_from_double_click(point, by_finger):
            return
        if button == "left" and (bar := self.key_bar()) and bar.rect.contains(*point):
            command = bar.command_at(point)
            if command and command.key == "escape":  # the key itself would first put a lifted card back
                self._stack.top.on_cancel()
            _run(command)
        else:
            self._stack.top.on_press(point, button)

    def _meant(self, point: Point) -> Point:
        """The nearest point on something that can be pressed, if a finger has only just missed it."""
        bar = self.key_bar()
        targets = [
            *self._stack.top.touch_targets(),
            *(control.rect for control in (bar.controls() if bar else [])),
        ]
        x, y = point
        nearest = (
            (min(max(x, rect.x), rect.right - 1), min(max(y, rect.y), rect.bottom - 1)) for rect in targets
        )
        distances = {place: max(abs(place[0] - x), abs(place[1] - y)) for place in nearest}
        best = min(distances, key=distances.__getitem__, default=point)
        return best if distances.get(best, 0) <= _FINGER_PIXELS else point

    def _strays_from_double_click(self, point: Point, by_finger: bool) -> bool:
        """A second click that meets another screen than the first was not meant for it."""
        first, now, screen = self._last_click, self._context.host.now, self._stack.top
        reach = _FINGER_PIXELS if by_finger else _DOUBLE_CLICK_PIXELS
        self._last_click = _Click(Rect(*point, 1, 1).inset(-reach), now, screen)
        if first is None or first.screen is screen:
            return False
        return first.place.contains(*point) and now - first.time <= DOUBLE_CLICK_SECONDS

    def _route_key(self, key: str) -> None:
        screen, now = self._stack.top, self._context.host.now
        is_stray = now < self.wary_until
        self._last_click, self._last_key_at, self.wary_until = None, now, -inf
        is_text = screen.takes_text and len(key) == 1
        if is_stray and (key == " " or not is_text):
            return
        if self._context.classic and not is_text and key not in screen.classic_keys:
            return
        if command := next((each for each in self._commands() if key in (each.key, *each.other_keys)), None):
            _run(command)
        else:
            screen.on_key(key)

    def _commands(self) -> list[Command]:
        return [*([] if self._context.classic else self._everywhere()), *self._stack.top.commands()]


def _run(command: Command | None) -> None:
    if command and command.enabled:
        command.action()
