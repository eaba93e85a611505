"""Draws the stack of screens into video memory."""

from mouse.driver import Cursor, Mouse
from patience.art.palette import PALETTE
from vga import Canvas

from ..widgets.context import Context
from ..widgets.key_bar import KeyBar
from ..widgets.painter import Painter
from ..widgets.screen import GRAPHICS_MODE

_MISC_OUTPUT, _CRT_CONTROLLER = 0x3C2, 0x3D4
_CLOCK_28_MHZ = 0xE7  # mode 12h's miscellaneous output, with the faster dot clock

# Mode 12h, tweaked to 384x768 at 60 Hz: the CRT controller's registers and their values, in this order.
_TALL_TIMING = {
    0x11: 0x09,  # vertical retrace end, which also unlocks the first eight
    0x00: 0x3C,  # horizontal total
    0x01: 0x2F,  # horizontal display end: 48 characters of 8 dots
    0x02: 0x30,  # horizontal blanking start
    0x03: 0x80,  # horizontal blanking end
    0x04: 0x32,  # horizontal retrace start
    0x05: 0x19,  # horizontal retrace end
    0x06: 0x24,  # vertical total
    0x07: 0xF5,  # overflow: the high bits of the vertical counts
    0x09: 0x60,  # maximum scan line, and more such bits
    0x10: 0x03,  # vertical retrace start
    0x12: 0xFF,  # vertical display end: 768 rows
    0x13: 0x18,  # offset: 48 bytes a row
    0x15: 0xFF,  # vertical blanking start
    0x16: 0x25,  # vertical blanking end
}
# Likewise to 848x480, which takes the faster dot clock to reach 60 Hz.
_SIDEWAYS_TIMING = {
    0x11: 0x0C,  # vertical retrace end, which also unlocks the first eight
    0x00: 0x6B,  # horizontal total
    0x01: 0x69,  # horizontal display end: 106 characters of 8 dots
    0x02: 0x6A,  # horizontal blanking start
    0x03: 0x8F,  # horizontal blanking end
    0x04: 0x6B,  # horizontal retrace start
    0x05: 0x8E,  # horizontal retrace end
    0x13: 0x35,  # offset: 106 bytes a row
}


class Monitor:
    """Sets the video mode that the screens and the shape need, and draws them with the pointer."""

    def __init__(self, context: Context, driver: Mouse) -> None:
        self._context = context
        self.driver = driver
        self._card = context.host.card
        self.painter = Painter(Canvas(self._card))
        self._cursor: Cursor | None = None  # None while it is hidden
        self._set_mode(GRAPHICS_MODE)

    def draw(self, key_bar: KeyBar | None, pointer: bool = True) -> None:
        """Redraw everything. That takes about a millisecond, and no stale pixel can ever remain."""
        screens = self._context.stack.visible
        if screens[0].mode != self._card.mode or self._size != self._context.shape.size:
            self._switch_mode(screens[0].mode)
        self.painter.texts.clear()
        with self.driver.hidden():
            for screen in screens:
                screen.draw(self.painter)
            if self._context.notice and self._card.mode == GRAPHICS_MODE:
                self._context.notice.draw(self.painter)
            if key_bar:
                key_bar.draw(self.painter)
            self._show_cursor(self._context.stack.top.cursor if pointer and not self._context.touch else None)
        self._context.stack.dirty = False

    def _switch_mode(self, mode: int) -> None:
        """Set another mode. That centres the pointer, so put it back at the same relative place."""
        (x, y), (old_width, old_height) = self.driver.position, self._pointer_range()
        self._set_mode(mode)
        width, height = self._pointer_range()
        self._context.pointer = x * width // old_width, y * height // old_height
        self.driver.move_to(*self._context.pointer)

    def _pointer_range(self) -> tuple[int, int]:
        """The screen's size in the driver's units, of which mode 13h has two to a pixel across."""
        canvas = self.painter.canvas
        return canvas.width * (1 if self._card.mode == GRAPHICS_MODE else 2), canvas.height

    def _set_mode(self, mode: int) -> None:
        shape = self._context.shape
        self._size = shape.size
        self._card.set_mode(mode)
        if mode == GRAPHICS_MODE and shape.is_phone:
            if shape.is_sideways:
                self._card.outb(_MISC_OUTPUT, _CLOCK_28_MHZ)
            for index, value in (_TALL_TIMING if shape.is_tall else _SIDEWAYS_TIMING).items():
                self._card.outw(_CRT_CONTROLLER, value << 8 | index)
        self._card.set_palette(PALETTE)
        self._cursor = None

    def _show_cursor(self, cursor: Cursor | None) -> None:
        if cursor is self._cursor:
            return
        if self._cursor is not None:
            self.driver.hide()
        if cursor is not None:
            self.driver.set_cursor(cursor)
            self.driver.show()
        self._cursor = cursor
