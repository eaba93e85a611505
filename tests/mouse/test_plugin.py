import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

USERS_TEST = """
from mouse.testing import AssertPicture, Machine

def test_square(machine: Machine, assert_picture: AssertPicture):
    machine.canvas.fill_rect(1, 2, 3, 4, 14)
    assert_picture(machine.card, "{path}")
"""
ENDLESS_TEST = """
import time
import mouse.testing
mouse.testing._SILENT_SECONDS = 1

def test_endless(machine):
    time.sleep(60)
"""


@pytest.fixture(autouse=True)
def _never_update(pytestconfig, monkeypatch):
    monkeypatch.setattr(pytestconfig.option, "update_pictures", False)


@pytest.fixture
def file(machine, tmp_path):
    machine.canvas.fill_rect(10, 20, 30, 40, 7)
    machine.card.save_screenshot(tmp_path / "grey.png")
    return tmp_path / "grey.png"


@pytest.mark.parametrize("kind", ["P", "L", "RGB", "RGBA"])
def test_any_kind_of_png_will_do(machine, assert_picture, file, kind):
    Image.open(file).convert(kind).save(file)
    assert_picture(machine.card, file)
    with pytest.raises(AssertionError):
        assert_picture(machine.card.screen() + 4, file)


def test_only_six_bits_count(machine, assert_picture, file):
    Image.fromarray(machine.card.screen()[..., 0].astype(np.uint16) * 257).save(file)
    assert_picture(machine.card.screen() & 0xFC, str(file))
    with pytest.raises(AssertionError):
        assert_picture(machine.card.screen() ^ 4, file)


def test_a_failure_says_where_and_draws_the_difference(machine, assert_picture, file):
    machine.canvas.fill_rect(100, 200, 2, 3, 1)
    with pytest.raises(
        AssertionError, match=r"6 of 307200 pixels, from \(100, 200\) to \(101, 202\)"
    ) as failure:
        assert_picture(machine.card, file)
    difference = Image.open(re.search("difference: (.*)", str(failure.value))[1]).convert("RGB")
    assert (6, (255, 0, 255)) in difference.getcolors()


def test_a_wrong_file_fails(machine, assert_picture, file):
    machine.card.set_mode(0x13)
    with pytest.raises(AssertionError, match="is 640x480, but the picture is 320x200"):
        assert_picture(machine.card, file)
    file.write_bytes(file.read_bytes()[:900])
    with pytest.raises(AssertionError, match="cannot be read"):
        assert_picture(machine.card, file)
    file.unlink()
    with pytest.raises(AssertionError, match="is missing"):
        assert_picture(machine.card, file)
    assert not file.exists()


def count_retraces(machine):
    machine.host.at(3, machine.host.close)
    retraces = 0
    while not machine.host.closed:
        while machine.card.inb(0x3DA) & 8:
            pass
        while not machine.card.inb(0x3DA) & 8:
            pass
        retraces += 1
    return retraces


@pytest.mark.beam
def test_with_a_beam_a_program_may_wait_for_the_retrace(machine):
    assert count_retraces(machine) == 4


def test_without_a_beam_it_fails_and_names_the_mark(machine, monkeypatch):
    monkeypatch.setattr("mouse.testing._MOST_READS_A_FRAME", 1000)
    for _ in range(2000):
        machine.card.inb(0x3DA)
        machine.card.tick()
    with pytest.raises(pytest.fail.Exception, match=r"@pytest\.mark\.beam"):
        count_retraces(machine)


@pytest.mark.slow
def test_a_test_that_hangs_says_where(tmp_path):
    (tmp_path / "test_endless.py").write_text(ENDLESS_TEST)
    command = [sys.executable, "-m", "pytest", "-p", "mouse.testing"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        try:
            assert any(b"test_endless has run for" in line for line in run.stderr)
            assert any(b"in test_endless" in line for line in run.stderr)
        finally:
            run.kill()


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", *options]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "configured", "place"),
    [
        ("tests/pictures/square.png", False, "tests/pictures/square.png"),
        ("pictures/square.png", False, "tests/pictures/square.png"),
        ("pictures/square.png", True, "pictures/square.png"),
    ],
)
def test_another_project_writes_its_pictures_and_finds_them_from_any_folder(
    tmp_path, path, configured, place
):
    tests = tmp_path / "tests"
    tests.mkdir()
    (tests / "conftest.py").write_text('pytest_plugins = ["mouse.testing"]')
    (tests / "test_square.py").write_text(USERS_TEST.format(path=path))
    if configured:
        (tmp_path / "pytest.ini").touch()

    assert f"{tmp_path / place} (the stored picture is missing)" in run_pytest(tests, "--update-pictures")
    with Image.open(tmp_path / place) as picture:
        assert picture.mode == "P"
        assert sorted(picture.convert("RGB").getcolors()) == [(12, (255, 255, 85)), (307188, (0, 0, 0))]
    assert "pictures written" not in run_pytest(tmp_path, "--update-pictures")
