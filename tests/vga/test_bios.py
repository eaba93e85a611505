"""The functions and corners that no recording covers."""

import struct

import numpy as np
import pytest

from tests.vga.cards import CRTC, GC, GRAPHICS_MEMORY, MODE_X, TEXT_MEMORY, card_in, copy_of, get, noise, put
from vga import FONT_8X8, FONT_8X14, FONT_8X16, VGA, Canvas
from vga.bios.services import BY_AH, BY_AX


def test_registers_come_back_with_their_halves():
    registers = VGA().int10(ax=0x0F00, bx=0x1234, cx=0x5678, dx=0x9ABC)
    assert (registers.ax, registers.bx, registers.cx, registers.dx) == (0x5003, 0x0034, 0x5678, 0x9ABC)
    halves = [getattr(registers, name) for name in ("ah", "al", "bh", "bl", "ch", "cl", "dh", "dl")]
    assert bytes(halves).hex() == "5003003456789abc"
    assert repr(registers) == "<AX=5003 BX=0034 CX=5678 DX=9ABC>"


@pytest.mark.parametrize(
    ("asked", "lines"),
    [
        (0x0607, (13, 14)),
        (0x0007, (0, 15)),
        (0x0407, (8, 15)),
        (0x0103, (1, 3)),
        (0x0B0C, (11, 12)),
        (0x2000, (32, 0)),
    ],
)
def test_cursor_shapes_are_stretched_to_the_cell(asked, lines):
    card = VGA()
    card.int10(ax=0x0100, cx=asked)
    assert (get(card, CRTC, 0x0A), get(card, CRTC, 0x0B)) == lines
    assert card.int10(ax=0x0300).cx == asked


def test_a_page_brings_its_cells_and_its_cursor():
    card = VGA()
    card.int10(ax=0x1301, bx=0x021E, cx=2, dx=0x0104, data=b"Hi")
    assert card.text_cell(4, 1) == 0x0720
    card.int10(ax=0x0502)
    assert card.int10(ax=0x0F00).bh == 2
    assert card.text_cell(4, 1) == 0x1E48
    assert [get(card, CRTC, index) for index in range(0x0C, 0x10)] == [0x10, 0x00, 0x10, 86]
    assert set(card.scan().pixels[16:32, 36:45].flat) == {1, 14}


def test_characters_without_an_attribute_keep_the_old_one():
    card = VGA()
    card.int10(ax=0x0941, bx=0x1E, cx=3)
    card.int10(ax=0x0A42, bx=0x70, cx=2)
    assert card.read(TEXT_MEMORY, 6) == b"B\x1eB\x1eA\x1e"
    assert card.int10(ax=0x0800).ax == 0x1E42


def test_a_long_run_of_characters_ends_with_the_memory():
    card = VGA()
    card.int10(ax=0x0941, bx=0x071E, cx=0xFFFF)
    assert card.read(TEXT_MEMORY, 2) + card.read(TEXT_MEMORY + 0x7FFE, 2) == b" \x07A\x1e"


@pytest.mark.parametrize(("mode", "font"), [(0x12, FONT_8X16), (0x13, FONT_8X8)])
def test_graphics_modes_draw_and_recognise_the_rom_font(mode, font):
    card = card_in(mode)
    card.int10(ax=0x1300, bx=12, cx=3, data="Mß▓".encode("cp437"))
    assert np.array_equal(Canvas(card).get_image(0, 0, 24, font.height), font.render("Mß▓") * 12)
    for column, code in enumerate("Mß▓\0".encode("cp437")):
        card.int10(ax=0x0200, dx=column)
        assert card.int10(ax=0x0800).al == code


def test_repeats_run_on_into_the_next_row_of_pixels():
    card = card_in(0x13)
    card.int10(ax=0x0200, dx=38)
    card.int10(ax=0x09DB, bx=1, cx=5)
    assert np.flatnonzero(card.scan().pixels[::8, ::8]).tolist() == [38, 39, 40, 41, 42]


@pytest.mark.parametrize(("mode", "row"), [(0x13, 5), (MODE_X, 5), (0x0D, 5), (0x04, 8)])
def test_a_pixel_beyond_the_right_edge_lands_in_a_later_row(mode, row):
    card = card_in(mode)
    card.int10(ax=0x0C02, cx=970, dx=2)
    assert np.argwhere(card.scan().pixels).tolist() == [[row, 10]]
    assert card.int10(ah=0x0D, cx=970, dx=2).al == 2


