"""Fits the chance that the coach names to how its games end."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from patience.cards import Game, View
from patience.cards.history import History
from patience.cards.view import view_of
from patience.search.forecast import weighed
from patience.search.judge import judge_of
from patience.search.lookup import beside_rules, model_of
from patience.search.weights import Weights
from tools.surveys.advising import advice_for, follow, neglected
from tools.surveys.runs import Record

_DIGITS = 5

Traits = Callable[[Game, View], dict[str, float]]


def traits_of(game: Game) -> Traits | None:
    """What the chance is worked out from: the judge's outlook, or `traits` in the game's `forecast.py`."""
    if beside_rules(game, "judge"):
        return _outlook
    module = f"{type(game).__module__.rpartition('.')[0]}.forecast"
    return import_module(module).traits if find_spec(module) else None


def _outlook(game: Game, view: View) -> dict[str, float]:
    judge = judge_of(model_of(game, view, blind=True))
    return judge.outlook(judge.model.pack(view))


def play(game: Game, traits: Traits, nodes: int, rescue: bool, deal: int) -> Record:
    """The traits at the end of each plan that leads to a new card, unless its chance was proved."""
    history, calls = (neglected if rescue else History.of_deal)(game, deal), []
    for advice in follow(history, partial(advice_for, seconds=0, nodes=nodes)):
        last = history.positions[-2] if advice.moves else history.position
        if 0 < advice.chance < 1 and history.position.hidden() < last.hidden():
            calls.append(traits(game, view_of(last)))
    return {"won": game.won(history.position), "calls": calls}


def fit(games: Sequence[Record]) -> Weights:
    """A logistic regression."""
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
    return [game | {"chances": [weighed(weights, call) for call in game["calls"]]} for game in games]
