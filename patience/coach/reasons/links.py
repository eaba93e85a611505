"""How a move prepares a later step (a *link*), and what a step achieves (an *aim*)."""

from collections.abc import Iterator

from patience.cards.columns import ColumnGame
from patience.cards.moves import FOUNDATION

from .steps import Remark, SeenCard, Step, remark


def follows(first: Step, later: Step) -> bool:
    """Whether both cards go home, the later one onto the first."""
    if not (first.is_homeward and later.is_homeward):
        return False
    return later.seen(first.game.steps(later.before, later.move)[0].target)[-1:] == first.cards[-1:]


def is_due(step: Step, seen: SeenCard) -> bool:
    return isinstance(step.game, ColumnGame) and step.game.foundations_take(step.before, seen.card)


def _links(first: Step, later: Step) -> Iterator[Remark]:
    game, card, parent = first.game, later.card, later.parent
    if first.is_deal:
        if later.source == game.waste:
            yield remark("link.deals_to", card)
        return
    if (
        parent
        and not later.is_homeward
        and any(is_due(later, seen) for seen in later.seen(later.target)[:-1])
    ):
        return  # a step that buries a due card sets no example
    tip = "stock" if first.source == game.waste else ""
    if card == first.uncovered and first.source not in game.foundations:
        yield remark("link.frees", card)
    if parent and parent == first.uncovered:
        yield remark("link.uncovers_parent", card, parent)
    if follows(first, later):
        yield remark("link.follows", card, first.cards[-1])
    if parent in first.cards[-1:] and later.target == first.target:
        yield remark("link.brings_parent", card, tip="pull_back" if first.source in game.foundations else tip)
    if later.fills_space and later.target == first.source and card != first.card and first.vacates:
        yield remark("link.empties_column" if first.source in game.columns else "link.empties_space", card)
    if first.source in game.columns and card in first.left_behind:
        yield remark("link.digs", card)
    if first.source in game.columns and parent and parent in first.left_behind:
        yield remark("link.digs_for_parent", card, parent)
    if game.waste == first.source == later.source and game.cards_per_deal > 1:
        yield remark("link.shifts_stock", card, tip="shift")


def _aims(step: Step) -> Iterator[Remark]:
    game = step.game
    if step.turns_card:
        yield remark("aim.turn", step.card, tip="turn")
    if step.is_homeward:
        is_built_up = isinstance(game, ColumnGame) and step.target == FOUNDATION
        yield remark("aim.up", step.card, tip="dig" if is_built_up else "prepare")
    if step.source in game.columns and step.vacates and not step.fills_space:
        yield remark("aim.empty_column", step.card, tip="empty_column")
    if step.source in game.columns and step.uncovered:
        if is_due(step, step.uncovered):
            yield remark("aim.frees", step.card, step.uncovered, tip="dig")
        if step.parent and step.makes_run and not step.splits_run:
            yield remark("aim.tidy", step.card, step.parent, tip="tidy")


LINKS = (_links,)
AIMS = (_aims,)
