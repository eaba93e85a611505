"""Fitted value iteration: a state is worth what its outcome, the best state after the deal, is worth."""

import warnings
from collections import deque
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from patience.coach.evaluators.network import Network, Numbers
from patience.search.model import State
from tools.surveys.runs import Record

_HIDDEN = (32,)
_RATE = 0.004
_ROWS_PER_STEP = 1_024
_EPOCHS = 18
_EPOCHS_AVERAGED = 8  # the last ones, to even out their jitter
_SHARED_LUCK = 0.7  # how much of what surprises both states of a pair is put down to their deal
_LEAST_SLOPE = 0.02
_LEAST_WEIGHT = 1e-7  # unused ones would decay to denormal numbers, which make fitting ten times as slow
_STATES_AT_ONCE = 200
_STEPS_TRACED = 20
_COST_PER_LOG_ODDS = 1_200
_MOST_COMPARISONS = 15_000
_COST_DECAY = 0.02
_CREDIT, _CREDIT_HALVED_AFTER = 0.6, 3  # for a lost game's progress, which teaches while wins are rare
_DIGITS = 5
_END = -1  # as the number of an outcome


class _Round(NamedTuple):
    rows: Numbers  # the features of each state
    steps: Numbers  # the numbers of states, pair by pair, above those of their outcomes
    ends: Numbers  # for each step: 1 if it wins, minus the progress if it loses, or else 0
    goes_on: Numbers  # for each pair, whether the next is of the same game


