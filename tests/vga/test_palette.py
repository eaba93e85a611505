"""Fading and cycling."""

import numpy as np
import pytest

from tests.vga.cards import card_in, noise
from vga import Canvas, VGAError

STATE = card_in(0x13).save_state()


def shown(card):
    return card.scan().palette >> 2


def after(card, frames):
    for _ in range(frames):
        card.tick()
    return shown(card)


@pytest.mark.parametrize("mode", [0x03, 0x12, 0x13])
def test_a_fade_goes_evenly_to_black_and_back_without_loss(mode):
    card = card_in(mode)
    full = shown(card)
    card.palette.fade(0, frames=3)
    assert [after(card, 1)[15, 0] for _ in range(4)] == [42, 21, 0, 0]
    assert not card.palette.fading
    card.palette.fade(1, frames=7)
    assert card.palette.fading
    assert np.array_equal(after(card, 7), full)


def test_colours_that_are_set_in_the_dark_come_up_with_the_rest():
    card = card_in(0x13)
    card.palette.fade(0)
    card.set_dac(20, [(10, 20, 30)])
    card.set_palette([(2, 4, 6)])
    image, _ = Canvas(card).load_picture(np.uint8([[(4, 200, 100)]]), add_colors=True)
    assert not shown(card).any()
    card.int10(ax=0x1010, bx=21, dh=40)
    card.palette.fade(0.5)
    assert shown(card)[[20, 0, image.item(), 21]].tolist() == [
        [5, 10, 15],
        [1, 2, 3],
        [0, 25, 12],
        [20, 0, 0],
    ]


@pytest.mark.parametrize("mode", [0x12, 0x13])
@pytest.mark.parametrize(("speed", "frames", "places"), [(1, 1, 1), (0.25, 3, 0), (0.25, 9, 2), (-3, 1, -3)])
def test_a_cycle_rotates_its_colours_alone_until_it_is_stopped(mode, speed, frames, places):
    card = card_in(mode)
    card.set_palette(expected := noise(1, (16, 3), 64))
    expected[5:12] = np.roll(expected[5:12], places, axis=0)
    card.palette.cycle(5, 7, speed)
    assert np.array_equal(after(card, frames)[:16], expected)
    card.palette.cycle(5, 7, 0)
    assert np.array_equal(after(card, 5)[:16], expected)


def test_a_cycle_goes_on_during_a_fade():
    card = card_in(0x13)
    full = shown(card)
    card.palette.cycle(0, 256)
    card.palette.fade(0)
    card.palette.fade(1, frames=5)
    assert np.array_equal(after(card, 5), np.roll(full, 5, axis=0))


@pytest.mark.parametrize(
    "start_anew", [lambda card: card.set_mode(0x13), lambda card: card.load_state(STATE)]
)
def test_a_mode_set_or_a_loaded_state_ends_both(start_anew):
    card = card_in(0x13)
    full = shown(card)
    card.palette.cycle(0, 9)
    card.palette.fade(0, frames=4)
    card.tick()
    start_anew(card)
    assert np.array_equal(after(card, 2), full)


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        ("fade", (63,), "from 0 to 1, not 63"),
        ("fade", (0, 0.5), "frames must be a whole number"),
        ("cycle", (8, 9), "from 1 to 8, not 9"),
        ("cycle", (0, 9, float("nan")), "the speed"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(call, arguments, message):
    card = card_in(0x12)
    full = shown(card)
    with pytest.raises(VGAError, match=message):
        getattr(card.palette, call)(*arguments)
    assert np.array_equal(after(card, 2), full)
