"""The card beside a real ROM, and its beam beside DOSBox's. CI runs the ROM on all the recordings."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import posix_only, require

ROOT = Path(__file__).parents[2]
RECORDINGS = Path(__file__).with_name("recordings")


def run(tool, *arguments, **options):
    command = [sys.executable, ROOT / "tools" / tool, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **options)


@pytest.fixture
def rom():
    if not os.environ.get("CI"):
        pytest.importorskip("unicorn")
        if not Path("/usr/share/seabios").exists():
            pytest.skip("not installed: seabios")


@pytest.mark.usefixtures("rom")
def test_a_real_rom_draws_the_recorded_pictures():
    result = run("rom_check.py", RECORDINGS / "cga_scrolled.json", RECORDINGS / "ega_palette.json")
    assert (result.returncode, result.stdout) == (0, "2 of 2 traces agree\n")


@pytest.mark.usefixtures("rom")
def test_the_rom_check_finds_a_wrong_picture_and_a_wrong_answer(tmp_path):
    case = json.loads((RECORDINGS / "cga_scrolled.json").read_text())
    (tmp_path / "picture.json").write_text(json.dumps(case | {"screen": str(RECORDINGS / "ega_palette.png")}))
    question = {"op": "inb", "port": 0x3CC, "expect": 0}
    (tmp_path / "answer.json").write_text(json.dumps({"steps": [case["steps"][0], question]}))
    result = run("rom_check.py", tmp_path / "picture.json", tmp_path / "answer.json")
    assert result.stdout.splitlines() == [
        "picture.json: the picture differs",
        "answer.json: step 1 gave 99, not 0",
        "0 of 2 traces agree",
    ]
    assert result.returncode == 1


@pytest.mark.slow
def test_dosbox_shows_the_same_raster_effects():
    require("dosbox", "nasm", "Xvfb")
    result = run("beam_check.py")
    assert [line.partition(": ")[2] for line in result.stdout.splitlines()] == ["0 pixels differ"] * 6
    assert result.returncode == 0


@posix_only
def test_the_beam_check_names_a_missing_program(tmp_path):
    result = run("beam_check.py", env={**os.environ, "PATH": str(tmp_path)})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "Xvfb" in result.stderr
