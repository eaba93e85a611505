"""The functions 00h to 21h. Each reads its registers and leaves its answer in them."""

from collections.abc import Callable

from mouse.cursor import LARGEST_SIZE, SIZE, Cursor, TextCursor, mask_bytes
from mouse.device import SHIFT_BITS, Device, Tally
from mouse.errors import MouseError
from mouse.motion import MAX_SENSITIVITY, Axis
from mouse.registers import Registers, signed, word
from mouse.state import DEFAULT_THRESHOLD, MOST_SHIFT_HANDLERS, STATE_SIZES
from vga.host.events import BUTTONS

Function = Callable[[Device, Registers], None]


def reset(device: Device, regs: Registers) -> None:
    device.reset()
    regs.ax, regs.bx = 0xFFFF, len(BUTTONS)


def show(device: Device, regs: Registers) -> None:
    device.show()


def hide(device: Device, regs: Registers) -> None:
    device.hide()


def get_position(device: Device, regs: Registers) -> None:
    regs.bx = device.buttons
    regs.cx, regs.dx = map(word, device.position)


def set_position(device: Device, regs: Registers) -> None:
    x, y = signed(regs.cx), signed(regs.dx)
    if device.screen.surface.is_text:
        x, y = device.screen.snap(x, y)
    device.state.x.place(x)
    device.state.y.place(y)
    device.redraw()


def get_presses(device: Device, regs: Registers) -> None:
    _read_tally(device, regs, down=True)


def get_releases(device: Device, regs: Registers) -> None:
    _read_tally(device, regs, down=False)


def set_x_limits(device: Device, regs: Registers) -> None:
    _limit(device, regs, device.state.x, device.screen.x_step)


def set_y_limits(device: Device, regs: Registers) -> None:
    _limit(device, regs, device.state.y, device.screen.y_step)


def set_cursor(device: Device, regs: Registers) -> None:
    device.state.cursor = Cursor(regs.buffer(mask_bytes()), signed(regs.bx, 8), signed(regs.cx, 8))
    device.redraw()


def set_text_cursor(device: Device, regs: Registers) -> None:
    device.state.text_cursor = TextCursor(regs.bx != 0, regs.cx, regs.dx)
    device.redraw()


def get_mickeys(device: Device, regs: Registers) -> None:
    (regs.cx, regs.dx), device.mickeys = device.mickeys, (0, 0)


def set_handler(device: Device, regs: Registers) -> None:
    if regs.handler is None and regs.cx:
        raise MouseError(f"function {regs.ax:02X}h needs handler= for the call mask {regs.cx:02X}h")
    device.state.call_mask, device.state.handler = regs.cx, regs.handler


def set_light_pen(device: Device, regs: Registers) -> None:
    device.state.light_pen = regs.ax == 0x0D


def set_ratios(device: Device, regs: Registers) -> None:
    """A negative ratio reverses the motion."""
    if regs.cx and regs.dx:
        device.state.x.set_ratio(signed(regs.cx))
        device.state.y.set_ratio(signed(regs.dx))


def set_exclusion(device: Device, regs: Registers) -> None:
    left, right = sorted((signed(regs.cx), signed(regs.si)))
    top, bottom = sorted((signed(regs.dx), signed(regs.di)))
    device.state.exclusion = left, top, right, bottom
    device.redraw()


def set_large_cursor(device: Device, regs: Registers) -> None:
    size = regs.bh * SIZE, regs.ch
    if all(0 < side <= LARGEST_SIZE for side in size):
        masks = regs.buffer(mask_bytes(*size))
        device.state.cursor = Cursor(masks, signed(regs.bl, 8), signed(regs.cl, 8), *size)
        device.redraw()
        regs.ax = 0xFFFF


def set_threshold(device: Device, regs: Registers) -> None:
    device.state.threshold = regs.dx or DEFAULT_THRESHOLD


def swap_handler(device: Device, regs: Registers) -> None:
    old = device.state.call_mask, device.state.handler
    set_handler(device, regs)
    regs.cx, regs.handler = old


def get_state_size(device: Device, regs: Registers) -> None:
    regs.bx = STATE_SIZES[0]


