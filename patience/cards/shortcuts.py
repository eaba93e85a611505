"""Moves that the player need not spell out: a card's best place, safe cards, and the finish."""

from collections import Counter
from collections.abc import Iterator

from .game import Game
from .moves import FOUNDATION, Move
from .position import Position

# Only the choice between twin cards ever needs a second try, so a short search finds the way.
_MOST_POSITIONS_TRIED = 300


def best_moves(game: Game, position: Position, source: str, size: int) -> list[Move]:
    """Home, even if a card must make room first; else a move that gains something, by choice onto a card."""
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
    """Onto a card, where it lengthens a run; and an empty column is worth more than a free cell."""
    lengthens = not game.lift_refusal(position.after([move]), move.target, move.size + 1)
    return bool(position[move.target]), lengthens, move.target not in game.columns


def homeward_moves(game: Game, position: Position) -> Iterator[Move]:
    """One for each card that can go home, low cards first."""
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
    """Moves that win the game as a mere formality. None if it takes more, or while a card is hidden."""
    tried: set[Position] = set()

    def finish(position: Position) -> list[Move] | None:
        if game.won(position):
            return []
        if position in tried or len(tried) >= _MOST_POSITIONS_TRIED:
            return None
        tried.add(position)
        for move in _moves_worth_trying(game, position):
            if (rest := finish(game.play(position, move))) is not None:
                return [move, *rest]
        return None

    return [] if position.hidden() else finish(position) or []


def _moves_worth_trying(game: Game, position: Position) -> list[Move]:
    """A homeward move that no other card competes for needs no alternative."""
    sources = (place for place in game.places if not game.lift_refusal(position, place, 1))
    in_play = Counter(card for source in sources for card in position[source])
    moves = []
    for move in homeward_moves(game, position):
        takes_free_place = move.target in game.places and not position[move.target]
        if in_play[position[move.source][-1]] == 1 and not takes_free_place:
            return [move]
        moves.append(move)
    return moves + game.finishing_choices(position)