class Learner:
    """Keeps the games of the latest rounds, and learns from them all in each round."""

    def __init__(
        self,
        features: Callable[[Sequence[State]], Numbers],
        seed: int,
        decay: float,
        trace: float = 0,
        memory: int | None = None,
    ) -> None:
        """The decay is shared out among the rows: the more games, the less it holds the weights down.

        `trace` is the λ of TD(λ), which hands wins back quickly in a game of many steps.
        """
        self.rounds = 0
        self.network: Network | None = None
        self.costs: list[int] = []
        self._features, self._decay, self._trace = features, decay, trace
        self._scaler = StandardScaler()
        self._regressor = MLPRegressor(
            hidden_layer_sizes=_HIDDEN,
            learning_rate_init=_RATE,
            random_state=np.random.RandomState(seed),
        )
        self._memory = deque[_Round](maxlen=memory)

    def learn(self, games: Sequence[Record]) -> None:
        self._memory.append(self._round_of(games))
        rows, (states, outcomes), ends, goes_on = self._remembered()
        credit = _CREDIT / (1 + self.rounds / _CREDIT_HALVED_AFTER)
        rewards = np.where(ends < 0, credit * ends**2, ends)
        inputs, versions = rows[states], []
        step = min(_ROWS_PER_STEP, len(states))
        self._regressor.set_params(alpha=self._decay * step / len(states), batch_size=step)
        with threadpool_limits(1):
            for epoch in range(_EPOCHS):
                log_odds = self._regressor.predict(rows) if self.rounds or epoch else np.zeros(len(rows))
                # At first whole pairs are far off, and that is no luck.
                shared_luck = _SHARED_LUCK * min(self.rounds + epoch / _EPOCHS, 1)
                targets = _targets(log_odds, states, outcomes, rewards, shared_luck, self._trace * goes_on)
                self._fit(inputs, *targets)
                for matrix in self._regressor.coefs_:
                    matrix[abs(matrix) < _LEAST_WEIGHT] = _LEAST_WEIGHT
                versions.append(self._layers())
        layers = zip(*versions[-_EPOCHS_AVERAGED:], strict=True)
        self.network = Network([map(_rounded_mean, zip(*layer, strict=True)) for layer in layers])
        self.rounds += 1

    def fit_costs(self, games: Sequence[Record], terms: int) -> None:
        """Finds factors for the first features, whose sum compares states most as the network does."""
        assert self.network
        pairs = [pair for game in games for pair in game["comparisons"]][:_MOST_COMPARISONS]
        best, others = map(self._rows_of, zip(*pairs, strict=True))
        with threadpool_limits(1):
            regression = Ridge(_COST_DECAY * len(pairs), fit_intercept=False)
            regression.fit((others - best)[:, :terms], self.network(best) - self.network(others))
        factors = regression.coef_ * _COST_PER_LOG_ODDS
        self.costs = list(map(round, (factors + (self.costs or 0)) / 2))  # half way, or else they oscillate

    def _fit(self, inputs: Numbers, targets: Numbers, weights: Numbers) -> None:
        """One epoch. scikit-learn answers Ctrl+C with a warning, and would go on from a half-done epoch."""
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "Training interrupted")
            try:
                self._regressor.partial_fit(inputs, targets, weights)
            except UserWarning:
                raise KeyboardInterrupt from None

    def _rows_of(self, texts: Sequence[str]) -> Numbers:
        states, starts = list(map(bytes.fromhex, texts)), range(0, len(texts), _STATES_AT_ONCE)
        return np.vstack([self._features(states[start : start + _STATES_AT_ONCE]) for start in starts])

    def _round_of(self, games: Sequence[Record]) -> _Round:
        steps = [step for game in games for step in game["steps"]]
        texts = list(dict.fromkeys(text for step in steps for text in step if isinstance(text, str)))
        numbers = {text: number for number, text in enumerate(texts)}
        rows = self._rows_of(texts)
        if not self.rounds:
            self._scaler.fit(rows)
        return _Round(
            self._scaler.transform(rows).astype(np.float32),
            np.array([(numbers[state], numbers.get(outcome, _END)) for state, outcome in steps]).T,
            np.array([-end if isinstance(end, float) else end is True for _, end in steps], float),
            np.array([left > 2 for game in games for left in range(len(game["steps"]), 0, -2)]),
        )

    def _remembered(self) -> _Round:
        """All rounds in memory as one."""
        rows, steps, ends, goes_on = zip(*self._memory, strict=True)
        firsts = accumulate(map(len, rows), initial=0)
        renumbered = [own + first * (own >= 0) for own, first in zip(steps, firsts, strict=False)]
        return _Round(np.vstack(rows), np.hstack(renumbered), np.hstack(ends), np.hstack(goes_on))

    def _layers(self) -> list[tuple[Numbers, Numbers]]:
        """With the scaler worked into the first, so that they take the features as they are."""
        (matrix, *matrices), (bias, *biases) = self._regressor.coefs_, self._regressor.intercepts_
        matrix = matrix / self._scaler.scale_[:, None]
        rest = zip(map(np.copy, matrices), map(np.copy, biases), strict=True)
        return [(matrix, bias - self._scaler.mean_ @ matrix), *rest]


def _targets(
    log_odds: Numbers,
    states: Numbers,
    outcomes: Numbers,
    rewards: Numbers,
    shared_luck: float,
    traces: Numbers,
) -> list[Numbers]:
    """Log odds for the states, and how much each counts: least squares then fit as a logistic loss would."""
    chances = np.append((1 + np.tanh(log_odds / 2)) / 2, 0)  # the last is _END
    surprises = (rewards + chances[outcomes] - chances[states]).reshape(-1, 2)
    to_come = np.zeros(len(surprises))
    for _ in range(_STEPS_TRACED):
        to_come = traces * np.roll(surprises[:, 0] + to_come, -1)
    surprises += to_come[:, None]
    surprises -= shared_luck * surprises.mean(1, keepdims=True)
    slopes = np.maximum(chances * (1 - chances), _LEAST_SLOPE)[states]
    return [part.astype(np.float32) for part in (log_odds[states] + surprises.ravel() / slopes, slopes)]


def _rounded_mean(versions: Sequence[Numbers]) -> Numbers:
    mean: Numbers = np.mean(versions, 0, dtype=float).round(_DIGITS)
    return mean
