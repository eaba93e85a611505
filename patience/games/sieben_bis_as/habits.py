"""Sieben bis As is lost by wasting spaces, and by neglecting the cards at the edge and in the reserve."""

from patience.cards.moves import FOUNDATION
from patience.coach.habits import Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import GRID, RANKS, RESERVE, ROWS

_EDGE = tuple(row[0] for row in ROWS)
_TRAPS = _EDGE + RESERVE


def _plays_up_neighbour(step: Step) -> SeenCard | None:
    rank, suit = step.card.card
    trapped = (seen for seen in step.seen(*_TRAPS) if step.is_homeward and seen.card.suit == suit)
    return next((seen for seen in trapped if RANKS.index(seen.card.rank) == RANKS.index(rank) + 1), None)


def _moves_to_edge(step: Step) -> SeenCard | None:
    return step.card if step.target in _EDGE and step.source not in _TRAPS else None


def _leaves_card_trapped(step: Step) -> SeenCard | None:
    if step.is_homeward or step.source in _TRAPS:
        return None
    return passed_over(step, lambda other: other.source in _TRAPS and other.target == step.target)


def _blocks_next_card(step: Step) -> SeenCard | None:
    def is_blocked(other: Step) -> bool:
        return other.source != step.source and GRID[GRID.index(other.source) - 1] == step.target

    return passed_over(step, lambda other: other.is_homeward and is_blocked(other))


def _leaves_dead_space(step: Step) -> SeenCard | None:
    if step.is_homeward or step.source in _TRAPS:
        return None
    moves = (move for move in step.game.moves(step.after) if move.source != step.target)
    return None if any(move.target in (FOUNDATION, step.source) for move in moves) else step.card


HABITS = (
    Habit("plays_up_neighbour", _plays_up_neighbour),
    Habit("moves_to_edge", _moves_to_edge),
    Habit("leaves_card_trapped", _leaves_card_trapped),
    Habit("blocks_next_card", _blocks_next_card),
    Habit("leaves_dead_space", _leaves_dead_space),
)
