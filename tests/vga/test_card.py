"""The readable methods, and misuse."""

import subprocess
import sys

import numpy as np
import pytest

from tests.vga.cards import GRAPHICS_MEMORY, TEXT_MEMORY, card_in, noise, put_attribute
from vga import VGA, Canvas, Font, VGAError


def test_importing_is_silent_and_needs_no_pygame():
    program = "import sys, vga; vga.VGA().screen(); sys.exit('pygame' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert result.stdout + result.stderr == b""


def test_cards_share_nothing():
    first, second = card_in(0x13), card_in(0x13)
    before = second.save_state()
    first.write(GRAPHICS_MEMORY, b"abc")
    first.set_dac(0, [(1, 2, 3)])
    first.int10(ax=0x0E41, bx=1)
    assert second.save_state() == before


def test_callbacks_hear_of_every_mode_set_once_it_is_done():
    card, heard = VGA(), []
    card.on_mode_set(lambda: heard.append((card.mode, card.scan().pixels.shape)))
    card.set_mode(0x12)
    card.int10(ax=0x93)
    with pytest.raises(VGAError):
        card.set_mode(0x08)
    assert heard == [(0x12, (480, 640)), (0x13, (200, 320))]


@pytest.mark.parametrize(("mode", "count"), [(0x12, 16), (0x13, 256)])
@pytest.mark.parametrize("attribute", [(0x11, 0), (0x14, 0x0C), (0x03, 0x01)])
def test_set_palette_gives_each_colour_its_look(mode, count, attribute):
    card, colors = card_in(mode), noise(7, (count, 3), 64)
    put_attribute(card, *attribute)
    Canvas(card).put_image(0, 0, [range(count)])
    card.set_palette(colors)
    assert np.array_equal(card.screen()[0, :count] >> 2, colors)


@pytest.mark.parametrize(
    "form", [np.ndarray.tobytes, np.ravel, np.ndarray.tolist, lambda rows: rows.ravel().tolist()]
)
@pytest.mark.parametrize("bits", [6, 8])
def test_a_palette_may_come_in_one_row_and_with_eight_bits(form, bits):
    card, colors = card_in(0x13), noise(7, (256, 3), 1 << bits)
    card.set_palette(form(colors), bits=bits)
    assert np.array_equal(card.scan().palette >> 2, colors >> bits - 6)


def test_halves_replace_their_byte_of_a_register():
    registers = VGA().int10(ah=0x0F, cx=0x1234, cl=0x56, dh=0x78)
    assert (registers.ax, registers.cx, registers.dx) == (0x5003, 0x1256, 0x7800)


UNKNOWN_CALLS = [
    (0x4F00, 0),
    (0x0055, 0),
    (0x1200, 0x77),
    (0x1C03, 0),
]


@pytest.mark.parametrize(("ax", "bx"), UNKNOWN_CALLS)
def test_without_strictness_an_unknown_call_changes_nothing(ax, bx):
    card = card_in(0x12, strict=False)
    card.on_mode_set(pytest.fail)
    before = card.save_state()
    registers = card.int10(ax, bx, 0x1234, 0x5678)
    assert (registers.ax, registers.bx, registers.cx, registers.dx) == (ax, bx, 0x1234, 0x5678)
    assert card.save_state() == before
    with pytest.raises(VGAError):
        card_in(0x12).int10(ax, bx, 0x1234, 0x5678)


def test_without_strictness_a_wrong_buffer_is_still_an_error():
    with pytest.raises(VGAError, match="17 bytes"):
        VGA(strict=False).int10(ax=0x1002, data=b"")


def test_a_short_palette_leaves_the_other_colours_alone():
    card = card_in(0x12)
    put_attribute(card, 0x03, 0x01)
    before = card.scan().palette
    card.set_palette([(1, 1, 1), (2, 2, 2)])
    assert np.array_equal(card.scan().palette[2:16], before[2:16])


def test_text_cells_leave_latches_and_registers_alone():
    card = VGA()
    card.write(TEXT_MEMORY + 162, b"A\x1e")
    card.read(TEXT_MEMORY + 200)
    before = card.save_state()
    assert card.text_cell(1, 1) == 0x1E41
    card.set_text_cell(1, 1, 0x7042)
    assert card.text_cell(1, 1) == 0x7042
    card.set_text_cell(1, 1, 0x1E41)
    for outside in ((80, 0), (0, 25), (-1, 3)):
        card.set_text_cell(*outside, 0x7042)
        assert card.text_cell(*outside) == 0
    assert card.save_state() == before


def test_numpy_integers_count_as_numbers():
    card = card_in(np.uint8(0x13))
    card.int10(ax=np.uint16(0x0C05), cx=np.uint8(200), dx=np.uint8(199))
    assert card.read(np.int64(GRAPHICS_MEMORY + 199 * 320 + 200), np.uint8(1)) == b"\x05"


