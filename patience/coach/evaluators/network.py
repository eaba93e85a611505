"""Values a candidate by a small neural network, which tools/train.py has fitted by self-play."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patience.cards import Game, View
from patience.search.model import Model, State
from patience.search.work import Work

from ..candidates import Candidate, Candidates
from ..weights import chance_by, weights_of
from . import Evaluator, Gamble

Numbers = NDArray[Any]

_NODES_PER_BATCH, _STATES_PER_BATCH = 60, 30  # features are quicker to compute for many states at once
_NODES_WITHOUT_GAIN = 2_400  # after which the search ends
_SURE = 6.0  # in log odds: above it, the search ends with the first batch that gains nothing
_LOG_ODDS_PER_ACTION = 0.003  # keeps a plan from growing for next to nothing
_COST_PER_LOG_ODDS = 100  # stands in for a network that has not been trained


class Network:
    """A multilayer perceptron with ReLU units. Each layer is a matrix and a bias."""

    def __init__(self, layers: Iterable[Iterable[ArrayLike]]) -> None:
        self.layers = [[np.asarray(part, float) for part in layer] for layer in layers]

    def __call__(self, rows: Numbers) -> Numbers:
        """One number for each row."""
        for matrix, bias in self.layers:
            # `@` would call BLAS, whose last digits depend on how many threads it has.
            sums: Numbers = np.einsum("ij,jk->ik", rows, matrix) + bias
            rows = np.maximum(sums, 0)
        return sums[:, 0]


@cache
def network_of(game: Game) -> Network | None:
    """None for a game that has not been trained."""
    layers = weights_of(game).get("layers")
    return Network(layers) if layers else None


@dataclass(frozen=True)
class ByNetwork(Evaluator):
    """For a game whose only luck is the deal. The cost guides the search, and the network picks a state."""

    features: Callable[[Sequence[State]], Numbers]  # a row of numbers for each state
    effort_per_state: int
    effort_per_batch: int = 100

    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        model, deals, network = candidates.model, candidates.deals, network_of(candidates.model.game)
        best, value, valued, at_last_gain = deals[0], -np.inf, 0, 0
        while len(deals) - at_last_gain <= (0 if value > _SURE else _NODES_WITHOUT_GAIN) or not valued:
            if not candidates.budget.is_spent():
                yield from candidates.find(valued + _NODES_PER_BATCH - len(deals))
            if valued == len(deals):
                break
            ranked = self.ranked(model, network, deals[valued:], _STATES_PER_BATCH)
            valued = len(deals)
            if ranked[0][0] > value:
                (value, best), at_last_gain = ranked[0], valued
            yield self.effort_per_batch + len(ranked) * self.effort_per_state
        return best, self._chance(model, best.node.state)

    def ranked(
        self, model: Model[Any], network: Network | None, deals: Sequence[Candidate], most: int
    ) -> list[tuple[float, Candidate]]:
        """The so many cheapest candidates with their log odds of winning, best first."""
        by_cost = sorted(deals, key=lambda deal: (deal.node.cost - deal.node.penalty // -2, deal.node.state))
        log_odds = self.log_odds(model, network, [deal.node.state for deal in by_cost[:most]])
        values = [
            (value - deal.node.depth * _LOG_ODDS_PER_ACTION, deal)
            for value, deal in zip(log_odds, by_cost, strict=False)
        ]
        return sorted(values, key=lambda pair: -pair[0])

    def log_odds(self, model: Model[Any], network: Network | None, states: Sequence[State]) -> list[float]:
        if network:
            return list(map(float, network(self.features(states))))
        return [-model.cost(state) / _COST_PER_LOG_ODDS for state in states]

    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        yield len(gambles) * (self.effort_per_batch + self.effort_per_state)
        return [self._chance(model, model.pack(view)) for view, _ in gambles]

    def chance_features(self, model: Model[Any], view: View) -> dict[str, float]:
        return self._chance_features(model, model.pack(view))

    def _chance(self, model: Model[Any], state: State) -> float:
        if model.is_hopeless(state):
            return 0.0
        return chance_by(weights_of(model.game), self._chance_features(model, state))

    def _chance_features(self, model: Model[Any], state: State) -> dict[str, float]:
        """The coach searches longer than the self-play did, and gains more by that the more is to come."""
        return {"log odds": self.log_odds(model, network_of(model.game), [state])[0], "stage": state[0]}
