"""python -m tools.benchmark [GROUP ...] prints the table of docs/performance.md."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tools.xvfb import x_server

from . import browser, drawing, examples, flood_fill, growth, latency, ports, processes
from .rows import HEADER

GROUPS = {
    "processes": processes.rows,
    "latency": latency.rows,
    "drawing": drawing.rows,
    "ports": ports.rows,
    "flood_fill": flood_fill.rows,
    "growth": growth.rows,
    "browser": browser.rows,
    "examples": examples.rows,
}
PROGRAMS = {
    "chromium": "chromium",
    "Xvfb": "xvfb",
    "dosbox": "dosbox",
    "nasm": "nasm",
    processes.AISLERIOT: "aisleriot",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; default: all")
    groups = parser.parse_args().groups or list(GROUPS)
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    if missing := [package for program, package in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"install these Debian packages first: {' '.join(missing)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program starts from bytecode
    os.environ |= {"SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_AUDIODRIVER": "dummy"}
    print(HEADER)
    with x_server(2600, 2100) as display:  # large enough for the window at 4x
        os.environ["DISPLAY"] = display
        for group in groups:
            with tempfile.TemporaryDirectory() as folder:
                for row in GROUPS[group](Path(folder)):
                    print(row, flush=True)


main()
