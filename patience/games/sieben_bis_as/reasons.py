"""Sieben bis As is about spaces, and about the cards that cannot go up from where they lie."""

from collections.abc import Iterator, Sequence

from patience.cards import Card, Position
from patience.coach.reasons.steps import Reasons, Remark, Step, remark

from .rules import GRID, RANKS, RESERVE, ROWS

_EDGE = tuple(row[0] for row in ROWS)
_TRAPS = _EDGE + RESERVE


def _links(first: Step, later: Step) -> Iterator[Remark]:
    card = later.card
    if later.is_homeward:
        if card == first.card and later.source == first.target:
            trap = "edge" if first.source in _EDGE else "reserve" if first.source in RESERVE else "blocked"
            yield remark(f"link.from_{trap}", card)
        elif _are_neighbours(first.source, later.source) and not first.is_homeward:
            yield remark("link.space_on_left", card)
        elif _are_neighbours(first.source, later.source):
            yield remark("link.leaves_space", card)
    elif not first.is_homeward and first.card in later.seen(first.target):
        if _are_neighbours(first.target, later.target) and _is_followed_by(first.card.card, card.card):
            yield remark("link.neighbour", card, first.card)
        if _are_neighbours(later.target, first.target) and _is_followed_by(card.card, first.card.card):
            yield remark("link.neighbour", card, first.card)


def _gains(step: Step) -> Iterator[Remark]:
    if step.source in _TRAPS and step.target not in _TRAPS:
        yield remark("gain.off_edge" if step.source in _EDGE else "gain.out_of_reserve", step.card)
    right = [seen for seen in step.seen(*GRID) if _are_neighbours(step.source, seen.pile)]
    if right and _is_due(step.after, right[0].card):
        yield remark("gain.space_for_due", right[0])
    if not step.is_homeward:
        for seen in step.seen(*GRID):
            follows = _are_neighbours(step.target, seen.pile) and _is_followed_by(step.card.card, seen.card)
            leads = _are_neighbours(seen.pile, step.target) and _is_followed_by(seen.card, step.card.card)
            if follows or leads:
                yield remark("gain.chain", *((step.card, seen) if follows else (seen, step.card)))


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    suit = first.card.card.suit
    if first.is_homeward and not any(seen.card.suit == suit for seen in first.seen(*_TRAPS)):
        yield remark("merit.none_trapped", first.card)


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


REASONS = Reasons([_links], [_gains], [_merits], [_losses])
