import pytest

from vga.host.browser.finger import LONG_PRESS_SECONDS, Contact, Finger, Hand
from vga.host.events import Cancel


def at(x):
    return Contact((x, 0), (2 * x, 0))


def told(inputs):
    assert all(pointer.touch for pointer in inputs)
    return [(pointer.x, *(pointer.button or ())) for pointer in inputs]


@pytest.fixture
def finger():
    return Finger(at(50), now=7)


def test_a_trembling_tap_clicks_where_it_began(finger):
    assert finger.move(at(58), 7) + finger.stay(7 + LONG_PRESS_SECONDS - 0.01) == []
    assert told(finger.lift(at(44), 7)) == [(100, "left", True), (100, "left", False)]


def test_a_slide_drags_from_where_it_began_however_long_it_takes(finger):
    assert told(finger.move(at(61), 7)) == [(100, "left", True), (122,)]
    assert finger.stay(99) == []
    assert told(finger.lift(at(52), 99))[-1] == (104, "left", False)


def test_a_flick_with_no_motion_between_is_a_drag(finger):
    assert told(finger.lift(at(90), 7)) == [(100, "left", True), (180,), (180, "left", False)]


def test_a_long_press_is_one_right_click_and_never_a_left_one(finger):
    assert told(finger.stay(7 + LONG_PRESS_SECONDS)) == [(100, "right", True), (100, "right", False)]
    assert told(finger.stay(9) + finger.move(at(90), 9) + finger.lift(at(90), 9)) == [(180,), (180,)]


def test_where_no_long_press_counts_a_slow_finger_still_taps_or_drags():
    tapping, dragging = (Finger(at(50), now=7, long_press=False) for _ in range(2))
    assert tapping.stay(9) + dragging.stay(9) == []
    assert told(tapping.lift(at(50), 9)) == [(100, "left", True), (100, "left", False)]
    assert told(dragging.move(at(90), 9)) == [(100, "left", True), (180,)]


def test_a_resting_thumb_gives_way_to_a_finger_and_then_does_nothing():
    hand = Hand()
    hand.land(1, at(5), 0, long_press=False)
    hand.land(2, at(50), 3, long_press=True)
    assert told(hand.lift(2, at(50), 3)) == [(100, "left", True), (100, "left", False)]
    assert hand.move(1, at(30), 4) + hand.stay(5) + hand.lift(1, at(30), 6) == []


def test_a_thumb_that_has_rolled_before_it_rests_gives_way_too():
    hand = Hand()
    hand.land(1, at(5), 0, long_press=False)
    assert told(hand.move(1, at(20), 0))[0] == (10, "left", True)
    assert hand.land(2, at(50), 3, long_press=True)[0] == Cancel()
    assert told(hand.lift(2, at(50), 3))[0] == (100, "left", True)


def test_the_taps_of_two_thumbs_may_overlap():
    hand = Hand()
    for number in 1, 2:
        hand.land(number, at(50 * number), 0, long_press=True)
    assert [told(hand.lift(number, at(50 * number), 0.1))[0][0] for number in (1, 2)] == [100, 200]


def test_no_finger_disturbs_a_drag():
    hand = Hand()
    hand.land(1, at(5), 0, long_press=True)
    hand.move(1, at(50), 3)
    assert hand.land(2, at(90), 3.1, long_press=True) + hand.lift(2, at(90), 3.2) == []
    assert told(hand.lift(1, at(60), 4))[-1] == (120, "left", False)


def by_the_edge(y, depth):
    return Contact((depth, y), (0, y), depth)


@pytest.mark.parametrize(
    ("depth", "on_a_button", "taps"),
    [(-8, True, False), (2, True, False), (15, False, False), (15, True, True)],
)
def test_a_thumb_that_has_held_the_rim_clicks_only_well_on_a_button(depth, on_a_button, taps):
    quick, slow = (Finger(by_the_edge(0, depth), 0, long_press=not on_a_button) for _ in range(2))
    assert quick.lift(by_the_edge(0, depth), 0.1)
    assert slow.stay(4) == []
    assert bool(slow.lift(by_the_edge(0, depth), 5)) == taps


@pytest.mark.parametrize("depth", [-8, 3])
def test_a_thumb_that_rolls_along_the_edge_does_nothing_until_it_leaves_the_rim(depth):
    assert Finger(by_the_edge(0, depth), 0).move(by_the_edge(0, 40), 0.1)[0].button == ("left", True)
    thumb = Finger(by_the_edge(0, depth), 0, long_press=False)
    assert thumb.move(by_the_edge(30, 3), 0.1) + thumb.lift(by_the_edge(30, 3), 0.2) == []


@pytest.mark.parametrize("depth", [-8, 10])
@pytest.mark.parametrize("rolls_first", [False, True])
def test_a_tap_counts_while_a_thumb_rolls_on_the_rim(depth, rolls_first):
    hand = Hand()
    hand.land(1, by_the_edge(0, depth), 0, long_press=False)
    hand.move(1, by_the_edge(20 * rolls_first, depth), 0.1)
    hand.land(2, at(50), 0.2, long_press=True)
    assert hand.move(1, by_the_edge(40, depth), 0.25) == []
    assert told(hand.lift(2, at(50), 0.3)) == [(100, "left", True), (100, "left", False)]
    assert hand.lift(1, by_the_edge(40, depth), 0.4) == []
