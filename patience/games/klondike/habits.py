"""Klondike is lost by moves that cannot be taken back and that turn up no card."""

from patience.coach.habits import PLAYS_UP_EARLY, Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import WASTE


def _plays_from_waste(step: Step) -> SeenCard | None:
    return step.card if step.source == WASTE and step.parent and not _lets_card_turn(step) else None


def _takes_any_king(step: Step) -> SeenCard | None:
    return step.card if step.source == WASTE and step.fills_space and not _lets_card_turn(step) else None


def _turns_shallow_column(step: Step) -> SeenCard | None:
    hidden = step.before.hidden
    if not step.turns_card:
        return None
    return passed_over(step, lambda other: other.turns_card and hidden(other.source) > hidden(step.source))


def _lets_card_turn(step: Step) -> bool:
    """Whether a card can then be turned up by a move onto this one."""
    game, after = step.game, step.after
    return any(move.target == step.target and game.shows_card(after, move) for move in game.moves(after))


HABITS = (
    Habit("plays_from_waste", _plays_from_waste),
    Habit("takes_any_king", _takes_any_king),
    PLAYS_UP_EARLY,
    Habit("turns_shallow_column", _turns_shallow_column, lambda own: own.turns_card),
)
