"""The former way to a planner."""

from typing import Any

from patience.cards import Game, Position
from patience.cards.view import view_of

from .planners import planner_of


def Analysis(game: Game, position: Position, blind: bool) -> Any:  # noqa: N802
    planner: Any = planner_of(game, view_of(position))
    planner.judge = getattr(planner, "judge", None)
    return planner
