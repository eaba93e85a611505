"""The options of the `patience-dos` command."""

import argparse
import contextlib
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from patience import __version__
from patience.cards.shuffle import parse_deal_number
from patience.games import DEFAULT_GAME, GAMES, find_game, games_of_1994
from patience.texts import languages

Value = TypeVar("Value")

COMMAND = "patience-dos"
_LARGEST_SCALE = 16
_EXCLUSIONS = {
    "replay": ("game", "deal", "classic"),
    "solve": ("screenshot",),
    "review": ("solve", "screenshot"),
    "tall": ("classic",),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{COMMAND}: {message}\n")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """Parse and check the arguments. If they are wrong, print one line and exit."""
    parser = _Parser(
        prog=COMMAND,
        description="PATIENCE: the 1994 DOS card collection, and more games like it. F1 lists the keys.",
        allow_abbrev=False,  # an abbreviation would stop working when an option is added
    )
    add = parser.add_argument
    add(
        "--game",
        type=_checked(find_game),
        metavar="NAME",
        help=f"the game to play or to solve: {', '.join(GAMES)}",
    )
    add("--deal", type=_checked(parse_deal_number), metavar="N", help="play this deal, from 1 to 999999999")
    add("--classic", action="store_true", help="only what the 1994 manual describes, always in German")
    add("--lang", type=str.lower, choices=languages(), help="default: the saved choice, else the system's")
    add("--scale", type=_checked(_scale), metavar="N|fit", help="default: the picture fills its room")
    add("--fullscreen", action="store_true", help="start in full screen; F11 or Alt+Enter switches")
    add("--data-dir", type=_path, metavar="DIR", help="where scores, saved games and settings are kept")
    add("--replay", type=_path, metavar="FILE", help="open a replay at its last move")
    add("--screenshot", type=_path, metavar="FILE.png", help="no window: write the screen and exit")
    add("--tall", action="store_true", help="with --screenshot: the screen of an upright phone, 384x768")
    add("--solve", action="store_true", help="no window: print a winning replay; the solver sees all cards")
    add(
        "--seconds", type=_checked(_seconds), default=30.0, metavar="S", help="time for --solve (default: 30)"
    )
    add("--review", action="store_true", help="no window: print the review of the game in --replay")
    add("--version", action="version", version=f"{COMMAND} {__version__}")
    arguments = parser.parse_args(argv)
    for option, others in _EXCLUSIONS.items():
        for other in others:
            if getattr(arguments, option) and getattr(arguments, other):
                parser.error(f"--{option} cannot be combined with --{other}")
    if arguments.solve and not (arguments.deal or arguments.replay):
        parser.error("--solve needs --deal or --replay")
    if arguments.review and not arguments.replay:
        parser.error("--review needs --replay")
    if arguments.classic and arguments.game not in (None, *games_of_1994()):
        known = ", ".join(game.name for game in games_of_1994())
        parser.error(f"--classic has no {arguments.game.name}; the games of 1994 are {known}")
    if arguments.tall and not arguments.screenshot:
        parser.error("--tall needs --screenshot; a window turns tall when you make it higher than wide")
    if arguments.deal and not arguments.game:
        arguments.game = DEFAULT_GAME
    return arguments


def _checked(parse: Callable[[str], Value]) -> Callable[[str], Value]:
    """Wrap a parser so that argparse prints the text of its ValueError."""

    def convert(text: str) -> Value:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's version raises for an unknown user


def _scale(text: str) -> int | str:
    if text.lower() == "fit":
        return "fit"
    if text not in map(str, range(1, _LARGEST_SCALE + 1)):
        raise ValueError(f"{text!r} is neither 'fit' nor a whole number from 1 to {_LARGEST_SCALE}")
    return int(text)


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    raise ValueError(f"{text!r} is not a positive number of seconds")
