"""Traces from real emulators, replayed on our card. See recordings/README.md."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from vga import VGA

FOLDER = Path(__file__).with_name("recordings")
CASES = sorted([*FOLDER.glob("*.json"), *FOLDER.glob("*.json.gz")])


def replay(card, step):
    match step["op"]:
        case "outb":
            card.outb(step["port"], step["value"])
        case "outw":
            card.outw(step["port"], step["value"])
        case "inb":
            assert card.inb(step["port"]) & step.get("mask", 0xFF) == step["expect"], step
        case "write":
            card.write(step["addr"], bytes.fromhex(step["data"]))
        case "read":
            assert card.read(step["addr"], len(step["expect"]) // 2).hex() == step["expect"], step
        case "int10":
            registers = card.int10(**step["in"], data=bytes.fromhex(step.get("data", "")))
            assert {name: getattr(registers, name) for name in step["out"]} == step["out"], step
            if "out_data" in step:
                assert registers.data.hex() == step["out_data"], step
        case unknown:
            pytest.fail(f"unknown operation {unknown}")


def test_no_recording_is_missing():
    assert (len(CASES), len(list(FOLDER.glob("*.png")))) == (156, 120)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name.partition(".")[0])
def test_recording(path):
    text = path.read_bytes()
    case = json.loads(gzip.decompress(text) if path.suffix == ".gz" else text)
    card = VGA(strict=case["name"] != "bios_unknown")
    for step in case["steps"]:
        replay(card, step)
    if "screen" in case:
        with Image.open(FOLDER / case["screen"]) as picture:
            expected = np.asarray(picture.convert("RGB"))
        if expected.shape[:2] == (200, 640):  # the monitor shows each of these rows twice
            expected = expected.repeat(2, axis=0)
        np.testing.assert_array_equal(card.screen(), expected)
