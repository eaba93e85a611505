"""Sorts winnable deals into thirds by how often a casual player wins them.

The casual player overlooks some moves, and makes the first improvement that it finds. When it has long
found none it deals, or gives up.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from random import Random
from typing import Any

from patience.cards import Game
from patience.games import strategy_of
from patience.search.deals import GRADES
from patience.search.model import WON, Model, State

from .runs import Record

_PLAYS = 4
_OVERLOOKED = 0.2  # the share of moves
_FORESIGHT = 12  # states that it looks at for an improvement
_MOST_STATES = 400  # in a game


def examine(game: Game, deal: int) -> Record:
    position = game.start(game.deck(deal))
    model, random = strategy_of(game).model(game, position), Random(deal)
    ends = [_play(model, model.pack(model.settled(position)), random) for _ in range(_PLAYS)]
    return {
        "wins": sum(end[0] == WON for end in ends),
        "left": sum(model.cost(end) for end in ends if end[0] != WON),
    }


def _play(model: Model[Any], best: State, random: Random) -> State:
    """Plays one game, and returns the state in which the player stops."""
    lowest = model.cost(best)
    queue, seen, waited = [(lowest, best)], {best}, 0
    for _ in range(_MOST_STATES):
        if not queue or waited == _FORESIGHT:
            if not (
                onward := [
                    (cost, successor)
                    for cost, successor, _ in model.successors(best)
                    if successor[0] < best[0]
                ]
            ):
                break
            lowest, best = min(onward)
            queue, waited = [(lowest, best)], 0
        cost, state = heappop(queue)
        if state[0] == WON:
            return state
        if cost < lowest:
            lowest, best, queue, waited = cost, state, [], 0
        waited += 1
        for cost, successor, _ in model.successors(state):
            is_deal = successor[0] < state[0] and cost >= lowest
            if successor not in seen and not is_deal and random.random() > _OVERLOOKED:
                seen.add(successor)
                heappush(queue, (cost, successor))
    return best


def graded(records: Sequence[Record]) -> dict[str, list[int]]:
    """The deals of each grade. Of two that are won equally often, the one lost more narrowly is easier."""
    ranked = sorted(records, key=lambda record: (-record["wins"], record["left"]))
    deals, size = [record["deal"] for record in ranked], len(ranked) / len(GRADES)
    return {grade: deals[round(i * size) : round((i + 1) * size)] for i, grade in enumerate(GRADES)}
