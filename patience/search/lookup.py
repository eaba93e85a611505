"""Finds the model and the judge that lie beside a game's rules."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from patience.cards import Game, Position

from .judge import Judge
from .model import Model
from .plain_model import PlainModel


def model_of(game: Game, position: Position, blind: bool = False) -> Model[Any]:
    """`MODEL` in the game's `model.py`, for all that can follow the position."""
    model: type[Model[Any]] = _beside_rules(game, "model") or PlainModel
    return model(game, position, blind)


def judge_of(model: Model[Any], position: Position) -> Judge:
    """`JUDGE` in the game's `judge.py`, for all that can follow the position before a new card shows."""
    judge: type[Judge] = _beside_rules(model.game, "judge") or Judge
    return judge(model, position)


@cache
def _beside_rules(game: Game, name: str) -> Any:
    """A subclass that was written elsewhere has other rules, so it inherits nothing."""
    package, _, module = type(game).__module__.rpartition(".")
    if package and module == "rules" and find_spec(f"{package}.{name}"):
        return getattr(import_module(f"{package}.{name}"), name.upper())
    return None
