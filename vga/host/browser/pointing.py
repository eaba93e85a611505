"""From the page's mouse, finger and wheel to the host's input."""

import math
import time
from collections.abc import Callable

from vga.host.browser.dom import Js, Listeners, ignore_refusal, prevent
from vga.host.browser.finger import Contact, Hand
from vga.host.browser.picture import Picture
from vga.host.events import Button, ButtonName, Cancel, Pointer, Travel, Wheel

# By an event's `button`: our name, and its bit in the event's `buttons`.
_BUTTONS: dict[int, tuple[ButtonName, int]] = {0: ("left", 1), 1: ("middle", 4), 2: ("right", 2)}
# The click that brings a window forward follows its focus at once.
_FOCUS_CLICK_SECONDS = 0.05
_FINGER_REACH = 16  # CSS pixels, by which a finger may miss the picture's edge
# What a notch is, by an event's `deltaMode`: in pixels, lines or pages.
_NOTCH = (100, 3, 1)
_WHEEL_REST_SECONDS = 0.2


class Pointing:
    """Listens to the pointer events in the picture's parent element, and posts them as input."""

    def __init__(self, picture: Picture, listeners: Listeners, post: Callable[..., None]) -> None:
        self._picture = picture
        self._post = post
        self._wants_capture = False
        self._held: dict[int, ButtonName] = {}
        self._hand = Hand()
        self.long_press_at: Callable[[int, int], bool] = lambda _x, _y: True
        self._focus_click_until = 0.0
        self._turned = 0.0
        self._wheel_rests_at = 0.0
        room = picture.parent
        room.style.touchAction = "none"
        listeners.add(room, "pointerdown", self._on_down)
        listeners.add(room, "pointermove pointerup", self._on_change)
        listeners.add(room, "pointercancel", self._on_cancel)
        listeners.add(room, "wheel", self._on_wheel)
        # Safari zooms at a double tap, and shows a magnifier at a long one, whatever the style says.
        listeners.add(room, "contextmenu touchstart", prevent)
        # This would select text, or take the focus from a field that is being typed in.
        listeners.add(room, "mousedown", prevent)
        listeners.add(picture.window, "focus", self._on_focus)

    def poll(self) -> None:
        """Post a long press that is due, since a finger that rests sends no events."""
        if inputs := self._hand.stay(time.monotonic()):
            self._post(*inputs)

    def forget_fingers(self) -> None:
        self._post(*self._hand.forget_all())

    def set_captured(self, on: bool) -> None:
        """Lock or free the pointer. Browsers grant the lock only after a click, so each click asks again."""
        self._wants_capture = on
        if on:
            ignore_refusal(self._picture.parent.requestPointerLock())
        elif self._picture.window.document.pointerLockElement:
            self._picture.window.document.exitPointerLock()

    def _on_focus(self, _event: Js) -> None:
        self._focus_click_until = time.monotonic() + _FOCUS_CLICK_SECONDS

    def _on_down(self, event: Js) -> None:
        only_focuses = time.monotonic() < self._focus_click_until
        self._picture.window.focus()  # a page in a frame gets no keys without it
        self._focus_click_until = 0.0
        if event.pointerType != "mouse":
            self._land(event)
        elif not only_focuses:
            if self._wants_capture:
                self.set_captured(True)
            else:
                self._picture.parent.setPointerCapture(event.pointerId)
            self._follow_mouse(event)

    def _land(self, event: Js) -> None:
        contact = self._contact(event)
        if contact.depth > -_FINGER_REACH:
            long_press = self.long_press_at(*contact.pixel)
            self._post(*self._hand.land(event.pointerId, contact, time.monotonic(), long_press))

    def _on_change(self, event: Js) -> None:
        if event.pointerType == "mouse":
            self._follow_mouse(event)
        else:
            change = self._hand.lift if event.type == "pointerup" else self._hand.move
            self._post(*change(event.pointerId, self._contact(event), time.monotonic()))

    def _on_cancel(self, event: Js) -> None:
        if event.pointerType == "mouse":
            self._cancel_buttons()
        else:
            self._post(*self._hand.forget(event.pointerId))

    def _follow_mouse(self, event: Js) -> None:
        """Post the mouse's place and any change of a button. A second button comes as a motion event."""
        number, bits, button = event.button, event.buttons, None
        if number in _BUTTONS and bits & _BUTTONS[number][1]:
            self._held[number] = "right" if number == 0 and event.ctrlKey else _BUTTONS[number][0]
            button = Button(self._held[number], down=True)
        elif number in self._held:
            button = Button(self._held.pop(number), down=False)
        elif self._held and not bits:  # it was released where the page could not see
            self._cancel_buttons()
        if self._wants_capture and not button:
            self._post(Travel(round(event.movementX), round(event.movementY)))
        else:
            self._post(Pointer(*self._picture.pixel_at(event.clientX, event.clientY), button))

    def _cancel_buttons(self) -> None:
        self._held.clear()
        self._post(Cancel())

    def _on_wheel(self, event: Js) -> None:
        if event.ctrlKey:  # the browser's zoom
            return
        event.preventDefault()
        now, turn = time.monotonic(), event.deltaY / _NOTCH[event.deltaMode]
        if turn and now > self._wheel_rests_at:  # some wheels report only a few pixels for a notch
            self._turned = math.copysign(max(abs(turn), 1), turn)
        else:
            self._turned += turn
        self._wheel_rests_at = now + _WHEEL_REST_SECONDS
        notches = math.trunc(self._turned)
        self._turned -= notches
        self._post(Wheel(notches))

    def _contact(self, event: Js) -> Contact:
        """Return where a finger is. One just beside the picture gets the nearest pixel."""
        on_page = event.clientX, event.clientY
        return Contact(
            on_page, self._picture.pixel_at(*on_page, _FINGER_REACH), self._picture.depth_at(*on_page)
        )
