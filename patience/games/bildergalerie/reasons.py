"""Bildergalerie is about the spaces in the gallery, which let a base card into its row."""

from collections.abc import Iterator, Sequence

from patience.cards import Position
from patience.coach.reasons.steps import Reasons, Remark, Step, remark

from .rules import GALLERY, HELPERS, POINTS_PER_PICTURE, SEQUENCE_LENGTH


def _links(first: Step, later: Step) -> Iterator[Remark]:
    if later.is_homeward and later.fills_space and later.target == first.source:
        yield remark("link.room_in_row", later.card)


def _gains(step: Step) -> Iterator[Remark]:
    if step.source in GALLERY and step.parent:
        yield remark("gain.frees_field")


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if not first.is_homeward:
        return
    if first.fills_space:
        if first.source in GALLERY:
            yield remark("merit.starts_for_free", first.card)
        elif _spaces(first.after):
            yield remark("merit.starts_with_room", first.card)
        return
    twins = [step.card for step in first.alternatives() if step.target == first.target and step.is_homeward]
    if first.source in GALLERY:
        yield remark(
            "merit.before_twin" if twins and twins[0].pile in HELPERS else "merit.frees_field", first.card
        )
    elif len(first.after[first.target]) == SEQUENCE_LENGTH:
        yield remark("merit.picture", first.card, number=POINTS_PER_PICTURE)
    elif first.uncovered:
        yield remark("merit.uncovers", first.card, first.uncovered)
    else:
        yield remark("merit.clears_helper", first.card)


def _losses(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    if worse.fills_space and worse.source in HELPERS and worse.target in GALLERY:
        kept = plan[-1].before if plan[-1].is_deal else plan[-1].after
        if _spaces(worse.after) < _spaces(kept):
            yield remark("loss.takes_field" if _spaces(worse.after) else "loss.last_cell")


def _spaces(position: Position) -> int:
    return sum(not position[field] for field in GALLERY)


REASONS = Reasons([_links], [_gains], [_merits], [_losses])
