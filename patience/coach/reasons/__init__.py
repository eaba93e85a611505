"""Why a plan's first move is worth making, and what another one spoils, as values that texts turn into words.

The rules here know only the roles of piles. A game adds its own in its strategy.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from patience.cards import Game, Move, View

from ..purpose import dependent_steps, purpose_of
from .gains import GAINS, MERITS
from .links import LINKS
from .losses import LOSSES
from .steps import Reasons, Remark, SeenCard, Step, remark, steps_of

__all__ = ["Remark", "SeenCard", "described", "loss_by", "reason_for"]

_HORIZON = 10  # steps of a plan that another move is held against
_NEAR = 4  # steps; a purpose further off is not why a safe card goes up
_MOST_RIVALS = 4


def reason_for(
    game: Game, own: Reasons, view: View, plan: Sequence[Move], with_rival: bool = True
) -> list[Remark]:
    """The later step that needs the first move; or else what that gains, and what a tempting one loses."""
    rules = _with_general(own)
    if purpose := purpose_of(game, view, plan):
        needing = takewhile(purpose.__gt__, dependent_steps(game, view, plan))
        return _by_purpose(rules, steps_of(game, view, plan[: purpose + 1]), needing)
    steps = steps_of(game, view, plan[:_HORIZON])
    merits = (merit for rule in rules.merits for merit in rule(steps))
    why = [merit] if (merit := next(merits, None)) else _gain(rules, steps[0], remark("lead.this"))
    return (why or [remark("merit.none", steps[0].card)]) + (_by_rival(rules, steps) if with_rival else [])


def loss_by(game: Game, own: Reasons, view: View, move: Move, plan: Sequence[Move]) -> Remark | None:
    """What a move spoils that the plan keeps, as the end of a sentence."""
    steps = steps_of(game, view, plan[:_HORIZON])
    return _loss(_with_general(own), steps[0].instead(move), steps)


def described(game: Game, view: View, plan: Sequence[Move]) -> list[Remark]:
    """Each move in a few words."""
    return [_named("step", step) for step in steps_of(game, view, plan)]


def _named(section: str, step: Step) -> Remark:
    if step.is_deal:
        return remark(f"{section}.deal")
    if step.parent:
        return remark(f"{section}.onto", step.card, step.parent)
    if step.is_homeward:
        return remark(f"{section}.up", step.card)
    return remark(f"{section}.{'column' if step.target in step.game.columns else 'cell'}", step.card)


def _with_general(own: Reasons) -> Reasons:
    return Reasons((*own.links, *LINKS), (*own.gains, *GAINS), (*own.merits, *MERITS), (*own.losses, *LOSSES))


def _by_purpose(rules: Reasons, steps: list[Step], needing: Iterable[int]) -> list[Remark]:
    first, goal, number = steps[0], steps[-1], len(steps)
    if first.is_safe and goal.is_homeward and number > _NEAR:
        return [remark("merit.safe", first.card), remark("goal.up", goal.card, number=number)]
    if link := _link(rules, first, [goal]):
        if link.kind == "link.follows":
            return [link]
        if goal.is_homeward:
            return [link, remark("goal.up_next" if number == 2 else "goal.up_later", number=number)]
        return [
            link,
            *(_gain(rules, goal, remark("lead.moving_it")) or [remark("goal.later", number=number)]),
        ]
    link = _link(rules, first, (steps[index] for index in needing))
    means = [link] if link else _gain(rules, first, remark("lead.this"))
    itself = (
        "_itself"
        if not first.is_deal and goal.card == first.card and goal.source == first.target and not link
        else ""
    )
    if goal.is_homeward:
        return [*means, remark(f"goal.up{itself}", goal.card, number=number)]
    end = _gain(rules, goal, remark(f"lead.later{itself}", goal.card, number=number))
    return means + (end or [remark("goal.move", goal.card, number=number)])


def _link(rules: Reasons, first: Step, later: Iterable[Step]) -> Remark | None:
    return next((link for step in later for rule in rules.links for link in rule(first, step)), None)


def _gain(rules: Reasons, step: Step, lead: Remark) -> list[Remark]:
    gains = () if step.is_deal else (gain for rule in rules.gains for gain in rule(step))
    return next(([lead, gain] for gain in gains), [])


def _loss(rules: Reasons, worse: Step, plan: list[Step]) -> Remark | None:
    return next((loss for rule in rules.losses for loss in rule(worse, plan)), None)


def _by_rival(rules: Reasons, plan: list[Step]) -> list[Remark]:
    for rival in _tempting(plan)[:_MOST_RIVALS]:
        if loss := _loss(rules, rival, plan):
            return [_named("rival", rival), loss]
    return []


def _tempting(plan: list[Step]) -> list[Step]:
    """Of the moves that the plan passes over, those that exclude its first one or look better than that."""
    first = plan[0]
    planned = {(step.card, step.parent, step.is_homeward) for step in plan if not step.is_deal}

    def competes(step: Step) -> bool:
        return not first.is_deal and (
            step.card == first.card or bool(step.parent and step.parent == first.parent)
        )

    def is_tempting(step: Step) -> bool:
        if step.is_deal or (step.card, step.parent, step.is_homeward) in planned:
            return False
        if not (step.is_homeward or first.game.gains(step.before, step.move)):
            return False
        return competes(step) or _appeal(step) > _appeal(first)

    rivals = [] if first.is_safe else filter(is_tempting, first.alternatives())
    return sorted(rivals, key=lambda step: (competes(step), _appeal(step)), reverse=True)


def _appeal(step: Step) -> tuple[bool, ...]:
    return step.is_homeward, step.turns_card, bool(step.parent), not step.is_deal
