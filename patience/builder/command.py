"""Build the game, or any program for the card, as a web page, and serve it on this machine only."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import platformdirs

from . import site
from .game import game_page
from .packages import BuildError
from .program import program_page, read_program
from .runtime import Runtime
from .server import Server

# A browser keeps saved games apart by port, so it must be the same each time.
_PORT = 8094
_PORTS = range(65536)


def run() -> None:
    """Do what the command line asks for."""
    arguments = _arguments()
    runtime = Runtime(arguments.cache)
    try:
        if arguments.out:
            site.check_target(arguments.out)
            site.write(_build(arguments, runtime), arguments.out)
            print(f"The site is in {arguments.out}")
        else:
            _serve(arguments, runtime)
    except (BuildError, OSError) as error:
        sys.exit(f"web: {error}")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="patience-dos-web", description=__doc__)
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
    parser.add_argument(
        "--cache",
        type=Path,
        default=platformdirs.user_cache_path("patience-dos", appauthor=False),
        metavar="DIR",
        help="where downloads and compiled libraries are kept; default: %(default)s",
    )
    arguments = parser.parse_args()
    if arguments.port not in _PORTS:
        parser.error(f"a port is a number up to {_PORTS[-1]}")
    if arguments.include and not arguments.program:
        parser.error("--include needs --program")
    return arguments


def _build(arguments: argparse.Namespace, runtime: Runtime) -> dict[str, bytes]:
    if arguments.program:
        program = read_program(arguments.program, arguments.include)
        page = program_page(program, runtime)
        names = (name.removeprefix("program/") for name in page.sources)
        print(f"The page will publish {', '.join(names)}", file=sys.stderr)
    else:
        page = game_page()
    print("Building the page ...", file=sys.stderr)
    return site.build(page, runtime)


def _serve(arguments: argparse.Namespace, runtime: Runtime) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            server = Server(Path(folder), arguments.port)
        except OSError as error:
            raise BuildError(
                f"cannot use port {arguments.port}: {error.strerror}; choose another with --port"
            ) from None
        site.write(_build(arguments, runtime), Path(folder))
        with server:
            print(f"Play at {server.url} (Ctrl+C ends the server)", flush=True)
            while True:
                time.sleep(3600)
