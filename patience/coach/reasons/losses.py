"""What a move spoils that a better plan keeps. Each text ends a sentence that begins with that move."""

from collections.abc import Iterator, Sequence

from patience.cards import Position
from patience.cards.columns import ColumnGame
from patience.cards.game import Role
from patience.cards.moves import FOUNDATION
from patience.cards.stock import round_of_stock

from .steps import Remark, SeenCard, Step, remark


def by_dealing(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    """The deal covers a card that the plan moves first."""
    game = worse.game
    if not worse.is_deal:
        return
    dealt_on = {step.target for step in game.steps(worse.before, worse.move)} & set(game.places)
    steps = [step for step in plan if not step.is_deal and step.card.pile in dealt_on]
    for step in sorted(steps, key=lambda step: not (step.is_homeward or step.turns_card)):
        kind = "due" if step.is_homeward else "turner" if step.turns_card else "mover"
        if not game.waste or step is plan[0]:
            yield remark(f"loss.deals_on_{kind}", step.card)


def of_the_plan(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    """The move covers a card that the plan moves, or takes a card's place."""
    if worse.is_deal:
        return
    for step in plan:
        if step.is_deal or step.card in worse.cards:
            continue
        if worse.parent and step.card == worse.parent and step.is_homeward and not worse.is_homeward:
            yield remark("loss.buries_due", step.card)
        if step.is_open_in(worse.before) and not step.is_open_in(worse.after):
            if step.parent and step.parent in worse.cards:
                yield remark("loss.removes_parent", step.card)
            elif step.target == worse.target:
                is_twin = step.card.card == worse.card.card
                yield remark("loss.takes_twins_place" if is_twin else "loss.takes_place", step.card)
            elif step.card.pile == worse.target and not worse.is_homeward:
                yield remark("loss.buries_mover", step.card)
        elif step.parent and step.parent in worse.cards and worse.target not in worse.game.columns:
            yield remark("loss.removes_parent", step.card)


def of_room(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    game = worse.game
    if worse.fills_space:
        role = game.role_of(worse.target)
        places = [place for place in game.places if game.role_of(place) is role]
        if not _spaces(worse.after, places) and _spaces(plan[0].after, places) and not plan[0].is_deal:
            yield remark("loss.last_column" if role is Role.COLUMN else "loss.last_cell")
        elif role is Role.COLUMN and plan[0].is_deal and not game.waste and not worse.vacates:
            yield remark("loss.column_for_deal")


def by_going_up(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    game = worse.game
    if not worse.is_homeward or worse.is_safe or worse.move.size > 1:
        return
    card = worse.card.card
    if isinstance(game, ColumnGame) and worse.target == FOUNDATION:
        unplaced = (
            seen
            for seen in worse.seen(*game.columns)
            if (seen.card.rank, seen.card.is_red) == (card.rank - 1, not card.is_red)
        )
        yield from (remark("loss.parent_for", seen) for seen in unplaced if _lacks_parent(worse, seen))
    yield from twins_place(worse)


def twins_place(worse: Step) -> Iterator[Remark]:
    """Of two equal cards that are not home yet, only one can go there for now."""
    game, card = worse.game, worse.card
    homes = game.foundations or game.homes_of(card.card)
    below = worse.seen(game.steps(worse.before, worse.move)[0].target)[-1:]
    if not below or game.pack.count(card.card) != 2:
        return
    home = [
        pile
        for pile in homes
        if below[0].card in worse.before[pile] and not game.is_crossed(worse.before, pile)
    ]
    if len(home) == 1:
        twins = [seen for seen in worse.seen(*game.places) if seen.card == card.card and seen != card]
        yield remark("loss.twin", twins[0]) if twins else remark("loss.unseen_twin", card)


def by_burying(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    game = worse.game
    if worse.target not in game.columns or worse.target == plan[0].target or worse.is_homeward:
        return
    beneath = worse.seen(worse.target)
    for step in plan:
        if step.is_homeward and step.card in beneath:
            yield remark("loss.buries_due", step.card)
    low = [seen for seen in beneath if seen.card.rank < worse.card.card.rank]
    if low and FOUNDATION in game.homes_of(low[0].card) and game.foundations:
        yield remark("loss.buries_low", min(low))


def of_the_stock(worse: Step, plan: Sequence[Step]) -> Iterator[Remark]:
    """Taking a card from the waste shifts the deals, so that a card of the plan is out of reach."""
    game = worse.game
    if not game.waste or worse.is_deal:
        return
    wanted = next((step for step in plan if not step.is_deal), None)
    if wanted and wanted.source == game.waste and plan[0].is_deal and wanted.card != worse.card:
        tops = (position.top(game.waste) for position in round_of_stock(game, worse.after))
        if worse.source == game.waste and wanted.card.card not in tops:
            yield remark("loss.shifts_stock", wanted.card)


def _spaces(position: Position, places: list[str]) -> int:
    return sum(not position[place] for place in places)


def _lacks_parent(step: Step, seen: SeenCard) -> bool:
    """Whether the card is no part of a run yet."""
    below = step.piles[seen.pile][seen.height - 1] if seen.height else None
    return not (below and below.card.rank == seen.card.rank + 1 and below.card.is_red != seen.card.is_red)


LOSSES = (by_dealing, of_the_plan, by_burying, of_room, by_going_up, of_the_stock)
