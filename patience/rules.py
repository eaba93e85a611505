"""The rules of the games: cards, positions and moves, with no pixels and no clock."""

from .cards import Card, Game, IllegalMove, Move, Position
from .games import GAMES

__all__ = ["GAMES", "Card", "Game", "IllegalMove", "Move", "Position"]
