import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from patience.art.cards import CARD_MASK, DeckStyle, crossed_face
from patience.art.palette import PALETTE
from patience.cards.card import pack_of

TOOL = Path(__file__).parents[3] / "tools" / "card_sheet.py"


def run(*arguments):
    return subprocess.run([sys.executable, TOOL, *arguments], capture_output=True, text=True, check=False)


def test_the_sheet_shows_every_card_as_it_is(tmp_path):
    run(tmp_path / "sheet.png", "--scale", "2", "--lang", "en", "--four-colors", "--crosses")
    sheet = np.array(Image.open(tmp_path / "sheet.png"))[::2, ::2] >> 2
    for i, card in enumerate(pack_of()):
        x, y = 4 + i % 13 * 64, 4 + i // 13 * 84
        expected = np.array(PALETTE)[crossed_face(card, DeckStyle("JQK", four_colors=True))]
        assert np.array_equal(sheet[y : y + 80, x : x + 60][CARD_MASK], expected[CARD_MASK]), card


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (["--fans"], (772, 232)),
        (["--fans", "--size", "narrow"], (484, 256)),
        (["--size", "medium"], (654, 276)),
        (["--mini", "--cards", "QH", "10s", "--per-row", "1"], (36, 84)),
    ],
)
def test_other_layouts(tmp_path, arguments, size):
    run(tmp_path / "sheet.png", *arguments)
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert sheet.size == size


def test_a_wrong_card_is_named(tmp_path):
    result = run(tmp_path / "sheet.png", "--cards", "XH")
    assert result.returncode == 2
    assert "'XH' is not a card" in result.stderr
