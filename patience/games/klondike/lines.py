"""Turns Klondike's actions into the moves that a person would make, with as few deals as will do."""

from collections.abc import Callable, Iterator

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.cards.stock import round_of_stock
from patience.search.line import Line
from patience.search.work import Work

from .rules import COLUMNS, FOUNDATIONS, WASTE
from .sets import BITS, CARDS, Action, CardSets, Tableau, is_safe, sets_of

_EFFORT_PER_ACTION = 4
_EFFORT_PER_MOVE = 200

Goal = Callable[[CardSets], bool]


def moves_for(game: Game, start: Position, action: Action) -> list[Move]:
    """The deals that bring the action's card to the top of the waste, if it needs any, and then its moves."""
    deals, position = next(
        (deals, dealt)
        for deals, dealt in enumerate(round_of_stock(game, start))
        if not _needs_deal(dealt, action)
    )
    card = CARDS[abs(action)]
    source = next(pile for pile in (*COLUMNS, WASTE, *FOUNDATIONS) if card in position[pile])
    size = len(position[source]) - position[source].index(card)
    if action > 0:
        return [*[DEAL] * deals, _to_a_column(game, position, source, size)]
    to_its_partner = [_to_a_column(game, position, source, size - 1)] if size > 1 else []
    return [*[DEAL] * deals, *to_its_partner, Move(source, FOUNDATION)]


def _to_a_column(game: Game, position: Position, source: str, size: int) -> Move:
    """Of two partners, the cards go on the one that is further from home."""

    def suit_height(move: Move) -> int:
        below = position.top(move.target)
        piles = (position[name] for name in FOUNDATIONS)
        return sum(len(pile) for pile in piles if pile and below and pile[0].suit == below.suit)

    moves = game.moves_from(position, source, size)
    return min((move for move in moves if move.target != FOUNDATION), key=suit_height)


def _needs_deal(position: Position, action: Action) -> bool:
    card = CARDS[abs(action)]
    return card in position[STOCK] or card in position[WASTE][:-1]


def play_to_goal(tableau: Tableau, line: Line, way: list[Action], is_goal: Goal) -> Work[None]:
    """Plays the way on the line, without the actions that the goal does not need.

    Each card of the stock is taken as it comes by, and each safe card goes home at once.
    """
    states = [sets_of(line.end, tableau.draw)]
    for action in way:
        states.append(tableau.after(states[-1], action))
    for index in reversed(range(len(way))):
        rest, effort = _rest(tableau, states[index], way[index + 1 :], is_goal)
        way = way if rest is None else way[:index] + rest
        yield effort
    while not is_goal(sets := sets_of(line.end, tableau.draw)):
        for action in _at_hand(line, sets, way):
            if tableau.allows(sets, action):
                rest, effort = _rest(tableau, tableau.after(sets, action), _less(way, sets, action), is_goal)
                if rest is None and action == way[0]:  # the way needs a safe card back, so it stays as it is
                    rest = way[1:]
                yield effort
                if rest is not None:
                    line.play(moves_for(line.game, line.end, action))
                    way = rest
                    break
        else:
            line.play([DEAL])
        yield _EFFORT_PER_MOVE


def _at_hand(line: Line, sets: CardSets, way: list[Action]) -> Iterator[Action]:
    """What could be done without a deal: safe cards, the way's next action, and its use for the waste."""
    on_waste = [BITS[card] for card in line.end[WASTE][-1:]]
    tops = [BITS[card] for name in COLUMNS for card in line.end[name][-1:]]
    yield from (-card for card in tops + on_waste if is_safe(sets, card))
    if not _needs_deal(line.end, way[0]):
        yield way[0]
    yield from [action for action in way if abs(action) in on_waste][:1]


def _less(way: list[Action], sets: CardSets, action: Action) -> list[Action]:
    """The way without an action that is done. A safe card that has gone home stays there."""
    if is_safe(sets, abs(action)):
        return [other for other in way if other not in (action, abs(action))]
    index = way.index(action)
    return way[:index] + way[index + 1 :]


def _rest(
    tableau: Tableau, sets: CardSets, way: list[Action], is_goal: Goal
) -> tuple[list[Action] | None, int]:
    """The actions that are still needed if they reach the goal from here, and the effort of trying."""
    needed: list[Action] = []
    for action in way:
        if is_goal(sets):
            break
        _, placed, home, _ = sets
        if abs(action) & (home if action < 0 else placed):
            continue
        if not tableau.allows(sets, action):
            break
        sets = tableau.after(sets, action)
        needed.append(action)
    return needed if is_goal(sets) else None, _EFFORT_PER_ACTION * (len(needed) + 1)
