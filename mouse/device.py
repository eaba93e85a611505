"""The driver's working parts: its state, the cursor on the screen, and the mouse's events."""

import math
from collections import deque
from typing import NamedTuple

from mouse.registers import Event, Registers, word
from mouse.state import Archive, State
from mouse.virtual_screen import Eraser, VirtualScreen
from vga import VGA
from vga.host import ButtonName, Host, Motion
from vga.host.events import BUTTONS

#: The bits that a call mask of function 18h has in place of those of the middle button.
SHIFT_BITS = 0xE0
_SHIFT_KEYS = {"shift": 0x20, "ctrl": 0x40, "alt": 0x80}
_MOST_PRESSES = 256


class Press(NamedTuple):
    """A button went down at this pixel, or in a text mode in this column and row."""

    x: int
    y: int
    button: ButtonName


class Tally:
    """How often a button went down, or up, since the program last asked, and where it last did."""

    count = 0
    position = (0, 0)


class Device:
    screen: VirtualScreen

    def __init__(self, card: VGA, host: Host | None, span: bool) -> None:
        self.card = card
        self.state = State()
        self.archive = Archive()
        self.buttons = 0
        self.presses: deque[Press] = deque(maxlen=_MOST_PRESSES)
        self._host, self._span = host, span
        self._erase: Eraser | None = None
        self._host_position: tuple[int, int] | None = None
        self.reset()
        card.on_mode_set(self._follow_mode)
        card.hardware.light_pen = self._light_pen

    @property
    def position(self) -> tuple[int, int]:
        return self.screen.snap(self.state.x.position, self.state.y.position)

    @property
    def pixel(self) -> tuple[int, int]:
        return self.screen.cell_at(self.state, self.state.x.position, self.state.y.position)

    def reset(self) -> None:
        self.state = self.state.after_reset()
        self.enabled = True
        self.forget_input()
        self._open_screen()

    def forget_input(self) -> None:
        self.mickeys = (0, 0)
        self.tallies = {(number, down): Tally() for number in range(len(BUTTONS)) for down in (True, False)}

    def follow_card(self) -> None:
        """Notice what changes the screen without a mode set: a font, the ports, or a loaded state."""
        if self.card.mode != self._mode:
            self._follow_mode()
        elif self.card.hardware.surface is not self.screen.surface:
            old, new = self.screen, VirtualScreen(self.card, self._span)
            self.screen = new
            if (old.width, old.height) != (new.width, new.height):
                self.state.x.resize(old.width, new.width)
                self.state.y.resize(old.height, new.height)
                self._host_position = None
                self.redraw()

    def redraw(self) -> None:
        """Bring the cursor in video memory into line with the state."""
        if self._erase:
            self._erase()
            self._erase = None
        state = self.state
        state.excluded = state.excluded or self.screen.is_excluded(state)
        if state.counter == 0 and not state.excluded and self.enabled:
            self._erase = self.screen.draw(state)

    def show(self) -> None:
        self.state.counter = min(self.state.counter + 1, 0)
        self.state.exclusion, self.state.excluded = None, False
        if not self._erase:
            self.redraw()

    def hide(self) -> None:
        self.state.counter -= 1
        self.redraw()

    def roll(self, dx: int, dy: int, seconds: float | None = None) -> None:
        """The mouse has moved by these mickeys."""
        if not self.enabled or dx == dy == 0:
            return
        state, distance = self.state, math.hypot(dx, dy)
        factor = state.acceleration.factor(distance)
        if seconds is not None and distance > state.threshold * seconds:
            factor *= 2
        state.x.travel(dx, factor)
        state.y.travel(dy, factor)
        self.redraw()
        self._report_motion(dx, dy)

    def follow(self, pointer: Motion) -> None:
        """The host's pointer is at this place: the cursor joins it, as far as the limits allow."""
        target = x, y = self.screen.position_of(self.state, *pointer)
        start, self._host_position = self._host_position or self.position, target
        if not self.enabled:
            return
        before = self.position
        self.state.x.place(x)
        self.state.y.place(y)
        if self.position != before or (self._span and target != start):
            self.redraw()
        if self.position != before or target != start:
            self._report_motion(
                self.state.x.mickeys_between(start[0], x), self.state.y.mickeys_between(start[1], y)
            )

    def set_button(self, number: int, down: bool) -> None:
        if bool(self.buttons >> number & 1) == down:
            return
        self.buttons ^= 1 << number
        if self.enabled:
            tally = self.tallies[number, down]
            tally.count, tally.position = word(tally.count + 1), self.position
            if down:
                self.presses.append(Press(*self.pixel, BUTTONS[number]))
            self._call_handler(int(Event.LEFT_PRESS if down else Event.LEFT_RELEASE) << 2 * number)

    def _report_motion(self, dx: int, dy: int) -> None:
        self.mickeys = word(self.mickeys[0] + dx), word(self.mickeys[1] + dy)
        self._call_handler(int(Event.MOTION))

    def _call_handler(self, event: int) -> None:
        """A handler for the shift keys now held comes before the usual one."""
        state = self.state
        handler = state.handler if event & state.call_mask else None
        for mask, shift_handler in state.shift_handlers.items():
            if event & mask & ~SHIFT_BITS and mask & SHIFT_BITS == self._shift_keys():
                handler, event = shift_handler, event | mask & SHIFT_BITS
                break
        if handler is not None:
            x, y = self.position
            handler(Registers(event, self.buttons, word(x), word(y), *self.mickeys))

    def _shift_keys(self) -> int:
        return sum(bit for key, bit in _SHIFT_KEYS.items() if self._host and self._host.held(key))

    def _light_pen(self) -> tuple[int, int] | None:
        """The pen is down while the left and the right button both are."""
        self.follow_card()
        state = self.state
        place = self.screen.cell_at(state, *self.position)
        down = state.light_pen and self.enabled and self.buttons & 3 == 3
        return place if down and self.screen.cells.contains(*place) else None

    def _follow_mode(self) -> None:
        # What was under the cursor belongs to the old mode, and must not come back.
        self._erase = self._host_position = None
        self._open_screen()

    def _open_screen(self) -> None:
        self._mode, self.screen = self.card.mode, VirtualScreen(self.card, self._span)
        state = self.state
        state.x.open(self.screen.width)
        state.y.open(self.screen.height)
        self.presses.clear()
        state.counter, state.page = -1, 0
        state.exclusion, state.excluded = None, False
        self.redraw()
