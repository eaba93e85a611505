"""Finds wins, dead ends and ways to make progress, with all cards in sight."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from patience.cards import Game, Move, Position

from .beam import Outcome, Solution, Solve
from .frontier import Frontier, Node, Successors, actions_along, steps_along
from .model import WON, Model, State
from .work import Budget, Work

SOLVER_EFFORT = 5_000_000  # about five seconds: the most that a question at the table may take
FALLBACK_EFFORT = 40_000
EFFORT_TO_BEGIN = 500


class Verdict(NamedTuple):
    """Either "won" with the moves that win, "lost" when that is proved, or else "unknown"."""

    outcome: Outcome
    moves: list[Move]


@dataclass(frozen=True)
class Solver:
    """One game's solver. It tries any pruned model first, and the exact one only if that has no win."""

    game: Game
    model: type[Model[Any]]
    pruned_model: type[Model[Any]] | None
    search: Solve

    def solve(self, position: Position, budget: Budget) -> Work[Verdict]:
        """Looks for a win until the budget is spent."""
        model, _, (outcome, path) = yield from budget.count(self._decide(position, budget))
        if outcome != "won":
            return Verdict(outcome, [])
        return Verdict(outcome, (yield from model.build_line(position, actions_along(path), budget)).moves)

    def best_line(self, position: Position, budget: Budget) -> Work[Verdict]:
        """Like `solve`, but without a win it gives moves that make progress, if it finds any."""
        model, state, (outcome, path) = yield from budget.count(self._decide(position, budget))
        actions, milestones = [], []
        for action, later in steps_along(path):
            actions.append(action)
            if outcome != "won" and model.makes_progress(state, later):
                milestones.append(len(actions))
            state = later
        if outcome != "won":
            # While a win is still possible, one step is enough: the next search may see further.
            del actions[(min if outcome == "unknown" else max)(milestones, default=0) :]
        moves = (yield from model.build_line(position, actions, budget)).moves
        moves = moves or (yield from self.progress(position, Budget(FALLBACK_EFFORT))) or []
        return Verdict(outcome, moves)

    def progress(self, position: Position, budget: Budget) -> Work[list[Move] | None]:
        """Moves that end by showing a card or sending one more home.

        The list is empty if there provably are none. None means that the budget ran out first.
        """
        model = self.model(self.game, position)
        actions: list[Any] | None = []
        if not model.safe_moves(position):
            actions = yield from budget.count(way_to_progress(model, model.pack(position), budget))
        if actions is None:
            return None
        return (yield from model.build_line(position, actions, budget)).moves

    def _decide(self, position: Position, budget: Budget) -> Work[tuple[Model[Any], State, Solution]]:
        for kind in filter(None, (self.pruned_model, self.model)):
            model = kind(self.game, position)
            root = model.pack(model.settled(position))
            yield EFFORT_TO_BEGIN
            solution = yield from self.search(model, root, budget)
            if solution.outcome != "lost":
                break
        return model, root, solution


def way_to_progress(model: Model[Any], root: State, budget: Budget) -> Work[list[Any] | None]:
    """Actions that end with progress. Empty if there provably are none, None if the budget ran out."""
    actions: list[Any] = []

    def look_for_progress(node: Node, successors: Successors) -> Successors:
        if progress := [choice for choice in successors if model.makes_progress(root, choice[1])]:
            actions[:] = *actions_along(node.path), min(progress, key=lambda choice: choice[0])[2]
        return successors

    frontier = Frontier(model, root, budget, look_for_progress, skips_hopeless=False)
    while (yield from frontier.expand()) and not (actions or budget.is_spent()):
        pass
    is_decided = actions or frontier.is_exhausted or root[0] == WON
    yield from frontier.close()
    return actions if is_decided else None
