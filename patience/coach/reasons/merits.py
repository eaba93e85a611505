"""What a plan's first move is good for by itself. Each remark is a whole sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from patience.cards.card import ACE
from patience.cards.columns import ColumnGame
from patience.cards.game import Role
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.cards.stock import round_of_stock

from .links import follows, is_due
from .steps import Remark, Step, remark

_LEAST_CHAIN = 3
_MOST_CARDS_ABOVE = 4  # a card that lies deeper is no reason for one move


def _of_a_safe_card(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if first.target == FOUNDATION and isinstance(first.game, ColumnGame):
        tip = {ACE: "ace", ACE + 1: "two"}.get(first.card.card.rank)
        if first.is_safe:
            yield remark("merit.safe", first.card, tip=tip or "safe")
        if tip:
            yield remark("merit.up", first.card, tip=tip)


def _of_turning(plan: Sequence[Step]) -> Iterator[Remark]:
    first = plan[0]
    if first.turns_card:
        hidden = first.before.hidden(first.source)
        others = [first.before.hidden(step.source) for step in first.alternatives() if step.turns_card]
        if first.game.waste and min(others, default=hidden) < hidden >= max(others):
            yield remark("merit.turn_most", number=hidden, tip="turn_most")
        yield remark("merit.turn", tip="turn")


def _of_a_chain(plan: Sequence[Step]) -> Iterator[Remark]:
    chain = 1 + sum(1 for _ in takewhile(lambda pair: follows(*pair), pairwise(plan)))
    if chain >= _LEAST_CHAIN:
        yield remark("merit.chain", plan[0].card, number=chain, tip="prepare")


def _of_dealing(plan: Sequence[Step]) -> Iterator[Remark]:
    first, game = plan[0], plan[0].game
    if not first.is_deal:
        return
    others = [step for step in first.alternatives() if step.source not in game.foundations]
    *_, last = round_of_stock(game, first.before)
    comes_round = not game.refusal(last, DEAL)
    if not first.alternatives():
        yield remark("merit.only_deal", tip="look" if comes_round else "")
    if comes_round and first.shows_card:
        yield remark("merit.look", tip="look")
    if not first.before[STOCK]:
        yield remark("merit.turn_waste", tip="look" if comes_round else "")
    if not any(step.is_homeward or step.turns_card for step in others):
        yield remark("merit.nothing_to_gain", tip="look" if comes_round else "deal_last")
    yield remark("merit.deal", tip="hold_back")


def _of_moving(plan: Sequence[Step]) -> Iterator[Remark]:
    first, game = plan[0], plan[0].game
    role, is_built_up = game.role_of(first.source), isinstance(game, ColumnGame)
    deals_next = plan[-1].is_deal and not game.waste and game.columns
    if role is Role.COLUMN and first.vacates and not first.fills_space and is_built_up:
        stays_empty = deals_next and all(step.target != first.source for step in plan)
        yield remark("merit.empty_column", tip="empty_for_deal" if stays_empty else "empty_column")
    if role is Role.CELL and not first.fills_space and is_built_up:
        yield remark("merit.frees_cell", tip="cell")
    if role is Role.COLUMN and is_built_up:
        yield from _of_digging(first)
        if first.makes_run and not first.splits_run and first.uncovered:
            yield remark("merit.tidies", first.card, first.uncovered, tip="tidy")
    if first.fills_space and first.target in game.columns and deals_next and first.uncovered:
        yield remark("merit.spreads", first.uncovered, tip="spread")
    if first.is_homeward and first.uncovered:
        yield remark("merit.up_uncovers", first.card, first.uncovered, tip="uncover")
    if first.is_homeward:
        yield remark("merit.up", first.card)


def _of_digging(step: Step) -> Iterator[Remark]:
    """The move takes cards off one that the foundations could take now."""
    for seen in reversed(step.left_behind):
        if is_due(step, seen):
            above = len(step.after[step.source]) - 1 - seen.height
            if above <= _MOST_CARDS_ABOVE:
                yield remark("merit.digs" if above else "merit.frees", seen, tip="dig")


PLAIN_MERITS = (_of_a_safe_card, _of_turning, _of_a_chain)
MERITS = (_of_dealing, _of_moving)
