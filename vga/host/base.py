"""The protocol between a program and its host, and the part of it that all hosts share."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self, TypeVar

from vga import VGA, Frame
from vga.errors import HostError
from vga.host.events import Button, ButtonName, Cancel, Input, Key, Motion, Pointer, Travel, Typed, Wheel
from vga.host.keys import held_name, is_foreign
from vga.host.picture import changed_areas
from vga.host.speaker import Notes, checked_notes
from vga.host.viewport import MONITOR, Scale, Size, checked_scale
from vga.rect import Rect

FRAME_SECONDS = 1 / 60

_Event = TypeVar("_Event")


class Host(ABC):
    """A monitor, a keyboard, a pointer, a speaker and a clock for one card.

    A new host writes `now`, `tick` and `show`. It hands its input to `post`, and calls `deliver` in `tick`.
    """

    #: The width and height that the picture may fill, in the host's own units. `tick` keeps it up to date.
    room: Size = MONITOR
    #: Whether the viewer has asked their system for less animation.
    reduced_motion = False
    #: False where `set_fullscreen` can do nothing.
    can_fullscreen = True

    def __init__(self, card: VGA, scale: Scale = None) -> None:
        if not isinstance(card, VGA):
            raise HostError(f"a host shows a VGA card, not {card!r}")
        self.card = card
        self.scale = checked_scale(scale)
        self.closed = False
        #: False while the picture is minimised or wholly covered.
        self.visible = True
        self.presented = 0
        self.crt = False
        self.fullscreen = False
        self.captured = False
        #: Where the window is, as text to store for the next run.
        self.placement: str | None = None
        #: While a pointer listener runs: whether its event really happened, and over the picture.
        self.pointing = False
        #: Whether the last pointer event came from a finger. Before the first, whether one is likely to.
        self.touch = False
        self._focused = True
        self._frame: Frame | None = None
        self._revision: int | None = None
        self._inputs: deque[Input] = deque()
        self._keys: deque[str] = deque()
        self._drops: deque[Path] = deque()
        self._notches = 0
        self._places: dict[str, str] = {}
        # Dictionaries, because a loss of focus lets go in the order of pressing.
        self._held_buttons: dict[ButtonName, None] = {}
        self._held_keys: dict[str, None] = {}
        self._pointer_listeners: list[Callable[[Motion | Button], object]] = []
        self._travel_listeners: list[Callable[[Travel], object]] = []
        self._key_listeners: list[Callable[[Key], object]] = []
        card.on_retrace = self.tick

    # What each host writes

    @property
    @abstractmethod
    def now(self) -> float:
        """Seconds since the host was made."""

    @abstractmethod
    def tick(self, idle: bool = False) -> None:
        """Let one frame's time pass, deliver input, and present the picture if it has changed.

        `idle` says that the caller has no animation running, so that the host may save power.
        """

    @abstractmethod
    def show(self, frame: Frame, areas: list[Rect]) -> None:
        """Put these areas of the frame before the viewer."""

    def play(self, notes: Notes) -> None:  # noqa: B027 (a host need not have a speaker)
        """Start these checked notes in place of any that still sound, and return at once."""

    def write_clipboard(self, text: str) -> bool:
        """Do the work of `copy_text`."""
        return False

    # What each host calls

    @property
    def frame_seconds(self) -> float:
        """How long a tick lasts: a card with a beam sets the pace, within what a monitor could follow."""
        return 1 / min(max(self.card.refresh_rate, 30), 120) if self.card.has_beam else FRAME_SECONDS

    def post(self, *inputs: Input) -> None:
        """Queue input for the next `deliver`."""
        self._inputs.extend(inputs)

    def deliver(self) -> None:
        """Hand on the posted input in its order."""
        if self._inputs and not self.closed:
            height, width = (self._frame or self.card.scan()).pixels.shape
            self._deliver(width, height)

    def invalidate(self) -> None:
        """Have the next `present` show the whole picture, changed or not."""
        self._frame = self._revision = None

    @property
    def focused(self) -> bool:
        """Whether keys come here. A host sets it, and a loss lets go of all that is held."""
        return self._focused

    @focused.setter
    def focused(self, focused: bool) -> None:
        if self._focused and not focused:
            self.post(Cancel())
        self._focused = focused

    # The picture

    def present(self) -> None:
        """Present the picture now, if it has changed."""
        if self.closed or self._revision == self.card.revision:
            return
        frame = self.card.scan()
        areas = changed_areas(self._frame, frame)
        self._frame, self._revision = frame, self.card.revision
        if areas:
            self.show(frame, areas)
            self.presented += 1

    def set_scale(self, scale: Scale) -> None:
        """Enlarge by a whole factor, by any fraction ("fit"), or as suits the room (None)."""
        self.scale = checked_scale(scale)

    def set_fullscreen(self, on: bool) -> None:
        self.fullscreen = bool(on)

    def set_crt(self, on: bool) -> None:
        """Make the picture look as on a tube. Video memory and screenshots stay exact."""
        self.crt = bool(on)

    # The keyboard

    def read_key(self) -> str | None:
        """The next key: one character as it was typed, or a name such as "enter" or "ctrl+z"."""
        return self._keys.popleft() if self._keys else None

    def latin_key(self, key: str) -> str:
        """For a letter just typed in another script, the Latin one at that key's place; else the key."""
        place = self._places.get(key, key)
        return place.upper() if key.isupper() else place

    def held(self, name: str) -> bool:
        """Whether a key is down: a character, a name such as "left", or "shift", "ctrl" or "alt"."""
        return held_name(name) in self._held_keys

    def on_key(self, listener: Callable[[Key], object]) -> None:
        """Have `tick` call `listener` as each key goes down or up, as a keyboard interrupt does."""
        self._key_listeners.append(listener)

    # The pointer

    def on_pointer(self, listener: Callable[[Motion | Button], object]) -> None:
        """Have `tick` call `listener` with each motion, press and release, as a mouse driver does."""
        self._pointer_listeners.append(listener)

    def set_captured(self, on: bool) -> None:
        """Capture the pointer: it then has no place, and its motion comes as `Travel`, without end."""
        self.captured = bool(on)

    def on_travel(self, listener: Callable[[Travel], object]) -> None:
        """Have `tick` call `listener` with each motion of the captured pointer."""
        self._travel_listeners.append(listener)

    def read_wheel(self) -> int:
        """The notches that the wheel has turned since the last call. Down is positive."""
        notches, self._notches = self._notches, 0
        return notches

    # The rest of the machine

    def read_drop(self) -> Path | None:
        """The next file that was dropped on the picture."""
        return self._drops.popleft() if self._drops else None

    def copy_text(self, text: str) -> bool:
        """Put text on the clipboard, and say whether that worked."""
        if not isinstance(text, str):
            raise HostError(f"only text can be copied, not {text!r}")
        return not self.closed and self.write_clipboard(text)

    def beep(self, notes: Iterable[tuple[float, float]]) -> None:
        """Sound (hertz, seconds) in turn on the PC speaker, without waiting. 0 hertz is a rest."""
        tune = checked_notes(notes)
        if not self.closed:
            self.play(tune)

    def silence(self) -> None:  # noqa: B027 (a host need not have a speaker)
        """Stop the sound, and let go of the audio device until the next beep."""

    def close(self) -> None:
        """End input and presenting. Closing twice is harmless."""
        self.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _deliver(self, width: int, height: int) -> None:
        """The input was aimed at a picture of this size."""
        while self._inputs:
            match self._inputs.popleft():
                case Pointer(x, y, button, touch):
                    self.touch = touch
                    self._point(Motion(int(x), int(y), width, height), button)
                case Travel(dx, dy) if self.captured:
                    self.pointing = True
                    _tell(self._travel_listeners, Travel(int(dx), int(dy)))
                case Wheel(notches):
                    self._notches += int(notches)
                case Key() as key:
                    self._set_key(key)
                case Typed(typed, place):
                    self._type(typed, place)
                case str() as typed:
                    self._type(typed, None)
                case Path() as path:
                    self._drops.append(path)
                case Cancel():
                    self._let_go()

    def _point(self, place: Motion, button: Button | None) -> None:
        on_picture = place.clamped()
        self.pointing = self.captured or place == on_picture
        if not self.captured:
            _tell(self._pointer_listeners, on_picture)
        if button and (self.pointing or not button.down):
            self._set_button(button)

    def _set_button(self, button: Button) -> None:
        if _changes(self._held_buttons, button.name, button.down):
            _tell(self._pointer_listeners, button)

    def _set_key(self, key: Key) -> None:
        if _changes(self._held_keys, key.name, key.down):
            _tell(self._key_listeners, key)

    def _type(self, key: str, place: str | None) -> None:
        self._keys.append(key)
        if place and is_foreign(key):
            self._places[key] = place
        else:
            self._places.pop(key, None)

    def _let_go(self) -> None:
        self.pointing = False
        for button in list(self._held_buttons):
            self._set_button(Button(button, down=False))
        for key in list(self._held_keys):
            self._set_key(Key(key, down=False))


def _changes(held: dict[_Event, None], name: _Event, down: bool) -> bool:
    """Note a press or a release, and say whether it is news."""
    if down == (name in held):
        return False
    if down:
        held[name] = None
    else:
        del held[name]
    return True


def _tell(listeners: Iterable[Callable[[_Event], object]], event: _Event) -> None:
    for listener in listeners:
        listener(event)
