from pathlib import Path

import numpy as np
import pytest

from vga import VGA
from vga.host import HeadlessHost, HostError, Motion


@pytest.fixture
def host(machine):
    return machine.host


@pytest.fixture
def events(host):
    events = []
    host.on_pointer(events.append)
    return events


def keys(host):
    host.tick()
    return list(iter(host.read_key, None))


def test_time_passes_only_in_ticks_and_jumps(host):
    for _ in range(60):
        host.tick(idle=True)
    host.advance(3600)
    assert host.now == 3601


def test_the_frame_is_the_one_last_presented(machine, host):
    machine.canvas.clear(4)
    assert not host.frame().any()
    host.tick()
    shown = machine.card.screen()
    machine.canvas.clear(2)
    assert np.array_equal(host.frame(), shown)


def test_only_a_changed_picture_is_presented(machine, host):
    host.present()
    machine.canvas.clear(0)
    machine.card.set_dac(5, [(1, 2, 3)])
    host.tick()
    assert host.presented == 1
    machine.card.set_dac(0, [(1, 2, 3)])
    host.tick()
    assert host.presented == 2


def test_ticks_make_the_text_cursor_blink():
    host = HeadlessHost(VGA())
    for _ in range(33):
        host.tick()
    assert 3 <= host.presented <= 5


def test_keys_wait_for_the_tick(host):
    host.type("Gru\u0308ße \r\n\t")
    assert host.read_key() is None
    assert keys(host) == [*"Grüße ", "enter", "tab"]


def test_keys_by_name(host):
    for name in ("ESC", "Return", "Space", "A", "a", "F11", "alt+enter", "F12", "Ctrl+Shift+Z", "shift+tab"):
        host.key(name)
    assert keys(host) == ["escape", "enter", " ", "A", "a", "f12", "ctrl+shift+z", "shift+tab"]


def test_input_arrives_in_its_order(host):
    seen = []
    host.on_pointer(lambda event: seen.append((host.read_key(), host.read_drop())))
    host.key("a")
    host.move(1, 1)
    host.drop("replay.txt")
    host.move(2, 2)
    host.key("b")
    assert keys(host) == ["b"]
    assert seen == [("a", None), (None, Path("replay.txt"))]


def test_a_tap_is_heard_but_over_before_anyone_can_ask(host):
    heard = []
    host.on_key(heard.append)
    host.key("ctrl+z")
    assert keys(host) == ["ctrl+z"]
    assert heard == [("ctrl", True), ("z", True), ("z", False), ("ctrl", False)]
    assert not host.held("z")


def test_the_full_screen_keys_work_as_in_a_window(host):
    states = []
    for name in "f11", "alt+enter":
        host.key(name)
        states.append(host.fullscreen)
    assert (states, keys(host), host.held("alt")) == ([True, False], [], False)


def test_only_another_script_goes_by_the_place(host):
    typed = {"В": "d", "δ": "d", "ะ": "t", "z": "y", "ğ": "e", "€": "e"}
    for key, place in typed.items():
        host.key(key, place=place)
    host.key("ctrl+я", place="z")
    assert [host.latin_key(key) for key in keys(host)] == [*"Ddtzğ€", "ctrl+z"]


def test_a_program_that_owns_its_loop_gets_input_on_schedule(host):
    host.at(2, host.key_down, "left")
    host.at(5, host.key_up, "left")
    host.at(7, host.close)
    held = []
    while not host.closed:
        host.tick()
        held.append(host.held("left"))
    assert held == [False] * 2 + [True] * 3 + [False] * 3


def test_a_loss_of_focus_lets_go_in_order_at_the_next_tick(host, events):
    host.on_key(events.append)
    host.key_down("shift")
    host.key_down("up")
    host.press(1, 2, "right")
    host.press(1, 2, "left")
    keys(host)
    events.clear()
    host.focused = False
    assert host.held("up")
    host.key("a")
    assert keys(host) == ["a"]
    assert events[:4] == [(name, False) for name in ("right", "left", "shift", "up")]


def test_a_finger_is_known_while_its_event_is_heard(host):
    touches = []
    host.on_pointer(lambda event: touches.append(host.touch))
    for host.touch in True, False:
        host.move(3, 3)
    host.tick()
    assert touches == [True, False]


def test_a_free_pointer_is_pushed_on_from_its_place(host, events):
    host.move(10, 10)
    host.move_by(5, -3)
    host.tick()
    assert events[-1] == Motion(15, 7, 640, 480)


def test_beeps_are_recorded(host):
    host.beep([[440, 0.1], (0, 0.05)])
    host.beep(iter([(880, 1)]))
    assert host.sounds == [((440, 0.1), (0, 0.05)), ((880, 1),)]


def test_a_card_with_a_beam_sets_the_pace():
    host = HeadlessHost(VGA(beam=True))
    host.card.set_mode(0x13)
    for _ in range(70):
        host.tick()
    assert host.now == pytest.approx(70 / 70.086, abs=1e-3)


def test_input_outlives_a_listener_that_fails(host):
    host.on_pointer(lambda event: 1 / event.x)
    host.move(0, 0)
    host.key("a")
    with pytest.raises(ZeroDivisionError):
        host.tick()
    assert keys(host) == ["a"]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda host: host.key("entre"), "no key 'entre'"),
        (lambda host: host.key(""), "no key ''"),
        (lambda host: host.key(13), "no key 13"),
        (lambda host: host.type(b"a"), "only text"),
        (lambda host: host.click(1, 1, "wheel"), "no button 'wheel'"),
        (lambda host: host.click(1.5, 1), "whole numbers"),
        (lambda host: host.advance(-1), "-1 seconds"),
        (lambda host: host.advance(float("nan")), "nan seconds"),
        (lambda host: host.key("в", place="ю"), "not 'ю'"),
        (lambda host: host.key_down("alt+x"), "no key 'alt.x' can be held"),
        (lambda host: host.wheel(0.5), "whole numbers"),
        (lambda host: host.at(-1, host.close), "not -1"),
        (lambda host: host.at(3, None), "without calling it"),
        (lambda host: host.beep([(440, float("nan"))]), "nan"),
        (lambda host: host.beep([(440, 1e9)]), "60 seconds at most"),
        (lambda host: host.beep("beep"), "hertz, seconds"),
        (lambda host: HeadlessHost(host), "a VGA card"),
        (lambda host: host.set_scale(0), "not 0"),
        (lambda host: host.set_scale("big"), "not 'big'"),
    ],
)
def test_misuse_is_named_and_changes_nothing(host, events, misuse, message):
    with pytest.raises(HostError, match=message):
        misuse(host)
    assert (host.now, host.scale, keys(host), events) == (0, None, [], [])
