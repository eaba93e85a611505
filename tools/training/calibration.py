"""Fits the chance that the coach names to how its games end."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from patience.cards import Game
from patience.cards.history import History
from patience.cards.view import view_of
from patience.coach.evaluators.network import ByNetwork
from patience.coach.weights import Weights, chance_by
from patience.games import strategy_of
from tools.surveys.advising import advice_for, follow, neglected
from tools.surveys.runs import Record

from .self_play import variant_for

_DIGITS = 5


def play(game: Game, nodes: int, rescue: bool, deal: int) -> Record:
    """Lets the coach play, and notes the features at the end of each plan that shows a card."""
    game = variant_for(game, deal)
    history, calls = (neglected if rescue else History.of_deal)(game, deal), []
    strategy = strategy_of(game)
    kind, evaluator = strategy.pruned_model or strategy.model, strategy.evaluator
    assert isinstance(evaluator, ByNetwork)
    for advice in follow(history, partial(advice_for, seconds=0, nodes=nodes)):
        last = history.positions[-2] if advice.moves else history.position
        if 0 < advice.chance < 1 and history.position.hidden() < last.hidden():
            view = view_of(last)
            calls.append(evaluator.chance_features(kind(game, view, blind=True), view, advice.moves[-1]))
    return {"won": game.won(history.position), "calls": calls}


def fit(games: Sequence[Record]) -> Weights:
    """The weights of a logistic regression of the wins on the features."""
    calls = [call for game in games for call in game["calls"]]
    wins = [game["won"] for game in games for _ in game["calls"]]
    if len(set(wins)) < 2:
        raise SystemExit(
            f"A chance can be learned only from wins and losses. Play more than {len(games)} --games."
        )
    rows = np.array([list(call.values()) for call in calls], float)
    scaler = StandardScaler().fit(rows)
    with threadpool_limits(1):
        regression = LogisticRegression(max_iter=1_000).fit(scaler.transform(rows), wins)
    factors = regression.coef_[0] / scaler.scale_
    bias = regression.intercept_[0] - (factors * scaler.mean_).sum()
    return {
        "bias": round(float(bias), _DIGITS),
        "factors": dict(zip(calls[0], factors.round(_DIGITS).tolist(), strict=True)),
    }


def with_chances(games: Sequence[Record], weights: Weights) -> list[Record]:
    return [game | {"chances": [chance_by(weights, call) for call in game["calls"]]} for game in games]
