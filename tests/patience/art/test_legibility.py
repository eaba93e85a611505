from itertools import combinations

import numpy as np
import pytest

from patience.art import palette
from patience.art.cards import MEDIUM, NARROW, SIZES, DeckStyle, crossed_face, face, mini_face, squeezed_face
from patience.cards.card import SUITS, Card, pack_of
from tests.patience.art.eyes import EYES, distances

PLAIN_TO_SEE = 40
STYLES = [DeckStyle(letters, four) for letters in ("BDK", "JQK") for four in (False, True)]


@pytest.fixture(params=EYES)
def differs(request):
    """A table that says whether this eye plainly tells two colours apart."""
    return distances(request.param) > PLAIN_TO_SEE


def ink_of(suit, style):
    (ink,) = set(face(Card(2, suit), style)[2:12, 2:-2].flat) - {palette.WHITE}
    return ink


def test_the_simulated_eyes_confuse_what_real_ones_do():
    assert distances("normal")[palette.RED, palette.FELT] > 100
    assert distances("greyscale")[palette.RED, palette.FELT] < 5
    assert distances("protanopia")[palette.RED, palette.DARK_GREEN] < 25
    assert distances("deuteranopia")[palette.RED, palette.BROWN] < 25


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("draw", "rows", "least"), [(face, 12, 6), (mini_face, 12, 6), (squeezed_face, 6, 2)]
)
def test_all_indices_differ_in_a_fan(differs, style, draw, rows, least):
    for a, b in combinations(pack_of(), 2):
        assert differs[draw(a, style)[:rows], draw(b, style)[:rows]].sum() >= least, (a, b)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("draw", "rows", "least"), [(face, 16, 12), (squeezed_face, 9, 5)])
def test_all_large_indices_differ_in_a_fan(differs, style, draw, rows, least):
    corners = {card: draw(card, style, MEDIUM)[:rows, :28] for card in pack_of()}
    for card, corner in corners.items():
        assert np.array_equal(corner, draw(card, style, NARROW)[:rows, :28])
    for a, b in combinations(corners, 2):
        assert differs[corners[a], corners[b]].sum() >= least, (a, b)


@pytest.mark.parametrize(("draw", "least"), [(face, 30), (squeezed_face, 20)])
def test_large_clubs_and_spades_differ_in_shape(draw, least):
    club, spade = (draw(Card(7, suit), DeckStyle(), NARROW)[:16] for suit in "CS")
    assert (club != spade).sum() >= least


@pytest.mark.parametrize(("draw", "rows", "least"), [(face, 12, 30), (squeezed_face, 6, 12)])
def test_clubs_and_spades_differ_in_shape(draw, rows, least):
    club, spade = (draw(Card(7, suit), DeckStyle())[:rows] for suit in "CS")
    assert (club != spade).sum() >= least


@pytest.mark.parametrize("style", STYLES)
def test_every_ink_stands_out_from_the_paper(differs, style):
    assert all(differs[ink_of(suit, style), palette.WHITE] for suit in SUITS)


def test_four_colours_make_a_warm_and_a_cold_family():
    inks = {suit: ink_of(suit, DeckStyle(four_colors=True)) for suit in SUITS}
    assert len(set(inks.values())) == 4
    for suit, ink in inks.items():
        red, _, blue = palette.PALETTE[ink]
        assert (red > blue) == Card(2, suit).is_red


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("style", STYLES)
def test_red_and_black_suits_differ_in_colour(eye, style):
    apart = distances(eye)
    assert min(apart[ink_of(red, style), ink_of(black, style)] for red in "HD" for black in "CS") > 20


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_the_cross_shows_in_every_quarter_of_every_card(differs, size):
    for card in pack_of():
        changed = differs[face(card, DeckStyle(), size), crossed_face(card, DeckStyle(), size)]
        for half in np.vsplit(changed, [(size.strip + size.height) // 2 - 1]):
            for quarter in np.hsplit(half, 2):
                assert quarter.sum() >= size.width * 2 // 3, card


def test_white_text_can_be_read_on_blue(differs):
    assert differs[palette.WHITE, palette.BLUE]
