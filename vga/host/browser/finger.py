"""Fingers as a mouse: a tap clicks, a slide drags, and a long press is the right button."""

import math
from typing import NamedTuple

from vga.host.events import Button, ButtonName, Cancel, Input, Pointer

LONG_PRESS_SECONDS = 0.5
_TREMBLE = 10  # CSS pixels, which have about the same size on every device


class Contact(NamedTuple):
    """Where a finger is: on the page, and in the picture's pixels."""

    on_page: tuple[float, float]
    pixel: tuple[int, int]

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
        self._start = self._resting_place = start
        self._resting_since = now
        self._long_press = long_press

    def rests(self, now: float) -> bool:
        return now >= self._resting_since + LONG_PRESS_SECONDS

    def stay(self, now: float) -> list[Input]:
        if self.button or not (self._long_press and self.rests(now)):
            return []
        self.button = "right"
        return self._start.click("right")

    def move(self, contact: Contact, now: float) -> list[Input]:
        if math.dist(contact.on_page, self._resting_place.on_page) > _TREMBLE:
            self._resting_place, self._resting_since = contact, now
            if not self.button:
                self.button = "left"
                return [self._start.pointer(Button("left", down=True)), contact.pointer()]
        return [contact.pointer()] if self.button else []

    def lift(self, contact: Contact, now: float) -> list[Input]:
        inputs = self.move(contact, now)
        if self.button == "left":
            return [*inputs, contact.pointer(Button("left", down=False))]
        return inputs if self.button else self._start.click("left")


class Hand:
    """All fingers, by the browser's numbers. Any may tap, but one that drags has the pointer to itself."""

    def __init__(self) -> None:
        self._fingers: dict[int, Finger] = {}

    def land(self, number: int, contact: Contact, now: float, long_press: bool) -> list[Input]:
        """A finger that has been resting till now only holds the device."""
        inputs = self.forget(*(other for other, finger in self._fingers.items() if finger.rests(now)))
        if any(finger.button for finger in self._fingers.values()):
            return inputs
        self._fingers[number] = Finger(contact, now, long_press)
        return [*inputs, contact.pointer()]

    def stay(self, now: float) -> list[Input]:
        """A long press is made with one finger."""
        return next(iter(self._fingers.values())).stay(now) if len(self._fingers) == 1 else []

    def move(self, number: int, contact: Contact, now: float) -> list[Input]:
        if not (finger := self._fingers.get(number)):
            return []
        inputs = finger.move(contact, now)
        if finger.button:
            self._fingers = {number: finger}
        return inputs

    def lift(self, number: int, contact: Contact, now: float) -> list[Input]:
        if not (finger := self._fingers.pop(number, None)):
            return []
        self.forget(*(other for other, left_behind in self._fingers.items() if left_behind.rests(now)))
        return finger.lift(contact, now)

    def forget(self, *numbers: int) -> list[Input]:
        """These fingers count no longer, and a drag of theirs is called off."""
        buttons = [self._fingers.pop(number).button for number in numbers if number in self._fingers]
        return [Cancel()] if "left" in buttons else []

    def forget_all(self) -> list[Input]:
        return self.forget(*self._fingers)
