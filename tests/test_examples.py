"""The programs of docs/examples, played by a script. Their golden pictures are those that the docs show."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.xvfb import Desktop, wait_until
from vga import FONT_8X14, VGA, Canvas, TextCanvas
from vga.host import HeadlessHost

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.py"))
RED, YELLOW, WHITE = 12, 14, 15


@pytest.fixture
def host():
    return HeadlessHost(VGA())


def play(name, host, until):
    host.at(until, host.close)
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))["run"](host)


def watch(host, look, *ticks):
    """A list that will hold what `look()` gives at each of these ticks."""
    seen = []
    for tick in ticks:
        host.at(tick, lambda: seen.append(look()))
    return seen


def says(host, message):
    """Whether the lander's large white message is this one."""
    ink = FONT_8X14.render(message).repeat(2, axis=0).repeat(2, axis=1)
    shown = host.card.scan().pixels[130:, 320 - 8 * len(message) :][: ink.shape[0], : ink.shape[1]]
    return (shown[ink] == WHITE).all()


def test_the_lander_lands_under_a_steady_hand(host, assert_picture):
    flight = ("up", 118, 162), ("left", 323, 338), ("up", 338, 403), ("right", 403, 418), ("up", 457, 493)
    for key, start, end in flight:
        host.at(start, host.key_down, key)
        host.at(end, host.key_up, key)
    pictures = watch(host, host.frame, 380)
    play("lander", host, until=500)
    assert_picture(pictures[0], EXAMPLES / "lander.png")
    assert says(host, "The Eagle has landed.")


def test_the_lander_crashes_by_itself_and_starts_anew(host):
    crashed = watch(host, lambda: says(host, "One more crater."), 320, 330)
    host.at(321, host.key, "enter")
    play("lander", host, until=330)
    assert crashed == [True, False]


def test_the_copper_bars_fade_in_and_out_and_are_not_in_memory(assert_picture):
    host = HeadlessHost(VGA(beam=True))
    pictures = watch(host, host.frame, 3, 35, 75, 110, 145)
    host.at(75, host.key, "escape")
    play("copper", host, until=200)
    assert_picture(pictures[2], EXAMPLES / "copper.png")
    dark, rising, full, falling, gone = (picture.mean() for picture in pictures)
    assert 5 * dark < rising < full > falling > 5 * gone
    assert not host.closed
    assert not Canvas(host.card).get_image(0, 0, 40, 200).any()


def test_the_fish_eat_what_a_tap_drops(host, assert_picture):
    host.at(20, host.click, 170, 60)
    host.at(21, host.move, 200, 40)
    pictures = watch(host, host.frame, 45)
    food = watch(host, lambda: (host.card.scan().pixels == 70).any(), 20, 22, 23, 300)
    play("aquarium", host, until=300)
    assert_picture(pictures[0], EXAMPLES / "aquarium.png")
    assert food == [False, True, True, False]


@pytest.mark.parametrize(
    ("column", "result"), [(30, ["Gravis UltraSound", "220h", "IRQ 7"]), (45, [])], ids=["OK", "Cancel"]
)
def test_the_dialog_by_mouse_and_keys(host, assert_picture, column, result):
    host.at(1, host.click, 50 * 9, 13 * 16)
    host.at(2, host.key, "tab")
    host.at(2, host.key, "down")
    host.at(2, host.move, 32 * 9, 16 * 16)
    pictures = watch(host, host.frame, 5)
    host.at(5, host.click, column * 9, 16 * 16)
    assert play("dialog", host, until=9) == result
    assert_picture(pictures[0], EXAMPLES / "dialog.png")
    assert "(•) Gravis UltraSound" in TextCanvas(host.card).lines()[12]


def test_painting_filling_rubbing_out_and_clearing(host, assert_picture):
    def drag(button, start, *stops):
        host.press(*start, button)
        for stop in stops:
            host.move(*stop)
        host.release(*stops[-1], button)

    star = [(320, 70), (355, 180), (470, 180), (378, 248), (412, 358), (320, 290), (228, 358), (262, 248)]
    host.at(0, drag, "left", *star, (170, 180), (285, 180), star[0])
    host.at(1, host.click, 460, 450)
    host.at(2, host.click, 320, 220, "middle")
    host.at(3, host.move, 520, 330)
    host.at(4, drag, "right", (300, 220), (340, 220))
    host.at(5, host.key, "delete")
    pictures = watch(host, host.frame, 4)
    colors = watch(host, lambda: host.card.scan().pixels[[70, 220], 320].tolist(), 2, 4, 5, 6)
    play("paint", host, until=6)
    assert_picture(pictures[0], EXAMPLES / "paint.png")
    assert colors == [[RED, WHITE], [RED, YELLOW], [RED, WHITE], [WHITE, WHITE]]


def test_the_plasma_moves_by_its_palette_alone(host, assert_picture):
    first, second = watch(host, host.card.scan, 0), watch(host, host.card.scan, 30)
    play("plasma", host, until=30)
    assert_picture(first[0].rgb(), EXAMPLES / "plasma.png")
    assert np.array_equal(first[0].pixels, second[0].pixels)
    assert (first[0].rgb() != second[0].rgb()).any(axis=2).mean() > 0.9


def test_the_lanterns_rise_from_a_click_between_two_fades(host, assert_picture):
    host.at(10, host.click, 250, 150)
    host.at(30, host.click, 110, 170)
    host.at(31, host.move, 190, 70)
    host.at(70, host.key, "escape")
    pictures = watch(host, host.frame, 1, 60, 90)
    play("lanterns", host, until=200)
    assert_picture(pictures[1], EXAMPLES / "lanterns.png")
    dark, full, gone = (picture.mean() for picture in pictures)
    assert 5 * dark < full > 5 * gone
    assert not host.closed


@pytest.fixture(scope="module")
def desktop():
    with Desktop(window_manager=True) as desktop:
        yield desktop


@pytest.mark.parametrize("name", NAMES)
def test_an_example_runs_in_a_window(desktop, name):
    program = desktop.start([sys.executable, "-W", "error", EXAMPLES / f"{name}.py"])
    window = desktop.window(name.title())
    wait_until(lambda: len(np.unique(window.pixels()[::8, ::8])) > 3, "the picture")
    window.focus()
    window.key("Escape")
    assert program.wait(20) == 0
