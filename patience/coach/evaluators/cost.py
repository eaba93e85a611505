"""Values a candidate by the lowest cost that can follow it, even if the card that it shows is useless."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from patience.cards import Game, View
from patience.search.frontier import Frontier
from patience.search.model import Model, State
from patience.search.work import Budget, Work

from ..candidates import Candidate, Candidates, shortlist
from ..weights import chance_by, weights_of
from . import Evaluator, Gamble

_EFFORT_PER_CHANCE = 200


@dataclass(frozen=True)
class ByCost(Evaluator):
    """Turning a card up costs nothing and tells much, so it comes before dealing, with few commitments."""

    features: Callable[[State], dict[str, float]]  # what the chance is computed from
    cost_to_deal: Callable[[Any, State], int]  # of a model's state, once it is made ready for the deal
    nodes: int  # for finding the candidates
    nodes_beyond: int  # for what can follow each
    most_candidates: int
    most_per_card: int
    commitment_in_shortlist: int  # what a commitment costs in choosing the candidates to compare
    commitment_in_choice: int  # and in choosing among those

    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        yield from candidates.find(self.nodes)
        model, budget = candidates.model, candidates.budget

        def repriced(candidate: Candidate, commitment: int) -> int:
            return candidate.node.cost + candidate.commitments * (commitment - model.cost_per_commitment)

        if candidates.turns:
            ranked = sorted(candidates.turns, key=lambda turn: repriced(turn, self.commitment_in_shortlist))
            choice, costs = shortlist(ranked, self.most_candidates, self.most_per_card), []
            for turn in choice if len(choice) > 1 else ():
                if budget.is_spent():
                    break
                gain = yield from self._gain_beyond(model, turn.node.state, budget)
                costs.append(repriced(turn, self.commitment_in_choice) - gain)
            best = choice[costs.index(min(costs)) if costs else 0]
        else:
            ranked = sorted(candidates.deals, key=lambda deal: repriced(deal, 0))
            choice = [candidates.deals[0], *ranked[: self.most_candidates]]
            best = min(choice, key=lambda deal: self.cost_to_deal(model, deal.node.state) + deal.node.depth)
        yield _EFFORT_PER_CHANCE
        return best, self._chance(model.game, state_before_card(candidates, best))

    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        yield _EFFORT_PER_CHANCE * len(gambles)
        return [self._chance(model.game, model.pack(view)) for view, _ in gambles]

    def chance_features(self, model: Model[Any], view: View) -> dict[str, float]:
        return self.features(model.pack(view))

    def _chance(self, game: Game, state: State) -> float:
        return chance_by(weights_of(game), self.features(state))

    def _gain_beyond(self, model: Model[Any], state: State, budget: Budget) -> Work[int]:
        """By how much a short search can lower the state's cost."""
        frontier, lowest = Frontier(model, state, budget), model.cost(state)
        for _ in range(self.nodes_beyond):
            if not (node := (yield from frontier.expand())):
                break
            lowest = min(lowest, node.cost)
        return model.cost(state) - lowest


def state_before_card(candidates: Candidates, candidate: Candidate) -> State:
    """The state in which the candidate deals, or makes the action that turns its card up."""
    path = candidate.node.path
    path = path[0] if path and candidate.card is not None else path
    return path[2] if path else candidates.root
