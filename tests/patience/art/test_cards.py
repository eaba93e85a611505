from itertools import combinations

import numpy as np
import pytest

from patience.art import cards
from patience.art.cards import CARD_MASK, MINI_MASK, DeckStyle, back, face, squeezed_face
from patience.art.grid import CLEAR, picture
from patience.art.icon import icon
from patience.art.palette import BLACK, GREY, LIGHT_BLUE, PALETTE, SKIN, WHITE, YELLOW
from patience.cards.card import JACK, KING, QUEEN, SUITS, Card, pack_of

GERMAN = DeckStyle()
COURTS = pack_of([JACK, QUEEN, KING])
FACES = [
    (cards.face, CARD_MASK),
    (cards.crossed_face, CARD_MASK),
    (cards.squeezed_face, CARD_MASK),
    (cards.mini_face, MINI_MASK),
    (cards.crossed_mini_face, MINI_MASK),
]


def blots(inked):
    """The sets of pixels that hang together."""
    left = set(map(tuple, np.argwhere(inked).tolist()))
    while left:
        blot, front = set(), {left.pop()}
        while front:
            blot |= front
            front = left & {(y + i, x + j) for y, x in front for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= front
        yield blot


def test_the_palette_fits_the_dac_and_keeps_the_standard_blue_and_yellow():
    assert len(set(PALETTE)) == 16
    assert all(0 <= level <= 63 for color in PALETTE for level in color)
    assert PALETTE[LIGHT_BLUE] == (21, 21, 63)
    assert PALETTE[YELLOW] == (63, 63, 21)


@pytest.mark.parametrize(("mask", "shape"), [(CARD_MASK, (80, 60)), (MINI_MASK, (36, 28))])
def test_the_masks_cut_only_the_corners(mask, shape):
    assert mask.shape == shape
    assert mask[2:-2].all()
    assert mask[:, 2:-2].all()
    assert not mask[[0, 0, -1, -1], [0, -1, 0, -1]].any()


@pytest.mark.parametrize(("draw", "mask"), FACES)
def test_there_are_52_different_read_only_faces(draw, mask):
    images = [draw(card, GERMAN) for card in pack_of()]
    assert len({image.tobytes() for image in images}) == 52
    for card, image in zip(pack_of(), images, strict=True):
        assert (image.shape, image.dtype) == (mask.shape, np.uint8)
        assert image.max() < 16
        assert not image.flags.writeable
        assert draw(card, DeckStyle()) is image


def test_only_the_index_is_in_the_top_strip():
    for card in pack_of():
        strip = face(card, GERMAN)[:12, 2:-3].copy()
        strip[2:11, 2:27] = WHITE
        assert (strip[1:] == WHITE).all(), card


def test_a_squeezed_face_differs_only_in_its_index():
    for card in pack_of():
        squeezed = squeezed_face(card, GERMAN)
        assert (squeezed[6:12, 1:-2] == WHITE).all()
        assert np.array_equal(squeezed[12:], face(card, GERMAN)[12:])
        assert (squeezed[0][(squeezed[1] == BLACK) & CARD_MASK[0]] == GREY).all()


def test_the_language_changes_only_the_index_of_jacks_and_queens():
    for card in pack_of():
        changed = face(card, GERMAN) != face(card, DeckStyle("JQK"))
        assert changed.any() == (card.rank in (JACK, QUEEN))
        assert not changed[12:].any()


@pytest.mark.parametrize("card", pack_of(range(2, 11)), ids=str)
def test_a_number_card_has_its_number_of_pips_in_a_symmetric_pattern(card):
    inked = face(card, GERMAN)[13:-2, 2:-3] != WHITE
    assert len(list(blots(inked))) == card.rank
    assert np.array_equal(inked, inked[:, ::-1])


@pytest.mark.parametrize("suit", SUITS)
def test_the_lower_pips_are_inverted(suit):
    for rank in 2, 4, 10:
        pips = face(Card(rank, suit), GERMAN)[14:77, 2:-3]
        assert np.array_equal(pips, pips[::-1])


def test_no_court_is_a_recoloured_or_mirrored_twin():
    def matched_by_best_recolouring(a, b):
        pairs = np.bincount(a.ravel() * 16 + b.ravel(), minlength=256).reshape(16, 16)
        return pairs.max(axis=1).sum() / a.size

    portraits = {card: face(card, GERMAN)[13:75, 4:55] for card in COURTS}
    for a, b in combinations(COURTS, 2):
        for other in portraits[b], portraits[b][:, ::-1]:
            assert matched_by_best_recolouring(portraits[a], other) < 0.5, (a, b)


@pytest.mark.parametrize("court", ["jack", "queen", "king"])
@pytest.mark.parametrize("suit", ["clubs", "spades", "hearts", "diamonds"])
def test_a_portrait_fills_its_frame_and_has_a_face(court, suit):
    portrait = picture(f"courts/{court}_of_{suit}")
    assert portrait.shape == (62, 51)
    assert portrait.max() < CLEAR
    assert (portrait[12:36] == SKIN).sum() > 80


@pytest.mark.parametrize(
    ("plain", "crossed"), [(cards.face, cards.crossed_face), (cards.mini_face, cards.crossed_mini_face)]
)
def test_the_cross_joins_the_corners_and_spares_the_index(plain, crossed):
    for card in pack_of():
        before, after = plain(card, GERMAN), crossed(card, GERMAN)
        changed = before != after
        assert not changed[:12].any()
        assert (after[[12, 12, -2, -2], [1, -2, 1, -2]] == YELLOW).all()
        assert set(after[changed]) == {YELLOW, BLACK}
        assert changed.mean() < 0.2


def test_the_cross_has_a_dark_edge():
    image = cards.crossed_face(Card(2, "H"), GERMAN)[12:]
    for shift, axis in (1, 0), (-1, 0), (1, 1), (-1, 1):
        assert set(np.roll(image, shift, axis)[image == YELLOW]) == {YELLOW, BLACK}


def test_the_back_has_no_upside():
    assert back().shape == CARD_MASK.shape
    pattern = back()[3:76, 3:56]
    assert np.array_equal(pattern, pattern[::-1, ::-1])
    assert pattern.max() < 16
    assert len(np.unique(pattern)) > 4


def test_the_icon_is_rgba_with_clear_corners():
    assert (icon().shape, icon().dtype) == ((32, 32, 4), np.uint8)
    assert icon()[0, -1, 3] == 0
    assert icon()[20, 11].tolist() == [255, 255, 255, 255]
