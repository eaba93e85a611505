"""What the command lines of the solver's tools have in common."""

import argparse
from collections.abc import Callable
from pathlib import Path

from patience.cards import Game
from patience.games import find_game

JOURNALS = Path(__file__).parents[2] / "build" / "journals"


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", type=_game)
    parser.add_argument("--jobs", type=positive(int), metavar="N", help="processes (default: one a core)")
    return parser


def positive(kind: type[float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (value := kind(text)) > 0:
            raise argparse.ArgumentTypeError(f"must be more than 0, not {text}")
        return value

    return number


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped.") from None


def _game(name: str) -> Game:
    try:
        return find_game(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
