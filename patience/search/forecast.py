"""The chance of winning, from a few traits of a position."""

import math
from collections.abc import Mapping

from patience.cards import Game

from .weights import Weights, weights_of

_SUREST = 7.0  # in log odds: only a proof may say 0 or 1
_UNTRAINED = {"log odds": 1}


def forecast(game: Game, traits: Mapping[str, float]) -> float:
    """By the factors that tools/train.py has fitted. Without those, only a trait "log odds" counts."""
    return weighed(weights_of(game), traits)


def weighed(weights: Weights, traits: Mapping[str, float]) -> float:
    factors = weights.get("factors", _UNTRAINED)
    return chance_from(weights.get("bias", 0) + sum(factors.get(name, 0) * traits[name] for name in traits))


def chance_from(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-_SUREST, min(log_odds, _SUREST))))
