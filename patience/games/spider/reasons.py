"""Spider is about runs in one suit, which alone can move together, and about empty columns."""

from collections.abc import Iterator, Sequence

from patience.cards.moves import STOCK
from patience.search.reasons.steps import Reasons, Remark, Step, remark


def _gains(step: Step) -> Iterator[Remark]:
    if step.is_homeward:
        yield remark("gain.goes_up")
    if step.makes_run and not (step.splits_run or step.turns_card or step.vacates):
        length = step.game.liftable_sizes(step.after, step.target)[-1]
        yield remark("gain.run_in_suit", number=length)


def _merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if first.is_homeward:
        yield remark("merit.completes", first.card)
    if first.turns_card and first.makes_run:
        yield remark("merit.turn_in_suit")
    elif first.makes_run and not first.splits_run and first.uncovered:
        yield remark(
            "merit.into_suit", first.card, number=first.game.liftable_sizes(first.after, first.target)[-1]
        )
    if first.fills_space and plan[-1].is_deal and first.before[STOCK] and not first.vacates:
        yield remark("merit.fills_for_deal")


def _losses(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    if worse.is_deal or worse.is_homeward:
        return
    if worse.splits_run and worse.uncovered and not worse.makes_run and not plan[0].splits_run:
        yield remark("loss.splits", worse.uncovered)
    if worse.host and not worse.makes_run and (plan[0].makes_run or not plan[0].host):
        yield remark("loss.mixes", worse.host)


REASONS = Reasons(gains=[_gains], merits=[_merits], losses=[_losses])
