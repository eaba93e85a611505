"""Beam search: a best-first search that expands only so many states in each stage."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from .frontier import Frontier, Node, Path
from .model import WON, Model, State
from .work import Budget, Work, until

Outcome = Literal["won", "lost", "unknown"]  # "lost" is always a proof

_WIDTHS = tuple(10 * 2**doublings for doublings in range(17))  # memory would not allow a wider beam


class Solution(NamedTuple):
    outcome: Outcome
    path: Path = None  # to the win, or else to the best state of the latest stage that was searched


Solve = Callable[[Model[Any], State, Budget], Work[Solution]]


def widening_beams(model: Model[Any], root: State, budget: Budget) -> Work[Solution]:
    """Searches with ever wider beams, until one decides the game or the budget is spent."""
    best = None
    for width in _WIDTHS:
        latest = yield from beam_search(model, root, budget, width)
        if latest.outcome != "unknown":
            return latest
        if budget.is_spent():  # a search that was cut off has not come as far as the one before
            return best or latest
        best = latest
    return latest


def beam_search(model: Model[Any], root: State, budget: Budget, width: int) -> Work[Solution]:
    """One pass through the stages. If it finds no win without dropping a state, the game is lost."""
    frontier = Frontier(model, root, budget)
    best: Node | None = None
    is_complete = has_stage = True
    while has_stage:
        for _ in range(width * (model.last_stage_factor if frontier.stage == WON + 1 else 1)):
            if not (node := (yield from frontier.expand())):
                break
            if not best or (node.state[0], node.cost) < (best.state[0], best.cost):
                best = node
            if budget.is_spent():
                break
        if frontier.win or budget.is_spent():
            yield from until(budget.is_overdue, frontier.close())
            is_complete = False
            break
        is_complete &= frontier.is_exhausted
        has_stage = yield from frontier.next_stage()
    if frontier.win:
        return Solution("won", frontier.win.path)
    return Solution("lost" if is_complete else "unknown", best.path if best else None)
