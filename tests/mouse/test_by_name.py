"""Presses and places in pixels, and the cursor under a picture's palette."""

import numpy as np
import pytest
from PIL import Image

from mouse.driver import Cursor, MouseError, Press


@pytest.mark.parametrize(
    ("mode", "pointer", "pixel"),
    [
        (0x13, (319, 199), (319, 199)),
        (0x12, (7, 9), (7, 9)),
        (0x06, (7, 9), (7, 4)),
        (0x01, (19, 33), (2, 2)),
    ],
)
def test_presses_come_in_order_and_in_the_units_of_a_canvas(machine, mode, pointer, pixel):
    machine.card.set_mode(mode)
    machine.host.click(0, 0, "right")
    machine.host.press(*pointer)
    machine.host.tick()
    mouse = machine.mouse
    assert list(iter(mouse.read_press, None)) == [Press(0, 0, "right"), Press(*pixel, "left")]
    assert (mouse.pixel, mouse.held(), mouse.held("right")) == (pixel, True, False)
    assert mouse.int33(ax=5).bx == 1


def test_a_mode_set_forgets_the_presses(machine):
    machine.mouse.press()
    machine.card.set_mode(0x13)
    assert machine.mouse.read_press() is None


def test_a_page_is_set_by_name(machine):
    machine.card.set_mode_x()
    machine.mouse.set_page(2)
    assert machine.mouse.int33(ax=0x1E).bx == 2
    with pytest.raises(MouseError, match="page must be from 0 to 2"):
        machine.mouse.set_page(3)


def cursor_on(machine, mode, colors):
    """The grey of a cursor's black, white and inverting pixel, on colour 1 of a picture of these greys."""
    machine.card.set_mode(mode)
    picture = Image.fromarray(np.uint8([[1, 1, 1, *range(len(colors))]]))
    picture.putpalette(bytes(level for level in colors for _ in range(3)).ljust(768, bytes(colors[:1])))
    machine.canvas.put_image(0, 0, *machine.canvas.load_picture(picture, own_palette=True))
    machine.mouse.set_cursor(Cursor.from_text(["#ox"]))
    machine.mouse.move_to(0, 0)
    machine.mouse.show()
    return machine.card.screen()[0, :3, 1].tolist()


@pytest.mark.parametrize("mode", [0x04, 0x12, 0x13])
def test_the_cursor_takes_the_darkest_and_brightest_of_a_pictures_colours(machine, mode):
    assert cursor_on(machine, mode, [130, 200, 255, 0]) == [0, 255, 0]


@pytest.mark.parametrize("mode", [0x12, 0x13])
def test_a_palette_without_contrast_gets_black_and_white_in_free_entries(machine, mode):
    assert cursor_on(machine, mode, [120, 124, 128]) == [0, 255, 255]


def test_the_cursor_avoids_a_colour_that_cycles_and_has_its_own_again_after_a_mode_set(machine):
    cursor_on(machine, 0x13, [0, 8, 255, 227])
    machine.card.palette.cycle(1, 2)
    machine.mouse.move_to(0, 0)
    assert machine.canvas.get_pixel(1, 0) == 3
    machine.card.set_mode(0x13)
    machine.card.set_dac(15, [(0, 0, 0)])
    machine.mouse.move_to(0, 0)
    machine.mouse.show()
    assert machine.canvas.get_pixel(1, 0) == 15
