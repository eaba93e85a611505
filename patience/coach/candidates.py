"""The ways to the next unseen card, among which the coach chooses."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any, NamedTuple
from weakref import proxy

from patience.cards import View
from patience.search.frontier import Frontier, Node, Successors, actions_along
from patience.search.model import Model, State
from patience.search.work import Budget, Work

_LEAST_NODES = 300  # for finding a first candidate, however small the budget


class Candidate(NamedTuple):
    """A way that ends by turning a card up, or by dealing in its node's state."""

    node: Node
    commitments: int  # the number of its actions that cannot be taken back; the node's cost includes them
    card: Hashable = None  # the model's key for the card that it turns up
    prospect: Node | None = None  # what can follow even if that card is useless

    @property
    def goal(self) -> Node:
        """The node to value it by."""
        return self.prospect or self.node

    @property
    def actions(self) -> list[Any]:
        return actions_along(self.node.path) + [None] * (self.card is None)


class Candidates:
    """Searches a blind model from a view, and collects the ways that turn a card up and those that deal."""

    def __init__(self, model: Model[Any], view: View, budget: Budget, root: State | None = None) -> None:
        self.model, self.view, self.budget = model, view, budget
        self.turns: list[Candidate] = []
        self.deals: list[Candidate] = []
        self.root = root or model.pack(model.settled(view))
        # Without the proxy, all this would stay until the garbage collector frees it in one long pause.
        self.frontier = Frontier(model, self.root, budget, partial(Candidates._select, proxy(self)))
        self._commitments: dict[State, int] = {self.root: 0}
        self._turned: dict[State, Candidate] = {}  # for a state past a card, the way to that card

    @property
    def best_kind(self) -> list[Candidate]:
        """Turning a card up tells much and covers little, so it comes before dealing."""
        return self.turns or self.deals

    def find(self, nodes: int) -> Work[None]:
        """Expands so many more states within the budget, and goes on until there is a candidate."""
        while node := (yield from self.frontier.expand()):
            if turn := self._turned.get(node.state):
                self.turns += [turn._replace(prospect=node)] if node.depth > turn.node.depth else []
            elif self.model.can_deal(node.state):
                self.deals.append(Candidate(node, self._commitments[node.state]))
            nodes -= 1
            if self.turns or self.deals:
                if nodes <= 0 or self.budget.is_spent():
                    return
            elif self.budget.nodes >= _LEAST_NODES and self.budget.is_spent():
                return

    def _select(self, node: Node, successors: Successors) -> Successors:
        """Notes the ways that turn a card up, and ends them there unless the model plans past cards."""
        if turn := self._turned.get(node.state):
            for _, state, _ in successors:
                self._turned.setdefault(state, turn)
            return successors
        model, known, onward = self.model, self._commitments, []
        for cost, state, action in successors:
            if state in known or state in self._turned:
                continue
            commitments = known[state] = known[node.state] + model.commits(node.state, state, action)
            cost += commitments * model.cost_per_commitment
            if (card := model.card_turned(node.state, state, action)) is None:
                onward.append((cost, state, action))
            elif not model.is_hopeless(state):
                depth, path = node.depth + 1, (node.path, action, state)
                leaf = Node(state, cost + depth * model.cost_per_action, depth, path)
                self.turns.append(Candidate(leaf, commitments, card))
                if model.plans_past_cards:
                    self._turned[state] = self.turns[-1]
                    onward.append((cost, state, action))
        return onward


def shortlist(ranked: Iterable[Candidate], most: int, most_per_card: int) -> list[Candidate]:
    """The first so many candidates, without too many that turn up the same card."""
    chosen, counts = [], Counter[Hashable]()
    for candidate in ranked:
        counts[candidate.card] += 1
        if candidate.card is None or counts[candidate.card] <= most_per_card:
            chosen.append(candidate)
        if len(chosen) == most:
            break
    return chosen
