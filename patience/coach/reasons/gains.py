"""What a move does by itself, and why a plan begins with it if no later step says so."""

from collections.abc import Iterator, Sequence

from patience.cards.game import Role
from patience.cards.moves import FOUNDATION, STOCK

from .steps import Remark, Step, remark

_LOW = 7  # the ranks below it


def gains(step: Step) -> Iterator[Remark]:
    game, role, uncovered = step.game, step.game.role_of(step.source), step.uncovered
    if step.turns_card:
        yield remark("gain.turns_card")
    if role is Role.COLUMN and step.vacates and not (step.fills_space and step.target in game.columns):
        yield remark("gain.empties_column")
    if role is Role.CELL and not (step.fills_space and game.role_of(step.target) is Role.CELL):
        yield remark("gain.frees_cell")
    if role is Role.WASTE:
        yield remark("gain.from_waste")
    if role is Role.COLUMN and uncovered:
        if step.game.homes_of(uncovered.card) == (FOUNDATION,) and uncovered.card.rank < min(
            step.card.card.rank, _LOW
        ):
            yield remark("gain.uncovers_low", uncovered)
        if step.makes_run and not step.splits_run:
            yield remark("gain.tidies", uncovered)
        yield remark("gain.uncovers", uncovered)
    if step.is_homeward:
        yield remark("gain.goes_up")


def deal_merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first, game = plan[0], plan[0].game
    if not first.is_deal:
        return
    others = [step for step in first.alternatives() if step.source not in game.foundations]
    if not first.before[STOCK]:
        yield remark("merit.turn_waste")
    if game.waste and others and first.shows_card:
        yield remark("merit.look_first")
    if not first.alternatives():
        yield remark("merit.only_deal")
    if not any(step.is_homeward or game.gains(step.before, step.move) for step in others):
        yield remark("merit.nothing_to_gain")
    yield remark("merit.deal")


def move_merits(plan: Sequence[Step]) -> Iterator[Remark]:
    first, game = plan[0], plan[0].game
    if first.turns_card:
        yield from _turning_merits(first)
    if first.is_safe:
        yield remark("merit.safe", first.card)
    if first.source in game.columns and first.vacates and not first.fills_space:
        stays_empty = all(step.target != first.source for step in plan)
        deals_onto = stays_empty and plan[-1].is_deal and not game.waste
        yield remark("merit.empty_for_deal" if deals_onto else "merit.empty_column")
    fills_column = first.fills_space and first.target in game.columns
    if fills_column and plan[-1].is_deal and not game.waste and first.uncovered:
        yield remark("merit.space_before_deal", first.uncovered)


def _turning_merits(first: Step) -> Iterator[Remark]:
    hidden = first.before.hidden(first.source)
    if first.after.hidden(first.source) == hidden:
        return
    rivals = (step for step in first.alternatives() if step.turns_card and step.source != first.source)
    elsewhere = [first.before.hidden(step.source) for step in rivals]
    if elsewhere and hidden > max(*elsewhere, 1):
        yield remark("merit.most_hidden", number=hidden)
    if hidden == 1:
        yield remark("merit.last_hidden")
    if elsewhere and hidden < min(elsewhere):
        yield remark("merit.fewest_hidden", number=hidden)
    if not elsewhere:
        yield remark("merit.only_turn")
    yield remark("merit.turn")


GAINS = (gains,)
MERITS = (deal_merits, move_merits)
