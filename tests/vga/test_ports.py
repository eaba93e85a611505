import pytest

from tests.vga.cards import CRTC, GC, SEQ, STATUS, card_in, get, put


@pytest.mark.parametrize("reads_a_turn", range(1, 9))
def test_a_polling_loop_meets_every_state_of_the_beam(reads_a_turn):
    card = card_in(0x13)
    statuses = [card.inb(STATUS) for _ in range(20 * reads_a_turn)]
    assert set(statuses[::reads_a_turn]) == {0b0000, 0b0001, 0b1001}


@pytest.mark.parametrize("status", [0b0000, 0b0001, 0b1001])
@pytest.mark.parametrize("reads", [5, 32])
def test_a_loop_that_waits_for_a_state_to_last_ends(status, reads):
    card = card_in(0x13)
    assert bytes([status] * reads) in bytes(card.inb(STATUS) for _ in range(200))


def test_the_status_register_moves_with_the_crtc():
    card = card_in(0x12)
    card.outb(0x3C2, 0xE2)
    assert {card.inb(STATUS) for _ in range(20)} == {0xFF}
    assert {card.inb(0x3BA) & 8 for _ in range(20)} == {0, 8}


def test_other_ports_are_an_empty_bus():
    card = card_in(0x12)
    before = card.save_state(), card.revision
    for port in (0, 0x60, 0x3B4, 0x3D8, 0xFFFF):
        card.outw(port, 0x1234)
        assert card.inb(port) == 0xFF
    assert (card.save_state(), card.revision) == before


@pytest.mark.parametrize(
    ("port", "index", "bits"), [(SEQ, 2, 0x0F), (GC, 0, 0x0F), (GC, 4, 0x03), (GC, 8, 0xFF)]
)
def test_reserved_bits_read_as_zero(port, index, bits):
    card = card_in(0x12)
    put(card, port, index, 0xFF)
    assert get(card, port, index) == bits


@pytest.mark.parametrize(("port", "index"), [(SEQ, 7), (GC, 9), (CRTC, 0x40)])
def test_registers_that_do_not_exist_keep_nothing(port, index):
    card = card_in(0x12)
    put(card, port, index, 0x55)
    assert get(card, port, index) == 0


def test_a_dac_entry_changes_with_its_third_channel():
    card = card_in(0x13)
    card.outb(0x3C8, 0)
    seen = []
    for value in (63, 42, 21):
        card.outb(0x3C9, value)
        seen.append(card.screen()[0, 0].tolist())
    assert seen == [[0, 0, 0], [0, 0, 0], [255, 170, 85]]


def test_feature_control_reads_back():
    card = card_in(0x12)
    card.outb(STATUS, 0x03)
    assert card.inb(0x3CA) == 0x03
