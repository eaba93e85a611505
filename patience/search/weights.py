"""What tools/train.py has learned about a game, as it lies in the game's folder."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from patience.cards import Game
from patience.cards.game import folder_of

Weights = dict[str, Any]


def weights_file(game: Game) -> Path:
    return folder_of(game) / "weights" / f"{game.name}.json"


@cache
def weights_of(game: Game) -> Weights:
    """Empty for a game that has not been trained."""
    file = weights_file(game)
    weights: Weights = json.loads(file.read_text(encoding="ascii")) if file.is_file() else {}
    return weights
