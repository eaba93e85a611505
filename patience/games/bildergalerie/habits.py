"""Bildergalerie is lost by using up the gallery's spaces, and by dealing before the work is done."""

from collections.abc import Iterator

from patience.cards.moves import STOCK
from patience.coach.habits import Habit, is_idle, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import GALLERY, HELPERS


def _fills_last_space(step: Step) -> Iterator[SeenCard]:
    is_last = step.fills_space and step.target in GALLERY and all(step.after[field] for field in GALLERY)
    if is_last and any(step.game.is_crossed(step.after, field) for field in GALLERY):
        yield step.card


def _takes_twins_place(step: Step) -> Iterator[SeenCard]:
    if step.source in HELPERS and step.parent and not step.is_safe:
        yield step.card


def _leaves_card_crossed(step: Step) -> Iterator[SeenCard]:
    def helps(other: Step) -> bool:
        return other.source in GALLERY and (other.is_homeward or step.game.gains(step.before, other.move))

    if step.is_deal:
        yield from passed_over(step, helps)


def _digs_in_vain(step: Step) -> Iterator[SeenCard]:
    if step.target in HELPERS and step.uncovered and not step.before[STOCK]:
        ways = step.game.moves_from(step.after, step.source, 1)
        if not any(way.target in GALLERY for way in ways):
            yield step.uncovered


def _deals_on_heap(step: Step) -> Iterator[SeenCard]:
    if step.is_deal:
        yield from passed_over(step, lambda other: other.target in HELPERS and other.uncovered)


HABITS = (
    Habit("fills_last_space", _fills_last_space),
    Habit("takes_twins_place", _takes_twins_place),
    Habit("digs_in_vain", _digs_in_vain),
    Habit("leaves_card_crossed", _leaves_card_crossed, lambda own: is_idle(own) and own.source in GALLERY),
    Habit("deals_on_heap", _deals_on_heap, lambda own: own.target in HELPERS),
)
