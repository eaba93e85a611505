"""Following a plan by its cards, in a position where they lie elsewhere than the plan expects."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from patience.cards import Card, Game, Move, Position
from patience.cards.moves import DEAL, FOUNDATION


def card_of(position: Position, move: Move) -> Card:
    """The one that the player picks up."""
    return position[move.source][-move.size]


def positions_of(game: Game, start: Position, moves: Iterable[Move]) -> list[Position]:
    """Before the moves, and after each."""
    return list(accumulate(moves, game.play, initial=start))


def moves_alike(game: Game, planned: Position, step: Move, position: Position) -> Iterator[Move]:
    """Legal moves that take the step's card to a place just as good, the step's own piles first."""
    if step == DEAL:
        yield from [] if game.refusal(position, DEAL) else [DEAL]
        return
    card = card_of(planned, step)
    for source in dict.fromkeys((step.source, *game.places)):
        if card in (shown := position[source][position.hidden(source) :]):
            size = shown[::-1].index(card) + 1
            moves = (Move(source, target, size) for target in _places_alike(game, planned, step, position))
            yield from (move for move in moves if not game.refusal(position, move))


def _places_alike(game: Game, planned: Position, step: Move, position: Position) -> list[str]:
    """They have the same role and the same top card. Without columns, a place's neighbours matter too."""
    if step.target == FOUNDATION or not game.columns:
        return [step.target]
    places = game.homes_of(card_of(planned, step)) if game.is_homeward(planned, step) else game.places
    wanted = game.role_of(step.target), planned.top(step.target)
    alike = [place for place in places if (game.role_of(place), position.top(place)) == wanted]
    return sorted(alike, key=step.target.__ne__)
