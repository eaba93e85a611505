"""Turns a way that a search has found into moves that a person would make."""

from collections.abc import Callable, Iterator

from patience.cards.moves import DEAL
from patience.search.line import Line

from .model import KlondikeModel, needs_deal
from .rules import COLUMNS, WASTE
from .sets import BITS, Action, Board, Table, is_safe, table_of

_EFFORT_PER_ACTION = 4
_EFFORT_PER_MOVE = 200

Goal = Callable[[Table], bool]


def write_way(model: KlondikeModel, line: Line, way: list[Action], is_goal: Goal) -> Iterator[int]:
    """Leaves out what the goal does not need, and takes each card as it comes by, to save deals."""
    board, tables = model.board, [table_of(line.end, model.board.draw)]
    for action in way:
        tables.append(board.after(tables[-1], action))
    for index in reversed(range(len(way))):
        rest, effort = _rest(board, tables[index], way[index + 1 :], is_goal)
        way = way if rest is None else way[:index] + rest
        yield effort
    while not is_goal(table := table_of(line.end, board.draw)):
        for action in _at_hand(line, table, way):
            if board.allows(table, action):
                rest, effort = _rest(board, board.after(table, action), _less(way, table, action), is_goal)
                yield effort
                if rest is not None:
                    line.play(model.spell(line.end, action))
                    way = rest
                    break
        else:
            line.play([DEAL])
        yield _EFFORT_PER_MOVE


def _at_hand(line: Line, table: Table, way: list[Action]) -> Iterator[Action]:
    """What could be done without a deal: safe cards, the way's next action, and its use for the waste."""
    on_waste = [BITS[card] for card in line.end[WASTE][-1:]]
    tops = [BITS[card] for name in COLUMNS for card in line.end[name][-1:]]
    yield from (-card for card in tops + on_waste if is_safe(table, card))
    if not needs_deal(line.end, way[0]):
        yield way[0]
    yield from [action for action in way if abs(action) in on_waste][:1]


def _less(way: list[Action], table: Table, action: Action) -> list[Action]:
    """The way without an action that is done. A safe card that has gone home stays there."""
    if is_safe(table, abs(action)):
        return [other for other in way if other not in (action, abs(action))]
    index = way.index(action)
    return way[:index] + way[index + 1 :]


def _rest(board: Board, table: Table, way: list[Action], is_goal: Goal) -> tuple[list[Action] | None, int]:
    """The actions that are still needed if they reach the goal from here, and the effort of trying."""
    needed: list[Action] = []
    for action in way:
        if is_goal(table):
            break
        _, placed, home, _ = table
        if abs(action) & (home if action < 0 else placed):
            continue
        if not board.allows(table, action):
            break
        table = board.after(table, action)
        needed.append(action)
    return needed if is_goal(table) else None, _EFFORT_PER_ACTION * (len(needed) + 1)
