"""A short search for the next card that can go home, which notices when there is none."""

from collections.abc import Generator, Iterable
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any

from patience.cards import Game, Position
from patience.cards.moves import STOCK

from .effort import finish
from .lookup import model_of
from .model import WON, Model, State

_MOST_EFFORT = 14_000  # the check runs between two frames


def is_dead_end(game: Game, position: Position) -> bool:
    """True only when it is proved that no deal is left and that no card can ever go home again."""
    if position[STOCK] or game.won(position):
        return False
    model = model_of(game, position)
    ways = way_to_progress(model, model.pack(position), _MOST_EFFORT)
    return not model.safe_moves(position) and finish(ways) == []


def way_to_progress(
    model: Model[Any], root: State, most_effort: int, shunned: Iterable[State] = ()
) -> Generator[int, None, list[Any] | None]:
    """Actions that end with a card going home. Empty if there are provably none, None if it is open."""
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
                if model.makes_progress(state, action, child):
                    return [*way, action]
                seen.add(child)
                heappush(queue, (cost, child, [*way, action]))
    return []
