"""What all games share: cards, positions, moves, `Game`, and the player's view."""

from .card import Card
from .game import Game, IllegalMove
from .moves import Move
from .position import Position
from .view import View

__all__ = ["Card", "Game", "IllegalMove", "Move", "Position", "View"]
