"""Chooses who works on a position: the game's own solver and planner, or else the shared ones."""

from patience.cards import Game, Position, View

from .deal_planner import DealPlanner
from .lookup import beside_rules, model_type
from .plain_planner import PlainPlanner
from .planner import Planner
from .sweeping import SweepSolver


def solver_of(game: Game, position: Position) -> Planner:
    """`SOLVER` in the game's `solver.py`. It sees all cards."""
    solver: type[Planner] = beside_rules(game, "solver") or SweepSolver
    return solver(game, position)


def planner_of(game: Game, view: View) -> Planner:
    """`PLANNER` in the game's `planner.py`; or the solver, if the view leaves nothing open."""
    if not model_type(game).holds_secret(view):
        return solver_of(game, view)
    shared = DealPlanner if beside_rules(game, "judge") else PlainPlanner
    planner: type[Planner] = beside_rules(game, "planner") or shared
    return planner(game, view)