def test_a_text_mode_has_no_pixels():
    card = VGA()
    before = card.save_state()
    card.int10(ax=0x0C05, cx=1, dx=1)
    assert (card.int10(ax=0x0D07, cx=1, dx=1).al, card.save_state()) == (0, before)


@pytest.mark.parametrize("mode", [0x03, 0x04, 0x06, 0x10, 0x12, 0x13, MODE_X])
def test_a_known_function_takes_any_registers(mode):
    """Only a buffer of the wrong length is refused, so the functions that take one are left out."""
    with_buffer = {0x1002, 0x1012, 0x1100, 0x1110, 0x1120, 0x1121, 0x1C02}
    functions = [ah << 8 | al for ah in BY_AH.keys() - {0x12, 0x13} for al in (1, 7, 0xFF)]
    for ax in sorted({*functions, *BY_AX} - with_buffer):
        card = card_in(mode)
        for value in 0xFFFF, 0x8221, 0x0902:
            card.int10(ax, value, value, value)
        assert np.array_equal(copy_of(card).screen(), card.screen())


def test_a_switch_answers_0_to_a_setting_that_it_lacks():
    card = VGA()
    before = card.save_state()
    assert [card.int10(ax=0x1203, bl=switch).al for switch in (0x30, 0x31, 0x36)] == [0, 0, 0]
    assert card.save_state() == before


@pytest.mark.parametrize(("mode", "page"), [(0x0D, 1), (0x0D, 7), (0x0E, 3), (0x10, 1)])
def test_a_pixel_is_on_the_page_in_bh(mode, page):
    card = card_in(mode)
    card.int10(ax=0x0C05, bh=page, cx=9, dx=199)
    assert [card.int10(ah=0x0D, bh=each, cx=9, dx=199).al for each in (0, page)] == [0, 5]
    assert not card.scan().pixels.any()
    card.int10(ah=0x05, al=page)
    assert card.scan().pixels[:, 9].max() == 5


@pytest.mark.parametrize(("mode", "bh"), [(0x13, 9), (0x10, 2)])
def test_a_page_that_the_mode_lacks_wraps_round(mode, bh):
    card = card_in(mode)
    card.int10(ax=0x0C05, bh=bh)
    assert card.scan().pixels[0, 0] == 5


def test_a_mode_with_one_page_writes_at_its_cursor_whatever_bh_is():
    card = card_in(0x13)
    card.int10(ah=0x02, dl=1)
    card.int10(ax=0x09DB, bx=0xFF03, cx=1)
    assert card.scan().pixels[0, :24:8].tolist() == [0, 3, 0]


@pytest.mark.parametrize(("ax", "font", "rows"), [(0x1111, FONT_8X14, 28), (0x1112, FONT_8X8, 50)])
def test_a_rom_font_sets_the_rows_of_text(ax, font, rows):
    card = VGA()
    card.int10(ax=ax)
    information = card.int10(ax=0x1130)
    assert (information.cx, information.dl) == (font.height, rows - 1)
    card.set_text_cell(0, rows - 1, 0x0100 | ord("g"))
    assert np.array_equal(card.scan().pixels[(rows - 1) * font.height :][: font.height, :8], font.render("g"))


def test_attribute_bit_3_chooses_between_two_fonts():
    card = VGA()
    card.int10(ax=0x1100, bx=0x1005, cx=1, dx=ord(" "), data=b"\xf0" * 16)
    card.int10(ax=0x1103, bx=0x24)
    card.write(TEXT_MEMORY, b" \x01 \x09")
    assert card.scan().pixels[0, :18].tolist() == [0] * 9 + [9] * 4 + [0] * 5


@pytest.mark.parametrize(("ax", "font"), [(0x1122, FONT_8X14), (0x1123, FONT_8X8), (0x1124, FONT_8X16)])
def test_rom_fonts_in_graphics(ax, font):
    card = card_in(0x12)
    card.int10(ax=ax, bx=2)
    card.int10(ax=0x1300, bx=1, cx=1, dx=0x0100, data=b"W")
    assert np.array_equal(Canvas(card).get_image(0, font.height, 8, font.height), font.render("W"))
    information = card.int10(ax=0x1130, bx=0x0100)
    assert (information.data, information.cx, information.dl) == (font.data, font.height, 24)


