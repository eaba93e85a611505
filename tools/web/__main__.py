"""Build the game, or any program for the card, as a web page, and serve it on this machine only."""

import argparse
import contextlib
import sys
import time
from pathlib import Path

from . import site
from .game import game_page
from .packages import ROOT, BuildError
from .program import program_page, read_program
from .server import Server

# A browser keeps saved games apart by port, so it must be the same each time.
_PORT = 8094
_PORTS = range(65536)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bootstrap.py web", description=__doc__)
    parser.add_argument("--program", type=Path, metavar="FILE.py", help="run this in place of the game")
    parser.add_argument(
        "--include",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="further files or folders that the program needs",
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--out", type=Path, metavar="DIR", help="only build, into this folder")
    choice.add_argument("--port", type=int, default=_PORT, metavar="N", help=f"default: {_PORT}")
    arguments = parser.parse_args()
    if arguments.port not in _PORTS:
        parser.error(f"a port is a number up to {_PORTS[-1]}")
    if arguments.include and not arguments.program:
        parser.error("--include needs --program")
    try:
        page = _program_page(arguments.program, arguments.include) if arguments.program else game_page()
        if arguments.out:
            _build(page, arguments.out)
            print(f"The site is in {arguments.out}")
        else:
            _serve(page, ROOT / "build" / "web", arguments.port)
    except (BuildError, OSError) as error:
        sys.exit(f"web: {error}")


def _program_page(file: Path, included: list[Path]) -> site.Page:
    program = read_program(file, included)
    names = (path.relative_to(program.file.parent).as_posix() for path in program.files)
    print(f"The page will publish {', '.join(names)}", file=sys.stderr)
    if program.missing:
        print(f"Warning: the page cannot import {', '.join(program.missing)}", file=sys.stderr)
    return program_page(program)


def _build(page: site.Page, folder: Path) -> None:
    site.check_target(folder)
    print("Building the page ...", file=sys.stderr)
    site.write(site.build(page), folder)


def _serve(page: site.Page, folder: Path, port: int) -> None:
    try:
        server = Server(folder, port)
    except OSError as error:
        raise BuildError(f"cannot use port {port}: {error.strerror}; choose another with --port") from None
    _build(page, folder)
    with server:
        print(f"Play at {server.url} (Ctrl+C ends the server)", flush=True)
        while True:
            time.sleep(3600)


with contextlib.suppress(KeyboardInterrupt):
    main()
