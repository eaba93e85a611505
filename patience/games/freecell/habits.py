"""FreeCell is lost by using up the room that later moves need."""

from patience.coach.habits import BURIES_LOW_CARD, PLAYS_UP_EARLY, Habit, uncovers_in_vain
from patience.coach.reasons.steps import SeenCard, Step

from .rules import CELLS, COLUMNS

_HIGH = 10  # and the ranks above it


def _fills_last_cell(step: Step) -> SeenCard | None:
    parks = step.source in COLUMNS and step.target in CELLS
    return step.card if parks and all(step.after[cell] for cell in CELLS) else None


def _parks_in_vain(step: Step) -> SeenCard | None:
    return uncovers_in_vain(step) if step.target in CELLS else None


def _starts_column_low(step: Step) -> SeenCard | None:
    fills = step.fills_space and step.target in COLUMNS and not (step.vacates and step.source in COLUMNS)
    return step.card if fills and step.card.card.rank < _HIGH else None


HABITS = (
    Habit("fills_last_cell", _fills_last_cell),
    Habit("starts_column_low", _starts_column_low),
    Habit("parks_in_vain", _parks_in_vain),
    BURIES_LOW_CARD,
    PLAYS_UP_EARLY,
)
