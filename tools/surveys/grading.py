"""Sorts winnable deals into thirds by how often a casual player wins them.

The casual player thinks of a few positions, chosen half by whim, goes to the one that costs least, and deals
when none is better. After the last deal it makes one narrow sweep. Two other players check the grades: one
moves at random, and the coach follows `advise`.
"""

import statistics
from collections.abc import Sequence
from functools import reduce
from heapq import heappop, heappush
from random import Random
from typing import Any

from patience.rules import Game
from patience.search.deals import GRADES
from patience.search.lookup import model_of
from patience.search.model import WON, Model, State
from patience.search.sweep import Sweep

from . import advising
from .runs import Record

_PLAYS = 10
_MOST_MOVES = 200
_WHIM = 12  # in the models' costs
_FORESIGHT = {"bildergalerie": 5, "sieben_bis_as": 30, "koenigsbergerin": 40}  # in states


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    position = game.start(game.deck(deal))
    model, random = model_of(game, position), Random(deal)
    while moves := model.safe_moves(position):
        position = reduce(game.play, moves, position)
    ends = [_play_casually(model, model.pack(position), random) for _ in range(_PLAYS)]
    return {
        "casual": sum(end[0] == WON for end in ends),
        "cost": sum(model.cost(end) for end in ends),
        "random": sum(_play_at_random(model, model.pack(position), random) for _ in range(_PLAYS)),
        "coach": advising.examine(game, seconds, nodes, deal)["won"],
    }


def _play_casually(model: Model[Any], state: State, random: Random) -> State:
    """The state in which it stops. The model knows the talon, but no choice looks at a deal."""
    while state[0] > WON + 1:
        if (better := _look_around(model, state, random)) != state:
            state = better
        elif dealt := [child for _, child, action in model.children(state) if action is None]:
            state = dealt[0]
        else:
            return state
    sweep = Sweep(model, state, _FORESIGHT[model.game.name])
    for _ in sweep.run():
        pass
    return sweep.best


def _look_around(model: Model[Any], root: State, random: Random) -> State:
    """The best of the first few states that it thinks of."""
    lowest, best = model.cost(root), root
    queue, seen = [(0.0, lowest, root)], {root}
    for _ in range(_FORESIGHT[model.game.name]):
        if not queue:
            break
        _, cost, state = heappop(queue)
        if state[0] == WON:
            return state
        if cost < lowest:
            lowest, best = cost, state
        for cost, child, action in model.children(state):
            if action is not None and child not in seen:
                seen.add(child)
                heappush(queue, (cost + random.gauss(0, _WHIM), cost, child))
    return best


def _play_at_random(model: Model[Any], state: State, random: Random) -> bool:
    """Any card that can go home does. Otherwise any move will do, and dealing is one of them."""
    seen = {state}
    while state[0] != WON and len(seen) < _MOST_MOVES:
        fresh = [(child, action) for _, child, action in model.children(state) if child not in seen]
        homeward = [
            move for move in fresh if move[1] is not None and model.makes_progress(state, move[1], move[0])
        ]
        if not fresh:
            break
        state, _ = random.choice(homeward or fresh)
        seen.add(state)
    return state[0] == WON


def graded(records: Sequence[Record]) -> dict[str, list[Record]]:
    """Of deals that are won equally often, the one that is lost more narrowly is the easier."""
    ranked = sorted(records, key=lambda record: (-record["casual"], record["cost"]))
    size = len(ranked) / len(GRADES)
    return {grade: ranked[round(i * size) : round((i + 1) * size)] for i, grade in enumerate(GRADES)}


def report(records: Sequence[Record]) -> list[str]:
    lines = [f"{'':8}{'deals':>6}{'casual':>8}{'random':>8}{'coach':>8}"]
    for grade, members in graded(records).items():
        if members:
            casual, random, coach = (
                statistics.mean(record[player] for record in members)
                for player in ("casual", "random", "coach")
            )
            lines.append(f"{grade:8}{len(members):6}{casual / _PLAYS:8.1%}{random / _PLAYS:8.1%}{coach:8.1%}")
    return lines
