"""The processor's view of memory, beside a slow model that takes one byte of one plane at a time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vga.cards import (
    CRTC,
    GC,
    GRAPHICS_MEMORY,
    MODE_X,
    PLANE_SIZE,
    SEQ,
    card_in,
    get,
    noise,
    paint_by_ports,
    pixels_by_ports,
    planes_of,
    put,
)
from vga import Canvas

AREA = 160
byte = st.integers(0, 255)


class Model:
    def __init__(self, planes):
        self.planes = planes.tolist()
        self.latches = [0] * 4

    def configure(self, graphics, map_mask, memory_mode):
        self.graphics, self.map_mask, self.memory_mode = graphics, map_mask, memory_mode

    def address(self, offset, chain):
        return offset - offset % max(chain, 2 if self.graphics[6] & 2 else 1)

    def write(self, offset, value):
        set_reset, enable, _, rotate, _, mode, _, _, bit_mask = self.graphics
        rotated = (value << 8 | value) >> (rotate & 7) & 0xFF
        chain = 4 if self.memory_mode & 8 else 1 if self.memory_mode & 4 else 2
        for plane, latch in enumerate(self.latches):
            forced, colored = (0xFF * (bits >> plane & 1) for bits in (set_reset, value))
            data = (forced if enable >> plane & 1 else rotated, 0, colored, forced)[mode & 3]
            mask = (bit_mask, 0, bit_mask, bit_mask & rotated)[mode & 3]
            data = (data, data & latch, data | latch, data ^ latch)[rotate >> 3 & 3]
            if self.map_mask >> plane & 1 and plane % chain == offset % chain:
                self.planes[plane][self.address(offset, chain)] = data & mask | latch & ~mask

    def read(self, offset):
        _, _, compare, _, selected, mode, _, care, _ = self.graphics
        chain = 4 if self.memory_mode & 8 else 2 if mode & 0x10 else 1
        self.latches = [plane[self.address(offset, chain)] for plane in self.planes]
        if not mode & 8:
            return self.latches[selected % 4 // chain * chain + offset % chain]
        matches = 0xFF
        for plane, latch in enumerate(self.latches):
            if care >> plane & 1:
                matches &= latch if compare >> plane & 1 else ~latch
        return matches


plain = st.sampled_from([[0, 0, 0, 0, 0, mode, 0, 0x0F, 0xFF] for mode in (0x00, 0x01, 0x10)])
place, length = st.integers(0, AREA // 2), st.sampled_from([1, 2, 5, 25, 47, AREA // 2])
transfers = st.tuples(
    plain | st.lists(byte, min_size=9, max_size=9),
    st.sampled_from([3, 15]) | st.integers(0, 15),
    st.sampled_from([0x02, 0x06, 0x0E]),
    *(place, length) * 2,
)


def card_and_model(mode):
    """Each mode lays memory out in its own way."""
    card, planes = card_in(mode), noise(1, (4, AREA))
    for setting in ((SEQ, 4, 0x06), (GC, 6, 0x05)):
        put(card, *setting)
    for plane in range(4):
        put(card, SEQ, 2, 1 << plane)
        card.write(GRAPHICS_MEMORY, planes[plane])
    return card, Model(planes)


def configure(card, model, graphics, map_mask, memory_mode):
    model.configure(graphics, map_mask, memory_mode)
    for index, value in enumerate(graphics):
        put(card, GC, index, 0x05 | value & 2 if index == 6 else value)
    put(card, SEQ, 2, map_mask)
    put(card, SEQ, 4, memory_mode)


LAYOUTS = [0x03, 0x04, 0x06, 0x12, 0x13, MODE_X]


@pytest.mark.slow
@pytest.mark.parametrize("mode", LAYOUTS)
@given(st.lists(transfers, min_size=4, max_size=8))
def test_reads_and_writes_equal_the_model(mode, steps):
    card, model = card_and_model(mode)
    for *setting, source, count, target, size in steps:
        configure(card, model, *setting)
        expected = bytes(map(model.read, range(source, source + count)))
        assert card.read(GRAPHICS_MEMORY + source, count) == expected
        data = noise(target, size).tobytes()
        card.write(GRAPHICS_MEMORY + target, data)
        for offset, value in enumerate(data, target):
            model.write(offset, value)
        assert card.peek(GRAPHICS_MEMORY + target) == model.read(target)
        card.poke(GRAPHICS_MEMORY + source, data[0])
        model.write(source, data[0])
    assert planes_of(card)[:, :AREA].tolist() == model.planes


@pytest.mark.slow
@pytest.mark.parametrize("mode", LAYOUTS)
@given(st.lists(transfers, min_size=4, max_size=8), st.integers(-4, 4))
def test_copies_equal_the_model_even_where_they_overlap(mode, steps, near):
    card, model = card_and_model(mode)
    for *setting, source, count, far, _ in steps:
        configure(card, model, *setting)
        for target in (far, min(abs(source + near), AREA // 2)):
            card.copy(GRAPHICS_MEMORY + target, GRAPHICS_MEMORY + source, count)
            for offset in range(count):
                model.write(target + offset, model.read(source + offset))
            card.poke(GRAPHICS_MEMORY + AREA - 1, 0x5A)  # shows the latches
            model.write(AREA - 1, 0x5A)
    assert planes_of(card)[:, :AREA].tolist() == model.planes


@pytest.mark.parametrize(("miscellaneous", "rows"), [(0x0C, [1] * 16), (0x0E, [1, 0] * 8)])
def test_a_font_written_with_odd_and_even_chained_gets_every_other_row(miscellaneous, rows):
    card = card_in(0x03)
    card.set_text_cell(1, 0, 0x0120)
    for setting in (SEQ, 2, 4), (SEQ, 4, 6), (GC, 6, miscellaneous):
        put(card, *setting)
    card.write(0xB8000 + 32 * ord(" "), b"\xff" * 16)
    assert card.scan().pixels[:16, 9].tolist() == rows


def test_a_latch_copy_moves_a_whole_page_of_mode_x():
    card, picture = card_in(MODE_X), noise(1, (240, 320))
    Canvas(card).put_image(0, 0, picture)
    put(card, GC, 5, 0x41)
    card.copy(GRAPHICS_MEMORY + 2 * 19200, GRAPHICS_MEMORY, 19200)
    assert np.array_equal(Canvas(card, page=2).get_image(0, 0, 320, 240), picture)


@pytest.mark.parametrize(
    ("mode", "start", "size"),
    [(0x03, 0xB8000, 0x8000), (0x07, 0xB0000, 0x8000), (0x12, 0xA0000, 0x10000), (0x13, 0xA0000, 0x10000)],
)
def test_single_bytes_and_copies_stop_at_the_edges_of_the_window(mode, start, size):
    card = card_in(mode)
    edges = (start - 1, start, start + size - 1, start + size)
    for address in edges:
        card.poke(address, 0x41)
    assert [card.peek(address) for address in edges] == [0xFF, 0x41, 0x41, 0xFF]
    card.copy(start + 100, start + size - 50, 52)
    assert card.read(start + 149, 3) == b"\x41\xff\xff"


@pytest.mark.parametrize(("mode", "start", "word"), [(0x03, 0xB8000, b"ab"), (0x13, 0xA0000, b"abcd")])
def test_a_peek_loads_the_latches_through_a_chain_too(mode, start, word):
    card = card_in(mode)
    card.write(start + 8, word)
    card.peek(start + 9)
    put(card, GC, 5, get(card, GC, 5) | 1)
    card.write(start, bytes(len(word)))
    assert card.read(start, len(word)) == word


def test_pokes_follow_memory_into_a_new_layout():
    card = card_in(0x13)
    for setting in ((SEQ, 4, 0x06), (CRTC, 0x14, 0x00), (CRTC, 0x17, 0xE3)):
        put(card, *setting)
    for color in (1, 2):  # the first scan lays memory out for the unchained mode
        card.poke(GRAPHICS_MEMORY + 1, color)
        assert card.scan().pixels[0, 3:9].tolist() == [0, color, color, color, color, 0]


def test_a_kept_poke_follows_the_mode():
    card = card_in(0x13)
    poke = card.poke
    poke(GRAPHICS_MEMORY, 0x80)
    card.set_mode(0x12)
    revision = card.revision
    poke(np.int64(GRAPHICS_MEMORY), np.uint8(0x80))
    assert card.scan().pixels[0, :2].tolist() == [15, 0]
    assert card.revision != revision


@pytest.mark.parametrize(("mode", "colors"), [(0x12, 16), (0x13, 256)])
@given(st.integers(0, 1000), st.lists(st.tuples(st.integers(0, 639), st.integers(0, 479), byte), max_size=8))
def test_canvas_ports_and_bios_see_one_memory(mode, colors, seed, points):
    card = card_in(mode)
    canvas = Canvas(card)
    expected = noise(seed, (canvas.height, canvas.width), colors)
    if seed % 2:
        paint_by_ports(card, expected)
    else:
        canvas.put_image(0, 0, expected)

    def by_bios(x, y, color):
        card.int10(ax=0x0C00 | color, cx=x, dx=y)

    def by_ports(x, y, color):
        if mode == 0x13:
            card.write(GRAPHICS_MEMORY + 320 * y + x, bytes([color]))
            return
        put(card, GC, 5, 2)
        put(card, GC, 8, 0x80 >> x % 8)
        card.read(GRAPHICS_MEMORY + 80 * y + x // 8)
        card.write(GRAPHICS_MEMORY + 80 * y + x // 8, bytes([color]))

    for number, (x, y, color) in enumerate(points):
        x, y, color = x % canvas.width, y % canvas.height, color % colors
        (canvas.put_pixel, by_bios, by_ports)[number % 3](x, y, color)
        expected[y, x] = color
        assert canvas.get_pixel(x, y) == card.int10(ax=0x0D00, cx=x, dx=y).al == color
    assert np.array_equal(pixels_by_ports(card), expected)
    assert np.array_equal(canvas.get_image(0, 0, canvas.width, canvas.height), expected)
    assert np.array_equal(card.scan().pixels, expected)


def test_memory_and_latches_survive_a_change_of_layout():
    card, picture = card_in(0x12), noise(2, (480, 640), 16)
    canvas = Canvas(card)
    canvas.put_image(0, 0, picture)
    before = planes_of(card)
    card.read(GRAPHICS_MEMORY + 5)
    put(card, GC, 5, 0x41)
    assert card.scan().pixels[0, :8].tolist() == before[:, :2].T.ravel().tolist()
    card.write(GRAPHICS_MEMORY + 40000, b"\0")
    assert planes_of(card)[:, 40000].tolist() == before[:, 5].tolist()
    put(card, GC, 5, 0x00)
    canvas.put_pixel(0, 0, 7)
    picture[0, 0] = 7
    assert np.array_equal(card.scan().pixels, picture)


def test_a_mode_set_that_keeps_memory_keeps_every_plane():
    card = card_in(0x12)
    paint_by_ports(card, noise(3, (480, 640), 16))
    before = planes_of(card)
    card.set_mode(0x93)
    assert np.array_equal(planes_of(card), before)
    assert np.array_equal(Canvas(card).get_image(0, 0, 320, 200).ravel(), before[:, :64000:4].T.ravel())


def test_a_transfer_may_cross_the_edges_of_the_window():
    card = card_in(0x13)
    card.write(GRAPHICS_MEMORY - 2, b"abcd")
    card.write(GRAPHICS_MEMORY + PLANE_SIZE - 2, b"efgh")
    assert card.read(GRAPHICS_MEMORY - 2, 5) == b"\xff\xffcd\0"
    assert card.read(GRAPHICS_MEMORY + PLANE_SIZE - 2, 4) == b"ef\xff\xff"


def test_the_large_window_shows_memory_twice():
    card = card_in(0x12)
    put(card, GC, 6, 0x01)
    card.write(GRAPHICS_MEMORY + PLANE_SIZE - 1, b"ab")
    assert card.read(GRAPHICS_MEMORY) + card.read(GRAPHICS_MEMORY + 2 * PLANE_SIZE - 1) == b"ba"


def test_memory_can_be_switched_off():
    card = card_in(0x13)
    card.outb(0x3C2, 0x61)
    card.write(GRAPHICS_MEMORY, b"a")
    assert card.read(GRAPHICS_MEMORY) == b"\xff"
    card.outb(0x3C2, 0x63)
    assert card.read(GRAPHICS_MEMORY) == b"\0"
