"""The best-first search behind the solver, the coach and the check for dead ends."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from .model import WON, Model, State
from .work import Budget, Work

_MOST_STATES = 400_000  # held at any moment, which bounds the memory
_MOST_REPEATS = 60  # each repeat sends the similar states back into the queue, so it must end somewhere
_RELEASED_AT_ONCE, _EFFORT_TO_RELEASE = 1_000, 300
_EFFORT_TO_DEFER = 4

# Paths and queue entries are plain tuples, which the garbage collector soon stops tracking.
Path = tuple["Path", Any, State] | None  # the path so far, the next action, and the state that it reaches
Successors = list[tuple[int, State, Any]]
# Priority, a falling serial number (the newest wins a tie), state, similarity key once it is known,
# entry key, the penalty in the priority, depth, the previous path, and action.
_Entry = tuple[int, int, State, Hashable, Hashable, int, int, Path, Any]


class Node(NamedTuple):
    """A state that the search has reached, and how."""

    state: State
    cost: int  # of the state, and of the actions in its stage
    depth: int  # the number of those actions
    path: Path
    penalty: int = 0  # for being like states that were expanded before it


def steps_along(path: Path) -> list[tuple[Any, State]]:
    """Each action from the root on, with the state that it reaches."""
    steps = []
    while path:
        path, action, state = path
        steps.append((action, state))
    return steps[::-1]


def actions_along(path: Path) -> list[Any]:
    return [action for action, _ in steps_along(path)]


class Frontier:
    """The states that have been reached but not yet expanded, in one queue for each stage.

    Only the earliest stage is expanded, cheapest state first. A state waits longer for each expanded one
    that is similar, or that entered the stage by a similar state. `select` may filter or reprice the
    successors of a node before they are queued.
    """

    def __init__(
        self,
        model: Model[Any],
        root: State,
        budget: Budget,
        select: Callable[[Node, Successors], Successors] | None = None,
        skips_hopeless: bool = True,
    ) -> None:
        self.win = Node(root, 0, 0, None) if root[0] == WON else None
        self.stage = root[0]
        self._model, self._budget, self._select = model, budget, select
        self._skips_hopeless = skips_hopeless
        self._serial = 0
        self._queues = defaultdict[int, list[_Entry]](list)
        self._queues[self.stage].append((model.cost(root), 0, root, None, None, 0, 0, None, None))
        self._seen = defaultdict[int, set[State]](set, {self.stage: {root}})
        self._held = 1
        self._repeats = dict[Hashable, int]()  # expanded states by their similarity key
        self._entries = dict[Hashable, int]()  # and by that of the state from which they entered the stage

    @property
    def is_exhausted(self) -> bool:
        """Whether every state that has been reached in this stage is expanded."""
        return not self._queues.get(self.stage)

    def expand(self) -> Work[Node | None]:
        """Expands the best state of the stage. None if there is none, a win is found or memory is full."""
        model, queue = self._model, self._queues[self.stage]
        while queue and self._held < _MOST_STATES and not self.win:
            priority, serial, state, key, entry, charged, depth, previous, action = heappop(queue)
            key = model.similarity_key(state) if key is None else key
            repeats, entered = self._repeats.get(key, 0), self._entries.get(entry, 0)
            penalty = repeats * model.cost_per_repeat + entered.bit_length() * model.cost_per_doubling
            if penalty > charged:
                priority += penalty - charged
                heappush(queue, (priority, serial, state, key, entry, penalty, depth, previous, action))
                yield _EFFORT_TO_DEFER
                continue
            self._budget.nodes += 1
            if self._skips_hopeless and model.is_hopeless(state):
                yield model.effort_per_successor
                continue
            self._repeats[key] = min(repeats + 1, _MOST_REPEATS)
            if entry is not None:
                self._entries[entry] = entered + 1
            path = (previous, action, state) if serial else None
            node = Node(state, priority - charged, depth, path, charged)
            yield self._queue_successors(node, key, entry)
            return node
        return None

    def next_stage(self) -> Work[bool]:
        """Drops what is left of this stage, and says whether a later one has been reached."""
        queue, seen = self._queues.pop(self.stage, []), self._seen.pop(self.stage, set())
        self._held -= len(seen)
        self._repeats.clear()
        self._entries.clear()
        yield from release(queue)
        yield from release(seen)
        self.stage = max(self._queues, default=WON)
        return bool(self._queues)

    def close(self) -> Work[None]:
        """Frees the memory."""
        while (yield from self.next_stage()):
            pass

    def _queue_successors(self, node: Node, key: Hashable, entry: Hashable) -> int:
        model, (_, _, depth, path, _) = self._model, node
        successors = model.successors(node.state)
        for cost, state, action in self._select(node, successors) if self._select else successors:
            stage = state[0]
            if stage == WON:
                self.win = Node(state, cost, 0, (path, action, state))
                break
            if state not in (seen := self._seen[stage]):
                seen.add(state)
                self._held += 1
                self._serial -= 1
                actions, origin = (depth + 1, entry) if stage == self.stage else (0, key)
                priority = cost + actions * model.cost_per_action
                heappush(
                    self._queues[stage],
                    (priority, self._serial, state, None, origin, 0, actions, path, action),
                )
        return model.effort_to_expand(len(successors))


def release(items: list[Any] | set[Any]) -> Work[None]:
    """Empties a large collection piece by piece, because freeing it at once would hold up a frame."""
    while len(items) > _RELEASED_AT_ONCE:
        for _ in range(_RELEASED_AT_ONCE):
            items.pop()
        yield _EFFORT_TO_RELEASE
