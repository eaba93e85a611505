"""Why a plan's first move is worth making, and what another move spoils, as remarks that texts put in words.

A reason has two sentences. The first states a fact that can be checked on the table. The second warns of a
tempting other move, or else gives the rule of thumb behind the fact. The rules here know only the roles of
piles, and a game adds its own in its strategy.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVarTuple

from patience.cards import Game, Move, View

from ..purpose import dependent_steps
from .links import AIMS, LINKS
from .losses import LOSSES
from .merits import MERITS, PLAIN_MERITS
from .steps import Reasons, Remark, SeenCard, Step, remark, steps_of

__all__ = ["Remark", "SeenCard", "loss_by", "reason_for"]

_HORIZON = 30  # moves of a plan that are looked at
_FORESEEABLE = 5  # moves, deals aside, that a player can follow in the head

HabitAdvice = Callable[[Step], Remark | None]  # for a move that shows a habit
_Arguments = TypeVarTuple("_Arguments")


def reason_for(
    game: Game, own: Reasons, view: View, plan: Sequence[Move], advice_against: HabitAdvice | None
) -> list[Remark]:
    """The plainest true reason: an obvious merit, a step that the move prepares, or any other merit.

    Without `advice_against`, it speaks of no other move.
    """
    rules, steps = _with_general(own), steps_of(game, view, plan[:_HORIZON])
    first, near = steps[0], _foreseeable(steps)
    needing = [steps[index] for index in dependent_steps(game, view, plan[: len(near)])]
    moves = [step for step in near[1:] if not step.is_deal]
    needing = moves[:1] if first.is_deal else needing
    links = {
        later: link
        for later in needing
        if _is_prepared(first, later, moves) and (link := _first(first, rules.links, first, later))
    }
    fact = (
        _first(first, rules.plain_merits, steps)
        or _prepares(rules, first, links, moves)
        or _first(first, rules.merits, steps)
        or next(([*link, remark("aim.none", tip="prepare")] for link in links.values()), [])
        or [remark("merit.none")]
    )
    tips = [remark(f"tip.{part.tip}") for part in fact if part.tip]
    if advice_against and not (first.is_deal and links):
        return fact + (_warning(rules, steps, advice_against) or tips[:1])
    return fact + tips[:1]


def loss_by(game: Game, own: Reasons, view: View, move: Move, plan: Sequence[Move]) -> Remark | None:
    """What a move spoils that the plan keeps, as the end of a sentence."""
    steps = _foreseeable(steps_of(game, view, plan[:_HORIZON]))
    worse = steps[0].instead(move)
    return next(iter(_first(worse, _with_general(own).losses, worse, steps)), None)


def _with_general(own: Reasons) -> Reasons:
    general = Reasons(PLAIN_MERITS, LINKS, AIMS, MERITS, LOSSES)
    return Reasons(*map(operator.add, map(tuple, own), general))


def _foreseeable(steps: list[Step]) -> list[Step]:
    moves = [index for index, step in enumerate(steps) if not step.is_deal]
    return steps[: moves[_FORESEEABLE]] if len(moves) > _FORESEEABLE else steps


def _first(
    shown: Step, rules: Iterable[Callable[[*_Arguments], Iterator[Remark]]], *arguments: *_Arguments
) -> list[Remark]:
    """The first remark that the rules yield, unless it names a twin of a card that the arrow shows."""
    remarks = (found for rule in rules for found in rule(*arguments))
    return next(([found] for found in remarks if not _names_twin(shown, found)), [])


def _names_twin(shown: Step, found: Remark) -> bool:
    marked = [*shown.cards[:1], *filter(None, [shown.parent])]
    values = [seen.card for seen in marked]
    return "twin" not in found.kind and any(
        seen.card in values and seen not in marked for seen in found.cards
    )


def _is_prepared(first: Step, later: Step, moves: list[Step]) -> bool:
    """Whether the later step needs no other move but the first, apart from more of the same kind."""
    between = moves[: moves.index(later)]
    if first.is_deal or later.source == first.game.waste:
        return not between
    return later.is_open_in(first.after) or all(step.source == first.source for step in between)


def _prepares(
    rules: Reasons, first: Step, links: dict[Step, list[Remark]], moves: list[Step]
) -> list[Remark]:
    """How the move prepares a step, and what that step achieves, or the next one that it prepares in turn."""
    found: list[tuple[Step, list[Remark]]] = []
    for later, link in links.items():
        for aim in _first(first, rules.aims, later):
            says_the_same = link[0].kind.endswith("_parent") and aim.cards[1:] == (later.parent,)
            found.append(
                (later, [*link, aim._replace(kind="aim.none" if says_the_same else f"{aim.kind}_it")])
            )
    for later, link in links.items():
        for goal in moves[moves.index(later) + 1 :][:1]:
            if goal.source != first.game.waste and _first(later, rules.links, later, goal):
                found += [(goal, [*link, aim]) for aim in _first(first, rules.aims, goal)]
        if (last := moves[-1]).turns_card and first.game.waste and last is not later:
            found.append((last, [*link, remark("aim.turn_later", last.card, tip="turn")]))
    found = [(goal, remarks) for goal, remarks in found if not goal.is_open_in(first.before)]
    return max(found, key=lambda pair: (pair[0].turns_card, pair[0].is_homeward))[1] if found else []


def _warning(rules: Reasons, plan: list[Step], advice_against: HabitAdvice) -> list[Remark]:
    """What is wrong with a move that a player would be tempted by, and that the plan never makes.

    A move tempts if it sends a card home or turns one up while the plan's does neither, or shows a habit.
    """
    first, planned = plan[0], {step.card for step in plan if not step.is_deal}
    rivals = [
        step
        for step in first.alternatives()
        if not (step.is_deal or step.card in planned) and (first.is_deal or step.target == first.target)
    ]
    for rival in (rival for rival in rivals if _appeal(rival) > _appeal(first)):
        name = remark("rival.onto", rival.card, rival.parent) if rival.parent else None
        name = name or (remark("rival.up", rival.card) if rival.is_homeward else None)
        loss = _first(first, rules.losses, rival, _foreseeable(plan))
        if name and loss and not _names_twin(first, name):
            return [name, *loss]
    return list(filter(None, map(advice_against, rivals)))[:1] if first.is_deal else []


def _appeal(step: Step) -> bool:
    return step.is_homeward or step.turns_card