def test_the_rom_tables():
    card = VGA()
    tables = [card.int10(ax=0x1130, bx=table << 8).data for table in range(2, 8)]
    assert tables[:5] == [FONT_8X14.data, FONT_8X8.data, FONT_8X8.data[1024:], b"\0", FONT_8X16.data]
    assert tables[5][::17].decode("cp437") == "0MTVWXYZmvwxæ¢¥½¼\0"


def test_small_queries():
    card = card_in(0x12)
    card.int10(ax=0x1001, bx=0x2500)
    card.int10(ax=0x1018, bx=0x3F)
    card.int10(ax=0x1013, bx=0x0201)
    assert card.int10(ax=0x1008).bh == 0x25
    assert card.int10(ax=0x1019).bl == card.inb(0x3C6) == 0x3F
    assert card.int10(ax=0x101A).bx == 0x0200
    assert card.int10(ax=0x1200, bx=0x10).bx == 0x0003


def test_dac_calls_leave_the_index_after_their_last_entry():
    card = card_in(0x13)
    card.int10(ax=0x1012, bx=5, cx=2, data=noise(6, 6))
    assert card.inb(0x3C8) == 7
    card.int10(ax=0x1015, bx=8)
    assert [card.inb(0x3C9) for _ in range(3)] == [21, 21, 63]


@pytest.mark.parametrize("mode", [0x04, 0x06, 0x0D, 0x0E, 0x0F, 0x10, 0x11, MODE_X])
def test_every_graphics_mode_recognises_what_it_has_written(mode):
    card = card_in(mode)
    for code in "Mß▓".encode("cp437"):
        card.int10(ah=0x02, dh=24, dl=39)
        card.int10(ah=0x09, al=code, bl=1, cx=1)
        assert card.int10(ah=0x08).al == code


def test_characters_go_to_the_graphics_page_in_bh():
    card = card_in(0x0D)
    card.int10(ax=0x1300, bh=7, bl=14, cx=1, data=b"A")
    assert not card.scan().pixels.any()
    card.int10(ah=0x05, al=7)
    assert np.array_equal(card.scan().pixels[:8, :8], FONT_8X8.render("A") * 14)


def test_the_cga_modes_take_their_upper_glyphs_from_function_1120h():
    card, glyphs = VGA(), noise(1, 1024).tobytes()
    card.int10(ax=0x1120, data=glyphs)
    card.set_mode(0x04)
    card.int10(ah=0x0E, al=0x81, bl=1)
    assert np.packbits(card.scan().pixels[:8, :8]).tobytes() == glyphs[8:16]
    assert card.int10(ax=0x1130, bh=0).data == glyphs


def test_a_cga_scroll_fills_with_a_byte_of_pixels():
    card = card_in(0x04)
    card.int10(ax=0x0600, bh=0b00_01_10_11, dl=0)
    assert card.scan().pixels[7, :9].tolist() == [0, 1, 2, 3, 0, 1, 2, 3, 0]


@pytest.mark.parametrize(("mode", "background"), [(0x03, 0x00), (0x04, 0x14)])
def test_function_0bh_colours_the_border_and_in_graphics_the_background(mode, background):
    card = card_in(mode)
    card.int10(ah=0x0B, bl=12)
    assert (card.int10(ax=0x1008).bh, card.int10(ax=0x1007).bh, card.peek(0x466)) == (0x14, background, 0x2C)


def test_the_bios_obeys_what_a_program_writes_into_the_data_area():
    card = VGA()
    card.write(0x450, bytes((3, 2)))
    card.int10(ah=0x0E, al=ord("A"))
    assert (card.text_cell(3, 2), card.peek(0x450)) == (0x0741, 4)
    card.poke(0x487, card.peek(0x487) | 1)  # no stretching of the cursor
    card.int10(ah=0x01, cx=0x0607)
    assert get(card, CRTC, 0x0A) == 6


