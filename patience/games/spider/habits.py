"""Spider is lost by mixing suits, by filling the empty columns, and by dealing too soon."""

from patience.coach.habits import DEALS_UNTIDY, Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step


def _mixes_suits(step: Step) -> SeenCard | None:
    """It builds on another suit, and turns up no card, or none that a move in suit could not."""
    if not step.parent or step.makes_run or step.is_homeward or step.splits_run or step.vacates:
        return None
    is_needless = not step.turns_card or passed_over(step, lambda other: other.turns_card and other.makes_run)
    return step.parent if is_needless else None


def _spends_column(step: Step) -> SeenCard | None:
    if not step.fills_space or step.vacates or step.splits_run:
        return None
    return passed_over(step, lambda other: other.turns_card and other.parent)


def _deals_before_turning(step: Step) -> SeenCard | None:
    return passed_over(step, lambda other: other.turns_card) if step.is_deal else None


HABITS = (
    Habit("mixes_suits", _mixes_suits),
    Habit("spends_column", _spends_column),
    Habit("deals_before_turning", _deals_before_turning, lambda own: not own.makes_run),
    DEALS_UNTIDY,
)
