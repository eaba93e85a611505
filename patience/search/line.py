"""Moves under the real rules, with the positions that they lead through."""

from collections.abc import Callable, Generator, Iterable, Iterator

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION

_MOST_MOVES_SKIPPED = 2  # a trial may find that later moves have become needless too
_EFFORT_PER_MOVE = 25

_Ending = list[tuple[Move, Position]]
_Goal = Callable[[Position], bool]


class Line:
    """Move `i` leads from position `i` to the next. No position occurs twice."""

    def __init__(self, game: Game, start: Position) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.positions = [start]
        self._numbers = {start: 0}

    @property
    def end(self) -> Position:
        return self.positions[-1]

    def play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.append(move, self.game.play(self.end, move))

    def append(self, move: Move, position: Position) -> None:
        """A move back to an earlier position cuts the loop out instead."""
        number = self._numbers.setdefault(position, len(self.positions))
        if number < len(self.positions):
            self.cut(number)
        else:
            self.moves.append(move)
            self.positions.append(position)

    def cut(self, length: int) -> None:
        """Keep only the first moves."""
        while len(self.moves) > length:
            self.moves.pop()
            del self._numbers[self.positions.pop()]


def shorten(line: Line, is_goal: _Goal) -> Iterator[int]:
    """Takes the pointless moves out of a line, and yields its effort in small pieces.

    Each move that neither deals nor goes home is put on trial: the rest of the line is played without it, or
    with the card's next move in its place. If that still reaches the goal, it is the new line.
    """
    length = None
    while length != len(line.moves):
        length = len(line.moves)
        for index in reversed(range(length)):
            if index < len(line.moves) and (ending := (yield from _shorter_ending(line, index, is_goal))):
                line.cut(index)
                for move, position in ending:
                    line.append(move, position)
                yield len(ending) * _EFFORT_PER_MOVE // 2


def _shorter_ending(line: Line, index: int, is_goal: _Goal) -> Generator[int, None, _Ending | None]:
    move = line.moves[index]
    if move == DEAL or line.game.is_homeward(line.positions[index], move):
        return None
    rest = range(index + 1, len(line.moves))
    ending = yield from _replay(line, index, list(rest), is_goal)
    if not ending and (later := next((i for i in rest if _moves_again(line, index, i)), None)):
        ending = yield from _replay(line, index, [later, *(i for i in rest if i != later)], is_goal)
    return ending


def _moves_again(line: Line, index: int, later: int) -> bool:
    first, second = line.moves[index], line.moves[later]
    height = len(line.positions[index][first.target])
    return second.source == first.target and len(line.positions[later][second.source]) - second.size == height


def _replay(
    line: Line, start: int, indexes: list[int], is_goal: _Goal
) -> Generator[int, None, _Ending | None]:
    """Some of the line's moves from one of its positions on, if they reach the goal."""
    game, position = line.game, line.positions[start]
    ending: _Ending = []
    skipped = 0
    for done, index in enumerate(indexes, 1):
        if move := next((m for m in _like(line, index, position) if not game.refusal(position, m)), None):
            position = position.after(game.steps(position, move))
            ending.append((move, position))
        elif (skipped := skipped + 1) > _MOST_MOVES_SKIPPED or index > start + done:
            return None
        if position == line.positions[index + 1]:
            return ending + list(zip(line.moves[index + 1 :], line.positions[index + 2 :], strict=True))
        yield _EFFORT_PER_MOVE * (1 if move == line.moves[index] else 3)
    return ending if is_goal(position) else None


def _like(line: Line, index: int, position: Position) -> Iterator[Move]:
    """Moves that do in another position what one of the line did: the same card, onto the same card."""
    move, then, game = line.moves[index], line.positions[index], line.game
    if move == DEAL:
        yield move
        return
    card = then[move.source][-move.size]
    for source in (move.source, *game.places):
        if card not in (pile := position[source]):
            continue
        size = pile[::-1].index(card) + 1
        yield Move(source, move.target, size)
        if move.target != FOUNDATION:
            below = then[move.target][-1:]
            yield from (Move(source, place, size) for place in game.places if position[place][-1:] == below)
