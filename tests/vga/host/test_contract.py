"""What every host promises. To hold another host to it, write a `Rig`, and name its fixture in HOSTS."""

from contextlib import closing

import numpy as np
import pytest

from tests.vga.host.browser_rig import BrowserRig, prepare
from tests.vga.host.probe import noise
from tests.vga.host.rigs import HeadlessRig, WindowRig
from vga import VGA, Canvas
from vga.host import HeadlessHost

HOSTS = ["headless", *(pytest.param(host, marks=pytest.mark.slow) for host in ("window", "browser"))]
BUTTONS = "press", "release"


@pytest.fixture
def headless():
    return HeadlessRig(HeadlessHost(VGA()))


@pytest.fixture
def window(open_window, bare):
    with closing(WindowRig(open_window(bare, scale=1))) as rig:
        yield rig


@pytest.fixture(scope="module")
def page(chromium, url):
    return prepare(chromium.new_page(), url)


@pytest.fixture
def browser(page):
    with closing(BrowserRig(page)) as rig:
        yield rig


@pytest.fixture(params=HOSTS)
def rig(request):
    return request.getfixturevalue(request.param)


def test_the_picture_is_exact_and_follows_a_small_change(rig):
    twin = VGA()
    twin.set_mode(0x12)
    noise(Canvas(twin))
    rig.until(lambda: np.array_equal(rig.pixels(), twin.screen()), "the picture")
    Canvas(twin).fill_rect(630, 200, 10, 3, 0)
    rig.probe.fill(630, 200, 10, 3, 0)
    rig.until(lambda: np.array_equal(rig.pixels(), twin.screen()), "the change")


def test_an_unchanged_picture_is_not_presented_again_while_time_passes(rig):
    rig.heard()
    presented, start = rig.probe.get("presented"), rig.probe.get("now")
    rig.probe.paint(0x12, 0)
    rig.until(lambda: rig.probe.get("now") > start + 0.1, "the clock")
    assert rig.probe.get("presented") == presented


def test_each_button_taps_and_each_corner_is_reached(rig):
    expected = []
    for name, x, y in ("left", 0, 0), ("right", 639, 479), ("middle", 639, 0), ("left", 0, 479):
        rig.click(x, y, name)
        expected += [f"press {name} {x} {y}", f"release {name} {x} {y}"]
    assert rig.heard() == expected
    assert not rig.probe.get("touch")


def test_places_are_pixels_of_the_mode(rig):
    rig.probe.paint(0x13, 1)
    rig.heard()
    rig.move(639, 479)
    rig.until(lambda: rig.probe.place() == [319, 199], "the last pixel")


def test_beside_the_picture_only_a_release_counts_and_it_is_not_pointing(rig):
    rig.click(-20, 50)
    rig.move(30, 40)
    rig.button("left", True)
    rig.move(-20, 50)
    rig.button("left", False)
    assert rig.heard() == ["press left 30 40", "release left 0 50 not pointing"]


def test_keys_and_clicks_keep_their_order(rig):
    rig.move(7, 8)
    rig.key("a", True)
    rig.button("left", True)
    rig.key("a", False)
    rig.tap("enter")
    rig.button("left", False)
    assert rig.heard() == [
        *("down a", "typed a", "press left 7 8", "up a"),
        *("down enter", "typed enter", "up enter", "release left 7 8"),
    ]


def test_modifiers_make_chords_and_type_nothing_themselves(rig):
    for keys in "shift", "ctrl", "shift a", "ctrl z", "ctrl shift z", "alt x", "shift tab", "escape", "f2":
        rig.tap(*keys.split())
    rig.tap(" ")
    typed = "A", "ctrl+z", "ctrl+shift+z", "alt+x", "shift+tab", "escape", "f2", " "
    assert rig.heard("typed") == [f"typed {key}" for key in typed]


