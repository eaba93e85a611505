"""Fingers as a mouse: a tap clicks, a slide drags, and a long press is the right button.

A thumb that holds the device lies on the picture's *rim* or beside it, and must do none of these.
"""

import math
from typing import NamedTuple

from vga.host.events import Button, ButtonName, Cancel, Input, Pointer

LONG_PRESS_SECONDS = 0.5
# In CSS pixels, which have about the same size on every device:
_TREMBLE = 10  # motion that is no slide
_RIM = 24
_EDGE = 6  # the outermost part of the rim, where only a quick tap counts


class Contact(NamedTuple):
    """Where a finger is: on the page, in the picture's pixels, and how far inside the picture's edge."""

    on_page: tuple[float, float]
    pixel: tuple[int, int]
    depth: float = math.inf  # negative beside the picture

    def pointer(self, button: Button | None = None) -> Pointer:
        return Pointer(*self.pixel, button, touch=True)

    def click(self, name: ButtonName) -> list[Input]:
        return [self.pointer(Button(name, down=True)), self.pointer(Button(name, down=False))]


class Finger:
    """One touch. No button goes down until it is clear which one is meant.

    Without `long_press`, it may rest for as long as it likes, and is still a tap or the start of a drag.
    """

    def __init__(self, start: Contact, now: float, long_press: bool = True) -> None:
        self.button: ButtonName | None = None
        self.on_rim = start.depth < _RIM  # and it has never left it
        self._start = self._resting_place = start
        self._resting_since = now
        self._long_press = long_press
        self._has_slid = False

    def rests(self, now: float) -> bool:
        """Whether it has been still for as long as a long press takes."""
        return now >= self._resting_since + LONG_PRESS_SECONDS

    def holds_device(self, now: float) -> bool:
        """Whether it should give way to another finger, as it rests or only rolls on the rim."""
        return self.rests(now) or (self.on_rim and self._has_slid)

    def stay(self, now: float) -> list[Input]:
        """Return the right click of a long press, once it is due."""
        if self.button or self.on_rim or not (self._long_press and self.rests(now)):
            return []
        self.button = "right"
        return self._start.click("right")

    def move(self, contact: Contact, now: float, alone: bool = True) -> list[Input]:
        """Begin or continue a drag. On the rim it begins only `alone`, and never from the edge."""
        self.on_rim &= contact.depth < _RIM
        if math.dist(contact.on_page, self._resting_place.on_page) > _TREMBLE:
            self._resting_place, self._resting_since, self._has_slid = contact, now, True
        if self._has_slid and not self.button and (not self.on_rim or (alone and self._start.depth >= _EDGE)):
            self.button = "left"
            return [self._start.pointer(Button("left", down=True)), contact.pointer()]
        return [contact.pointer()] if self.button else []

    def lift(self, contact: Contact, now: float, alone: bool = True) -> list[Input]:
        """End the drag, or return the click of a tap."""
        inputs = self.move(contact, now, alone)
        if self.button == "left":
            return [*inputs, contact.pointer(Button("left", down=False))]
        has_held = self.on_rim and self.rests(now) and (self._long_press or self._start.depth < _EDGE)
        return inputs if self.button or self._has_slid or has_held else self._start.click("left")


class Hand:
    """All fingers, by the browser's numbers. Any may tap, but one that drags has the pointer to itself."""

    def __init__(self) -> None:
        self._fingers: dict[int, Finger] = {}

    def land(self, number: int, contact: Contact, now: float, long_press: bool) -> list[Input]:
        inputs = self._forget_holding(now)
        if any(finger.button for finger in self._fingers.values()):
            return inputs
        self._fingers[number] = Finger(contact, now, long_press)
        return [*inputs, contact.pointer()]

    def stay(self, now: float) -> list[Input]:
        """Return the right click of a long press, which is made with one finger."""
        fingers = [finger for finger in self._fingers.values() if not finger.on_rim]
        return fingers[0].stay(now) if len(fingers) == 1 else []

    def move(self, number: int, contact: Contact, now: float) -> list[Input]:
        if not (finger := self._fingers.get(number)):
            return []
        inputs = finger.move(contact, now, alone=len(self._fingers) == 1)
        if finger.button:
            self._fingers = {number: finger}
        return inputs

    def lift(self, number: int, contact: Contact, now: float) -> list[Input]:
        if not (finger := self._fingers.pop(number, None)):
            return []
        inputs = finger.lift(contact, now, alone=not self._fingers)
        if inputs:
            self._forget_holding(now)
        return inputs

    def forget(self, *numbers: int) -> list[Input]:
        """Ignore these fingers from now on, and call off a drag of theirs."""
        buttons = [self._fingers.pop(number).button for number in numbers if number in self._fingers]
        return [Cancel()] if "left" in buttons else []

    def forget_all(self) -> list[Input]:
        return self.forget(*self._fingers)

    def _forget_holding(self, now: float) -> list[Input]:
        return self.forget(*(number for number, finger in self._fingers.items() if finger.holds_device(now)))
