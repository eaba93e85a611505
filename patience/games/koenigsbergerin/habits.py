"""Königsbergerin is lost by untidy columns, and by cards that go up while they are still of use."""

from patience.coach.habits import (
    BURIES_LOW_CARD,
    DEALS_UNTIDY,
    PLAYS_UP_EARLY,
    Habit,
    is_idle,
    passed_over,
    uncovers_in_vain,
)
from patience.coach.reasons.steps import SeenCard, Step


def _wastes_column(step: Step) -> SeenCard | None:
    return uncovers_in_vain(step) if step.fills_space else None


def _leaves_column_full(step: Step) -> SeenCard | None:
    return passed_over(step, lambda other: other.parent and other.vacates) if step.is_deal else None


HABITS = (
    PLAYS_UP_EARLY,
    DEALS_UNTIDY,
    Habit("leaves_column_full", _leaves_column_full, is_idle),
    Habit("wastes_column", _wastes_column),
    BURIES_LOW_CARD,
)
