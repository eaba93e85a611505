"""What dealing from the stock leads to."""

from collections.abc import Iterator

from .game import Game
from .moves import DEAL
from .position import Position


def deals_new_card(game: Game, position: Position) -> bool:
    """Whether a deal is allowed, and would show a card for the first time."""
    return not game.refusal(position, DEAL) and game.shows_card(position, DEAL)


def round_of_stock(game: Game, position: Position) -> Iterator[Position]:
    """The position, and each new one that dealing alone leads to."""
    seen = set()
    while position not in seen:
        yield position
        seen.add(position)
        if not game.refusal(position, DEAL):
            position = game.play(position, DEAL)
