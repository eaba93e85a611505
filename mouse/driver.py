"""A Microsoft-compatible INT 33h driver for a three-button PS/2 mouse.

docs/mouse.md lists its functions, what it does where real drivers differ, and what it leaves out.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Unpack

from mouse import advanced, functions
from mouse.cursor import ARROW, Cursor
from mouse.device import Device, Press
from mouse.errors import MouseError, borrowed, plain_bytes, whole_number
from mouse.registers import Event, Handler, Registers, word
from vga import VGA
from vga.bios.cpu import Halves
from vga.checks import Buffer
from vga.host import Button, ButtonName, Host, Motion
from vga.host.events import BUTTONS

__all__ = ["ARROW", "Cursor", "Event", "Mouse", "MouseError", "Press", "Registers"]


class Mouse:
    """The driver, freshly reset. With a host, that host's pointer is the mouse.

    With `strict=False`, an unknown function returns the registers unchanged, as under DOS.
    With `span=True`, the picture spans the limits of 07h and 08h, however small they are.
    """

    def __init__(
        self, card: VGA, host: Host | None = None, *, strict: bool = True, span: bool = False
    ) -> None:
        if not isinstance(card, VGA) or not (host is None or isinstance(host, Host)):
            given = ", ".join(type(part).__name__ for part in (card, host) if part is not None)
            raise MouseError(f"Mouse(card, host) needs a VGA and then, if any, a Host, not ({given})")
        if host is not None and host.card is not card:
            raise MouseError("the host shows another card")
        self._strict = strict
        self._parts = Device(card, host, span)
        if host is not None:
            host.on_pointer(self._take_from_host)
            host.on_travel(lambda travel: self._device.roll(travel.dx, travel.dy))

    def int33(
        self,
        ax: int = 0,
        bx: int = 0,
        cx: int = 0,
        dx: int = 0,
        si: int = 0,
        di: int = 0,
        *,
        data: Buffer | None = None,
        handler: Handler | None = None,
        **halves: Unpack[Halves],
    ) -> Registers:
        """Call the function in `ax`. `data` is the buffer at ES:DX, and `handler` the routine there."""
        given = {"ax": ax, "bx": bx, "cx": cx, "dx": dx, "si": si, "di": di}
        regs = Registers(*(whole_number(name, value, 0, 0xFFFF) for name, value in given.items()))
        borrowed(regs.set_halves, halves)
        function = functions.FUNCTIONS.get(regs.ax) or advanced.FUNCTIONS.get(regs.ax)
        if function is None and self._strict:
            raise MouseError(f"INT 33h function {regs.ax:02X}h is not supported")
        if handler is not None and not callable(handler):
            raise MouseError(f"handler= must be a function, not {handler!r}")
        regs.handler = handler
        if data is not None:
            regs.data = plain_bytes("data", data)
        if function is not None:
            function(self._device, regs)
        return regs

    # What a program asks of the driver, by name.

    def show(self) -> None:
        """Undo one `hide`, or the hiding that a reset or a mode set brings (01h)."""
        self._device.show()

    def hide(self) -> None:
        """Take the cursor out of video memory (02h)."""
        self._device.hide()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Draw inside this block: paint that lands under a visible cursor is lost when it moves."""
        self.hide()
        try:
            yield
        finally:
            self.show()

    @property
    def position(self) -> tuple[int, int]:
        """The cursor's place in virtual units (03h)."""
        return self._device.position

    @property
    def pixel(self) -> tuple[int, int]:
        """The cursor's place as a canvas counts: in pixels, or in a text mode as column and row."""
        return self._device.pixel

    def read_press(self) -> Press | None:
        """The next press that has not been read, with its pixel. Even the shortest tap is among them."""
        presses = self._device.presses
        return presses.popleft() if presses else None

    def held(self, button: ButtonName = "left") -> bool:
        """Whether a button is down."""
        return bool(self._device.buttons >> _button_number(button) & 1)

    def set_page(self, page: int) -> None:
        """Draw the cursor on this page from now on (1Dh)."""
        self.int33(0x1D, bl=whole_number("the page", page, 0, self._device.screen.surface.pages - 1))

    def move_to(self, x: int, y: int) -> None:
        """Put the cursor somewhere within its limits (04h). The host's own pointer stays where it is."""
        self.int33(0x04, cx=word(_signed_word("x", x)), dx=word(_signed_word("y", y)))

    def set_cursor(self, cursor: Cursor) -> None:
        """Change the cursor of the graphics modes (09h, or 12h for a large one)."""
        if not isinstance(cursor, Cursor):
            raise MouseError(f"set_cursor needs a Cursor, not {cursor!r}")
        device = self._device
        device.state.cursor = cursor
        device.redraw()

    def set_handler(self, handler: Handler | None, events: Event = Event.ALL) -> None:
        """Have `handler(regs)` called at each of these events, or with None at no more (0Ch)."""
        self.int33(0x0C, cx=0 if handler is None else events, handler=handler)

    # What a hand does with the mouse.

    def press(self, button: ButtonName = "left") -> None:
        self._device.set_button(_button_number(button), down=True)

    def release(self, button: ButtonName = "left") -> None:
        self._device.set_button(_button_number(button), down=False)

    def move(self, dx: int, dy: int, seconds: float | None = None) -> None:
        """Roll by mickeys, right and down. In few enough `seconds`, the cursor goes twice as far."""
        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
            raise MouseError(f"seconds must be a number above 0, not {seconds!r}")
        self._device.roll(_signed_word("dx", dx), _signed_word("dy", dy), seconds and float(seconds))

    @property
    def _device(self) -> Device:
        self._parts.follow_card()
        return self._parts

    def _take_from_host(self, event: Motion | Button) -> None:
        if isinstance(event, Motion):
            self._device.follow(event)
        else:
            self._device.set_button(_button_number(event.name), event.down)


def _signed_word(name: str, value: int) -> int:
    return whole_number(name, value, -0x8000, 0x7FFF)


def _button_number(name: ButtonName) -> int:
    if name not in BUTTONS:
        raise MouseError(f"there is no button {name!r}: use {', '.join(BUTTONS)}")
    return BUTTONS.index(name)
