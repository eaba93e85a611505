"""Reads what tools/train.py has learned about a game, and computes a calibrated chance from it."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from patience.cards import Game
from patience.cards.game import folder_of

Weights = dict[str, Any]

_MOST_LOG_ODDS = 7.0  # only a proof may give a chance of 0 or 1


def weights_file(game: Game) -> Path:
    """The variants in one folder share it."""
    folder = folder_of(game)
    return folder / "weights" / f"{folder.name}.json"


@cache
def weights_of(game: Game) -> Weights:
    """The contents of the game's weights file. Empty for a game that has not been trained."""
    file = weights_file(game)
    weights: Weights = json.loads(file.read_text(encoding="ascii")) if file.is_file() else {}
    return weights


def chance_by(weights: Weights, features: Mapping[str, float]) -> float:
    """The chance of winning by logistic regression. Untrained, it goes by a feature "log odds" alone."""
    if (factors := weights.get("factors")) is None:
        log_odds = features.get("log odds", 0.0)
    elif unmatched := factors.keys() ^ features.keys():
        raise ValueError(f"the weights do not match the features {sorted(unmatched)}: train them again")
    else:
        log_odds = weights["bias"] + sum(factors[name] * features[name] for name in features)
    return 1 / (1 + math.exp(-max(-_MOST_LOG_ODDS, min(log_odds, _MOST_LOG_ODDS))))
