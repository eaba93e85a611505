"""The chance of winning, for a game that chooses its plans without a judge."""

import math
from collections.abc import Mapping

from patience.cards import Game

from .weights import weights_of

_SUREST = 7.0  # in log odds: only a proof may say 0 or 1


def forecast(game: Game, traits: Mapping[str, float]) -> float:
    """From what `traits` in the game's `forecast.py` sees at the end of a plan. A half until trained."""
    weights = weights_of(game)
    factors = weights.get("factors", {})
    return chance_from(weights.get("bias", 0) + sum(factors.get(name, 0) * traits[name] for name in traits))


def chance_from(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-_SUREST, min(log_odds, _SUREST))))
