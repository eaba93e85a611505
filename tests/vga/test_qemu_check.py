import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import posix_only, require
from tests.vga.cards import CRTC, GRAPHICS_MEMORY, SEQ, card_in, noise, put
from vga import VGA, Canvas

pytestmark = pytest.mark.slow

TOOL = Path(__file__).parents[2] / "tools" / "qemu_check.py"


def run(folder, states, **options):
    for name, state in states.items():
        (folder / name).write_bytes(state)
    command = [sys.executable, TOOL, *states]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=120, check=False, **options
    )


def painted(mode, seed):
    card, colors = card_in(mode), 16 if mode == 0x12 else 256
    canvas = Canvas(card)
    canvas.put_image(0, 0, noise(seed, (canvas.height, canvas.width), colors))
    card.set_palette(noise(seed, (colors, 3), 64))
    return card


def test_qemu_shows_what_we_show(tmp_path):
    require("qemu-system-i386")
    text, unchained = VGA(), painted(0x13, 0)
    text.int10(ax=0x1301, bx=0x1E, cx=5, data=b"Hello")
    for setting in ((SEQ, 4, 0x06), (CRTC, 0x14, 0x00), (CRTC, 0x17, 0xE3), (SEQ, 2, 0x05)):
        put(unchained, *setting)
    unchained.write(GRAPHICS_MEMORY, noise(1, 8000))
    cards = [*(painted(mode, seed) for mode in (0x12, 0x13) for seed in range(4)), text, unchained]
    result = run(tmp_path, {f"{number}.state": card.save_state() for number, card in enumerate(cards)})
    assert result.stdout.splitlines() == [f"{number}.state: 0 pixels differ" for number in range(len(cards))]
    assert (result.returncode, result.stderr) == (0, "")


def test_a_difference_is_counted_and_fails(tmp_path):
    require("qemu-system-i386")
    states = {}
    for mode in (0x12, 0x13):
        card = card_in(mode)
        Canvas(card).fill_rect(5, 5, 3, 1, 1)
        card.outb(0x3C6, 0xFE)  # QEMU ignores the pel mask
        states[f"{mode:x}"] = card.save_state()
    result = run(tmp_path, {**states, "plain": card_in(0x12).save_state()})
    assert result.stdout == "12: 3 pixels differ\n13: 3 pixels differ\nplain: 0 pixels differ\n"
    assert result.returncode == 1


def test_a_file_that_is_no_state_gets_one_line(tmp_path):
    require("qemu-system-i386")
    result = run(tmp_path, {"notes": b"hello"})
    assert (result.returncode, result.stderr) == (
        2,
        "qemu_check: notes: this is not a saved state of the card\n",
    )


@posix_only
def test_a_missing_qemu_gets_one_line(tmp_path):
    result = run(tmp_path, {"text": VGA().save_state()}, env={**os.environ, "PATH": str(tmp_path)})
    assert result.returncode == 2
    assert result.stderr.startswith("qemu_check: qemu-system-i386 is not installed")
