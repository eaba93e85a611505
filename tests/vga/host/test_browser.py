"""What the browser host does beyond the contract, in Chromium."""

from contextlib import closing

import numpy as np
import pytest

from tests.browser import forbid_long_presses, install, python, seen
from tests.vga.host.browser_rig import BORDER, BrowserRig, prepare
from tests.vga.host.probe import noise
from tests.vga.host.tall import set_tall_mode
from vga import VGA, Canvas
from vga.host import HostError
from vga.host.browser import BrowserHost
from vga.host.picture import Enlarger
from vga.host.viewport import Viewport
from vga.rect import Rect


@pytest.fixture(scope="module")
def page(chromium, url):
    page = prepare(chromium.new_page(has_touch=True), url)
    forbid_long_presses(page)
    return page


@pytest.fixture
def rig(page):
    with closing(BrowserRig(page)) as rig:
        yield rig
        resize(rig, 640 + 2 * BORDER, 480)


@pytest.fixture
def card():
    """With the picture that a rig starts with."""
    card = VGA()
    card.set_mode(0x12)
    noise(Canvas(card))
    return card


def resize(rig, width, height, density=1):
    metrics = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
    rig.devtools.send("Emulation.setDeviceMetricsOverride", metrics)
    rig.page.wait_for_function(f"innerWidth == {width} && Math.abs(devicePixelRatio - {density}) < 0.001")
    rig.tick()


def picture(rig):
    """Without the black border."""
    pixels = seen(rig.devtools)
    lit = pixels.any(axis=2)
    return pixels[np.ix_(lit.any(axis=1), lit.any(axis=0))]


