"""Fitted value iteration: a state is worth what its outcome, the best state after the deal, is worth."""

from collections.abc import Callable, Sequence

import numpy as np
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
_DIGITS = 5
_LOST, _WON = -2, -1  # as the number of a outcome


class Learner:
    """Keeps all games that it has been given, and learns from them all in each round."""

    def __init__(self, features: Callable[[Sequence[State]], Numbers], seed: int, decay: float) -> None:
        """The decay is shared out among the rows: the more games, the less it holds the weights down."""
        self.rounds = 0
        self.network: Network | None = None
        self._features = features
        self._decay = decay
        self._scaler = StandardScaler()
        self._regressor = MLPRegressor(
            hidden_layer_sizes=_HIDDEN,
            learning_rate_init=_RATE,
            random_state=np.random.RandomState(seed),
        )
        self._rows: list[Numbers] = []
        self._steps: list[tuple[int, int]] = []  # the numbers of a state and its outcome, pair by pair

    def learn(self, games: Sequence[Record]) -> None:
        self._add(games)
        rows, (states, outcomes) = np.vstack(self._rows), np.array(self._steps).T
        inputs, versions = rows[states], []
        step = min(_ROWS_PER_STEP, len(states))
        self._regressor.set_params(alpha=self._decay * step / len(states), batch_size=step)
        with threadpool_limits(1):
            for epoch in range(_EPOCHS):
                log_odds = self._regressor.predict(rows) if self.rounds or epoch else np.zeros(len(rows))
                # At first whole pairs are far off, and that is no luck.
                shared_luck = _SHARED_LUCK * min(self.rounds + epoch / _EPOCHS, 1)
                self._regressor.partial_fit(inputs, *_targets(log_odds, states, outcomes, shared_luck))
                for matrix in self._regressor.coefs_:
                    matrix[abs(matrix) < _LEAST_WEIGHT] = _LEAST_WEIGHT
                versions.append(self._layers())
        layers = zip(*versions[-_EPOCHS_AVERAGED:], strict=True)
        self.network = Network([map(_rounded_mean, zip(*layer, strict=True)) for layer in layers])
        self.rounds += 1

    def _add(self, games: Sequence[Record]) -> None:
        steps = [step for game in games for step in game["steps"]]
        texts = list(dict.fromkeys(text for step in steps for text in step if isinstance(text, str)))
        numbers = {False: _LOST, True: _WON} | {
            text: number for number, text in enumerate(texts, sum(map(len, self._rows)))
        }
        self._steps += [(numbers[state], numbers[outcome]) for state, outcome in steps]
        states = list(map(bytes.fromhex, texts))
        starts = range(0, len(states), _STATES_AT_ONCE)
        rows = np.vstack([self._features(states[start : start + _STATES_AT_ONCE]) for start in starts])
        if not self.rounds:
            self._scaler.fit(rows)
        self._rows.append(self._scaler.transform(rows).astype(np.float32))

    def _layers(self) -> list[tuple[Numbers, Numbers]]:
        """With the scaler worked into the first, so that they take the features as they are."""
        (matrix, *matrices), (bias, *biases) = self._regressor.coefs_, self._regressor.intercepts_
        matrix = matrix / self._scaler.scale_[:, None]
        rest = zip(map(np.copy, matrices), map(np.copy, biases), strict=True)
        return [(matrix, bias - self._scaler.mean_ @ matrix), *rest]


def _targets(log_odds: Numbers, states: Numbers, outcomes: Numbers, shared_luck: float) -> list[Numbers]:
    """Log odds for the states, and how much each counts: least squares then fit as a logistic loss would."""
    chances = np.append((1 + np.tanh(log_odds / 2)) / 2, [0, 1])  # the last two are _LOST and _WON
    surprises = (chances[outcomes] - chances[states]).reshape(-1, 2)
    surprises -= shared_luck * surprises.mean(1, keepdims=True)
    slopes = np.maximum(chances * (1 - chances), _LEAST_SLOPE)[states]
    return [part.astype(np.float32) for part in (log_odds[states] + surprises.ravel() / slopes, slopes)]


def _rounded_mean(versions: Sequence[Numbers]) -> Numbers:
    mean: Numbers = np.mean(versions, 0, dtype=float).round(_DIGITS)
    return mean
