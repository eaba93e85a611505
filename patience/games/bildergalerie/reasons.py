"""Bildergalerie is about the spaces in the gallery, which let a base card into its row."""

from collections.abc import Iterator, Sequence

from patience.cards import Position
from patience.coach.reasons.steps import Reasons, Remark, Step, remark

from .rules import GALLERY, HELPERS


def _plain_merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if not first.is_homeward:
        return
    if first.source in GALLERY and first.fills_space:
        yield remark("merit.starts_for_free", first.card, tip="start_crossed")
    elif first.source in GALLERY:
        twins = (step for step in first.alternatives() if step.target == first.target and step.is_homeward)
        has_twin = any(step.source in HELPERS for step in twins)
        yield remark("merit.before_twin" if has_twin else "merit.frees_field", first.card, tip="space")


def _links(first: Step, later: Step) -> Iterator[Remark]:
    if later.is_homeward and later.fills_space and later.target == first.source:
        yield remark("link.room_in_row", later.card, tip="shift_crossed")


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if not first.is_homeward:
        return
    if first.fills_space:
        if _spaces(first.after) or not any(first.game.is_crossed(first.after, field) for field in GALLERY):
            yield remark("merit.starts", first.card, tip="start")
    elif first.uncovered:
        yield remark("merit.up_uncovers", first.card, first.uncovered, tip="uncover")
    else:
        yield remark("merit.clears_helper", first.card, tip="empty_for_deal")


def _losses(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    if worse.fills_space and worse.source in HELPERS and worse.target in GALLERY:
        kept = plan[-1].before if plan[-1].is_deal else plan[-1].after
        if _spaces(worse.after) < _spaces(kept):
            yield remark("loss.takes_field" if _spaces(worse.after) else "loss.last_cell")


def _spaces(position: Position) -> int:
    return sum(not position[field] for field in GALLERY)


REASONS = Reasons([_plain_merits], [_links], merits=[_merits], losses=[_losses])
