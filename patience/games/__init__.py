"""One folder a game, and nothing to register: each folder's `rules.py` lists its `VARIANTS`."""

import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import MappingProxyType
from typing import Any, NamedTuple

from patience.cards import Card, Game
from patience.cards.card import Cards
from patience.cards.game import folder_of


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


def variants_of(game: Game) -> list[Game]:
    """All the games of its folder, itself included."""
    return [other for other in GAMES.values() if type(other) is type(game)]


def games_of_1994() -> list[Game]:
    return [game for game in GAMES.values() if listing_of(game).of_1994]


def find_game(name: str) -> Game:
    """Any letter case, with umlaut, "oe" or plain "o", spaces, hyphens or underscores. Raises ValueError."""
    for game in GAMES.values():
        if _skeleton(game.name) == _skeleton(name):
            return game
    raise ValueError(f"{name!r} is not one of the games: {', '.join(GAMES)}")


def _skeleton(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)).replace("oe", "o")


@cache
def _read_table(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "table.toml").read_text(encoding="utf-8-sig"))


def _discover() -> dict[str, Game]:
    folders = (module.name for module in iter_modules(__path__) if module.ispkg)
    games = [game for name in folders for game in import_module(f"{__name__}.{name}.rules").VARIANTS]
    return {game.name: game for game in sorted(games, key=lambda game: listing_of(game).order)}


_games = _discover()
GAMES: Mapping[str, Game] = MappingProxyType(_games)
DEFAULT_GAME = GAMES["bildergalerie"]
