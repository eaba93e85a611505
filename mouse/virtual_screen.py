"""The card's screen in the driver's own units, and the cursor in its video memory."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from mouse.motion import Axis
from mouse.state import State
from vga import VGA, Rect
from vga.hardware.registers import CRTC
from vga.host.viewport import is_tall

Eraser = Callable[[], object]

_USUAL_WIDTH = 640
_TEXT_CELL = 8


class VirtualScreen:
    """Positions are virtual units. A pixel, or in text a character, is a *cell*, one step wide and high.

    With `span`, the picture stands for the limits of 07h and 08h. Otherwise it stands for the screen,
    and for as much of the limits as lies beyond it.
    """

    def __init__(self, card: VGA, span: bool) -> None:
        self._hardware, self._palette, self._span = card.hardware, card.palette, span
        self.surface = surface = card.hardware.surface
        self.cells = Rect(0, 0, surface.width, surface.height)
        self.y_step = _TEXT_CELL if surface.is_text else 1
        # Narrow modes count in larger steps, so that all are about equally wide. A tall one is meant narrow.
        steps = 1 if is_tall(self.cells[2:]) else round(_USUAL_WIDTH / (surface.width * self.y_step))
        self.x_step = self.y_step * max(steps, 1)
        self.width, self.height = surface.width * self.x_step, surface.height * self.y_step

    def snap(self, x: int, y: int) -> tuple[int, int]:
        """The corner of the cell, which is what the driver reports."""
        return x - x % self.x_step, y - y % self.y_step

    def position_of(self, state: State, x: int, y: int, width: int, height: int) -> tuple[int, int]:
        """The place of a pixel in a picture of this size."""
        surface = self.surface
        across, down = self._ranges(state)
        return (
            _unit_at(x, _filled(width, surface.width * surface.cell_width), across),
            _unit_at(y, _filled(height, surface.height * surface.cell_height), down),
        )

    def cell_at(self, state: State, x: int, y: int) -> tuple[int, int]:
        if not self._span:
            return x // self.x_step, y // self.y_step
        across, down = self._ranges(state)
        return (
            (x - across.start) * self.surface.width // len(across),
            (y - down.start) * self.surface.height // len(down),
        )

    def is_excluded(self, state: State) -> bool:
        """Whether the cursor touches the area of function 10h."""
        if state.exclusion is None:
            return False
        left, top = self.cell_at(state, *state.exclusion[:2])
        right, bottom = self.cell_at(state, *state.exclusion[2:])
        return not self._block(state).overlap(Rect(left, top, right - left + 1, bottom - top + 1)).empty

    def draw(self, state: State) -> Eraser | None:
        """Draw the cursor, and return the function that puts back what was under it."""
        surface, block, origin = self.surface, self._block(state), self._origin(state.page)
        pitch = surface.virtual_width
        rows = min(surface.height, (len(surface.flat) - origin) // pitch)
        x, y, width, height = block.overlap(Rect(0, 0, surface.width, rows))
        if not (width and height):
            return None
        hardware, first, second = state.text_cursor
        if surface.is_text and hardware:
            registers = self._swap_text_cursor(bytes([first & 0x1F, second & 0x1F]), origin + y * pitch + x)
            return lambda: self._swap_text_cursor(*registers)

        def covered() -> NDArray[Any]:
            """Asked anew for erasing, since loading a state gives the card new memory."""
            self._hardware.revision += 1
            from_top = self._hardware.surface.flat[origin + y * pitch :]
            return from_top[: height * pitch].reshape(height, pitch)[:, x : x + width]

        def erase() -> None:
            now = self._hardware.surface
            if now.layout is surface.layout and now.is_text == surface.is_text:
                covered()[...] = under

        cells = covered()
        under = cells.copy()
        if surface.is_text:
            cells[...] = under & first ^ second
        else:
            colors = self._palette.cursor_colors()
            cells[...] = state.cursor.over(under, x - block.x, y - block.y, colors) & surface.highest_color
        return erase

    def _origin(self, page: int) -> int:
        """Where the cursor's screen begins in memory. A scrolled screen takes the cursor along."""
        surface = self.surface
        shown = surface.origin
        return shown if shown % surface.page_size else page % surface.pages * surface.page_size

    def _block(self, state: State) -> Rect:
        """The cells that the cursor covers."""
        x, y = self.cell_at(state, state.x.position, state.y.position)
        if self.surface.is_text:
            return Rect(x, y, 1, 1)
        cursor = state.cursor
        return Rect(x - cursor.hot_x, y - cursor.hot_y, cursor.width, cursor.height)

    def _ranges(self, state: State) -> tuple[range, range]:
        """The units that the picture stands for, across and down."""
        across = self._range(state.x, self.width, self.x_step)
        return across, self._range(state.y, self.height, self.y_step)

    def _range(self, axis: Axis, size: int, step: int) -> range:
        end = axis.high - axis.high % step + step if self.surface.is_text else axis.high + 1
        return range(axis.low, end) if self._span else range(min(axis.low, 0), max(end, size))

    def _swap_text_cursor(self, shape: bytes, place: int) -> tuple[bytes, int]:
        """Set the scan lines and the place of the card's own cursor, and return the old ones."""
        registers, lines = self._hardware.registers, slice(CRTC.CURSOR_START, CRTC.CURSOR_END + 1)
        old = bytes(registers.crtc[lines]), registers.crtc_word(CRTC.CURSOR_LOCATION)
        registers.crtc[lines] = shape
        registers.set_crtc_word(CRTC.CURSOR_LOCATION, place)
        self._hardware.revision += 1
        return old


def _filled(pixels: int, screen: int) -> int:
    """The pixels of a picture that whole cells fill: 28 rows of 14 lines leave 8 of 400 lines over."""
    return pixels - pixels % screen or pixels


def _unit_at(pixel: int, pixels: int, units: range) -> int:
    # With more units than pixels, the last ones could otherwise never be reached.
    return units[-1] if pixel >= pixels - 1 else units[pixel * len(units) // pixels]
