"""Seeded random ports, memory and interrupts: only VGAError comes out, and nothing grows without bound."""

import random
import tracemalloc

import numpy as np
import pytest

from tests.vga.cards import CRTC, GC, SEQ, card_in, copy_of, put, put_attribute
from vga import VGA, Canvas, VGAError

LARGEST_PICTURE = (1024, 256 * 9)
FUNCTIONS = [*range(0x14), 0x1A, 0x1B, 0x1C, *[0x10] * 4, *[0x11] * 4]


def edgy_byte(rng):
    return rng.choice([0, 0, 1, 2, 8, 16, 0x7F, 0xFF, rng.randrange(40), rng.randrange(256)])


def edgy_word(rng):
    return rng.choice([0, edgy_byte(rng)]) << 8 | edgy_byte(rng)


def interrupt(card, rng):
    ah = rng.choice(FUNCTIONS)
    al = {
        0x00: rng.randrange(0x15) | rng.choice([0, 0x80]),
        0x10: rng.randrange(0x1C),
        0x11: rng.randrange(4) << 4 | rng.randrange(5),
        0x13: rng.randrange(5),
        0x1C: rng.randrange(3),
    }.get(ah, edgy_byte(rng))
    bx, cx, dx = edgy_word(rng), edgy_byte(rng) if ah == 0x13 else edgy_word(rng), edgy_word(rng)
    if ah == 0x12:
        bx = rng.randrange(0x30, 0x38)
    length = rng.choice([17, 128, cx, 2 * cx, 3 * cx, 256 * cx, cx * (bx >> 8)]) % 0x4000
    card.int10(ah << 8 | al, bx, cx, dx, rng.randbytes(length))


def register(card, rng):
    put(card, rng.choice([SEQ, GC, CRTC, CRTC, 0x3B4]), rng.randrange(0x1A), rng.randrange(256))


def port(card, rng):
    card.outb(rng.randrange(0x3B0, 0x3E0), rng.randrange(256))
    for _ in range(rng.choice([0, 1, 700])):
        card.inb(0x3DA)
    assert 0 <= card.inb(rng.randrange(0x3B0, 0x3E0)) <= 0xFF


def memory(card, rng):
    address = rng.choice([0x440, 0xA0000, 0xB0000, 0xB8000, 0xC0000]) + rng.randrange(-9, 200)
    count = rng.choice([0, 1, 1, 2, 7, 300, 300, 70000])
    assert len(card.read(address, count)) == count
    card.write(address, rng.randbytes(count))
    card.copy(address, address + rng.randrange(-9, 200), count % 1000)


def drawing(card, rng):
    card.tick()
    card.set_palette([(rng.randrange(64),) * 3] * rng.randrange(1, 20))
    if card.hardware.surface.is_text:
        card.set_text_cell(edgy_byte(rng), edgy_byte(rng), edgy_word(rng))
    else:
        Canvas(card).text(edgy_word(rng), edgy_word(rng), "fuzz", rng.randrange(16))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_random_use(seed):
    rng, card = random.Random(seed), card_in((0x03, 0x04, 0x0D, 0x12, 0x13)[seed % 5], beam=seed % 2)
    for step in range(600):
        action = rng.choice([interrupt, interrupt, interrupt, register, register, port, memory, drawing])
        watched = step % 40 == 0
        if watched:
            state, revision, picture = card.save_state(), card.revision, card.screen()
            assert np.array_equal(copy_of(card).screen(), picture)
        try:
            action(card, rng)
        except VGAError:
            assert not watched or action is drawing or card.save_state() == state
        if watched and card.revision == revision:
            assert np.array_equal(card.screen(), picture)


def scramble(card, byte):
    put(card, CRTC, 0x11, 0)
    for port_number, count in ((SEQ, 5), (GC, 9), (CRTC, 25)):
        for index in range(count):
            put(card, port_number, index, byte())
    for index in range(21):
        put_attribute(card, index, byte())


@pytest.mark.parametrize("seed", range(4))
def test_any_registers_give_a_picture(seed):
    rng, card = random.Random(seed), VGA(beam=seed > 1)
    for _ in range(40):
        scramble(card, lambda: edgy_byte(rng) if seed % 2 else rng.randrange(256))
        for _ in range(8):
            card.tick()
        assert any(card.inb(0x3DA) & 8 for _ in range(11_000))
        pixels = card.scan().pixels
        assert pixels.flags.c_contiguous
        assert all(0 < size <= largest for size, largest in zip(pixels.shape, LARGEST_PICTURE, strict=True))


@pytest.mark.parametrize(("graphics", "shift"), [(0, 0), (1, 0), (1, 0x40)])
def test_the_largest_picture_needs_little_memory(graphics, shift):
    card = VGA()
    scramble(card, lambda: 0xFF)
    for setting in ((SEQ, 1, 0), (CRTC, 9, 0x40), (GC, 6, graphics), (GC, 5, shift)):
        put(card, *setting)
    tracemalloc.start()
    try:
        height = len(card.scan().pixels)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert height == LARGEST_PICTURE[0]
    assert peak < 32 << 20
