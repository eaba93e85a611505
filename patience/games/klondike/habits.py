"""Klondike is lost by moves that cannot be taken back and that turn up no card."""

from collections.abc import Iterator

from patience.coach.habits import PLAYS_UP_EARLY, Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import COLUMNS, WASTE


def _plays_from_waste(step: Step) -> Iterator[SeenCard]:
    if step.source == WASTE and step.parent and not _lets_card_turn(step):
        yield step.card


def _takes_any_king(step: Step) -> Iterator[SeenCard]:
    if step.source == WASTE and step.fills_space and not _lets_card_turn(step):
        yield step.card


def _turns_shallow_column(step: Step) -> Iterator[SeenCard]:
    def is_deeper(other: Step) -> bool:
        is_rival = step.turns_card or (step.parent and other.target == step.target)
        return bool(is_rival) and step.before.hidden(other.source) > step.before.hidden(step.source)

    if step.source in COLUMNS:
        yield from passed_over(step, lambda other: other.turns_card and is_deeper(other))


def _lets_card_turn(step: Step) -> bool:
    """Whether a card can then be turned up by a move onto this one."""
    game, after = step.game, step.after
    return any(move.target == step.target and game.shows_card(after, move) for move in game.moves(after))


HABITS = (
    Habit("plays_from_waste", _plays_from_waste),
    Habit("takes_any_king", _takes_any_king),
    PLAYS_UP_EARLY,
    Habit("turns_shallow_column", _turns_shallow_column, replaces=lambda own: own.turns_card),
)
