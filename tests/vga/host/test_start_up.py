import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from vga import VGA
from vga.host import HostError, WindowHost
from vga.host.sdl.settings import hints, video_drivers

IMPORT = """
import os, sys
before = dict(os.environ)
import mouse.driver, vga.host
vga.host.HeadlessHost(vga.VGA()).tick()
assert "pygame" not in sys.modules and os.environ == before
"""
OPEN = """
import os, sys, vga.host
before = dict(os.environ)
try:
    with vga.host.WindowHost(vga.VGA()) as host:
        host.tick()
except vga.host.HostError as error:
    print(error)
if sys.platform == "win32":  # where pygame adds the folder of its DLLs
    before["PATH"] = os.environ["PATH"]
assert os.environ == before
"""
COUNT_PICTURES = """
import vga, vga.host
card = vga.VGA()
card.set_mode(0x12)
with vga.host.WindowHost(card) as host:
    for _ in range(5):
        host.tick()
    print(host.presented)
"""
USE_PYGAME = """
import sys, vga.host
with vga.host.WindowHost(vga.VGA()):
    assert None not in sys.modules.values()
    import pygame
    pygame.mixer.init()
    pygame.font.init()
    assert pygame.font.SysFont("any", 20) and pygame.surfarray.array3d(pygame.Surface((2, 1))).size == 6
    import subprocess
    assert subprocess.call([sys.executable, "-c", ""]) == 0
    print(pygame.font.Font(None, 20).size("x")[0] > 0, len(pygame.sprite.Group(pygame.sprite.Sprite())))
"""


def output_of(script, folder=None, **variables):
    """All that a fresh Python prints, with no display but the one in `variables`."""
    # Under Wine, DISPLAY belongs to Wine, and no Windows program runs without it.
    displays = ("SDL_",) if sys.platform == "win32" else ("DISPLAY", "WAYLAND_", "SDL_")
    screenless = {name: value for name, value in os.environ.items() if not name.startswith(displays)}
    command = [sys.executable, "-W", "error", "-c", script]
    done = subprocess.run(command, cwd=folder, env=screenless | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return (done.stdout + done.stderr).splitlines()


def test_importing_is_silent_and_needs_no_pygame():
    assert output_of(IMPORT) == []


def test_opening_a_window_is_silent(bare):
    assert output_of(OPEN, DISPLAY=bare.environment["DISPLAY"]) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other desktops may ask for it again")
@pytest.mark.skipif(hasattr(pygame, "IS_CE"), reason="its event.clear leaves the request in the queue")
def test_the_first_picture_is_painted_once(bare):
    assert output_of(COUNT_PICTURES, DISPLAY=bare.environment["DISPLAY"]) == ["1"]


def test_pygame_is_whole_afterwards():
    quiet = "import warnings; warnings.simplefilter('ignore')"  # its fonts use a deprecated library
    assert output_of(quiet + USE_PYGAME, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy") == ["True 1"]


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="they have one video driver")
def test_x11_comes_before_wayland_for_its_title_bar(monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setenv("DISPLAY", ":0")
    assert video_drivers() == [{"SDL_VIDEODRIVER": "x11"}, {"SDL_VIDEODRIVER": "wayland"}]


def test_the_users_choice_of_video_driver_stands():
    assert output_of(OPEN, SDL_VIDEODRIVER="dummy") == []


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display")
@pytest.mark.parametrize("variables", [{}, {"DISPLAY": ""}, {"DISPLAY": "nonsense"}])
def test_no_display_gives_one_line(variables):
    [line] = output_of(OPEN, **variables)
    assert "display" in line


@pytest.mark.parametrize("remains", ["", "import a_part_that_was_uninstalled"])
def test_a_damaged_pygame_names_the_repair(tmp_path, remains):
    (tmp_path / "pygame").mkdir()
    (tmp_path / "pygame/__init__.py").write_text(remains)
    [line] = output_of(OPEN, tmp_path, SDL_VIDEODRIVER="dummy")
    assert "pip uninstall pygame pygame-ce" in line


@pytest.mark.parametrize(
    "options", [{"scale": 1.5}, {"icon": np.zeros((8, 8, 3), np.uint8)}, {"title": None}]
)
def test_a_bad_option_is_named_before_anything_opens(options):
    with pytest.raises(HostError, match=next(iter(options))):
        WindowHost(VGA(), **options)


@pytest.mark.parametrize(
    ("program", "name"), [("bin/lander", "lander"), ("src/patience/__main__.py", "patience")]
)
def test_the_task_bar_names_the_program(monkeypatch, program, name):
    monkeypatch.setattr(sys, "argv", [program])
    assert hints()["SDL_VIDEO_X11_WMCLASS"] == name
