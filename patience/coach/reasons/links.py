"""How a move prepares a later step that needs it. Each sentence ends with the later step's card."""

from collections.abc import Iterator

from patience.cards.moves import FOUNDATION

from .steps import Remark, Step, remark


def links(first: Step, later: Step) -> Iterator[Remark]:
    game, card = first.game, later.card
    if first.is_deal and later.source == game.waste:
        yield remark("link.deals_to", card)
    if first.is_deal:
        return
    if card == first.uncovered and first.source not in game.foundations:
        yield remark("link.frees", card)
    if later.parent and later.parent == first.uncovered:
        yield remark("link.uncovers_host", card, later.parent)
    if later.parent in first.cards[-1:] and later.target == first.target:
        yield remark("link.follows" if later.is_homeward else "link.brings_host", card, first.cards[-1])
    if first.target == later.target == FOUNDATION and _is_next(first, later):
        yield remark("link.follows", card, first.card)
    if later.fills_space and later.target == first.source and card != first.card:
        if first.source in game.columns:
            yield remark("link.empties_column" if first.vacates else "link.clears_column", card)
        else:
            yield remark("link.empties_space", card)
    if first.source in game.columns and card in first.left_behind:
        yield remark("link.digs", card)
    if first.source in game.columns and later.parent and later.parent in first.left_behind:
        yield remark("link.digs_for_host", card, later.parent)
    if game.waste == first.source and later.source == game.waste and game.cards_per_deal > 1:
        yield remark("link.shifts_stock", card)


def _is_next(first: Step, later: Step) -> bool:
    """On the foundation, the later card comes to lie on the first."""
    foundation = first.game.steps(later.before, later.move)[0].target
    return later.seen(foundation)[-1:] == first.cards


LINKS = (links,)
