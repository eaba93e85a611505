"""Values a candidate by a small neural network, which tools/train.py has fitted by self-play."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patience.cards import Game, Move, Position, View
from patience.cards.moves import DEAL
from patience.search.beam import beam_search
from patience.search.frontier import Frontier
from patience.search.model import Model, State
from patience.search.work import Budget, Work, finish

from ..candidates import Candidate, Candidates
from ..weights import chance_by, weights_of
from . import Evaluator, Gamble

Numbers = NDArray[Any]

_NODES_PER_BATCH, _STATES_PER_BATCH = 60, 30  # features are quicker to compute for many states at once
_NODES_FOR_A_CHANCE = 40
_SURE = 6.0  # in log odds: above it, the search ends with the first batch that gains nothing
_LOG_ODDS_PER_ACTION = 0.003  # keeps a plan from growing for next to nothing
_COST_PER_LOG_ODDS = 100  # stands in for a network that has not been trained

# For sampling the next deal
_DECIDED = 4.0  # in log odds: beyond it, the choice hardly matters
_MOST_SAMPLES = 100
_SAMPLES_FOR_THE_NETWORK = 20  # its own value of a state counts as much as so many samples
_NODES_AFTER_DEAL, _STATES_AFTER_DEAL = 30, 6
_ENDGAME_WIDTH = 40
_EFFORT_TO_SAMPLE = 800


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
    """The model's cost guides the search, and the network picks among the cheapest states."""

    features: Callable[[Sequence[State]], Numbers]  # a row of numbers for each state
    effort_per_state: int
    effort_per_batch: int = 100
    nodes_without_gain: int = 2_400  # after which the search ends
    finalists: int = 1  # dissimilar states that are compared on sampled deals in the time that is left
    log_odds_per_cost: float = 0  # lets the cost have a say too, which evens out the network's errors
    cost_terms: int = 0  # so many of the first features get a learned factor in the blind model's cost

    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        model = candidates.model
        ranked = yield from self._search(candidates)
        value, best = ranked[0]
        finalists: dict[Hashable, tuple[float, Candidate]] = {}
        for pair in ranked if best.card is None and abs(value) < _DECIDED else ():
            finalists.setdefault(model.similarity_key(pair[1].node.state), pair)
            if len(finalists) == self.finalists:
                break
        if len(finalists) > 1:
            best = yield from self._by_sampled_deals(candidates, list(finalists.values()))
        return best, (yield from self._chance(model, best.node.state, best.card is None))

    def _search(self, candidates: Candidates) -> Work[list[tuple[float, Candidate]]]:
        """Values the cheapest states of each batch until the best has long stayed the same. Best first."""
        model, network = candidates.model, network_of(candidates.model.game)
        cost = model.cost(candidates.root)
        ranked: list[tuple[float, Candidate]] = []
        ways, value, valued, idle = candidates.best_kind, -np.inf, 0, 0
        while idle <= (0 if value > _SURE else self.nodes_without_gain):
            if not candidates.budget.is_spent():
                yield from candidates.find(_NODES_PER_BATCH)
            if ways is not candidates.best_kind:
                ranked, ways, value, valued = [], candidates.best_kind, -np.inf, 0
            batch = self.ranked(model, network, ways[valued:], _STATES_PER_BATCH) if ways[valued:] else []
            batch = [(odds + (cost - way.goal.cost) * self.log_odds_per_cost, way) for odds, way in batch]
            valued, idle = len(ways), idle + _NODES_PER_BATCH
            if (best := max((odds for odds, _ in batch), default=value)) > value:
                value, idle = best, 0
            ranked += batch
            yield self.effort_per_batch + len(batch) * self.effort_per_state
            if candidates.budget.is_spent() or candidates.frontier.is_exhausted:
                break
        return sorted(ranked, key=lambda pair: -pair[0])

    def _by_sampled_deals(
        self, candidates: Candidates, finalists: Sequence[tuple[float, Candidate]]
    ) -> Work[Candidate]:
        """Gives all finalists the same sampled deals, and sees how well each can be played after them."""
        merits = _SAMPLES_FOR_THE_NETWORK * _probabilities([value for value, _ in finalists])
        random = Random(0)
        for _ in range(_MOST_SAMPLES):
            if candidates.budget.is_spent():
                break
            states = [deal.node.state for _, deal in finalists]
            merits += yield from self.after_deal(candidates, candidates.view.sample(random), states)
        return finalists[int(merits.argmax())][1]

    def after_deal(self, candidates: Candidates, sample: Position, states: Sequence[State]) -> Work[Numbers]:
        """The chance of each state after the sample's next deal, by a short search."""
        model, budget, game = candidates.model, candidates.budget, candidates.model.game
        dealer = type(model)(game, sample)
        stage = dealer.pack(sample)[:1]  # the order of the stock may decide how many deals it makes
        dealt = [dealer.revealed(stage + state[1:]) for state in states]
        yield _EFFORT_TO_SAMPLE
        if all(map(model.is_open, dealt)):
            wins = []
            for state in dealt:
                wins.append((yield from beam_search(dealer, state, budget, _ENDGAME_WIDTH)).outcome == "won")
            return np.array(wins, float)
        groups = []
        for state in dealt:
            later = Candidates(model, candidates.view, budget, state)
            yield from later.find(_NODES_AFTER_DEAL)
            groups.append([way.goal.state for way in _cheapest(later.best_kind, _STATES_AFTER_DEAL)])
        valued = [state for group in groups for state in group]
        log_odds = iter(self.log_odds(model, network_of(game), valued) if valued else [])
        yield self.effort_per_batch + len(valued) * self.effort_per_state
        return _probabilities([max(islice(log_odds, len(group)), default=-np.inf) for group in groups])

    def ranked(
        self, model: Model[Any], network: Network | None, ways: Sequence[Candidate], most: int
    ) -> list[tuple[float, Candidate]]:
        """The so many cheapest candidates with their log odds of winning, best first."""
        by_cost = _cheapest(ways, most)
        log_odds = self.log_odds(model, network, [way.goal.state for way in by_cost])
        values = [
            (value - way.goal.depth * _LOG_ODDS_PER_ACTION, way)
            for value, way in zip(log_odds, by_cost, strict=True)
        ]
        return sorted(values, key=lambda pair: -pair[0])

    def log_odds(self, model: Model[Any], network: Network | None, states: Sequence[State]) -> list[float]:
        if network:
            return list(map(float, network(self.features(states))))
        return [-model.cost(state) / _COST_PER_LOG_ODDS for state in states]

    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        chances = []
        for view, move in gambles:
            chances.append(
                (yield from self._chance(model, model.state_before_card(view, move), move == DEAL))
            )
        return chances

    def chance_features(self, model: Model[Any], view: View, move: Move) -> dict[str, float]:
        """What tools/train.py fits the chance to."""
        return finish(self._chance_features(model, model.state_before_card(view, move), move == DEAL))

    def _chance(self, model: Model[Any], state: State, deals: bool) -> Work[float]:
        features = yield from self._chance_features(model, state, deals)
        return 0.0 if model.is_hopeless(state) else chance_by(weights_of(model.game), features)

    def _chance_features(self, model: Model[Any], state: State, deals: bool) -> Work[dict[str, float]]:
        """A deal covers the state as it is, but after one card a player can still tidy up.

        The coach searches longer than the self-play did, and gains more by that the more is to come.
        """
        states: list[State] = []
        frontier = Frontier(model, state, Budget())
        while not deals and len(states) < _NODES_FOR_A_CHANCE and (node := (yield from frontier.expand())):
            states.append(node.state)
        yield self.effort_per_batch + (len(states) + 1) * self.effort_per_state
        log_odds = self.log_odds(model, network_of(model.game), states or [state])
        return {"log odds": max(log_odds), "stage": state[0]}


def _cheapest(ways: Sequence[Candidate], most: int) -> list[Candidate]:
    """Half of the search's penalty counts, so that they are not all alike."""
    return sorted(ways, key=lambda way: (way.goal.cost - way.goal.penalty // -2, way.goal.state))[:most]


def _probabilities(log_odds: Sequence[float]) -> Numbers:
    chances: Numbers = (1 + np.tanh(np.array(log_odds) / 2)) / 2
    return chances
