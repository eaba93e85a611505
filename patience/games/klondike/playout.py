"""A quick player that finishes a sample of Klondike, for the coach to compare its candidates by."""

from collections.abc import Sequence

from patience.cards import Game, Position
from patience.search.work import Budget, Work

from .rules import FACE_DOWN_AT_FIRST
from .sets import Action, Tableau, face_down, sets_of

# It may take a few turned cards back, which makes it win about as often as the coach.
_NODES_PER_TURN, _TAKE_BACKS = 45, 3
_MOST_FOR_A_LOSS = 0.3  # and less for each card that stays face down
_EFFORT_TO_BEGIN, _EFFORT_PER_NODE = 150, 13


def playout(game: Game, sample: Position, actions: Sequence[Action | None], budget: Budget) -> Work[float]:
    """Searches depth first after the actions. Turning up all cards of the columns counts as a win."""
    tableau = Tableau(sample, game.cards_per_deal)
    start = sets_of(sample, tableau.draw)
    for action in filter(None, actions):
        start = tableau.after(start, action)
    fewest = latest = face_down(start)
    nodes = waited = take_backs = 0
    for sets, _ in tableau.explore(start, set()) if fewest else ():
        nodes, waited, cards = nodes + 1, waited + 1, face_down(sets)
        take_backs += max(cards - latest, 0)
        latest = cards
        if cards < fewest:
            fewest, waited = cards, 0
        if not fewest or waited > _NODES_PER_TURN or take_backs > _TAKE_BACKS:
            break
    budget.nodes += nodes + 1
    yield _EFFORT_TO_BEGIN + nodes * _EFFORT_PER_NODE
    return _MOST_FOR_A_LOSS * (1 - fewest / FACE_DOWN_AT_FIRST) if fewest else 1.0
