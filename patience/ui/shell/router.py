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
_TYPING_SECONDS = 1.0  # for so long after a key, the player counts as typing
STRAY_KEY_SECONDS = 0.5  # for so long, a dialog that interrupts the typing ignores a key
_ANY_KEY_SECONDS = 2.0  # likewise for a prompt that follows a screen which any key closes


class _Click(NamedTuple):
    place: Rect
    time: float
    screen: Screen


class Router:
    """Routes input, and drops what was meant for the screen before. `everywhere` lists global commands."""

    def __init__(self, context: Context, everywhere: Callable[[], list[Command]]) -> None:
        self._context = context
        self._stack = context.stack
        self._everywhere = everywhere
        self._last_click: _Click | None = None
        self._known_top: Screen | None = None
        self._last_key_at = -inf
        self.ignores_key_until = -inf  # the next key is ignored if it comes before this time

    def watch_screens(self) -> None:
        """Guard a screen that has opened by itself against a key that was meant for the one before."""
        before, top, now = self._known_top, self._stack.top, self._context.host.now
        if before and top is not before:
            self.ignores_key_until = -inf
            if top.takes_text and before.awaits_any_key:
                self.ignores_key_until = now + _ANY_KEY_SECONDS
            elif top.asks and (before.awaits_any_key or now - self._last_key_at < _TYPING_SECONDS):
                self.ignores_key_until = now + STRAY_KEY_SECONDS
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
                self._route_press(self._snap(point) if by_finger else point, button, by_finger)
            case Release(point, button, by_finger):
                screen.on_release(self._snap(point) if by_finger else point, button)
            case Abort():
                screen.on_cancel()
            case Scroll(notches) if not context.classic:
                screen.on_wheel(notches)
            case Keystroke(typed, latin):
                # Caps Lock changes no shortcut.
                self._route_key(typed if screen.takes_text else latin.lower())
        if self._stack.top is not screen:
            self._known_top, self.ignores_key_until = self._stack.top, -inf

    def _route_press(self, point: Point, button: str, by_finger: bool) -> None:
        if button == "left" and self._is_late_second_click(point, by_finger):
            return
        if button == "left" and (bar := self.key_bar()) and bar.rect.contains(*point):
            command = bar.command_at(point)
            if command and command.key == "escape":  # the key itself would first put a lifted card back
                self._stack.top.on_cancel()
            _run(command)
        else:
            self._stack.top.on_press(point, button)

    def _snap(self, point: Point) -> Point:
        """Return the nearest point on something that can be pressed, if a finger has only just missed it."""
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

    def _is_late_second_click(self, point: Point, by_finger: bool) -> bool:
        """Note a press, and return whether it is the second half of a double click on an earlier screen."""
        first, now, screen = self._last_click, self._context.host.now, self._stack.top
        reach = _FINGER_PIXELS if by_finger else _DOUBLE_CLICK_PIXELS
        self._last_click = _Click(Rect(*point, 1, 1).inset(-reach), now, screen)
        if first is None or first.screen is screen:
            return False
        return first.place.contains(*point) and now - first.time <= DOUBLE_CLICK_SECONDS

    def _route_key(self, key: str) -> None:
        screen, now = self._stack.top, self._context.host.now
        is_stray = now < self.ignores_key_until
        self._last_click, self._last_key_at, self.ignores_key_until = None, now, -inf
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
