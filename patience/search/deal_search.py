"""Looks through the states that can be reached before the next deal, for the best one to deal in."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Any

from .judge import Judge
from .model import State

_MOST_REPEATS = 60  # each repeat sends a kind's states back into the queue, which must not go on for ever
_LOG_ODDS_PER_ACTION = 0.003  # a plan should not be longer for next to nothing
_EFFORT_TO_DEFER = 4


class DealSearch:
    """The model's cost decides which states are expanded, and the judge which of those is best."""

    def __init__(self, judge: Judge, root: State, shunned: Iterable[State] = ()) -> None:
        self.best = root
        self.worth = -math.inf  # of the best, in log odds
        self.nodes = 0
        self._judge = judge
        self._model = judge.model
        # For each state its parent, the action from there, and the number of actions from the root.
        self._origins: dict[State, tuple[State, Any, int]] = dict.fromkeys((root, *shunned), (root, None, 0))
        self._queue = [(judge.model.cost(root), 0, root, 0)]
        self._repeats: dict[Hashable, int] = {}
        self._unjudged: list[tuple[int, State]] = []

    def expand(self, nodes: int) -> Iterator[int]:
        """So many more states, if there are any. Yields the effort of each."""
        model, queue, goal = self._model, self._queue, self.nodes + nodes
        while queue and self.nodes < goal:
            priority, serial, state, charged = heappop(queue)
            kind = model.kind(state)
            repeats = self._repeats.get(kind, 0)
            if repeats > charged:
                heappush(
                    queue, (priority + (repeats - charged) * model.cost_per_repeat, serial, state, repeats)
                )
                yield _EFFORT_TO_DEFER
            elif not model.is_hopeless(state):
                self.nodes += 1
                self._repeats[kind] = min(repeats + 1, _MOST_REPEATS)
                self._unjudged.append((priority - repeats * model.cost_per_repeat // 2, state))
                yield self._enqueue_children(state)

    def candidates(self, most: int) -> list[State]:
        """The most promising of the states that have been expanded since the last call."""
        promising, self._unjudged = sorted(self._unjudged)[:most], []
        return [state for _, state in promising]

    def judge(self, states: Sequence[State]) -> list[State]:
        """The same states, best first."""
        log_odds = self._judge.log_odds(states).tolist() if states else []
        worths = {
            state: value - self._origins[state][-1] * _LOG_ODDS_PER_ACTION
            for state, value in zip(states, log_odds, strict=True)
        }
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        if ranked and worths[ranked[0]] > self.worth:
            self.best, self.worth = ranked[0], worths[ranked[0]]
        return ranked

    def best_actions(self) -> list[Any]:
        actions, (parent, action, depth) = [], self._origins[self.best]
        while depth:
            actions.append(action)
            parent, action, depth = self._origins[parent]
        return actions[::-1]

    def _enqueue_children(self, state: State) -> int:
        model, origins = self._model, self._origins
        depth, children = origins[state][-1] + 1, model.children(state)
        for cost, child, action in children:
            if child not in origins:
                origins[child] = state, action, depth
                heappush(self._queue, (cost + depth * model.cost_per_action, -len(origins), child, 0))
        return model.effort_to_expand(len(children))
