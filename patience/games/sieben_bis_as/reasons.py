"""Sieben bis As is about spaces, and about the cards that cannot go up from where they lie."""

from collections.abc import Iterator, Sequence

from patience.cards import Card, Position
from patience.coach.reasons.steps import Reasons, Remark, Step, remark

from .rules import GRID, RANKS, RESERVE, ROWS

_EDGE = tuple(row[0] for row in ROWS)
_TRAPS = _EDGE + RESERVE


def _plain_merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if first.source in _TRAPS and first.target not in _TRAPS:
        yield remark(
            "merit.off_edge" if first.source in _EDGE else "merit.out_of_reserve", first.card, tip="trap"
        )
    if first.is_homeward and not any(seen.card.suit == first.card.card.suit for seen in first.seen(*_TRAPS)):
        yield remark("merit.none_trapped", first.card, tip="neighbour")


def _links(first: Step, later: Step) -> Iterator[Remark]:
    card = later.card
    if later.is_homeward:
        if card == first.card and later.source == first.target:
            yield remark("link.to_a_space", card, tip="space")
        elif _are_neighbours(first.source, later.source):
            yield remark("link.space_on_left", card, tip="space")
    elif not first.is_homeward and first.card in later.seen(first.target):
        if _are_neighbours(first.target, later.target) and _is_followed_by(first.card.card, card.card):
            yield remark("link.neighbour", card)
        if _are_neighbours(later.target, first.target) and _is_followed_by(card.card, first.card.card):
            yield remark("link.neighbour", card)


def _aims(step: Step) -> Iterator[Remark]:
    if step.source in _TRAPS and step.target not in _TRAPS:
        yield remark("aim.off_edge" if step.source in _EDGE else "aim.out_of_reserve", step.card, tip="trap")


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    for seen in first.seen(*GRID):
        if _are_neighbours(first.source, seen.pile) and _is_due(first.after, seen.card):
            yield remark("merit.space_for_due", seen, tip="space")
    if first.is_homeward:
        yield remark("merit.up", first.card, tip="prepare")
    for seen in first.seen(*GRID) if first.target not in _EDGE else ():  # no card goes up from the edge
        if _are_neighbours(first.target, seen.pile) and _is_followed_by(first.card.card, seen.card):
            yield remark("merit.lines_up", first.card, seen, tip="line_up")
        if (
            seen.pile not in _EDGE
            and _are_neighbours(seen.pile, first.target)
            and _is_followed_by(seen.card, first.card.card)
        ):
            yield remark("merit.lines_up", seen, first.card, tip="line_up")


def _losses(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    lost = stranded(worse.after) - stranded(worse.before) - stranded(plan[0].after)
    for seen in worse.seen(*GRID, *RESERVE):
        if seen.card in lost:
            yield remark("loss.strands_in_reserve" if seen.pile in RESERVE else "loss.strands", seen)
    if worse.is_homeward:
        for step in plan:
            if step.source in _TRAPS and _is_followed_by(worse.card.card, step.card.card):
                yield remark("loss.removes_neighbour", step.card)
    for seen in worse.seen(*GRID):
        if (
            _are_neighbours(worse.target, seen.pile)
            and _is_due(worse.before, seen.card)
            and seen != worse.card
        ):
            yield remark("loss.blocks_due", seen)


def stranded(position: Position) -> set[Card]:
    """Cards at the left edge or in the reserve that no neighbour in suit can ever draw out."""
    trapped = {card: place for place in _TRAPS for card in position[place]}
    free = {card for field in GRID for card in position[field]} - trapped.keys()
    while drawn_out := {
        card
        for card in trapped.keys() - free
        for other in (*free, *(other for other in trapped if trapped[other] in _EDGE))
        if _is_followed_by(other, card) or (other in free and _is_followed_by(card, other))
    }:
        free |= drawn_out
    return trapped.keys() - free


def _is_due(position: Position, card: Card) -> bool:
    in_play = (other for place in GRID + RESERVE for other in position[place] if other.suit == card.suit)
    return min(in_play, key=lambda other: RANKS.index(other.rank), default=None) == card


def _is_followed_by(card: Card, other: Card) -> bool:
    return card.suit == other.suit and RANKS.index(other.rank) == RANKS.index(card.rank) + 1


def _are_neighbours(left: str, right: str) -> bool:
    return left in GRID and right in GRID and right not in _EDGE and GRID.index(right) == GRID.index(left) + 1


REASONS = Reasons([_plain_merits], [_links], [_aims], [_merits], [_losses])
