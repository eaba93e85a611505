"""Finds what lies beside a game's rules: its models, its judge and its planners."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from patience.cards import Game, Position
from patience.cards.view import view_of

from .model import Model
from .plain_model import PlainModel


def model_type(game: Game) -> type[Model[Any]]:
    """`MODEL` in the game's `model.py`."""
    return beside_rules(game, "model") or PlainModel


def model_of(game: Game, position: Position, blind: bool = False) -> Model[Any]:
    """For all that can follow the position."""
    return model_type(game)(game, position, blind)


def sensible_model_of(game: Game, position: Position, blind: bool = False) -> Model[Any]:
    """`SENSIBLE` in the game's `sensible.py`: its model with fewer moves, which proves no game lost."""
    model: type[Model[Any]] = beside_rules(game, "sensible") or model_type(game)
    return model(game, position, blind)


@cache
def has_honest_chance(game: Game) -> bool:
    """If not, the player is told a chance only in words."""
    return model_of(game, view_of(game.start(game.deck(1))), blind=True).has_honest_chance


@cache
def beside_rules(game: Game, name: str) -> Any:
    """A subclass that was written elsewhere has other rules, so it inherits nothing."""
    package, _, module = type(game).__module__.rpartition(".")
    if package and module == "rules" and find_spec(f"{package}.{name}"):
        return getattr(import_module(f"{package}.{name}"), name.upper())
    return None