MISUSE = [
    (0x12, lambda card: card.set_mode(0x0A), "mode 0Ah is not supported"),
    (0x12, lambda card: card.set_mode(0x0C05), "a mode must be from 0 to 255"),
    (0x12, lambda card: card.int10(ax=0x4F02), "AH=4Fh"),
    (0x12, lambda card: card.int10(ax=0x10FF), "AX=10FFh"),
    (0x12, lambda card: card.int10(ax=0x1200, bx=0x77), "BL=77h"),
    (0x12, lambda card: card.int10(ax=0x10000), "AX must be from 0 to 65535"),
    (0x12, lambda card: card.int10(ax=0x0C01, cx=-1), "CX must be from 0 to 65535, not -1"),
    (0x12, lambda card: card.int10(ax=0x0C01, dx=1.5), "DX must be a whole number"),
    (0x12, lambda card: card.int10(ax=0x1002, data=bytes(16)), "17 bytes, not 16"),
    (0x12, lambda card: card.int10(ax=0x1012, cx=2, data=b"\1" * 7), "6 bytes, not 7"),
    (0x12, lambda card: card.int10(ax=0x1121, cx=8, dx=60, data=bytes(8)), "2048 bytes"),
    (0x03, lambda card: card.int10(ax=0x1303, cx=2, data=b"abc"), "4 bytes, not 3"),
    (0x03, lambda card: card.int10(ax=0x1301, cx=2, data="ab"), "must be bytes, not str"),
    (0x03, lambda card: card.set_text_cell(0, 0, 0x10000), "a text cell"),
    (0x03, lambda card: Canvas(card).clear(), "mode 03h has no pixels"),
    (0x12, lambda card: card.text_cell(0, 0), "mode 12h has no text cells"),
    (0x12, lambda card: card.outb(0x3C8, 256), "a byte must be"),
    (0x12, lambda card: card.outw(0x3CE, 0x10008), "a word must be"),
    (0x12, lambda card: card.inb(-1), "a port must be"),
    (0x12, lambda card: card.write(1 << 20, b"a"), "an address"),
    (0x12, lambda card: card.write(GRAPHICS_MEMORY, 5), "must be bytes, not int"),
    (0x12, lambda card: card.write(GRAPHICS_MEMORY, np.ones(2, np.int32)), "items of 4 bytes"),
    (0x12, lambda card: card.read(GRAPHICS_MEMORY, -1), "number of bytes"),
    (0x12, lambda card: card.set_dac(0, [(1, 1, 1), (64, 0, 0)]), "from 0 to 63, not 64"),
    (0x12, lambda card: card.set_dac(0, [(1, 1, 1), (1, 1)]), "differ in length"),
    (0x12, lambda card: card.set_dac(0, [(1, 1)]), "red, green, blue"),
    (0x12, lambda card: card.set_palette([(1, 1, 1)] * 17), "number of colours"),
    (0x13, lambda card: card.set_palette(bytes(range(256)) * 3), "say bits=8"),
    (0x13, lambda card: card.set_palette(bytes(767)), "767 in all"),
    (0x13, lambda card: card.set_palette(bytes(768), bits=7), "6 or 8 bits"),
    (0x13, lambda card: card.set_palette("red"), "rows of whole numbers"),
    (0x13, lambda card: card.int10(ah=0x100), "AH must be from 0 to 255"),
    (0x13, lambda card: card.int10(si=1), "no register 'si'"),
    (0x13, lambda card: card.outb(0x3C9, -1), "from 0 to 255, not -1"),
    (0x13, lambda card: card.outb("3C9", 1), "a port must be a whole number"),
    (0x13, lambda card: card.poke(GRAPHICS_MEMORY, 256), "a byte must be from 0 to 255, not 256"),
    (0x12, lambda card: card.poke(GRAPHICS_MEMORY, -2), "a byte must be from 0 to 255, not -2"),
    (0x03, lambda card: card.poke(TEXT_MEMORY, "A"), "a byte must be a whole number"),
    (0x12, lambda card: card.poke(GRAPHICS_MEMORY + 0.5, 1), "an address must be a whole number"),
    (0x13, lambda card: card.peek(-1), "an address must be from 0"),
    (0x13, lambda card: card.copy(0xFFFFF, GRAPHICS_MEMORY, 2), "from 0 to 1, not 2"),
    (0x13, lambda card: card.save_screenshot("screen.BMP"), "should end in .png"),
    (0x13, lambda card: card.save_screenshot(None), "needs a path"),
    (0x12, lambda card: card.on_mode_set(None), "callable"),
    (0x12, lambda card: Canvas(card).clear(16), "a colour must be from 0 to 15"),
    (0x13, lambda card: Canvas(card).rect(0, 0, 5, 5, -1), "a colour must be from 0 to 255"),
    (0x12, lambda card: Canvas(card).fill_rect(0.5, 0, 5, 5, 1), "whole numbers"),
    (0x12, lambda card: Canvas(card).fill_pattern(0, 0, 5, 5, b"\xff", 1), "8 bytes"),
    (0x12, lambda card: Canvas(card).get_image(0, 0, -1, 5), "w must be"),
    (0x12, lambda card: Canvas(card).put_image(0, 0, np.uint8([[1, 16]])), "from 0 to 15, not 16"),
    (0x13, lambda card: Canvas(card).put_image(0, 0, [[1, -1]]), "not -1"),
    (0x12, lambda card: Canvas(card).put_image(0, 0, np.ones((2, 2, 3), np.uint8)), "shape"),
    (0x12, lambda card: Canvas(card).put_image(0, 0, [[1]], [[True, True]]), "the image's shape"),
    (0x12, lambda card: Canvas(card).put_image(0, 0, [[1]], op="add"), "not 'add'"),
    (0x12, lambda card: Canvas(card).text(0, 0, "a", 1, background=16), "a colour"),
    (0x12, lambda card: Canvas(card).text(0, 0, "a", 1, scale=0), "scale"),
    (0x12, lambda card: Canvas(card).text(0, 0, b"a", 1), "must be a string"),
    (0x12, lambda _: Font(bytes(300)), "256 glyphs"),
]


@pytest.mark.parametrize(("mode", "misuse", "message"), MISUSE, ids=[message for *_, message in MISUSE])
def test_misuse_is_named_and_changes_nothing(mode, misuse, message):
    card = card_in(mode)
    before = card.save_state(), card.revision
    with pytest.raises(VGAError, match=message) as caught:
        misuse(card)
    assert isinstance(caught.value, ValueError)
    assert (card.save_state(), card.revision) == before
