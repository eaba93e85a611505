"""What a position is worth to one who must deal now, and cannot see what will come."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from patience.cards import Position

from .model import Model, State

_COST_PER_LOG_ODDS = 1_000


class Judge:
    """Weighs the states of a blind model. Without traits of its own, it goes by the model's cost."""

    effort = 0  # to judge one state, roughly in microseconds

    def __init__(self, model: Model[Any], position: Position) -> None:
        self._model = model

    def chance(self, state: State) -> float:
        """That good play wins from here, from 0 to 1."""
        return 0.0 if self._model.is_hopeless(state) else (1 + math.tanh(self.log_odds(state) / 2)) / 2

    def log_odds(self, state: State) -> float:
        return -self._model.cost(state) / _COST_PER_LOG_ODDS


class TraitJudge(Judge):
    """The log odds are a weighted sum of traits. The weights glide from the first deal to the last."""

    weights: ClassVar[Mapping[str, tuple[float, float]]]
    biases: ClassVar[tuple[float, ...]]  # one for each deal, from the first on

    def log_odds(self, state: State) -> float:
        dealt = max(len(self.biases) - deals_left(state), 0)
        lateness = dealt / (len(self.biases) - 1)
        traits = self.traits(state)
        return self.biases[dealt] + sum(
            traits[name] * (first + (last - first) * lateness) for name, (first, last) in self.weights.items()
        )

    def traits(self, state: State) -> Mapping[str, float]:
        raise NotImplementedError


def deals_left(state: State) -> int:
    return state[0] - 1
