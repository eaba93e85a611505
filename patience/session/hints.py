"""The hints of one game in progress. Their moves come from the player's view alone."""

from collections.abc import Sequence
from typing import NamedTuple

from patience.cards import Game, Move, View
from patience.cards.history import History
from patience.cards.view import view_of
from patience.coach.advise import HINT_EFFORT, Advice
from patience.coach.reasons import Remark, SeenCard
from patience.games import coach_of
from patience.search.beam import Outcome
from patience.search.line import positions_of
from patience.search.solver import SOLVER_EFFORT, Verdict
from patience.search.work import Budget, Task, in_slices

from .proofs import Proofs

__all__ = ["Hint", "Hints", "Remark", "SeenCard", "explain"]

_OUTCOMES: dict[float, Outcome] = {0.0: "lost", 1.0: "won"}


class Hint(NamedTuple):
    plan: list[Move]
    reason: list[Remark]
    chance: float | None  # None unless it is proved, or of a kind that a survey has borne out
    is_undecided: bool = False  # every card is open, but the solver found neither a win nor a proof of none

    @property
    def move(self) -> Move:
        return self.plan[0]


def explain(game: Game, view: View, plan: Sequence[Move], with_rival: bool = True) -> list[Remark]:
    """Why the plan's first move is worth making."""
    return coach_of(game).explain(view, plan, with_rival)


class Hints:
    """Gives hints. While they are followed they keep to one plan, so that they never go in circles."""

    def __init__(self, history: History, proofs: Proofs) -> None:
        self._history = history
        self._proofs = proofs
        self._plans: dict[View, Advice] = {}

    def hint(self) -> Task[Hint | None]:
        """The next hint, or None if no move helps. With every card open, it looks for a proof."""
        game, view, coach = self._history.game, self._history.view, coach_of(self._history.game)
        known = self._proofs.known(self._history.cursor)
        if view.hidden():  # a proof that has seen the hidden cards must not choose the move
            advice = yield from self._advice_with_hidden_cards(view, coach.is_open(view))
        else:
            advice = yield from self._advice_with_open_cards(view, known)
        if not advice.moves:
            return None
        yield 1.0  # the reason takes a slice of its own
        reason, chance = explain(game, view, advice.moves), advice.chance
        if known and known.outcome == "lost":
            return Hint(advice.moves, reason, 0.0)
        if chance in _OUTCOMES:
            return Hint(advice.moves, reason, chance)
        if coach.is_open(view) or not coach.strategy.is_calibrated:
            return Hint(advice.moves, reason, None, is_undecided=coach.is_open(view))
        if step := coach.strategy.evaluator.noise:  # the samples support no more precision
            chance = min(max(step * round(chance / step), step / 2), 1 - step / 2)
        return Hint(advice.moves, reason, chance)

    def _advice_with_hidden_cards(self, view: View, is_open: bool) -> Task[Advice]:
        """Thinks longer if the order of those cards does not matter, or if it has found no move so far."""
        effort = SOLVER_EFFORT if is_open else HINT_EFFORT
        advice = self._plans.get(view) or (yield from self._advise(view, effort))
        if not (advice.moves or is_open) and advice.chance:
            advice = yield from self._advise(view, SOLVER_EFFORT)
        return advice

    def _advice_with_open_cards(self, view: View, known: Verdict | None) -> Task[Advice]:
        """Shares its proofs with "Can this still be won?", and spends the solver's effort only once."""
        if known and known.outcome == "won":
            return Advice(known.moves, 1.0)
        if view in self._plans:
            return self._plans[view]
        advice = yield from self._advise(view, HINT_EFFORT if known else SOLVER_EFFORT)
        outcome = _OUTCOMES.get(advice.chance, "unknown")
        self._proofs.note(self._history.cursor, Verdict(outcome, advice.moves))
        return advice

    def _advise(self, view: View, effort: int) -> Task[Advice]:
        game, budget = self._history.game, Budget(effort)
        advice = Advice(*(yield from in_slices(coach_of(game).plan(view, budget), budget.progress)))
        positions = positions_of(game, view, advice.moves[:-1]) if advice.moves else []
        self._plans = {
            view_of(at): Advice(advice.moves[index:], advice.chance) for index, at in enumerate(positions)
        }
        return advice
