"""What views and moves are worth to the coach, at a quick effort that is the same on every run."""

from typing import NamedTuple

from patience.cards import Move, View
from patience.cards.view import view_of
from patience.search.line import positions_of
from patience.search.work import Budget, Work

from .advise import Coach
from .evaluators import Gamble

_LEAST_FOR_A_PROOF, _MOST_FOR_A_PROOF = 400_000, 2_500_000
_EFFORT_PER_VIEW = 60


class Value(NamedTuple):
    """The chance of winning from a view on, and the coach's plan there.

    With every card open the chance is a proof, 0 or 1. It is None if the solver has decided nothing.
    """

    chance: float | None
    plan: tuple[Move, ...]


class Values:
    """Remembers its results. The chances of views that hide the same cards come from the same samples.

    `budget` counts the effort of all its searches. What is left of it goes to proofs that are hard to find.
    """

    def __init__(self, coach: Coach, effort: int = 0) -> None:
        self.coach = coach
        self.budget, self._effort = Budget(effort), effort
        self._advice: dict[View, Value] = {}
        self._chances: dict[Gamble, float] = {}

    def advice(self, view: View) -> Work[Value]:
        """The coach's plan. Its chance is that of the search, and too rough to compare with another."""
        if view not in self._advice:
            is_open = self.coach.is_open(view)
            for_proof = min(max(self._effort - self.budget.effort, _LEAST_FOR_A_PROOF), _MOST_FOR_A_PROOF)
            budget = Budget(for_proof if is_open else self.coach.strategy.quick_effort)
            plan, chance = yield from self.budget.count(self.coach.plan(view, budget))
            self._advice[view] = Value(None if is_open and 0 < chance < 1 else chance, tuple(plan))
        yield _EFFORT_PER_VIEW
        return self._advice[view]

    def of(self, view: View) -> Work[Value]:
        """The value of a view if the coach plays on."""
        chance, plan = yield from self.advice(view)
        if chance and chance < 1 and plan:
            last = view_of(positions_of(self.coach.game, view, plan[:-1])[-1])
            yield _EFFORT_PER_VIEW * len(plan)
            if self.coach.game.shows_card(last, plan[-1]):
                chance = yield from self.after(last, plan[-1])
        return Value(chance, plan)

    def after(self, view: View, move: Move) -> Work[float | None]:
        """The chance if the coach takes over after a legal move, judged before any card that it shows."""
        game = self.coach.game
        if self.coach.is_open(view) or not game.shows_card(view, move):
            return (yield from self.of(view_of(game.play(view, move)))).chance
        if (view, move) not in self._chances:
            (self._chances[view, move],) = yield from self.budget.count(self.coach.chances([(view, move)]))
        return self._chances[view, move]

    def cost(self, view: View, move: Move) -> Work[float | None]:
        """How much lower the chance is after a legal move than after the coach's. None if undecided."""
        best, plan = yield from self.of(view)
        chance = best if plan[:1] == (move,) else (yield from self.after(view, move))
        return None if best is None or chance is None else max(best - chance, 0.0)
