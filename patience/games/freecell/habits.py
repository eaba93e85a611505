"""FreeCell is lost by using up the room that later moves need."""

from collections.abc import Iterator

from patience.coach.habits import BURIES_LOW_CARD, PLAYS_UP_EARLY, Habit, uncovered_in_vain
from patience.coach.reasons.steps import SeenCard, Step

from .rules import CELLS, COLUMNS

_HIGH = 10  # and the ranks above it


def _fills_last_cell(step: Step) -> Iterator[SeenCard]:
    if step.source in COLUMNS and step.target in CELLS and all(step.after[cell] for cell in CELLS):
        yield step.card


def _starts_column_low(step: Step) -> Iterator[SeenCard]:
    is_shift = step.source in COLUMNS and step.vacates
    if step.fills_space and step.target in COLUMNS and step.card.card.rank < _HIGH and not is_shift:
        yield step.card


def _parks_in_vain(step: Step) -> Iterator[SeenCard]:
    if step.target in CELLS:
        yield from uncovered_in_vain(step)


HABITS = (
    Habit("fills_last_cell", _fills_last_cell),
    Habit("starts_column_low", _starts_column_low),
    Habit("parks_in_vain", _parks_in_vain),
    BURIES_LOW_CARD,
    PLAYS_UP_EARLY,
)
