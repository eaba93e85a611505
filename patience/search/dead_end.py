"""A short search for the next card that can show or go home, which notices when there is none."""

from collections.abc import Generator, Iterable
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any

from patience.cards import Game, Position
from patience.cards.moves import DEAL
from patience.cards.view import view_of

from .effort import finish
from .lookup import model_of
from .model import WON, Model, State

_MOST_EFFORT = 14_000  # the check runs between two frames


def is_dead_end(game: Game, position: Position) -> bool:
    """True only when it is proved from the view that no card can ever show, nor one more go home."""
    view = view_of(position)
    if game.won(view) or (not game.refusal(view, DEAL) and game.shows_card(view, DEAL)):
        return False
    model = model_of(game, view)
    ways = way_to_progress(model, model.pack(view), _MOST_EFFORT)
    return not model.safe_moves(view) and finish(ways) == []


def way_to_progress(
    model: Model[Any], root: State, most_effort: int, shunned: Iterable[State] = ()
) -> Generator[int, None, list[Any] | None]:
    """Actions that end with progress. Empty if there are provably none, None if it is open."""
    queue: list[tuple[int, State, list[Any]]] = [(0, root, [])]
    seen, spent = {root, *shunned}, 0
    while queue and root[0] != WON:
        if spent >= most_effort:
            return None
        _, state, way = heappop(queue)
        children = sorted(model.children(state), key=itemgetter(0))
        effort = model.effort_to_expand(len(children))
        spent += effort
        yield effort
        for cost, child, action in children:
            if child not in seen:
                if model.makes_progress(root, child):
                    return [*way, action]
                seen.add(child)
                heappush(queue, (cost, child, [*way, action]))
    return []
