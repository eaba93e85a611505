"""On weston, which shows a dense screen of 960x720 units inside an X server."""

import subprocess

import numpy as np
import pytest

from tests.programs import require
from tests.vga.host.session import Session, enlarged, tap
from tests.xvfb import Desktop, wait_until

pytestmark = pytest.mark.slow

WESTON = "weston --backend=x11-backend.so --use-pixman --no-config --width=960 --height=720 --scale=2"


@pytest.fixture
def dense(monkeypatch, tmp_path_factory):
    require("weston")
    folder = tmp_path_factory.mktemp("run")
    folder.chmod(0o700)
    with Desktop(1920, 1440) as desktop:
        command = [*WESTON.split(), "--socket=screen"]
        desktop.start(command, env={"XDG_RUNTIME_DIR": str(folder)}, stderr=subprocess.DEVNULL)
        wait_until(lambda: (folder / "screen").exists() and desktop.pixels().any(), "weston")
        monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
        monkeypatch.delenv("SDL_FRAMEBUFFER_ACCELERATION", raising=False)
        monkeypatch.setenv("DISPLAY", "nonsense")  # X11 is tried first, and fails
        monkeypatch.setenv("WAYLAND_DISPLAY", str(folder / "screen"))
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
        with Session(desktop, scale=1) as session:
            yield session


def test_a_dense_screen_gets_all_its_pixels_and_true_places(dense):
    desktop, host = dense.desktop, dense.host
    # Weston adds up relative motions, and its pointer may start elsewhere. In a corner the two meet.
    sweep = "mousemove", 1919, 1439, "mousemove", 0, 0, "mousemove", 960, 720
    dense.until(lambda: desktop.xdotool(*sweep) or dense.place, "the pointer")
    host.set_fullscreen(True)
    # Three pixels to each of the picture's can be had only from native ones.
    expected = enlarged(dense.card.screen(), desktop.size, desktop.size)
    dense.until(lambda: np.array_equal(desktop.pixels(), expected), "the picture")
    for x, y in (100, 50), (639, 479):
        desktop.xdotool("mousemove", 3 * x + 2, 3 * y + 2, "click", 1)
        dense.gets(tap("left", x, y))
    desktop.xdotool("key", "ctrl+z")
    assert dense.until(host.read_key, "the key") == "ctrl+z"