def test_several_keys_are_held_until_each_is_let_go(rig):
    def held():
        rig.heard()
        return [name for name in ("left", "A", "space", "shift", "ctrl") if rig.probe.call("held", name)]

    assert held() == []
    for name in "left", "a", "shift":
        rig.key(name, True)
    assert held() == ["left", "A", "shift"]
    rig.key("a", False)
    assert held() == ["left", "shift"]
    rig.key("shift", False)
    rig.key("left", False)
    assert held() == []


def test_losing_the_focus_lets_go_of_everything(rig):
    rig.move(30, 40)
    rig.key("a", True)
    rig.button("left", True)
    assert rig.heard("down", "press") == ["down a", "press left 30 40"]
    assert rig.probe.get("focused")
    rig.focus(False)
    rig.until(lambda: not rig.probe.get("focused"), "the loss of focus")
    assert sorted(rig.probe.heard()) == ["release left 30 40 not pointing", "up a"]
    rig.key("a", False)
    rig.button("left", False)
    rig.focus(True)
    rig.until(lambda: rig.probe.get("focused"), "the focus")
    assert rig.heard() == []


def test_a_russian_letter_has_a_latin_one_at_its_place(rig):
    rig.tap_russian("в", "d")
    assert rig.heard() == ["down d", "typed в", "up d"]
    assert [rig.probe.call("latin_key", key) for key in ("в", "ö", "d", "enter")] == ["d", "ö", "d", "enter"]
    rig.key("ctrl", True)
    rig.tap_russian("ы", "s")
    rig.key("ctrl", False)
    assert rig.heard("typed") == ["typed ctrl+s"]


def test_the_wheel_is_counted_and_is_no_key_and_no_button(rig):
    rig.move(100, 100)
    for notches in 3, -1:
        rig.wheel(notches)
        assert rig.heard() == []
        assert [rig.probe.call("read_wheel") for _ in range(2)] == [notches, 0]


def test_a_captured_pointer_travels_without_end_and_has_no_place(rig):
    rig.move(100, 100)
    rig.heard()
    rig.probe.call("set_captured", True)
    rig.heard()
    travelled = np.zeros(2, int)
    for _ in range(8):
        rig.push(150, -20)
        for line in rig.heard("travel"):
            travelled += np.array(line.split()[1:], int)
    assert travelled.tolist() == [1200, -160]
    rig.button("left", True)
    rig.button("left", False)
    assert rig.heard(*BUTTONS) == ["press left 100 100", "release left 100 100"]
    rig.probe.call("set_captured", False)
    rig.heard()
    rig.move(5, 6)
    rig.until(lambda: rig.probe.place() == [5, 6], "the free pointer")


def test_text_reaches_the_clipboard(rig):
    assert rig.probe.call("copy_text", "Königsbergerin 1994 ♠") is True
    assert rig.clipboard() == "Königsbergerin 1994 ♠"


def test_a_beep_does_not_wait(rig):
    start = rig.probe.get("now")
    assert rig.probe.call("beep", [[440, 20], [0, 1]]) is None
    assert rig.probe.get("now") - start < 10
    assert rig.probe.call("silence") is None


def test_the_crt_look_leaves_no_trace(rig):
    rig.heard()
    plain = rig.pixels()
    for on in True, False:
        rig.probe.call("set_crt", on)
        rig.heard()
        assert rig.probe.get("crt") is on
    rig.until(lambda: np.array_equal(rig.pixels(), plain), "the plain picture")


def test_bad_values_are_refused(rig):
    misuses = ("set_scale", 0), ("held", "ctrl+z"), ("beep", [[-1, 1]]), ("beep", [440]), ("copy_text", 5)
    assert [rig.probe.call(*misuse) for misuse in misuses] == ["HostError"] * len(misuses)


def test_a_closed_host_delivers_and_presents_nothing(rig):
    rig.heard()
    presented = rig.probe.get("presented")
    rig.tap("a")
    rig.probe.call("close")
    rig.probe.call("close")
    rig.probe.paint(0x12, 1)
    rig.tick()
    assert (rig.probe.get("closed"), rig.probe.heard(), rig.probe.get("presented")) == (True, [], presented)
