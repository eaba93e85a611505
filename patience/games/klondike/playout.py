"""A quick player that finishes a sample of Klondike, for the coach to compare its candidates by."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice

from patience.cards import Game, Position
from patience.search.work import Budget, Work

from .rules import FACE_DOWN_AT_FIRST
from .sets import Action, CardSets, Tableau, face_down, sets_of

# Until it gives up, it may take a turned card back. That makes it win about as often as the coach.
_NODES_PER_TURN = 80
_MOST_FOR_A_LOSS = 0.6  # and less for each card that stays face down
_EFFORT_TO_BEGIN, _EFFORT_PER_NODE = 100, 11


def playout(
    game: Game, sample: Position, ways: Sequence[Sequence[Action | None]], budget: Budget
) -> Work[list[float]]:
    """Searches depth first after each way. Turning up all cards of the columns counts as a win."""
    tableau = Tableau(sample, game.cards_per_deal)
    root, known, values = sets_of(sample, tableau.draw), dict[CardSets, float](), []
    yield _EFFORT_TO_BEGIN
    for way in ways:
        start = reduce(tableau.after, filter(None, way), root)
        values.append((yield from _value(tableau, start, known, budget)))
    return values


def _value(tableau: Tableau, start: CardSets, known: dict[CardSets, float], budget: Budget) -> Work[float]:
    """Ways often meet again, so `known` keeps the value of each state in which a search turned a card up."""
    search, turns, fewest = tableau.explore(start, set()), [start], face_down(start)
    while fewest and turns[-1] not in known:
        nodes, turn = 0, None
        for sets, _ in islice(search, _NODES_PER_TURN):
            nodes += 1
            if face_down(sets) < fewest:
                turn = sets
                break
        budget.nodes += nodes + 1
        yield (nodes + 1) * _EFFORT_PER_NODE
        if not turn:
            break
        turns.append(turn)
        fewest -= 1
    value = known.get(turns[-1], _MOST_FOR_A_LOSS * (1 - fewest / FACE_DOWN_AT_FIRST) if fewest else 1.0)
    known.update(dict.fromkeys(turns, value))
    return value
