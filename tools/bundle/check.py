"""python -m tools.bundle.check ARCHIVE unpacks a download and plays it, with no Python on the path.

It needs xvfb, openbox and xdotool.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageGrab

from tools.xvfb import running, x_server

_DEAL = "--deal", "2", "--lang", "en"
_TIMEOUT = 60
_PROGRAMS = "*/patience-dos", "*/patience-dos.exe", "*/patience-dos.app/Contents/MacOS/patience-dos"
_NEEDED_BY_WINDOWS = "SYSTEMROOT", "USERPROFILE", "LOCALAPPDATA", "TEMP"
_NO_TERMINAL: dict[str, Any] = {
    "stdin": subprocess.DEVNULL,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
}
_CARDS = np.s_[:400, :560]  # the clock runs beside them


def check(archive: Path, runner: Sequence[str] = (), environment: Mapping[str, str] | None = None) -> None:
    """Unpack the archive and try its commands, and its window too if `environment` has a DISPLAY.

    `runner` is a program that starts the game, such as Wine.
    """
    with tempfile.TemporaryDirectory(prefix="Übung groß ") as name:
        folder = Path(name)
        shutil.unpack_archive(archive, folder)
        [program] = (path for pattern in _PROGRAMS for path in folder.glob(pattern))
        kept = {name: value for name, value in os.environ.items() if name in _NEEDED_BY_WINDOWS}
        environment = {**kept, "PATH": name, "HOME": name, **(environment or {})}
        bundle = [*runner, str(program), "--data-dir", "data", *_DEAL]
        source = [sys.executable, "-m", "patience", "--data-dir", "source-data", *_DEAL]

        _output_of([*source, "--screenshot", "source.png"], folder, None)
        _output_of([*bundle, "--screenshot", "bundle.png"], folder, environment)
        table, its_table = _rgb(folder / "source.png"), _rgb(folder / "bundle.png")
        _expect("its screenshot equals the source's", lambda: np.array_equal(its_table, table))
        solution = _output_of([*bundle, "--solve"], folder, environment)
        _expect("it solves a deal", lambda: " deal " in solution)
        if "DISPLAY" in environment:
            _check_window(bundle, folder, environment, table)


def _check_window(bundle: list[str], folder: Path, environment: Mapping[str, str], table: np.ndarray) -> None:
    display = environment["DISPLAY"]

    def press(key: str) -> None:
        _output_of(["xdotool", "key", key], folder, os.environ | {"DISPLAY": display})

    def shows_the_deal() -> bool:
        screen = np.asarray(ImageGrab.grab(xdisplay=display))
        return bool((screen[_CARDS] == table[_CARDS]).all(axis=2).mean() > 0.995)  # the pointer is the rest

    with running([*bundle, "--fullscreen"], cwd=folder, env=environment, **_NO_TERMINAL) as game:
        _expect("its window shows the deal", shows_the_deal)
        press("d")
        _expect("a key deals", lambda: not shows_the_deal())
        press("alt+F4")
        _expect("it ends cleanly when the window is closed", lambda: game.poll() == 0)
    _expect("it has stored the game", lambda: any(folder.glob("data/*.sqlite3")))


def _output_of(command: list[str], folder: Path, environment: Mapping[str, str] | None) -> str:
    done = subprocess.run(
        command, cwd=folder, env=environment, errors="replace", timeout=_TIMEOUT, **_NO_TERMINAL
    )
    if done.returncode:
        sys.exit(f"FAILED: {' '.join(command)}\n{done.stdout}")
    return str(done.stdout)


def _rgb(path: Path) -> np.ndarray:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def _expect(claim: str, holds: Callable[[], bool]) -> None:
    """Wait until the claim holds, or end the check."""
    deadline = time.monotonic() + _TIMEOUT
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {claim}")
        time.sleep(0.1)
    print(f"ok: {claim}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    with x_server(640, 480, window_manager=True) as screen:
        check(Path(sys.argv[1]), environment={"DISPLAY": screen})
