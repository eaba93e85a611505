"""Spider is about runs in one suit, which alone can move together, and about empty columns."""

from collections.abc import Iterator, Sequence

from patience.coach.reasons.steps import Reasons, Remark, Step, remark


def _plain_merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if first.is_homeward:
        yield remark("merit.completes", tip="completes")
    if first.turns_card:
        hidden = first.before.hidden(first.source)
        others = [first.before.hidden(column) for column in first.game.columns if column != first.source]
        if first.makes_run and len({card.suit for card in first.game.pack}) > 1:
            yield remark("merit.turn_in_suit", tip="in_suit")
        if hidden == 1:
            yield remark("merit.turn_last", tip="open_column")
        if hidden < min(filter(None, others), default=0):
            yield remark("merit.turn_fewest", number=hidden, tip="open_column")


def _aims(step: Step) -> Iterator[Remark]:
    if step.parent and _longer_run(step) and not (step.turns_card or step.is_homeward or step.vacates):
        yield remark("aim.tidy", step.card, step.parent, tip="in_suit")


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if (length := _longer_run(first)) and first.uncovered:
        yield remark("merit.into_suit", number=length, tip="in_suit")
    if first.fills_space and plan[-1].is_deal and all(step.fills_space for step in plan[:-1]):
        yield remark("merit.fills_for_deal", tip="fill_last")
    if first.parent and first.uncovered and first.uncovered.card.rank != first.card.card.rank + 1:
        yield remark("merit.into_order", first.card, first.uncovered, tip="order")


def _longer_run(step: Step) -> int:
    """The length of the run that it makes, if that is longer than the one that its cards came from."""
    if not step.makes_run:
        return 0
    length = step.game.liftable_sizes(step.after, step.target)[-1]
    return length if length > step.game.liftable_sizes(step.before, step.source)[-1] else 0


def _losses(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    if worse.is_deal or worse.is_homeward:
        return
    if worse.splits_run and worse.uncovered and not worse.makes_run and not plan[0].splits_run:
        yield remark("loss.splits", worse.uncovered)
    if worse.parent and not worse.makes_run and (plan[0].makes_run or not plan[0].parent):
        yield remark("loss.mixes", worse.parent)


REASONS = Reasons([_plain_merits], aims=[_aims], merits=[_merits], losses=[_losses])
