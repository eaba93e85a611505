"""What the recordings leave open: the points where real drivers differ, and what only the documents say."""

import numpy as np
import pytest

from mouse.driver import ARROW, Cursor, Event

BLOCK = Cursor.from_text(["o" * 16] * 16)


@pytest.fixture
def mouse(machine):
    machine.mouse.set_cursor(BLOCK)
    return machine.mouse


def corner(machine):
    """The top left corner of whatever is drawn, or None."""
    canvas = machine.canvas
    ys, xs = np.nonzero(canvas.get_image(0, 0, canvas.width, canvas.height))
    assert len(xs) in (0, 256)
    return (xs.min(), ys.min()) if len(xs) else None


def answer(regs):
    return regs.ax, regs.bx, regs.cx, regs.dx


def test_a_cursor_from_text(machine):
    machine.canvas.clear(6)
    machine.mouse.set_cursor(Cursor.from_text(["#o. x", "", "o"], hot_x=1, hot_y=-2))
    machine.mouse.move_to(11, 8)
    machine.mouse.show()
    assert machine.canvas.get_image(10, 10, 6, 3).tolist() == [[0, 15, 6, 6, 9, 6], [6] * 6, [15] + [6] * 5]


def test_the_masks_are_those_of_function_9():
    assert ARROW.masks[:4] == bytes.fromhex("ff3f ff1f")
    assert ARROW.masks[32:36] == bytes.fromhex("0000 0040")


def test_hidden_shows_again_even_after_an_error(machine, mouse):
    mouse.show()
    with mouse.hidden():
        assert corner(machine) is None
    with pytest.raises(KeyError), mouse.hidden():
        raise KeyError
    assert corner(machine) == (320, 240)


def test_the_counter_has_no_floor(machine, mouse):
    for _ in range(300):
        mouse.hide()
    assert mouse.int33(ax=0x2A).ax == 0x10000 - 301
    for _ in range(300):
        mouse.show()
    assert corner(machine) is None
    mouse.show()
    assert corner(machine) == (320, 240)


def test_the_cursor_ignores_the_programs_registers_and_clipping(machine, mouse):
    machine.card.outw(0x3C4, 0x0102)
    machine.card.outw(0x3CE, 0x1803)
    with machine.canvas.clip(0, 0, 1, 1):
        mouse.show()
    assert machine.canvas.get_pixel(335, 255) == 15
    assert (machine.card.inb(0x3C5), machine.card.inb(0x3CF)) == (0x01, 0x18)


def test_paint_beside_the_cursor_survives(machine, mouse):
    mouse.move_to(323, 240)
    mouse.show()
    machine.canvas.put_pixel(322, 240, 5)
    mouse.hide()
    assert machine.canvas.get_pixel(322, 240) == 5


def test_a_hot_spot_is_a_signed_byte(machine, mouse):
    mouse.int33(ax=9, bx=0x0164, cx=0x00F0, data=BLOCK.masks)
    mouse.show()
    assert corner(machine) == (220, 256)


def test_new_limits_leave_a_negative_position_that_is_inside_them(mouse):
    mouse.int33(ax=7, cx=-100 & 0xFFFF, dx=600)
    mouse.move_to(-40, 0)
    mouse.int33(ax=7, cx=-50 & 0xFFFF, dx=500)
    assert mouse.position == (-40, 0)


@pytest.mark.parametrize(("x", "hidden"), [(84, False), (85, True), (200, True), (201, False)])
def test_the_exclusion_area_hides_a_cursor_that_touches_it(machine, mouse, x, hidden):
    mouse.move_to(x, 150)
    mouse.show()
    mouse.int33(ax=0x10, cx=200, dx=200, si=100, di=100)
    assert (corner(machine) is None) == hidden


def test_an_excluded_cursor_stays_hidden_until_it_is_shown(machine, mouse):
    mouse.show()
    mouse.int33(ax=0x10, cx=300, dx=200, si=400, di=300)
    mouse.move_to(10, 10)
    assert corner(machine) is None
    mouse.show()
    assert corner(machine) == (10, 10)


def test_restoring_a_state_moves_a_visible_cursor(machine, mouse):
    mouse.show()
    saved = mouse.int33(ax=0x16).data
    assert len(saved) == mouse.int33(ax=0x15).bx
    mouse.move_to(10, 10)
    mouse.int33(ax=0x17, data=bytearray(saved))
    assert corner(machine) == (320, 240)


def test_a_mode_set_centres_and_keeps_the_handler_and_the_ratio(machine, mouse):
    calls = []
    mouse.set_handler(calls.append, Event.MOTION)
    mouse.int33(ax=0x0F, cx=4, dx=4)
    mouse.move_to(600, 400)
    machine.card.set_mode(0x13)
    mouse.move(1, 1)
    assert [answer(regs) for regs in calls] == [(1, 0, 322, 102)]


