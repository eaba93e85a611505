"""Spider is lost by mixing suits, and by dealing too soon."""

from collections.abc import Iterator

from patience.coach.habits import DEALS_UNTIDY, Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step


def _mixes_suits(step: Step) -> Iterator[SeenCard]:
    """It builds on another suit, and turns up no card, or one when a move in suit could do that too."""
    if step.parent and not (step.makes_run or step.is_homeward or step.splits_run or step.vacates):
        in_suit = passed_over(step, lambda other: other.turns_card and other.makes_run)
        if not step.turns_card or any(in_suit):
            yield step.parent


def _deals_before_turning(step: Step) -> Iterator[SeenCard]:
    if step.is_deal:
        yield from passed_over(step, lambda other: other.turns_card)


HABITS = (
    Habit("mixes_suits", _mixes_suits),
    Habit("deals_before_turning", _deals_before_turning, replaces=lambda own: not own.makes_run),
    DEALS_UNTIDY,
)
