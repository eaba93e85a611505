"""Going through a stock that comes round again."""

from collections.abc import Iterator

from .game import Game
from .moves import DEAL
from .position import Position


def round_of_stock(game: Game, position: Position) -> Iterator[Position]:
    """The position, and each new one that dealing alone leads to."""
    seen = set()
    while position not in seen:
        yield position
        seen.add(position)
        if not game.refusal(position, DEAL):
            position = game.play(position, DEAL)
