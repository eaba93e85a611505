import random

import pytest

from mouse.driver import ARROW, Cursor, Mouse, MouseError
from vga import VGA
from vga.host import HeadlessHost

ALL_BUT_THE_MODE_SET = [function for function in range(0x36) if function != 0x28]


def snapshot(machine):
    return machine.mouse.int33(ax=0x16).data, machine.mouse.int33(ax=3).bx, machine.card.save_state()


def damaged(mouse):
    data = bytearray(mouse.int33(ax=0x16).data)
    data[20] ^= 1
    return data


def with_a_strange_handler():
    other = Mouse(VGA())
    other.set_handler(print)
    return other.int33(ax=0x16).data


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda mouse: mouse.int33(ax=0x2E), "2Eh is not supported"),
        (lambda mouse: mouse.int33(ax=0x0104), "104h is not supported"),
        (lambda mouse: mouse.int33(ax=4, cx=0x10000), "cx must be from 0 to 65535"),
        (lambda mouse: mouse.int33(ax=4, dx=-1), "dx must be from 0 to 65535"),
        (lambda mouse: mouse.int33(ax=4, si=1.5), "si must be a whole number"),
        (lambda mouse: mouse.int33(ax=4, cl=256), "CL must be from 0 to 255"),
        (lambda mouse: mouse.int33(ax=9), "09h must have 64 bytes, not 0"),
        (lambda mouse: mouse.int33(ax=9, bx=3, data=bytes(65)), "64 bytes, not 65"),
        (lambda mouse: mouse.int33(ax=9, data=64), "data must be bytes"),
        (lambda mouse: mouse.int33(ax=0x0C, cx=1), "needs handler="),
        (lambda mouse: mouse.int33(ax=0x14, cx=1, handler=7), "must be a function"),
        (lambda mouse: mouse.int33(ax=0x16, data=b"short"), "16h must have"),
        (lambda mouse: mouse.int33(ax=0x17, data=b"short"), "17h must have"),
        (lambda mouse: mouse.int33(ax=0x17, data=damaged(mouse)), "does not hold a state"),
        (lambda mouse: mouse.int33(ax=0x17, data=with_a_strange_handler()), "handler"),
        (lambda mouse: mouse.int33(ax=0x12, bx=0x0200, cx=0x2000, data=bytes(64)), "256 bytes, not 64"),
        (lambda mouse: mouse.int33(ax=0x2B, bx=1, data=bytes(64)), "324 bytes, not 64"),
        (lambda mouse: Cursor(bytes(96), width=24), "multiple of 16"),
        (lambda mouse: Mouse(HeadlessHost(card := VGA()), card), r"VGA and then.*not \(HeadlessHost, VGA\)"),
        (lambda mouse: Mouse(card := VGA(), card), r"not \(VGA, VGA\)"),
        (lambda mouse: mouse.press("wheel"), "no button 'wheel'"),
        (lambda mouse: mouse.release(0), "no button 0"),
        (lambda mouse: mouse.move(1, 0.5), "dy must be a whole number"),
        (lambda mouse: mouse.move(1, 1, seconds=0), "seconds"),
        (lambda mouse: mouse.move(1, 1, seconds=float("nan")), "seconds"),
        (lambda mouse: mouse.move_to(1, 40000), "y must be from"),
        (lambda mouse: mouse.set_cursor(ARROW.masks), "needs a Cursor"),
        (lambda mouse: Cursor.from_text(["#"] * 17), "at most 16"),
        (lambda mouse: Cursor.from_text(["#" * 17]), "at most 16"),
        (lambda mouse: Cursor.from_text(["#?"]), r"not '\?'"),
        (lambda mouse: Cursor.from_text("##"), "list of strings"),
        (lambda mouse: Cursor.from_text(["#"], hot_y=128), "hot_y"),
    ],
)
def test_misuse_is_named_and_changes_nothing(machine, misuse, message):
    machine.mouse.show()
    before = snapshot(machine)
    with pytest.raises(MouseError, match=message):
        misuse(machine.mouse)
    assert snapshot(machine) == before


def video_memory(machine):
    return machine.card.hardware.surface.flat.tobytes()


def random_call(chance, mouse, saved):
    def register():
        return chance.choice([0, 1, 0x7FFF, 0x8000, 0xFFFF, chance.randrange(700), chance.randrange(0x10000)])

    function = chance.choice([1, 1, chance.choice(ALL_BUT_THE_MODE_SET), chance.randrange(0x1A)])
    data = chance.choice(
        [None, chance.randbytes(chance.choice([64, 324, len(saved[0])])), chance.choice(saved)]
    )
    regs = mouse.int33(
        function, *(register() for _ in range(5)), data=data, handler=chance.choice([None, repr])
    )
    assert all(0 <= value <= 0xFFFF for value in (regs.ax, regs.bx, regs.cx, regs.dx, regs.si, regs.di))
    if function == 0x16:
        saved.append(regs.data)


@pytest.mark.parametrize("span", [False, True])
@pytest.mark.parametrize("mode", [0x01, 0x03, 0x04, 0x0D, 0x12, 0x13])
def test_random_use_raises_nothing_else_and_leaves_no_trace(machine, mode, span):
    card, host = machine.card, HeadlessHost(machine.card)
    mouse = Mouse(card, host, span=span)
    chance = random.Random(2 * mode + span)
    card.set_mode(mode)
    card.write(0xB8000 if mode <= 0x06 else 0xA0000, chance.randbytes(0x8000))
    untouched = video_memory(machine)
    saved = [mouse.int33(ax=0x16).data]
    for _ in range(1000):
        before = mouse.int33(ax=0x16).data, card.revision
        try:
            random_call(chance, mouse, saved)
        except MouseError:
            assert (mouse.int33(ax=0x16).data, card.revision) == before
        chance.choice([mouse.press, mouse.release])(chance.choice(["left", "right", "middle"]))
        mouse.move(chance.randint(-99, 99), chance.randint(-99, 99), seconds=chance.choice([None, 0.01]))
        if chance.random() < 0.02:
            host.click(chance.randint(-9, 730), chance.randint(-9, 490))
            host.tick()
    mouse.int33(ax=0)
    assert video_memory(machine) == untouched
