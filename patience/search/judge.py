"""What a position is worth to one who must deal now, and cannot see what will come."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from .forecast import forecast
from .lookup import beside_rules
from .model import Model, State
from .network import Network, Numbers
from .weights import weights_of

_COST_PER_LOG_ODDS = 100


class Judge(ABC):
    """Weighs the states of a blind model: a game says what to look at, and a network what that is worth."""

    effort_per_batch = 100  # roughly in microseconds
    effort_per_state: int

    def __init__(self, model: Model[Any], network: Network | None) -> None:
        self.model = model
        self._network = network

    @staticmethod
    @abstractmethod
    def traits(states: Sequence[State]) -> Numbers:
        """A row of numbers for each state."""

    def log_odds(self, states: Sequence[State]) -> Numbers:
        """Of winning. A judge that has not been trained goes by the model's cost."""
        if self._network:
            return self._network(self.traits(states))
        return np.array([-self.model.cost(state) / _COST_PER_LOG_ODDS for state in states])

    def effort(self, states: int) -> int:
        return self.effort_per_batch + states * self.effort_per_state

    def chance(self, state: State) -> float:
        """That the coach wins from here, from 0 to 1."""
        if self.model.is_hopeless(state):
            return 0.0
        return forecast(self.model.game, self.outlook(state))

    def outlook(self, state: State) -> dict[str, float]:
        """The network has learned from hasty play. The coach does better, the more so the more is to come."""
        return {"log odds": float(self.log_odds([state])[0]), "stage": state[0]}


def judge_of(model: Model[Any]) -> Judge:
    """`JUDGE` in the game's `judge.py`, with the network from its weights."""
    layers = weights_of(model.game).get("layers")
    judge: Judge = beside_rules(model.game, "judge")(model, Network(layers) if layers else None)
    return judge
