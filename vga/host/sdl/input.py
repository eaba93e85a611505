"""From the desktop's events to the host's input."""

import time
from collections.abc import Iterable
from pathlib import Path

import pygame

from vga.host.base import Host
from vga.host.events import Button, ButtonName, Input, Pointer, Travel, Wheel
from vga.host.keys import FULL_SCREEN_KEYS
from vga.host.sdl import native
from vga.host.sdl.keyboard import Keyboard
from vga.host.sdl.window import DesktopWindow

# The wheel also comes as buttons, from 4 up.
_BUTTONS: dict[int, ButtonName] = {
    pygame.BUTTON_LEFT: "left",
    pygame.BUTTON_RIGHT: "right",
    pygame.BUTTON_MIDDLE: "middle",
}
# A focusing click and the focus arrive together, but one poll can fall between them.
_FOCUS_CLICK_SECONDS = 0.05


class InputReader:
    def __init__(self, window: DesktopWindow, host: Host) -> None:
        self.asked_to_close = False
        self._window = window
        self._host = host
        self._minimised = False
        self._position = (0, 0)
        self._pointer_shown = True
        self._held_buttons: dict[int, ButtonName] = {}
        self._keyboard = Keyboard()
        self._was_in_background = False
        self._focus_click_until = 0.0
        # The first picture is yet to come and fills the window. These would have it painted twice.
        pygame.event.clear(pygame.WINDOWEXPOSED)

    def read(self) -> None:
        """Tell the host all that has happened since the last call, in its order."""
        host = self._host
        self._was_in_background = not host.focused
        events = pygame.event.get()
        for event in events:
            self._follow_window(event)
            host.post(*self._translate(event))
        if key := self._keyboard.repeat():
            host.post(key)
        if any(event.type != pygame.MOUSEMOTION for event in events):
            self._window.notice_changes()
        host.visible = not (self._window.is_covered() or self._minimised)

    def capture(self, on: bool) -> None:
        self._show_pointer(not on)
        native.set_relative_pointer(on)

    def _follow_window(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.WINDOWFOCUSLOST:
                self._host.focused = False
                self._keyboard = Keyboard()
                self._held_buttons.clear()
            case pygame.WINDOWFOCUSGAINED:
                self._host.focused = True
                if self._was_in_background:
                    self._focus_click_until = time.monotonic() + _FOCUS_CLICK_SECONDS
            case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                self._window.painter.refresh()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                self._minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWSHOWN:
                self._minimised = False
            case pygame.QUIT:
                self.asked_to_close = True

    def _translate(self, event: pygame.event.Event) -> Iterable[Input]:
        match event.type:
            case pygame.MOUSEMOTION if self._host.captured:
                yield Travel(*event.rel)
            case pygame.MOUSEMOTION:
                yield self._pointer(event)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS and not self._only_focuses(event):
                as_right = event.button == pygame.BUTTON_LEFT and self._keyboard.ctrl
                name = self._held_buttons[event.button] = "right" if as_right else _BUTTONS[event.button]
                yield self._pointer(event, Button(name, down=True))
            case pygame.MOUSEBUTTONUP if event.button in self._held_buttons:
                yield self._pointer(event, Button(self._held_buttons.pop(event.button), down=False))
            case pygame.MOUSEWHEEL:
                yield Wheel(-event.y)
            case pygame.KEYDOWN:
                for key in self._keyboard.press(event.key, event.scancode, event.mod):
                    if key in FULL_SCREEN_KEYS:
                        self._host.set_fullscreen(not self._window.fullscreen)
                    else:
                        yield key
            case pygame.KEYUP:
                yield from self._keyboard.release(event.scancode, event.mod)
            case pygame.TEXTINPUT:
                yield from self._keyboard.type(event.text)
            case pygame.DROPFILE:
                yield Path(event.file)

    def _pointer(self, event: pygame.event.Event, button: Button | None = None) -> Pointer:
        if event.pos != self._position:
            self._position = event.pos
            self._focus_click_until = 0.0
        viewport = self._window.painter.viewport
        x, y = viewport.pixel_at(event.pos, self._window.size)
        self._show_pointer(not (self._host.captured or viewport.covers(x, y)))
        return Pointer(x, y, button, getattr(event, "touch", False))

    def _only_focuses(self, press: pygame.event.Event) -> bool:
        until, self._focus_click_until = self._focus_click_until, 0.0
        return press.pos == self._position and time.monotonic() < until

    def _show_pointer(self, shown: bool) -> None:
        if shown != self._pointer_shown:
            self._pointer_shown = shown
            pygame.mouse.set_visible(shown)
