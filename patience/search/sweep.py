"""One pass through the stages of a game: best first within each, and only so many states a stage."""

import math
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any

from .model import WON, Model, State

_MOST_STATES = 400_000  # held at any moment; this is what bounds the memory
_MOST_REPEATS = 60  # each repeat sends a kind's states back into the queue, which must not go on for ever
_FORGOTTEN_AT_ONCE = 1_000
_EFFORT_TO_FORGET = 300
_EFFORT_TO_DEFER = 4
_NO_PARENT = -1

# A node is a flat tuple because the garbage collector soon stops watching those, and so causes no pauses.
# It holds its priority, a falling serial number (the newest wins a tie), the state, its kind once that is
# known, its family, the penalty in its priority, the number of actions in this stage, and its origin.
_Node = tuple[int, int, State, Hashable, Hashable, int, int, int, int]


class Sweep:
    """If a sweep finds no win although it never had to drop a state, there is none.

    The *origin* of a state is its parent, numbered in the order of expansion, and which child it is.
    Its *family* is the kind of the state from which its stage was entered.
    """

    def __init__(self, model: Model[Any], root: State, width: int, shunned: Iterable[State] = ()) -> None:
        self.nodes = 0
        self.is_won = root[0] == WON
        self.dropped_states = False
        self.best = root  # of the latest stage that it has searched
        self._model = model
        self._root = root
        self._width = width
        self._serial = 0
        self._best_origin = (_NO_PARENT, 0)
        self._parents, self._choices = array("i"), array("i")
        self._queues = defaultdict[int, list[_Node]](list)
        node = (model.cost(root), self._serial, root, None, None, 0, 0, *self._best_origin)
        self._queues[root[0]].append(node)
        self._seen = defaultdict[int, set[State]](set, {root[0]: {root, *shunned}})
        self._held = len(self._seen[root[0]])

    def run(self) -> Iterator[int]:
        """Works in small pieces, and yields the effort of each."""
        while self._queues and not self.is_won:
            stage = max(self._queues)
            yield from self._search(stage)
            self.dropped_states |= bool(self._queues[stage])
            yield from self._forget(stage)

    def tidy_up(self) -> Iterator[int]:
        for stage in list(self._queues):
            yield from self._forget(stage)

    def best_line(self) -> Iterator[tuple[State, Any, State]]:
        """The way to the win, or else to the best state of the latest stage, as state, action, child."""
        choices = []
        parent, choice = self._best_origin
        while parent != _NO_PARENT:
            choices.append(choice)
            parent, choice = self._parents[parent], self._choices[parent]
        state = self._root
        for choice in reversed(choices):
            _, child, action = self._model.children(state)[choice]
            yield state, action, child
            state = child

    def _search(self, stage: int) -> Iterator[int]:
        model, queue = self._model, self._queues[stage]
        allowance = self._width * (model.last_stage_factor if stage == WON + 1 else 1)
        expanded: dict[Hashable, int] = {}
        relatives: dict[Hashable, int] = {}  # how many of each family have been expanded
        lowest = math.inf
        while queue and allowance and self._held < _MOST_STATES and not self.is_won:
            priority, serial, state, kind, family, charged, depth, parent, choice = heappop(queue)
            kind = model.kind(state) if kind is None else kind
            repeats, kin = expanded.get(kind, 0), relatives.get(family, 0)
            penalty = repeats * model.cost_per_repeat + kin.bit_length() * model.cost_per_doubling
            if penalty > charged:
                priority += penalty - charged
                heappush(queue, (priority, serial, state, kind, family, penalty, depth, parent, choice))
                yield _EFFORT_TO_DEFER
                continue
            self.nodes += 1
            if model.is_hopeless(state):
                yield model.effort_per_child
                continue
            cost = priority - charged
            if cost < lowest:
                lowest, self.best, self._best_origin = cost, state, (parent, choice)
            expanded[kind] = min(repeats + 1, _MOST_REPEATS)
            if family is not None:
                relatives[family] = kin + 1
            allowance -= 1
            self._parents.append(parent)
            self._choices.append(choice)
            yield self._expand(state, kind, family, depth, len(self._parents) - 1)

    def _expand(self, state: State, kind: Hashable, family: Hashable, depth: int, number: int) -> int:
        model = self._model
        children = model.children(state)
        for choice, (cost, child, _) in enumerate(children):
            stage = child[0]
            if stage == WON:
                self.is_won, self.best, self._best_origin = True, child, (number, choice)
                break
            if child not in (seen := self._seen[stage]):
                seen.add(child)
                self._held += 1
                self._serial -= 1
                actions, descent = (depth + 1, family) if stage == state[0] else (0, kind)
                priority = cost + actions * model.cost_per_action
                node = (priority, self._serial, child, None, descent, 0, actions, number, choice)
                heappush(self._queues[stage], node)
        return model.effort_to_expand(len(children))

    def _forget(self, stage: int) -> Iterator[int]:
        """Freeing a large stage at one go would make the pointer stutter."""
        queue, seen = self._queues.pop(stage), self._seen.pop(stage)
        self._held -= len(seen)
        while len(seen) > _FORGOTTEN_AT_ONCE:
            del queue[-_FORGOTTEN_AT_ONCE:]
            for _ in range(_FORGOTTEN_AT_ONCE):
                seen.pop()
            yield _EFFORT_TO_FORGET