def test_the_rest_of_low_memory_is_not_the_cards():
    card = VGA()
    card.write(0x400, bytes(0x100))
    assert card.read(0x448, 2) + card.read(0x466, 2) + card.read(0x48A, 2) == b"\xff\0\0\xff\0\xff"


@pytest.mark.parametrize(
    ("choice", "mode", "shape", "cell"),
    [
        (0, 3, (400, 640), 8),
        (0, 1, (400, 320), 8),
        (1, 3, (350, 640), 14),
        (1, 7, (350, 720), 14),
        (2, 3, (400, 720), 16),
    ],
)
def test_text_with_other_numbers_of_lines(choice, mode, shape, cell):
    card = VGA()
    card.int10(ah=0x12, al=choice, bl=0x30)
    card.set_mode(mode)
    information = card.int10(ax=0x1130)
    assert (card.scan().pixels.shape, information.cx, information.dl) == (shape, cell, 24)


def test_memory_can_be_taken_off_the_bus():
    card = card_in(0x13)
    seen = [card.peek(GRAPHICS_MEMORY)]
    for off in (1, 0):
        card.int10(ah=0x12, al=off, bl=0x32)
        seen.append(card.peek(GRAPHICS_MEMORY))
    assert seen == [0, 0xFF, 0]


def test_grey_summing_applies_to_single_colours():
    card = card_in(0x13)
    card.int10(ax=0x1200, bl=0x33)
    card.int10(ax=0x1010, bx=1, dh=63)
    assert card.int10(ax=0x1017, bx=1, cx=1).data == bytes([19] * 3)


def test_the_display_combination_can_be_set():
    card = VGA()
    assert card.int10(ax=0x1A01, bx=0x0107).al == 0x1A
    assert card.int10(ax=0x1A00).bx == 0x0107


@pytest.mark.parametrize(
    ("mode", "rows", "colors", "pages", "lines"),
    [
        (0x03, 25, 16, 8, 2),
        (0x04, 25, 4, 1, 0),
        (0x07, 25, 0, 8, 2),
        (0x0E, 25, 16, 4, 0),
        (0x10, 25, 16, 2, 1),
        (0x11, 30, 2, 1, 3),
        (0x13, 25, 256, 1, 0),
    ],
)
def test_the_state_information(mode, rows, colors, pages, lines):
    card = card_in(mode)
    result = card.int10(ah=0x1B)
    assert (result.al, len(result.data), result.data[4:0x22]) == (0x1B, 64, card.read(0x449, 30))
    assert struct.unpack_from("<B2xBxHBB", result.data, 0x22) == (rows, 8, colors, pages, lines)
    offset, segment = struct.unpack_from("<HH", result.data)
    modes = int.from_bytes(card.read(16 * segment + offset, 3), "little")
    assert [number for number in range(24) if modes >> number & 1] == [*range(8), *range(0x0D, 0x14)]


def test_a_resident_program_can_put_everything_back():
    card = card_in(0x0F)
    card.write(GRAPHICS_MEMORY, noise(1, 4000))
    card.set_dac(8, [(1, 2, 3)])
    card.int10(ah=0x02, dx=0x0304)
    put(card, GC, 5, 1)
    latched, picture = card.peek(GRAPHICS_MEMORY + 7), card.screen()
    saved = card.int10(ax=0x1C01, cx=7).data
    assert len(saved) == 64 * card.int10(ax=0x1C00, cx=7).bx
    card.set_mode(0x93)
    card.peek(GRAPHICS_MEMORY)
    assert card.int10(ax=0x1C02, cx=7, data=saved).al == 0x1C
    assert np.array_equal(card.screen(), picture)
    assert (card.mode, card.int10(ah=0x03).dx, get(card, 0x3B4, 0x12)) == (0x0F, 0x0304, 0x5D)
    card.poke(GRAPHICS_MEMORY + 5000, 0)
    assert card.peek(GRAPHICS_MEMORY + 5000) == latched


def test_only_the_chosen_parts_are_restored():
    card = card_in(0x13)
    palette, saved = card.scan().palette, card.int10(ax=0x1C01, cx=4).data
    card.set_mode(0x12)
    card.int10(ax=0x1C02, cx=4, data=saved)
    assert (card.mode, card.scan().pixels.shape) == (0x12, (480, 640))
    assert card.int10(ax=0x1017, cx=256).data == (palette >> 2).tobytes()
