"""Finds the games: each is a folder here, or a package under the entry point `patience_dos.games`."""

import sys
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import MappingProxyType
from typing import Any, NamedTuple

from patience.cards import Card, Game
from patience.cards.card import Cards
from patience.cards.game import folder_of
from patience.coach.advise import Coach
from patience.coach.strategy import Strategy
from patience.search.solver import Solver

ENTRY_POINT = "patience_dos.games"


class Listing(NamedTuple):
    """How the menus present a game, from the [menu] of its `table.toml`."""

    order: int
    emblem: Cards
    of_1994: bool


def table_of(game: Game) -> Mapping[str, Any]:
    """The game's `table.toml`. A section with a variant's name holds what is different for that one."""
    table = _read_table(folder_of(game))
    own = table.get(game.name, {})
    return {name: section | own.get(name, {}) for name, section in table.items()}


@cache
def listing_of(game: Game) -> Listing:
    menu = table_of(game)["menu"]
    emblem = tuple(map(Card.parse, menu["emblem"].split()))
    return Listing(menu.get("order", 1000), emblem, menu.get("of_1994", False))


@cache
def strategy_of(game: Game) -> Strategy:
    """`STRATEGY` in the `strategy.py` beside the game's rules, or else the default one."""
    package, _, module = type(game).__module__.rpartition(".")
    # A subclass that was written elsewhere has other rules, so it inherits no strategy.
    if package and module == "rules" and find_spec(f"{package}.strategy"):
        strategy: Strategy = import_module(f"{package}.strategy").STRATEGY
        return strategy
    return Strategy()


def solver_of(game: Game) -> Solver:
    return strategy_of(game).solver(game)


def coach_of(game: Game) -> Coach:
    return Coach(game, strategy_of(game))


def variants_of(game: Game) -> list[Game]:
    """All the games of its folder, itself included."""
    return [other for other in GAMES.values() if type(other) is type(game)]


def games_of_1994() -> list[Game]:
    return [game for game in GAMES.values() if listing_of(game).of_1994]


def find_game(name: str) -> Game:
    """The game of that name, whatever its case, umlauts, spaces or hyphens. Raises ValueError."""
    for game in GAMES.values():
        if _plain_letters(game.name) == _plain_letters(name):
            return game
    raise ValueError(f"{name!r} is not one of the games: {', '.join(GAMES)}")


def _plain_letters(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)).replace("oe", "o")


@cache
def _read_table(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "table.toml").read_text(encoding="utf-8-sig"))


def load_games(packages: Iterable[str]) -> tuple[dict[str, Game], list[str]]:
    """The games of these packages in the order of the menus, and a message for each package left out."""
    games: dict[str, Game] = {}
    problems = []
    for package in packages:
        try:
            variants = {game.name: game for game in import_module(f"{package}.rules").VARIANTS}
            for name, game in variants.items():
                if taken := next((old for old in games if _plain_letters(old) == _plain_letters(name)), None):
                    raise ValueError(f"{folder_of(games[taken])} already has a game {taken!r}")
                _check_files(game)
        except Exception as error:  # whatever is wrong with one package, the other games still play
            problems.append(f"The games of {_place_of(package)} are left out: {_cause(error)}.")
        else:
            games |= variants
    return dict(sorted(games.items(), key=lambda item: listing_of(item[1]).order)), problems


def leave_out_faulty(check: Callable[[Game], object]) -> list[str]:
    """Take each folder out of `GAMES` for which `check` raises ValueError, and return a message for each.

    It is for faults that only a higher layer can find, and must run before anything else uses the games.
    """
    problems = {}
    for game in GAMES.values():
        try:
            check(game)
        except ValueError as error:
            problems[folder_of(game)] = f"The games of {folder_of(game)} are left out: {error}."
    for name in [name for name, game in GAMES.items() if folder_of(game) in problems]:
        del _games[name]
    return list(problems.values())


def _check_files(game: Game) -> None:
    listing_of(game)
    for name in "labels.toml", "rules.txt":
        (folder_of(game) / "texts" / "en" / name).stat()


def _place_of(package: str) -> str:
    folders = getattr(sys.modules.get(package), "__path__", [package])
    return str(next(iter(folders)))


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return f"{error.filename} is missing"
    if isinstance(error, tomllib.TOMLDecodeError):
        return f"table.toml is not valid TOML: {error}"
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)


def _packages() -> list[str]:
    own = [f"{__name__}.{module.name}" for module in iter_modules(__path__) if module.ispkg]
    if sys.platform == "emscripten":  # nothing is installed in a page
        return own
    from importlib.metadata import entry_points

    return own + sorted({entry.module for entry in entry_points(group=ENTRY_POINT)})


_games, PROBLEMS = load_games(_packages())
GAMES: Mapping[str, Game] = MappingProxyType(_games)
DEFAULT_GAME = GAMES["bildergalerie"]