def test_a_loaded_state_of_another_mode_counts_as_a_mode_set(machine, mouse):
    graphics = machine.card.save_state()
    machine.card.set_mode(0x03)
    mouse.show()
    machine.card.load_state(graphics)
    assert mouse.position == (320, 240)
    mouse.show()
    assert corner(machine) == (320, 240)


def test_a_reset_clears_the_counts_but_not_the_sensitivity(mouse):
    mouse.int33(ax=0x1A, bx=25, cx=300, dx=70)
    mouse.press("left")
    mouse.move(5, 5)
    mouse.int33(ax=0)
    assert answer(mouse.int33(ax=5)) == (1, 0, 0, 0)
    assert answer(mouse.int33(ax=0x0B))[2:] == (0, 0)
    assert answer(mouse.int33(ax=0x1B))[1:] == (25, 100, 70)


def test_a_fourth_button_reads_as_zeros(mouse):
    mouse.press("middle")
    assert answer(mouse.int33(ax=5, bx=3)) == (4, 0, 0, 0)
    assert mouse.int33(ax=5, bx=2).bx == 1


def test_a_button_cannot_go_down_twice(mouse):
    mouse.release("left")
    mouse.press("left")
    mouse.press("left")
    assert (mouse.int33(ax=5).bx, mouse.int33(ax=6).bx) == (1, 0)


@pytest.mark.parametrize(("setting", "units"), [(0, 2), (5, 2), (25, 24), (50, 64), (52, 70), (100, 224)])
def test_sensitivity_scales_the_motion_and_not_the_count(mouse, setting, units):
    mouse.int33(ax=0x1A, bx=setting, cx=50, dx=50)
    for _ in range(64):
        mouse.move(1, 1)
    assert mouse.position == (320 + units, 272)
    assert answer(mouse.int33(ax=0x0B))[2:] == (64, 64)


def test_a_ratio_of_zero_is_ignored(mouse):
    mouse.int33(ax=0x0F, cx=24, dx=24)
    mouse.int33(ax=0x0F, cx=0, dx=1)
    mouse.move(9, 9)
    assert mouse.position == (323, 243)
    assert mouse.int33(ax=0x0B).cx == 9


@pytest.mark.parametrize(
    ("threshold", "seconds", "units"),
    [(0, None, 16), (0, 0.25, 16), (0, 0.24, 32), (200, 0.1, 16), (1, 15, 32)],
)
def test_motion_above_the_threshold_counts_double(mouse, threshold, seconds, units):
    mouse.int33(ax=0x13, dx=threshold)
    mouse.move(16, 0, seconds=seconds)
    assert mouse.position == (320 + units, 240)
    assert mouse.int33(ax=0x0B).cx == 16


def test_a_handler_gets_the_mickeys_and_may_call_the_driver(mouse):
    seen = []
    mouse.set_handler(lambda regs: seen.append((regs.si, regs.di, regs.ch, mouse.int33(ax=3).cx)))
    mouse.move(3, -4)
    mouse.move(3, 0)
    mouse.set_handler(None)
    mouse.move(1, 1)
    assert seen == [(3, 0xFFFC, 1, 323), (6, 0xFFFC, 1, 326)]


def test_swapping_returns_the_old_handler(mouse):
    mouse.set_handler(print, Event.RIGHT_PRESS)
    old = mouse.int33(ax=0x14, cx=1, handler=repr)
    assert (old.cx, old.handler) == (8, print)


def test_a_disabled_driver_shows_and_hears_nothing(machine, mouse):
    mouse.show()
    assert mouse.int33(ax=0x1F).ax == 0x1F
    mouse.move(9, 9)
    mouse.press("left")
    assert (corner(machine), mouse.int33(ax=0x26).bx) == (None, 0xFFFF)
    mouse.int33(ax=0x20)
    assert (corner(machine), mouse.int33(ax=5).bx) == ((320, 240), 0)


def test_a_negative_ratio_reverses_the_motion_and_is_saved(mouse):
    mouse.int33(ax=0x0F, cx=-8 & 0xFFFF, dx=8)
    mouse.int33(ax=0x17, data=mouse.int33(ax=0x16).data)
    mouse.move(10, 10)
    assert mouse.position == (310, 250)


def test_any_type_of_text_cursor_but_0_is_the_cards_own(machine):
    machine.card.set_mode(0x03)
    machine.mouse.int33(ax=0x0A, bx=0x100, cx=2, dx=5)
    assert machine.mouse.int33(ax=0x25).ah >> 4 & 3 == 1
