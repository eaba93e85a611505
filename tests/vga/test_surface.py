"""The screen that the registers describe is the one that the monitor shows."""

import numpy as np
import pytest

from tests.vga.cards import CRTC, GC, GRAPHICS_MEMORY, MODE_X, SEQ, TEXT_MEMORY, card_in, noise, put

GRAPHICS = {
    # width, height, highest colour, pages
    0x04: (320, 200, 3, 1),
    0x05: (320, 200, 3, 1),
    0x06: (640, 200, 1, 1),
    0x0D: (320, 200, 15, 8),
    0x0E: (640, 200, 15, 4),
    0x0F: (640, 350, 15, 2),
    0x10: (640, 350, 15, 2),
    0x11: (640, 480, 15, 1),
    0x12: (640, 480, 15, 1),
    0x13: (320, 200, 255, 1),
    MODE_X: (320, 240, 255, 3),
}


def shown(card):
    pixels = card.scan().pixels
    return pixels[:: len(pixels) // card.hardware.surface.height]


@pytest.mark.parametrize("mode", GRAPHICS)
def test_each_page_is_shown_as_it_was_written(mode):
    card = card_in(mode)
    surface = card.hardware.surface
    assert (surface.width, surface.height, surface.highest_color, surface.pages) == GRAPHICS[mode]
    pictures = noise(1, (surface.pages, surface.height, surface.width), surface.highest_color + 1)
    for page, picture in enumerate(pictures):
        surface.virtual_screen(page)[: surface.height] = picture
    for page, picture in enumerate(pictures):
        card.int10(ah=0x05, al=page)
        assert np.array_equal(shown(card), picture)


@pytest.mark.parametrize("mode", [0x04, 0x06, 0x0D, 0x13, MODE_X])
def test_panning_over_a_wider_virtual_screen(mode):
    card = card_in(mode)
    put(card, CRTC, 0x13, 22 if mode in (0x04, 0x0D) else 44)
    surface = card.hardware.surface
    whole = surface.virtual_screen()
    whole[:] = noise(2, whole.shape, surface.highest_color + 1)
    surface.pan_to(6 * surface.virtual_width + 13)
    assert surface.origin == 6 * surface.virtual_width + 13
    assert np.array_equal(shown(card)[:150], whole[6:156, 13 : 13 + surface.width])


def test_the_cga_keeps_its_odd_rows_in_a_second_bank():
    card = card_in(0x04)
    card.hardware.surface.virtual_screen(0)[3, 4:8] = 0, 1, 2, 3
    assert card.peek(TEXT_MEMORY + 0x2000 + 80 + 1) == 0b00_01_10_11


def test_mode_x_is_what_the_books_make_through_the_ports():
    card = card_in(0x13)
    put(card, SEQ, 4, 0x06)
    card.outb(0x3C2, 0xE3)
    for word in (0x0E11, 0x0D06, 0x3E07, 0x4109, 0xEA10, 0xAC11, 0xDF12, 0x0014, 0xE715, 0x0616, 0xE317):
        card.outw(CRTC, word)
    ready = card_in(MODE_X)
    for either in (card, ready):
        put(either, SEQ, 2, 0x04)
        either.poke(GRAPHICS_MEMORY + 19200 + 81, 9)
    assert card.hardware.registers.crtc == ready.hardware.registers.crtc
    assert (
        card.hardware.surface.virtual_screen(1)[1, 6] == ready.hardware.surface.virtual_screen(1)[1, 6] == 9
    )


def test_a_surface_lasts_until_the_geometry_changes():
    card = card_in(0x12)
    surface = card.hardware.surface
    for setting in ((GC, 5, 0x02), (SEQ, 2, 0x01), (CRTC, 0x0C, 0x10), (CRTC, 0x13, 40)):
        put(card, *setting)
    assert card.hardware.surface is surface
    put(card, CRTC, 0x13, 64)
    assert card.hardware.surface.virtual_width == 1024


def test_text_cells_follow_the_registers():
    card = card_in(0x03)
    for index, value in ((0x11, 0x0E), (0x01, 89), (0x13, 45), (0x09, 0x47)):
        put(card, CRTC, index, value)
    card.set_text_cell(89, 49, 0x1E41)
    assert card.read(TEXT_MEMORY + 2 * (49 * 90 + 89), 2) == b"A\x1e"
