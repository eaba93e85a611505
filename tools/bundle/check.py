"""python -m tools.bundle.check ARCHIVE unpacks a download and plays it, with no Python on the path."""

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
_NO_TERMINAL: dict[str, Any] = {
    "stdin": subprocess.DEVNULL,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
}
_CARDS = np.s_[:400, :560]  # the clock runs beside them


def check(archive: Path, runner: Sequence[str] = (), environment: Mapping[str, str] | None = None) -> None:
    """`runner` is a program that starts the game, as Wine does, in this environment with a display."""
    with tempfile.TemporaryDirectory(prefix="Übung groß ") as name:
        folder = Path(name)
        shutil.unpack_archive(archive, folder)
        [program] = (path for path in folder.glob("*/patience-dos*") if path.suffix in ("", ".exe"))
        bundle = [*runner, str(program), "--data-dir", "data"]
        environment = {"PATH": str(folder), "HOME": name, **(environment or {})}

        def output_of(*command: str, env: Mapping[str, str] | None = environment) -> str:
            done = subprocess.run(command, cwd=folder, env=env, text=True, timeout=_TIMEOUT, **_NO_TERMINAL)
            if done.returncode:
                sys.exit(f"FAILED: {' '.join(command)}\n{done.stdout}")
            return str(done.stdout)

        source = sys.executable, "-m", "patience", "--data-dir", "source-data"
        output_of(*source, *_DEAL, "--screenshot", "source.png", env=None)
        output_of(*bundle, *_DEAL, "--screenshot", "bundle.png")
        table = _rgb(folder / "source.png")
        _expect(
            "its screenshot equals the source's", lambda: np.array_equal(_rgb(folder / "bundle.png"), table)
        )
        solution = output_of(*bundle, *_DEAL, "--solve")
        _expect("it solves a deal", lambda: " deal " in solution)

        display = environment["DISPLAY"]

        def xdotool(*arguments: str) -> str:
            return output_of("xdotool", *arguments, env=os.environ | {"DISPLAY": display})

        def shows_the_deal() -> bool:
            screen = np.asarray(ImageGrab.grab(xdisplay=display))
            return bool((screen[_CARDS] == table[_CARDS]).all(axis=2).mean() > 0.995)  # but for the pointer

        play = [*bundle, *_DEAL, "--fullscreen"]
        with running(play, cwd=folder, env=environment, **_NO_TERMINAL) as game:
            _expect("its window shows the deal", shows_the_deal)
            xdotool("key", "d")
            _expect("a key deals", lambda: not shows_the_deal())
            xdotool("key", "alt+F4")
            _expect("it ends cleanly when the window is closed", lambda: game.poll() == 0)
        _expect("it has stored the game", lambda: any(folder.glob("data/*.sqlite3")))


def _rgb(path: Path) -> np.ndarray:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def _expect(claim: str, holds: Callable[[], bool]) -> None:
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
