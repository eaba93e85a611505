"""Reads a deck: card by card as it is dealt, or as a tableau with one line for each column."""

from collections import Counter
from itertools import islice

from patience.cards import Card, Game
from patience.cards.card import Cards
from patience.cards.moves import STOCK
from patience.games import GAMES, variants_of

from .errors import Cause, ReplayError
from .fields import Field, parsed

_MOST_CARDS = 1000  # more than any game has


def read_deck(game: Game, field: Field) -> Cards:
    """The cards in the order in which they are dealt."""
    unused, cards = Counter(game.pack), []
    for word in field.words():
        card = parsed(Card.parse, word, Cause.NOT_A_CARD)
        if not unused[card]:
            raise ReplayError(Cause.SURPLUS_CARD, word.text, word.line)
        unused[card] -= 1
        cards.append(card)
    if missing := next(unused.elements(), None):
        raise ReplayError(Cause.CARD_MISSING, str(missing), field.line)
    heights, lengths = _column_heights(game), _line_lengths(field)
    if heights and lengths[: len(heights)] == heights:
        return _dealing_order(game, cards, heights)
    # Without a name, cards may only come in even rows. The columns in another order are always a mistake.
    if heights and (sorted(lengths) == sorted(heights) or (field.is_unnamed and len(set(lengths[:-1])) > 1)):
        raise ReplayError(Cause.NOT_AN_OPENING, field.value[0].text, field.line)
    return tuple(cards)


def game_of_tableau(field: Field) -> Game | None:
    """The first game that opens with as many columns as the field has lines, and has no stock or variant."""
    lines = len(_line_lengths(field))
    fitting = (game for game in GAMES.values() if lines and len(_column_heights(game)) == lines)
    return next((game for game in fitting if not game.cards_per_deal and len(variants_of(game)) == 1), None)


def _line_lengths(field: Field) -> list[int]:
    return list(Counter(word.line for word in islice(field.words(), _MOST_CARDS)).values())


def _column_heights(game: Game) -> list[int]:
    """The columns' lengths after the opening. Empty if a tableau would look like a deck in even rows."""
    steps = game.opening_steps(game.undealt(game.pack))
    if any(step.source != STOCK or step.target not in game.columns or step.size > 1 for step in steps):
        return []
    heights = [sum(step.target == column for step in steps) for column in game.columns]
    return heights if len(set(heights)) > 1 else []


def _dealing_order(game: Game, tableau: list[Card], heights: list[int]) -> Cards:
    """The deck whose opening lays out this tableau. Any cards after the columns are the stock."""
    cards = iter(tableau)
    columns = {name: [next(cards) for _ in range(n)] for name, n in zip(game.columns, heights, strict=True)}
    dealt = [columns[step.target].pop(0) for step in game.opening_steps(game.undealt(game.pack))]
    return (*dealt, *cards)
