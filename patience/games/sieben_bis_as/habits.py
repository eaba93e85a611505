"""Sieben bis As is lost by wasting spaces, and by neglecting the cards at the edge and in the reserve."""

from collections.abc import Iterator

from patience.cards.moves import FOUNDATION
from patience.coach.habits import Habit, passed_over
from patience.coach.reasons.steps import SeenCard, Step

from .rules import GRID, RANKS, RESERVE, ROWS

_EDGE = tuple(row[0] for row in ROWS)
_TRAPS = _EDGE + RESERVE


def _plays_up_neighbour(step: Step) -> Iterator[SeenCard]:
    if step.is_homeward:
        trapped = (seen for seen in step.seen(*_TRAPS) if seen.card.suit == step.card.card.suit)
        yield from sorted(trapped, key=lambda seen: RANKS.index(seen.card.rank))[:1]


def _moves_to_edge(step: Step) -> Iterator[SeenCard]:
    if step.target in _EDGE and step.source not in _TRAPS:
        yield step.card


def _blocks_next_card(step: Step) -> Iterator[SeenCard]:
    def is_blocked(other: Step) -> bool:
        return other.source != step.source and GRID[GRID.index(other.source) - 1] == step.target

    yield from passed_over(step, lambda other: other.is_homeward and is_blocked(other))


def _leaves_card_trapped(step: Step) -> Iterator[SeenCard]:
    if not step.is_homeward and step.source not in _TRAPS:
        yield from passed_over(step, lambda other: other.source in _TRAPS and other.target not in _TRAPS)


def _leaves_dead_space(step: Step) -> Iterator[SeenCard]:
    if not step.is_homeward and step.source not in _TRAPS:
        moves = (move for move in step.game.moves(step.after) if move.source != step.target)
        if not any(move.target in (FOUNDATION, step.source) for move in moves):
            yield step.card


HABITS = (
    Habit("plays_up_neighbour", _plays_up_neighbour),
    Habit("moves_to_edge", _moves_to_edge),
    Habit("blocks_next_card", _blocks_next_card),
    Habit("leaves_card_trapped", _leaves_card_trapped),
    Habit("leaves_dead_space", _leaves_dead_space),
)
