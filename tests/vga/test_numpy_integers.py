"""Each call does with numpy's integers, of every size that holds them, what it does with plain ones."""

import re

import numpy as np
import pytest

from mouse.driver import Cursor, Mouse
from tests.vga.cards import MODE_X, card_in
from vga import Canvas, Rect, TextCanvas
from vga.host import HeadlessHost, Pointer, Travel, Wheel

# Each number in these is tried as one of numpy's.
CALLS = """
(r := Rect(200, 200, 100, 100)), r.right, r.bottom, r.center, r._replace(x=250).right, r.empty
box.contains(200, 200), box.moved(200, 120), box.inset(130), box.inset(100, 200), box.middle(250, 120)
box.row(200, 100), box.column(-100, 120), box.side_by_side([200, 100], 100), box.stacked(2, 100)
Rect(100, 100, 120, 120).overlap(Rect(110, 110, 120, 120))
card.set_mode(19), card.mode, card.int10(ax=3077, cx=200, dx=199), card.int10(ah=13, cx=200, dx=199)
card.outb(968, 200), card.outb(969, 63), card.outw(964, 258), card.inb(968), card.inb(986)
card.poke(655560, 200), card.peek(655560), card.poke(655560, 100), card.peek(1098), card.poke(200, 1)
card.outw(974, 517), card.poke(655560, 200), card.outw(974, 2053), card.peek(655560)
card.outw(974, 773), card.outw(974, 6147), card.poke(700000, 100), card.peek(700000)
card.write(655360, b"abc"), card.copy(655400, 655360, 200), card.read(655400, 200), card.read(250, 100)
card.set_dac(200, [(255, 100, 1)], bits=8), card.set_palette([1, 2, 63])
canvas.clear(9), canvas.put_pixel(200, 120, 3), canvas.get_pixel(200, 120), canvas.line(250, 3, 100, 127, 4)
canvas.rect(200, 100, 100, 120, 4), canvas.fill_rect(120, 120, 120, 120, 5)
canvas.fill_pattern(201, 101, 100, 120, b"patterns", 4, 2), canvas.get_image(250, 100, 120, 120).tolist()
canvas.circle(200, 100, 120, 4), canvas.fill_ellipse(100, 100, 120, 127, 3), canvas.flood_fill(100, 100, 2, 4)
canvas.arc(120, 120, 100, 90, 200, 20, 4), canvas.fill_arc(120, 120, 100, 90, -100, 100, 3)
canvas.fill_polygon([(250, 10), (10, 127), (120, 120)], 4), canvas.text(250, 120, "Text", 4, 2, scale=100)
canvas.put_image(250, 120, [[1, 2] * 100], [[0, 1] * 100], "xor")
canvas.clip(200, 100, 100, 120).__enter__(), canvas.fill_rect(0, 0, 500, 500, 1)
(c := Canvas.virtual(card, 640, 400)).show(200, 100), c.page, c.width
card.set_mode(3), (t := TextCanvas(card, 7)).box(70, 20, 100, 120, 200), t.print(75, 22, "Text", 100)
card.set_mode(3), (t := TextCanvas(card, 7)).show_cursor(79, 24), t.attribute(79, 24), t.flip(), t.page
card.set_mode(3), card.set_text_cell(79, 24, 200), card.text_cell(79, 24)
mouse.move_to(200, 120), mouse.move(120, 120, 5), mouse.move(-100, 100), mouse.position, mouse.int33(11)
mouse.int33(7, cx=200, dx=100), mouse.int33(al=4, cl=250, dl=120), mouse.int33(3), mouse.set_handler(id, 127)
mouse.set_cursor(Cursor(bytes(512), 100, -100, 32, 64)), mouse.move_to(120, 127)
host.move(200, 120), host.move_by(100, 100), host.click(250, 127), host.tick(), mouse.position
host.wheel(100), host.wheel(100), host.post(Wheel(100), Wheel(100)), host.tick(), host.read_wheel()
host.post(Pointer(200, 120)), host.tick(), mouse.position
host.set_captured(1), host.post(Travel(120, 120), Travel(120, 120)), host.tick(), mouse.int33(11)
host.advance(200), host.advance(100), host.at(1, host.close), host.tick(), host.tick(), host.closed, host.now
host.beep([(200, 30), (120, 1)]), host.sounds, host.set_scale(2), host.scale
"""
KINDS = np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.int64, np.uint64


def outcome(call, mode, number):
    card = card_in(mode)
    host = HeadlessHost(card)
    mouse = Mouse(card, host)
    mouse.show()
    names = {"card": card, "host": host, "mouse": mouse, "canvas": Canvas(card), "number": number}
    names |= {kind.__name__: kind for kind in (Canvas, Cursor, Pointer, Rect, TextCanvas, Travel, Wheel)}
    names["box"] = Rect(300, 300, 300, 300)
    result = eval(re.sub(r"-?\b\d+\b", r"number(\g<0>)", call), names)
    return repr(result), card.hardware.memory.flat.tobytes(), card.screen().tobytes()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", [0x10, MODE_X])
@pytest.mark.parametrize("call", CALLS.strip().splitlines())
def test_numpys_integers_act_as_plain_ones(call, mode):
    expected = outcome(call, mode, int)
    for kinds in KINDS, KINDS[1:], KINDS[-1:] + KINDS:

        def first_that_holds(value, kinds=kinds):
            return next(kind(value) for kind in kinds if np.iinfo(kind).min <= value <= np.iinfo(kind).max)

        assert outcome(call, mode, first_that_holds) == expected
