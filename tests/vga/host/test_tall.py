"""A mode for an upright screen, from the registers to the pointer."""

import numpy as np
import pytest

from mouse.driver import Mouse
from tests.programs import require
from tests.vga.cards import noise
from tests.vga.host.tall import set_tall_mode
from tests.vga.test_qemu_check import run
from vga import VGA, Canvas, Rect
from vga.host import HeadlessHost
from vga.host.viewport import Viewport

TALL = 384, 768


@pytest.fixture
def card():
    card = VGA()
    set_tall_mode(card)
    Canvas(card).put_image(0, 0, noise(1, TALL[::-1], 16))
    return card


def test_the_monitor_shows_all_that_the_canvas_has_drawn(card):
    assert np.array_equal(card.scan().pixels, noise(1, TALL[::-1], 16))
    assert round(card.refresh_rate) == 60


@pytest.mark.slow
def test_qemu_shows_the_same(card, tmp_path):
    require("qemu-system-i386")
    assert run(tmp_path, {"tall": card.save_state()}).stdout == "tall: 0 pixels differ\n"


@pytest.mark.parametrize("place", [(0, 0), (191, 601), (383, 767)])
def test_the_mouse_driver_counts_in_pixels_and_draws_its_cursor_there(place):
    host = HeadlessHost(card := VGA())
    mouse = Mouse(card, host)
    set_tall_mode(card)
    Canvas(card).clear(1)
    mouse.show()
    host.move(*place)
    host.tick()
    assert mouse.position == place
    assert tuple(np.argwhere(card.scan().pixels != 1)[0]) == place[::-1]


@pytest.mark.parametrize(
    ("picture", "room", "scale", "area"),
    [
        (TALL, (1170, 2532), "fit", (0, 96, 1170, 2340)),
        (TALL, (1170, 2532), None, (9, 114, 1152, 2304)),
        (TALL, (600, 1000), None, (50, 0, 500, 1000)),
        (TALL, (600, 1000), 2, (108, 116, 384, 768)),
        (TALL, (640, 480), None, (200, 0, 240, 480)),
        ((360, 400), (640, 1000), None, (0, 260, 640, 480)),  # 40 columns of text
        ((360, 480), (640, 1000), None, (0, 260, 640, 480)),
        ((400, 600), (640, 1000), None, (0, 260, 640, 480)),
    ],
)
def test_only_a_tall_mode_has_another_shape_than_the_monitors(picture, room, scale, area):
    assert Viewport(picture, room, scale).area == Rect(*area)
