"""All that a game can tell the solver and the coach beyond its rules."""

from dataclasses import dataclass, field
from typing import Any

from patience.cards import Game
from patience.search.beam import Solve, widening_beams
from patience.search.model import Model
from patience.search.rules_model import RulesModel
from patience.search.solver import Solver

from .evaluators import Evaluator
from .evaluators.playouts import ByPlayouts
from .habits import Habit
from .reasons.steps import Reasons


@dataclass(frozen=True)
class Strategy:
    """A game offers one as `STRATEGY` in its `strategy.py`. Every field has a default that works."""

    model: type[Model[Any]] = RulesModel
    """A fast form of the rules."""

    pruned_model: type[Model[Any]] | None = None
    """The model without the moves that seldom help. It is searched first, and proves no game lost."""

    solve: Solve = widening_beams
    """Searches a model for a win."""

    evaluator: Evaluator = field(default_factory=ByPlayouts)
    """Chooses among the ways to the next unseen card."""

    reasons: Reasons = field(default_factory=Reasons)
    """Explains moves in the game's own terms."""

    habits: tuple[Habit, ...] = ()
    """The ways of going wrong that the game teaches. A move shows only the first that fits it."""

    quick_effort: int = 12_000
    """For one blind plan in a review, which needs a few for each move that shows a card."""

    is_calibrated: bool = False
    """Whether a survey has borne out the evaluator's chances. The player is shown no others."""

    chance_if_undecided: float = 0.5
    """The chance of winning when no card is hidden and the solver has decided nothing."""

    def solver(self, game: Game) -> Solver:
        return Solver(game, self.model, self.pruned_model, self.solve)
