"""A game in progress: its deck, its moves and a cursor."""

from collections.abc import Iterable

from .card import Card
from .game import Game
from .moves import Move
from .position import Position
from .view import View, view_of


class History:
    """The moves and positions of a game. Moves from `cursor` on were taken back, and can be redone."""

    def __init__(self, game: Game, deck: Iterable[Card], deal: int | None = None) -> None:
        self.game = game
        self.deck = tuple(deck)
        self.deal = deal  # None for a deck that was given card by card
        self.moves: list[Move] = []
        self.positions = [game.start(self.deck)]
        self.cursor = 0

    @classmethod
    def of_deal(cls, game: Game, deal: int) -> "History":
        return cls(game, game.deck(deal), int(deal))

    def copy(self, moves: int) -> "History":
        """A copy with only the first so many moves, and the cursor after them."""
        copy = History(self.game, self.deck, self.deal)
        copy.moves, copy.positions, copy.cursor = self.moves[:moves], self.positions[: moves + 1], moves
        return copy

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def view(self) -> View:
        return view_of(self.position)

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    def play(self, move: Move) -> None:
        """Add a move at the cursor, in place of any later ones. Raises IllegalMove, and changes nothing."""
        position = self.game.play(self.position, move)
        del self.moves[self.cursor :], self.positions[self.cursor + 1 :]
        self.moves.append(move)
        self.positions.append(position)
        self.cursor += 1
