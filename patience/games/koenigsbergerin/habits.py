"""Königsbergerin is lost by untidy columns, and by cards that go up while they are still of use."""

from collections.abc import Iterator

from patience.coach.habits import (
    BURIES_LOW_CARD,
    DEALS_UNTIDY,
    PLAYS_UP_EARLY,
    Habit,
    is_idle,
    passed_over,
    uncovered_in_vain,
)
from patience.coach.reasons.steps import SeenCard, Step


def _wastes_column(step: Step) -> Iterator[SeenCard]:
    if step.fills_space:
        yield from uncovered_in_vain(step)


def _leaves_column_full(step: Step) -> Iterator[SeenCard]:
    if step.is_deal:
        yield from passed_over(step, lambda other: other.parent and other.vacates)


HABITS = (
    PLAYS_UP_EARLY,
    Habit("leaves_column_full", _leaves_column_full, replaces=is_idle),
    DEALS_UNTIDY,
    Habit("wastes_column", _wastes_column),
    BURIES_LOW_CARD,
)
