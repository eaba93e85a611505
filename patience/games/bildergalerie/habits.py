"""Bildergalerie is lost by using up the gallery's spaces, and by dealing before the work is done."""

from patience.coach.habits import Habit, is_idle, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import GALLERY, HELPERS


def _fills_last_space(step: Step) -> SeenCard | None:
    if step.source not in HELPERS or not step.fills_space or step.target not in GALLERY:
        return None
    has_crossed = any(step.game.is_crossed(step.after, field) for field in GALLERY)
    return step.card if has_crossed and all(step.after[field] for field in GALLERY) else None


def _takes_twins_place(step: Step) -> SeenCard | None:
    return step.card if step.source in HELPERS and step.parent and not step.is_safe else None


def _leaves_card_crossed(step: Step) -> SeenCard | None:
    def helps(other: Step) -> bool:
        return other.source in GALLERY and (other.is_homeward or step.game.gains(step.before, other.move))

    return passed_over(step, helps) if step.is_deal else None


def _deals_on_heap(step: Step) -> SeenCard | None:
    if not step.is_deal:
        return None
    return passed_over(step, lambda other: other.target in HELPERS and other.uncovered)


HABITS = (
    Habit("fills_last_space", _fills_last_space),
    Habit("takes_twins_place", _takes_twins_place),
    Habit("leaves_card_crossed", _leaves_card_crossed, lambda own: is_idle(own) and own.source in GALLERY),
    Habit("deals_on_heap", _deals_on_heap, lambda own: own.target in HELPERS),
)
