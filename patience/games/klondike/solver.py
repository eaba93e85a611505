"""Klondike's search for a win: depth first over the card sets, which is quicker here than a beam."""

from itertools import chain
from typing import Any

from patience.search.beam import Solution, beam_search
from patience.search.frontier import Path, release
from patience.search.model import Model, State
from patience.search.work import Budget, Work, until

from .model import KlondikeModel, pack, unpack
from .sets import Action, CardSets, Tableau, is_won

_MOST_NODES = 500_000  # which bounds the memory
_NODES_AT_ONCE = 20
_EFFORT_PER_NODE = 15
_NODES_BEFORE_BEAM, _WIDTH = 4_000, 250


def depth_first(model: Model[Any], root: State, budget: Budget) -> Work[Solution]:
    """Proves a game lost if it comes to an end. It is slow to undo an early mistake, so it tries one beam."""
    assert isinstance(model, KlondikeModel)
    start, seen, solution = unpack(root), set[CardSets](), Solution("unknown")
    for nodes, (sets, way) in enumerate(chain([(start, [])], model.tableau.explore(start, seen)), 1):
        if is_won(sets):
            solution = Solution("won", _path(model.tableau, start, way))
        elif nodes == _NODES_BEFORE_BEAM:
            beam = yield from beam_search(model, root, budget, _WIDTH)
            solution = beam if beam.outcome == "won" else solution
        if solution.outcome == "won" or nodes == _MOST_NODES:
            break
        if nodes % _NODES_AT_ONCE == 0:
            budget.nodes += _NODES_AT_ONCE
            yield _NODES_AT_ONCE * _EFFORT_PER_NODE
            if budget.is_spent():
                break
    else:
        solution = Solution("lost")
    yield from until(budget.is_overdue, release(seen))
    return solution


def _path(tableau: Tableau, sets: CardSets, way: list[Action]) -> Path:
    path: Path = None
    for action in way:
        path = path, action, pack(sets := tableau.after(sets, action))
    return path
