"""Start-up, memory and idling of whole programs, watched from outside."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import ImageGrab

from patience.games import DEFAULT_GAME

from .rows import Row, in_turns

AISLERIOT = "/usr/games/sol"

_BARE_WINDOW = """
import time
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1280, 960)).fill("blue")
pygame.display.flip()
time.sleep(60)
"""
# pygame loads setuptools wherever that is installed, and numpy starts threads. This turns both off.
_TUNING = "import os, sys; sys.modules['pkg_resources'] = None; os.environ['OPENBLAS_NUM_THREADS'] = '1'"
_TUNED = "the same, spared setuptools and BLAS threads"
_BARE = "bare numpy + pygame window"
_SETTLE_SECONDS = 4
_IDLE_SECONDS = 15


def rows(folder: Path) -> Iterator[Row]:
    ours = [sys.executable, "-m", "patience", "--scale", "2"]
    at_table = [*ours, "--game", DEFAULT_GAME.name]
    bare = [sys.executable, "-c", _BARE_WINDOW]
    tuned = [sys.executable, "-c", _TUNING + _BARE_WINDOW]
    candidates = {_BARE: bare, _TUNED: tuned, "AisleRiot": [AISLERIOT]}

    launch, *peers = in_turns(
        15, *(partial(_launch_cpu, folder, run) for run in (ours, *candidates.values()))
    )
    for figure, candidate in zip(peers, candidates, strict=True):
        yield Row("CPU from launch to the welcome screen", "ms", launch, figure, candidate)

    memory, *peers = in_turns(3, *(partial(_memory, folder, run) for run in (at_table, *candidates.values())))
    for figure, candidate in zip(peers, candidates, strict=True):
        yield Row("Memory at the table", "MiB", memory, figure, candidate)

    idle, dosbox = in_turns(3, *(partial(_idle_cpu, folder, run) for run in (at_table, ["dosbox"])))
    yield Row("Idle CPU at the table", "%", idle, dosbox, "DOSBox at its prompt")


@contextmanager
def _started(home: Path, command: list[str]) -> Iterator[int]:
    """Start a program, wait until it has drawn on the black screen, and give its process id."""
    environment = os.environ | {"GSETTINGS_BACKEND": "memory", "NO_AT_BRIDGE": "1"}
    environment |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
    while _anything_shown():
        time.sleep(0.02)
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as run:
        try:
            while not _anything_shown():
                if run.poll() is not None:
                    sys.exit(f"{command[0]} ended before it drew anything")
            yield run.pid
        finally:
            run.kill()


def _anything_shown() -> bool:
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getbbox() is not None


def _cpu_seconds(pid: int) -> float:
    """The CPU time of all threads of a process, ended ones too."""
    return time.clock_gettime(~pid << 3 | 2)  # what clock_getcpuclockid gives on Linux


def _launch_cpu(home: Path, command: list[str]) -> float:
    with _started(home, command) as pid:
        return 1000 * _cpu_seconds(pid)


def _memory(home: Path, command: list[str]) -> float:
    with _started(home, command) as pid:
        time.sleep(_SETTLE_SECONDS)
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def _idle_cpu(home: Path, command: list[str]) -> float:
    with _started(home, command) as pid:
        time.sleep(_SETTLE_SECONDS)
        before = _cpu_seconds(pid)
        time.sleep(_IDLE_SECONDS)
        return 100 * (_cpu_seconds(pid) - before) / _IDLE_SECONDS
