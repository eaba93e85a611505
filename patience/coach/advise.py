"""The coach, which chooses moves from a view: it lists the ways to the next unseen card and values them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from patience.cards import Game, Move, View
from patience.cards.moves import DEAL
from patience.cards.stock import deals_new_card
from patience.search.frontier import actions_along
from patience.search.line import Line
from patience.search.model import Model
from patience.search.solver import EFFORT_TO_BEGIN, FALLBACK_EFFORT, way_to_progress
from patience.search.work import Budget, Work

from .candidates import Candidates
from .evaluators import Gamble
from .habits import habit_of
from .purpose import purpose_of
from .reasons import Remark, reason_for
from .reasons.steps import Step
from .strategy import Strategy

HINT_EFFORT = 440_000  # with its reason, about half a second
TIME_FOR_THE_PLAN = 0.09  # the share of a time limit in which the coach turns its result into moves
_SLIM_CHANCE = 0.02  # when no way to a card is found, but none is ruled out


class _Pair(NamedTuple):
    moves: list[Move]
    chance: float


class Advice(_Pair):
    """A plan, and the chance of winning from 0 to 1. It unpacks and compares as these two.

    The plan goes up to and including the first move that shows a card, or to the end. It is empty if no
    move helps. A chance of exactly 0 or 1 is proved.
    """

    purpose: int | None = None  # the index of the later move that the first one prepares

    def __new__(cls, moves: list[Move], chance: float, purpose: int | None = None) -> Self:
        advice = super().__new__(cls, moves, chance)
        advice.purpose = purpose
        return advice

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "purpose": self.purpose, **changes})


class Coach:
    """Plays one game without sight of the hidden cards. Its methods accept only views."""

    def __init__(self, game: Game, strategy: Strategy) -> None:
        self.game = game
        self.strategy = strategy
        self._solver = strategy.solver(game)

    def is_open(self, view: View) -> bool:
        """Whether the view tells all that matters, so that the solver can advise."""
        return not self.strategy.model.hidden_order_matters(view)

    def advise(self, view: View, budget: Budget) -> Work[Advice]:
        """The best plan that it finds within the budget, with the purpose of its first move."""
        moves, chance = yield from self.plan(view, budget)
        return Advice(moves, chance, purpose_of(self.game, view, moves))

    def plan(self, view: View, budget: Budget) -> Work[tuple[list[Move], float]]:
        """The moves and the chance of `advise`."""
        if self.is_open(view):
            outcome, moves = yield from self._solver.best_line(view, budget)
            chance = {"won": 1.0, "lost": 0.0, "unknown": self.strategy.chance_if_undecided}[outcome]
        else:
            moves, chance = yield from budget.count(self._plan_blind(view, budget))
        if view.hidden():
            line = Line(self.game, view)
            line.play(moves)
            last = line.cut_at_new_card()
            moves = line.moves + last
        return moves, chance

    def explain(self, view: View, plan: Sequence[Move], with_rival: bool = True) -> list[Remark]:
        """Why the plan's first move is worth making, and if `with_rival`, why a tempting other one is not."""

        def advice_against(step: Step) -> Remark | None:
            habit = habit_of(self.strategy.habits, step)
            is_about_its_card = habit and habit[1].cards == (step.card,)
            return Remark(f"habit.{habit[0]}.advice", (step.card,)) if habit and is_about_its_card else None

        against = advice_against if with_rival else None
        return reason_for(self.game, self.strategy.reasons, view, plan, against)

    def chances(self, gambles: Sequence[Gamble]) -> Work[list[float]]:
        """The chance of winning with each move that shows a card, before that card is seen."""
        model = (self.strategy.pruned_model or self.strategy.model)(self.game, gambles[0][0], blind=True)
        return self.strategy.evaluator.chances(model, gambles)

    def is_dead_end(self, view: View, budget: Budget) -> Work[bool]:
        """Whether it is proved within the budget that no card can ever show, nor one more go home."""
        game = self.game
        if game.won(view) or deals_new_card(game, view):
            return False
        model = self.strategy.model(game, view)
        if model.safe_moves(view):
            return False
        return (yield from budget.count(way_to_progress(model, model.pack(view), budget))) == []

    def _plan_blind(self, view: View, budget: Budget) -> Work[tuple[list[Move], float]]:
        """Tries the pruned model first, and all moves only if that has no way to a card."""
        for kind in filter(None, (self.strategy.pruned_model, self.strategy.model)):
            model: Model[Any] = kind(self.game, view, blind=True)
            candidates = Candidates(model, view, budget)
            yield EFFORT_TO_BEGIN
            yield from candidates.find(1)
            if candidates.turns or candidates.deals or not candidates.frontier.is_exhausted:
                break
        frontier = candidates.frontier
        if candidates.turns or candidates.deals:
            best, chance = yield from self.strategy.evaluator.choose(candidates)
            actions = best.actions
        elif not frontier.win:
            moves = yield from self._solver.progress(view, Budget(FALLBACK_EFFORT))
            if not moves and deals_new_card(self.game, view):
                moves = [DEAL]
            return moves or [], 0.0 if frontier.is_exhausted else _SLIM_CHANCE
        if frontier.win:
            actions, chance = actions_along(frontier.win.path), 1.0
        yield from frontier.close()
        return (yield from model.build_line(view, actions, budget)).moves, chance
