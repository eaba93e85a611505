"""The medium and narrow cards, and the title, for the tall screen."""

from itertools import combinations

import numpy as np
import pytest

from patience.art.cards import FULL, MEDIUM, NARROW, DeckStyle, back, crossed_face, face, mask, squeezed_face
from patience.art.palette import BLACK, SKIN, WHITE
from patience.art.title import title
from patience.cards.card import ACE, JACK, KING, QUEEN, SUITS, Card, pack_of

STYLE = DeckStyle()
COURTS = pack_of([JACK, QUEEN, KING])
BACKS = "medallion", "lattice", "night", "tartan"


@pytest.fixture(params=[MEDIUM, NARROW], ids=["medium", "narrow"])
def size(request):
    return request.param


def portrait(card, size):
    return face(card, STYLE, size)[size.strip + 1 : -4, 3:-4]


@pytest.mark.parametrize("draw", [face, squeezed_face, crossed_face])
def test_there_are_52_different_read_only_faces(size, draw):
    images = [draw(card, STYLE, size) for card in pack_of()]
    assert len({image.tobytes() for image in images}) == 52
    for image in images:
        assert image.shape == mask(size).shape == (size.height, size.width)
        assert image.max() < 16
        assert not image.flags.writeable


@pytest.mark.parametrize("letters", ["BDK", "JQK"])
@pytest.mark.parametrize(("draw", "height", "rows"), [(face, 12, 16), (squeezed_face, 7, 9)])
def test_the_index_is_tall_and_keeps_to_its_corner(size, letters, draw, height, rows):
    for card in pack_of():
        inked = draw(card, DeckStyle(letters), size)[: size.strip] != WHITE
        inked[0] = inked[:, :2] = inked[:, -3:] = False  # the outline
        assert inked[:, :11].any(axis=1).sum() >= height, card
        assert not inked[rows - 1 :].any(), card
        assert not inked[:, 28:].any(), card


def test_the_cross_spares_the_index(size):
    for card in pack_of():
        changed = face(card, STYLE, size) != crossed_face(card, STYLE, size)
        assert not changed[: size.strip].any()


@pytest.mark.parametrize("suit", SUITS)
def test_an_ace_is_grander_than_a_number(size, suit):
    ace, two = (portrait(Card(rank, suit), size) for rank in (ACE, 2))
    assert len(np.unique(two)) == 2
    assert len(np.unique(ace)) > 4


def test_no_court_is_a_recoloured_or_mirrored_twin(size):
    for a, b in combinations([portrait(card, size) for card in COURTS], 2):
        for other in b, b[:, ::-1]:
            pairs = np.bincount(a.ravel() * 16 + other.ravel(), minlength=256).reshape(16, 16)
            assert pairs.max(axis=1).sum() / a.size < 0.6


def test_a_court_has_a_face_and_the_colours_of_its_full_card(size):
    def colours(card, size):
        counts = np.bincount(portrait(card, size).ravel(), minlength=16)
        counts[BLACK] = 0  # outlines weigh more in a small picture
        return np.sqrt(counts / counts.sum())

    for card in COURTS:
        assert (portrait(card, size)[8:26] == SKIN).sum() > 30, card
        assert max(COURTS, key=lambda full: colours(card, size) @ colours(full, FULL)) == card


def test_the_backs_differ_even_in_a_stack(size):
    backs = [back(design, size) for design in BACKS]
    assert len({image[:4].tobytes() for image in backs}) == len(BACKS)
    for image in backs:
        assert image.shape == (size.height, size.width)
        assert image.max() < 16
        outline, paper, *border = image[:4, size.width // 2]
        assert (outline, paper) == (BLACK, WHITE)
        assert not {BLACK, WHITE} & set(border)


def test_the_title_fits_the_tall_screen():
    picture, _ = title(8)
    assert picture.shape[1] <= 384 - 2 * 8
