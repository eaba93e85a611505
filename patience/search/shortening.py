"""Takes the needless moves out of a line."""

from collections.abc import Callable

from patience.cards import Move, Position
from patience.cards.moves import DEAL

from .line import Line, equivalent_moves
from .work import Work

_MOST_MOVES_SKIPPED = 2  # leaving one move out may make later ones needless too
_EFFORT_PER_MOVE = 25

_Ending = list[tuple[Move, Position]]
_Goal = Callable[[Position], bool]


def shorten(line: Line, is_goal: _Goal) -> Work[None]:
    """Tries the line without each move that neither deals nor goes home, and keeps what reaches the goal.

    If the rest fails without the move, it is tried again with the card's next move in that place.
    """
    length = None
    while length != len(line.moves):
        length = len(line.moves)
        for index in reversed(range(length)):
            ending = (yield from _shorter_ending(line, index, is_goal)) if index < len(line.moves) else None
            if ending is not None:
                line.cut(index)
                for move, position in ending:
                    line.append(move, position)
                yield len(ending) * _EFFORT_PER_MOVE // 2


def _shorter_ending(line: Line, index: int, is_goal: _Goal) -> Work[_Ending | None]:
    move = line.moves[index]
    if move == DEAL or line.game.is_homeward(line.positions[index], move):
        return None
    rest = range(index + 1, len(line.moves))
    ending = yield from _replay(line, index, list(rest), is_goal)
    if ending is None and (later := next((i for i in rest if _moves_same_card(line, index, i)), None)):
        ending = yield from _replay(line, index, [later, *(i for i in rest if i != later)], is_goal)
    return ending


def _moves_same_card(line: Line, index: int, later: int) -> bool:
    first, second = line.moves[index], line.moves[later]
    height = len(line.positions[index][first.target])
    return second.source == first.target and len(line.positions[later][second.source]) - second.size == height


def _replay(line: Line, start: int, indexes: list[int], is_goal: _Goal) -> Work[_Ending | None]:
    """Plays the line's moves with these indexes from one of its positions. None if they miss the goal."""
    game, position = line.game, line.positions[start]
    ending: _Ending = []
    skipped = 0
    for done, index in enumerate(indexes, 1):
        if move := next(equivalent_moves(game, line.positions[index], line.moves[index], position), None):
            position = position.after(game.steps(position, move))
            ending.append((move, position))
        elif (skipped := skipped + 1) > _MOST_MOVES_SKIPPED or index > start + done:
            return None
        if position == line.positions[index + 1]:
            return ending + list(zip(line.moves[index + 1 :], line.positions[index + 2 :], strict=True))
        yield _EFFORT_PER_MOVE * (1 if move == line.moves[index] else 3)
    return ending if is_goal(position) else None