def touch(rig, kind, *points):
    fingers = [{"x": BORDER + x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
    rig.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def test_it_needs_a_canvas():
    with pytest.raises(HostError, match="<canvas>"):
        BrowserHost(VGA(), "canvas")


@pytest.mark.parametrize(
    ("window", "factor"),
    [
        ((1301, 960, 1), 2),
        ((1104, 768, 1.25), 2),
        ((902, 640, 1.5), 2),
        ((640, 501, 2), 2),
        ((845, 480, 3), 3),
    ],
)
def test_a_whole_factor_is_exact_at_any_density(rig, card, window, factor):
    resize(rig, *window)
    assert np.array_equal(picture(rig), card.screen().repeat(factor, 0).repeat(factor, 1))


@pytest.mark.parametrize(("window", "size"), [((844, 390, 3), (1560, 1170)), ((912, 1368, 2), (1824, 1368))])
def test_a_dense_screen_is_filled_with_the_cards_own_colours(rig, card, window, size):
    resize(rig, *window)
    pixels = picture(rig)
    assert pixels.shape[1::-1] == size
    middles = (((np.arange(count) + 0.5) * size[0] / 640).astype(int) for count in (480, 640))
    assert np.array_equal(pixels[np.ix_(*middles)], card.screen())
    assert len(np.unique(pixels @ [65536, 256, 1])) == 15


@pytest.mark.parametrize(("window", "size"), [((1280, 720), (960, 720)), ((400, 700), (400, 300))])
def test_a_small_window_is_filled_and_its_corners_are_reached(rig, window, size):
    resize(rig, *window)
    assert picture(rig).shape[1::-1] == size
    left, top = ((room - side) // 2 for room, side in zip(window, size, strict=True))
    for x, y in (0, 0), (size[0] - 0.5, size[1] - 0.5):
        rig.page.mouse.click(left + x, top + y)
    assert rig.heard("press") == ["press left 0 0", "press left 639 479"]


def test_a_tall_mode_fills_an_upright_phone_with_exact_square_pixels(rig, card):
    resize(rig, 390, 844, 3)
    assert rig.probe.get("room") == [390, 844]
    install(rig.page, "tests/vga/host/tall.py")
    python(rig.page, "from tests.vga.host import tall; tall.set_tall_mode(host.card)")
    python(rig.page, "tests.vga.host.probe.noise(vga.Canvas(host.card))")
    rig.tick()
    set_tall_mode(card)
    noise(Canvas(card))
    assert np.array_equal(picture(rig), card.screen().repeat(3, 0).repeat(3, 1))
    rig.page.mouse.click(3 + 383, 38 + 767)
    assert rig.heard("press") == ["press left 383 767"]


def test_the_wish_for_less_motion_is_followed(rig):
    for wish, reduced in ("reduce", True), ("no-preference", False):
        rig.page.emulate_media(reduced_motion=wish)
        rig.tick()
        assert rig.probe.get("reduced_motion") is reduced


def test_a_whole_scale_is_the_most_that_the_picture_grows(rig, card):
    rig.probe.call("set_scale", 1)
    resize(rig, 1001, 901)
    assert np.array_equal(picture(rig), card.screen())


def test_the_crt_look_is_the_desktops(rig, card):
    resize(rig, 1280, 960)
    rig.probe.call("set_crt", True)
    rig.tick()
    rig.probe.fill(100, 100, 30, 20, 15)
    Canvas(card).fill_rect(100, 100, 30, 20, 15)
    rig.tick()
    strips = Enlarger(Viewport((640, 480), (1280, 960), None), tube=True).draw(
        card.scan(), Rect(0, 0, 640, 480)
    )
    assert np.array_equal(picture(rig), np.concatenate([pixels for _, pixels in strips])[..., :3])


def test_the_browser_keeps_its_shortcuts(rig):
    rig.page.evaluate(
        "() => { taken = []; onkeydown = key => { if (key.defaultPrevented) taken.push(key.code) } }"
    )
    theirs = "F5 F6 F11 F12 Control+r Meta+l Control+Tab Control+PageDown Alt+ArrowLeft Alt+d Control+-"
    for keys in *theirs.split(), "F1", "Control+z", "Meta+y", "Tab", "Space", "Backspace", "/":
        rig.page.keyboard.press(keys)
    taken = rig.page.evaluate("onkeydown = null, taken")
    assert taken == ["F1", "KeyZ", "KeyY", "Tab", "Space", "Backspace", "Slash"]
    typed = "ctrl+r", "ctrl+l", "alt+d", "f1", "ctrl+z", "ctrl+y", "tab", " ", "backspace", "/"
    assert rig.heard("typed") == [f"typed {key}" for key in typed]


def test_only_keys_that_move_or_erase_repeat(rig):
    for name in "a", "enter", "left":
        for down in True, True, False:
            rig.key(name, down)
    assert rig.heard("typed") == ["typed a", "typed enter", "typed left", "typed left"]


def test_alt_enter_only_switches_to_full_screen_and_back(rig):
    for on in True, False:
        rig.tap("alt", "enter")
        rig.until(lambda on=on: rig.probe.get("fullscreen") is on)
    assert rig.heard("typed") == []


def test_dead_keys_and_input_methods_type_while_text_is_entered(rig):
    rig.click(5, 5)
    rig.heard()
    rig.probe.call("set_typing", True)
    rig.page.keyboard.type("Z")
    rig.devtools.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    rig.page.keyboard.insert_text("e\N{COMBINING ACUTE ACCENT}")
    rig.click(5, 5)
    rig.page.keyboard.insert_text("ß")
    rig.tap("backspace")
    rig.probe.call("set_typing", False)
    rig.tap("a")
    assert rig.heard("typed") == [
        f"typed {key}" for key in ("Z", "´", "backspace", "é", "ß", "backspace", "a")
    ]


def test_a_finger_calls_the_keyboard_by_a_button_that_then_shows_the_text(rig):
    rig.page.touchscreen.tap(300, 300)
    rig.heard()
    rig.probe.call("set_typing", True)
    assert rig.page.evaluate("document.activeElement.tagName") == "CANVAS"
    (field := rig.page.get_by_label("Keyboard")).tap()
    rig.page.keyboard.insert_text("Adx")
    rig.tap("backspace")
    assert rig.heard("typed") == ["typed A", "typed d", "typed x", "typed backspace"]
    assert (field.input_value(), field.evaluate("field => field.style.color")) == ("Ad", "rgb(255, 255, 255)")


def test_ctrl_click_is_the_right_button_and_two_buttons_can_be_down(rig):
    rig.key("ctrl", True)
    rig.click(1, 2)
    rig.key("ctrl", False)
    for name, down in ("left", True), ("right", True), ("left", False), ("right", False):
        rig.button(name, down)
    buttons = "press right", "release right", "press left", "press right", "release left", "release right"
    assert rig.heard("press", "release") == [f"{button} 1 2" for button in buttons]


def test_a_cancelled_touch_ends_a_drag_without_pointing(rig):
    touch(rig, "Start", (10, 10))
    touch(rig, "Move", (100, 10))
    touch(rig, "Cancel")
    assert rig.heard() == ["press left 10 10", "release left 100 10 not pointing"]
    assert rig.probe.get("touch")


def test_a_finger_may_just_miss_the_pictures_edge(rig):
    for x in -30, -10, 650:
        rig.page.touchscreen.tap(BORDER + x, 100)
    assert rig.heard("press") == ["press left 0 100", "press left 639 100"]


@pytest.mark.parametrize("thumb", [(-60, 400), (5, 400)])
def test_a_thumb_on_the_margin_keeps_no_finger_from_tapping(rig, thumb):
    touch(rig, "Start", thumb)
    touch(rig, "Start", thumb, (300, 200))
    finger = {"x": BORDER + 300, "y": 200, "id": 1}
    rig.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [finger]})
    heard = rig.heard()
    touch(rig, "Cancel")
    assert heard == ["press left 300 200", "release left 300 200"]


def test_turning_the_phone_calls_off_a_drag(rig):
    touch(rig, "Start", (10, 10))
    touch(rig, "Move", (100, 10))
    assert rig.heard() == ["press left 10 10"]
    resize(rig, 480, 800)
    touch(rig, "End")
    assert rig.heard() == ["release left 100 10 not pointing"]


def test_a_second_finger_neither_clicks_nor_zooms(rig):
    touch(rig, "Start", (300, 200))
    for spread in range(20, 200, 20):
        touch(rig, "Start" if spread == 20 else "Move", (300 - spread, 200), (300 + spread, 200))
    touch(rig, "End")
    assert rig.heard() == ["press left 300 200", "release left 120 200"]
    assert rig.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]


