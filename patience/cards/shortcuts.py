"""Moves that the player need not spell out: a card's best place, safe cards, and the finish."""

from collections import Counter
from collections.abc import Iterator

from .game import Game
from .moves import FOUNDATION, Move
from .position import Position

# The finish chooses only between twin cards, and whether a card stays in a waste that is dealt by threes.
_MOST_CHOICES = 300


def best_moves(game: Game, position: Position, source: str, size: int) -> list[Move]:
    """The moves that take the cards home, even if one must make room first, or else to a better place."""
    moves = game.moves_from(position, source, size)
    if home := next((move for move in moves if game.is_homeward(position, move)), None):
        return [home]
    blocked = (Move(source, target, size) for target in game.homes_of(position[source][-size]))
    ways = [[first, move] for move in blocked if (first := game.clearing_move(position, move))]
    if ways:
        return max(ways, key=lambda way: game.is_homeward(position, way[0]))
    useful = [[move] for move in moves if game.gains(position, move)]
    return max(useful, key=lambda way: _merit(game, position, way[0]), default=[])


def _merit(game: Game, position: Position, move: Move) -> tuple[bool, bool, bool]:
    """Ranks targets: a card whose run grows, any other card, a free cell, and last an empty column."""
    lengthens = not game.lift_refusal(position.after([move]), move.target, move.size + 1)
    return bool(position[move.target]), lengthens, move.target not in game.columns


def homeward_moves(game: Game, position: Position) -> Iterator[Move]:
    """A move for each card that can go home, low cards first."""
    sources = [place for place in game.places if not game.lift_refusal(position, place, 1)]
    for source in sorted(sources, key=lambda place: position[place][-1].rank):
        homes = game.homes_of(position[source][-1])
        sizes = [1] if FOUNDATION in homes else game.liftable_sizes(position, source)
        for move in (Move(source, home, size) for size in sizes for home in homes):
            if not game.refusal(position, move) and game.is_homeward(position, move):
                yield move
                break


def safe_moves(game: Game, position: Position) -> list[Move]:
    """All the homeward moves, one after the other, that cannot spoil a win."""
    moves = []
    while move := next(
        (move for move in homeward_moves(game, position) if game.is_safe(position, move)), None
    ):
        moves.append(move)
        position = game.play(position, move)
    return moves


def finishing_moves(game: Game, position: Position) -> list[Move]:
    """Return moves that win by playing cards up, or none if it takes more or a card is hidden."""
    stack: list[tuple[Position, list[Move]]] = [] if position.hidden() else [(position, [])]
    tried: set[Position] = set()
    choices = 0
    while stack and choices < _MOST_CHOICES:
        position, line = stack.pop()
        if game.won(position):
            return line
        if position not in tried:
            tried.add(position)
            moves = _moves_worth_trying(game, position)
            choices += len(moves) > 1
            stack += [(game.play(position, move), [*line, move]) for move in reversed(moves)]
    return []


def _moves_worth_trying(game: Game, position: Position) -> list[Move]:
    """Return the finish's choices. A homeward move that nothing speaks against is the only one."""
    sources = (place for place in game.places if not game.lift_refusal(position, place, 1))
    in_play = Counter(card for source in sources for card in position[source])
    moves = []
    for move in homeward_moves(game, position):
        takes_free_place = move.target in game.places and not position[move.target]
        shifts_deals = move.source == game.waste and game.cards_per_deal > 1
        if in_play[position[move.source][-1]] == 1 and not (takes_free_place or shifts_deals):
            return [move]
        moves.append(move)
    return moves + game.finishing_choices(position)
