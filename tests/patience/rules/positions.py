from patience.cards.position import with_piles
from patience.games import games_of_1994
from patience.rules import Card

GAMES_OF_1994 = {game.name: game for game in games_of_1994()}


def position_of(game, **piles):
    """`position_of(game, a1="2H 5H", talon="7S")`: each pile with its top card last, all others empty.

    The cards before a "|" are hidden, and so is a stock that has none.
    """
    empty = game.undealt(game.pack)
    assert set(piles) <= set(empty)
    return with_piles(empty, {name: _pile(piles.get(name, ""), name == "talon") for name in empty})


def _pile(text, is_stock):
    cards = tuple(map(Card.parse, text.replace("|", " ").split()))
    return cards, len(text.partition("|")[0].split()) if is_stock or "|" in text else 0