def test_the_speaker_opens_at_the_first_note_and_plays_square_waves(rig):
    rig.page.evaluate("""() => {
        contexts = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () { start.call(source = this) };
        AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this) } };
    }""")
    rig.click(1, 1)
    rig.heard()
    assert rig.page.evaluate("contexts.length") == 0
    rig.probe.call("beep", [[500, 0.1]])
    samples = np.array(rig.page.evaluate("[...source.buffer.getChannelData(0)]"))
    assert (len(set(samples)), np.count_nonzero(np.diff(samples))) == (2, 99)
    assert 0.05 < samples.max() < 0.2
    rig.probe.call("silence")
    rig.page.wait_for_function("contexts.length == 1 && contexts[0].state == 'closed'")


def test_only_the_last_picture_of_a_step_is_drawn(rig, card):
    before = rig.probe.get("presented")
    python(rig.page, "host.run(lambda: [(probe.fill(0, 0, 9, 9, ink), host.tick()) for ink in (1, 2)])")
    Canvas(card).fill_rect(0, 0, 9, 9, 2)
    assert np.array_equal(rig.pixels(), card.screen())
    assert rig.probe.get("presented") == before + 1


def test_the_frame_that_answers_a_click_is_asked_for_during_it(rig):
    python(rig.page, "host.run(host.tick)")
    rig.page.evaluate("""() => {
        const request = requestAnimationFrame;
        during = [];
        requestAnimationFrame = callback => (during.push(window.event?.type), request(callback));
    }""")
    rig.click(1, 1)
    assert rig.page.evaluate("during.filter(Boolean)") == ["pointerdown", "pointerup"]


def test_an_idle_page_dozes_and_input_wakes_it(rig):
    python(rig.page, "steps = []; host.run(lambda: (host.tick(idle=True), steps.append(host.now)))")
    rig.until(lambda: python(rig.page, "len(steps) > 3 and steps[-3] > steps[0] + 1.1"))
    assert python(rig.page, "min(b - a for a, b in zip(steps[-3:], steps[-2:]))") > 0.09
    rig.page.evaluate("""async () => {
        dispatchEvent(new KeyboardEvent("keydown", {key: "a", code: "KeyA"}));
        await new Promise(requestAnimationFrame);
        woken = pyodide.runPython("host.held('a')");
    }""")
    assert rig.page.evaluate("woken")