def save_state(device: Device, regs: Registers) -> None:
    if regs.data:
        regs.buffer(*STATE_SIZES)
    regs.data = device.archive.pack(device.state)


def restore_state(device: Device, regs: Registers) -> None:
    device.state = device.archive.unpack(regs.buffer(*STATE_SIZES))
    device.redraw()


def set_shift_handler(device: Device, regs: Registers) -> None:
    handlers, old = device.state.shift_handlers, _shift_mask(device, regs.cx)
    if not regs.cx:
        device.state.shift_handlers = {mask: kept for mask, kept in handlers.items() if kept != regs.handler}
    elif regs.cx & SHIFT_BITS and (old or (regs.handler and len(handlers) < MOST_SHIFT_HANDLERS)):
        handlers.pop(old, None)
        if regs.handler:
            handlers[regs.cx] = regs.handler
    else:
        regs.ax = 0xFFFF


def get_shift_handler(device: Device, regs: Registers) -> None:
    regs.cx = _shift_mask(device, regs.cx)
    regs.handler = device.state.shift_handlers.get(regs.cx)


def set_sensitivity(device: Device, regs: Registers) -> None:
    state = device.state
    capped = (min(value, MAX_SENSITIVITY) for value in (regs.bx, regs.cx, regs.dx))
    state.x.sensitivity, state.y.sensitivity, state.threshold_sensitivity = capped


def get_sensitivity(device: Device, regs: Registers) -> None:
    state = device.state
    regs.bx, regs.cx, regs.dx = state.x.sensitivity, state.y.sensitivity, state.threshold_sensitivity


def set_interrupt_rate(device: Device, regs: Registers) -> None:
    """Only an InPort mouse has a rate to set."""


def set_page(device: Device, regs: Registers) -> None:
    if regs.bl < device.screen.surface.pages:
        device.state.page = regs.bl
        device.redraw()


def get_page(device: Device, regs: Registers) -> None:
    regs.bx = device.state.page


def disable(device: Device, regs: Registers) -> None:
    if not device.enabled:
        regs.ax = 0xFFFF
    device.enabled = False
    device.redraw()


def enable(device: Device, regs: Registers) -> None:
    device.enabled = True
    device.redraw()


def _limit(device: Device, regs: Registers, axis: Axis, text_step: int) -> None:
    step = text_step if device.screen.surface.is_text else 1
    axis.limit(signed(regs.cx) // step * step, signed(regs.dx) // step * step)
    device.redraw()


def _shift_mask(device: Device, mask: int) -> int:
    """The call mask of the handler for the same shift keys as in this one, or 0."""
    return next((known for known in device.state.shift_handlers if not (known ^ mask) & SHIFT_BITS), 0)


def _read_tally(device: Device, regs: Registers, down: bool) -> None:
    tally = device.tallies.get((regs.bx, down), Tally())
    regs.ax, regs.bx = device.buttons, tally.count
    regs.cx, regs.dx = map(word, tally.position)
    tally.count = 0


FUNCTIONS: dict[int, Function] = {
    0x00: reset,
    0x01: show,
    0x02: hide,
    0x03: get_position,
    0x04: set_position,
    0x05: get_presses,
    0x06: get_releases,
    0x07: set_x_limits,
    0x08: set_y_limits,
    0x09: set_cursor,
    0x0A: set_text_cursor,
    0x0B: get_mickeys,
    0x0C: set_handler,
    0x0D: set_light_pen,
    0x0E: set_light_pen,
    0x0F: set_ratios,
    0x10: set_exclusion,
    0x12: set_large_cursor,
    0x13: set_threshold,
    0x14: swap_handler,
    0x15: get_state_size,
    0x16: save_state,
    0x17: restore_state,
    0x18: set_shift_handler,
    0x19: get_shift_handler,
    0x1A: set_sensitivity,
    0x1B: get_sensitivity,
    0x1C: set_interrupt_rate,
    0x1D: set_page,
    0x1E: get_page,
    0x1F: disable,
    0x20: enable,
    0x21: reset,
}
