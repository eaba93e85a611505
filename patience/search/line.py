"""Sequences of moves under the real rules, and ways to follow one from another position."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from patience.cards import Card, Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION


class Line:
    """Moves and the positions between them: move `i` leads from position `i`. No position occurs twice."""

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
        """Adds a move and its result. If that is an earlier position, the loop is cut out instead."""
        number = self._numbers.setdefault(position, len(self.positions))
        if number < len(self.positions):
            self.cut(number)
        else:
            self.moves.append(move)
            self.positions.append(position)

    def cut(self, length: int) -> None:
        """Keeps only so many moves."""
        while len(self.moves) > length:
            self.moves.pop()
            del self._numbers[self.positions.pop()]

    def cut_at_new_card(self) -> list[Move]:
        """Keeps only the moves before the first that shows a card, and returns that one, if there is one."""
        length = sum(position.hidden() == self.positions[0].hidden() for position in self.positions[1:])
        showing = self.moves[length : length + 1]
        self.cut(length)
        return showing


def card_of(position: Position, move: Move) -> Card:
    """The card that the player picks up."""
    return position[move.source][-move.size]


def positions_of(game: Game, start: Position, moves: Iterable[Move]) -> list[Position]:
    """The position before the moves, and the one after each."""
    return list(accumulate(moves, game.play, initial=start))


def equivalent_moves(game: Game, planned: Position, step: Move, position: Position) -> Iterator[Move]:
    """The legal moves in `position` that do what `step` does in `planned`.

    They take the same card to a place with the same role and the same top card. The step's own piles come
    first. In a game without columns a place's neighbours matter, so there the target must be the same.
    """
    if step == DEAL:
        yield from [] if game.refusal(position, DEAL) else [DEAL]
        return
    card = card_of(planned, step)
    for source in (step.source, *(place for place in game.places if place != step.source)):
        if card in position[source] and card in (shown := position[source][position.hidden(source) :]):
            size = shown[::-1].index(card) + 1
            moves = (Move(source, target, size) for target in _equal_places(game, planned, step, position))
            yield from (move for move in moves if not game.refusal(position, move))


def _equal_places(game: Game, planned: Position, step: Move, position: Position) -> Iterator[str]:
    if step.target == FOUNDATION or not game.columns:
        yield step.target
        return
    top, role = planned.top(step.target), game.role_of(step.target)
    if position.top(step.target) == top:
        yield step.target
    for place in game.homes_of(card_of(planned, step)) if game.is_homeward(planned, step) else game.places:
        if place != step.target and position.top(place) == top and game.role_of(place) is role:
            yield place
