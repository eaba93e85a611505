"""A host without a screen: a script gives the input, and time passes only in ticks."""

import math
import operator
from collections.abc import Callable
from functools import partial
from numbers import Integral, Real
from os import PathLike
from pathlib import Path

from vga import VGA, Frame
from vga.checks import Bytes
from vga.errors import HostError
from vga.host.base import FRAME_SECONDS, Host
from vga.host.events import BUTTONS, Button, ButtonName, Cancel, Input, Key, Pointer, Travel, Typed, Wheel
from vga.host.keys import FULL_SCREEN_KEYS, MODIFIERS, characters, chord, held_name, is_foreign, key_named
from vga.host.speaker import Notes
from vga.rect import Rect


class HeadlessHost(Host):
    """A host for tests. Input is queued for the next tick; places are pixels of the picture."""

    def __init__(self, card: VGA) -> None:
        super().__init__(card)
        self.ticks = 0
        self.sounds: list[Notes] = []
        self.clipboard: str | None = None
        self._skipped = 0.0
        self._schedule: dict[int, list[Callable[[], object]]] = {}
        # The script's own hands, which are ahead of what has been delivered.
        self._pressed: set[str] = set()
        self._place = (0, 0)

    @property
    def now(self) -> float:
        return self.ticks * FRAME_SECONDS + self._skipped

    def tick(self, idle: bool = False) -> None:
        while due := self._schedule.get(self.ticks):
            due.pop(0)()
        self.deliver()
        self.present()
        self.card.tick()
        self.ticks += 1
        self._skipped += self.frame_seconds - FRAME_SECONDS

    def deliver(self) -> None:
        # A script aims at the picture as it is now, where a person aims at the one last shown.
        if self._inputs and not self.closed:
            shown = self._frame if self._revision == self.card.revision else None
            height, width = (shown or self.card.scan()).pixels.shape
            self._deliver(width, height)

    def show(self, frame: Frame, areas: list[Rect]) -> None:
        """Nobody is looking: `frame()` makes the colours on demand."""

    def play(self, notes: Notes) -> None:
        self.sounds.append(notes)

    def write_clipboard(self, text: str) -> bool:
        self.clipboard = text
        return True

    def post(self, *inputs: Input) -> None:
        if any(isinstance(event, Cancel) for event in inputs):
            self._pressed.clear()
        super().post(*inputs)

    def frame(self) -> Bytes:
        """The picture last presented, as RGB. It is black until the first one."""
        return self._frame.rgb() if self._frame else self.card.screen() * 0

    # Time

    def advance(self, seconds: float) -> None:
        """Let the clock jump ahead."""
        if not isinstance(seconds, Real) or not 0 <= seconds < math.inf:
            raise HostError(f"the clock cannot advance by {seconds!r} seconds")
        self._skipped += float(seconds)

    def at(self, tick: int, action: Callable[..., object], *arguments: object) -> None:
        """Call `action(*arguments)` as that tick begins, counted from 0: `at(30, host.key_down, "up")`."""
        if not isinstance(tick, Integral) or tick < self.ticks:
            raise HostError(f"a tick to come is a whole number from {self.ticks}, not {tick!r}")
        if not callable(action):
            raise HostError(f"give the action without calling it, and then its arguments; not {action!r}")
        self._schedule.setdefault(tick, []).append(partial(action, *arguments))

    # The pointer

    def move(self, x: int, y: int) -> None:
        self._point_at(x, y)

    def move_by(self, dx: int, dy: int) -> None:
        """Push the mouse: a captured pointer travels, and a free one moves on from its place."""
        dx, dy = _whole_numbers("a motion is two", dx, dy)
        if self.captured:
            self.post(Travel(dx, dy))
        else:
            self.move(self._place[0] + dx, self._place[1] + dy)

    def press(self, x: int, y: int, button: ButtonName = "left") -> None:
        self._point_at(x, y, Button(button, down=True))

    def release(self, x: int, y: int, button: ButtonName = "left") -> None:
        self._point_at(x, y, Button(button, down=False))

    def click(self, x: int, y: int, button: ButtonName = "left") -> None:
        self.press(x, y, button)
        self.release(x, y, button)

    def wheel(self, notches: int) -> None:
        self.post(Wheel(*_whole_numbers("the wheel turns by", notches)))

    def drop(self, path: str | PathLike[str]) -> None:
        self.post(Path(path))

    # The keyboard

    def key(self, name: str, place: str | None = None) -> None:
        """Tap a character, or a name in any case. `place` is the American letter on the same key."""
        if place is not None:
            place = _checked_place(place)
            if isinstance(name, str) and "+" in name and is_foreign(name[-1]):
                name = name[:-1] + place
        key = key_named(name)
        *modifiers, last = key.split("+") if len(key) > 1 else [key]
        pressed = [modifier for modifier in modifiers if modifier not in self._pressed]
        for modifier in pressed:
            self.key_down(modifier)
        self.key_up(self._strike(last, place))
        for modifier in reversed(pressed):
            self.key_up(modifier)

    def key_down(self, name: str) -> None:
        """Press a key and keep it down. It types once, as it would with the modifiers that are held."""
        self._strike(held_name(name), None)

    def key_up(self, name: str) -> None:
        name = held_name(name)
        self._pressed.discard(name)
        self.post(Key(name, down=False))

    def type(self, text: str) -> None:
        """Press a key for each character. A line break is Enter."""
        if not isinstance(text, str):
            raise HostError(f"only text can be typed, not {text!r}")
        for character in characters(text.replace("\r\n", "\n")):
            self.key(character)

    def _strike(self, key: str, place: str | None) -> str:
        """Press a key, and return the name under which it is held."""
        name = place if place and is_foreign(key) else held_name(key)
        typed = chord(name, self._pressed)
        if typed in FULL_SCREEN_KEYS:
            self.set_fullscreen(not self.fullscreen)
            return name
        self._pressed.add(name)
        self.post(Key(name, down=True))
        if typed:
            self.post(typed)
        elif len(key) == 1 and not self._pressed & (MODIFIERS - {"shift"}):
            self.post(Typed(key.upper()[0] if "shift" in self._pressed else key, place))
        return name

    def _point_at(self, x: int, y: int, button: Button | None = None) -> None:
        if button and button.name not in BUTTONS:
            raise HostError(f"there is no button {button.name!r}: use {', '.join(BUTTONS)}")
        x, y = _whole_numbers("a place is two", x, y)
        self._place = x, y
        self.post(Pointer(x, y, button, self.touch))


def _whole_numbers(subject: str, *values: int) -> list[int]:
    try:
        return [operator.index(value) for value in values]
    except TypeError:
        raise HostError(f"{subject} whole numbers, not ({', '.join(map(repr, values))})") from None


def _checked_place(place: str) -> str:
    if isinstance(place, str) and len(place) == 1 and place.isascii() and place.isalpha():
        return place.lower()
    raise HostError(f'the place of a key is a letter from "a" to "z", not {place!r}')
