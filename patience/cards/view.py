"""What the player may know of a position."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from .card import Card, Cards
from .position import Position


class View(Position):
    """A position whose hidden cards have been sorted into their places, so that their true order is gone.

    Positions that look the same to the player have one view, so code that gets only a view cannot cheat.
    The rules work on it as on any position, but a card that a move shows is then made up.
    """

    __slots__ = ()

    @property
    def unseen(self) -> Cards:
        """The hidden cards, sorted."""
        return _hidden_cards(self)

    def sample(self, random: Random) -> Position:
        """A random one of the positions that have this view."""
        unseen = self.unseen
        piles = _filled(self, random.sample(unseen, len(unseen)))
        return Position(self._index, piles, self._hidden, self._foundations)


def view_of(position: Position) -> View:
    """What the player can see of the position."""
    # The lowest cards come first from the stock, so that no ace is left over for a deal of its own.
    piles = _filled(position, reversed(_hidden_cards(position)))
    return View(position._index, piles, position._hidden, position._foundations)


def _hidden_cards(position: Position) -> Cards:
    piles = zip(position._piles, position._hidden, strict=True)
    return tuple(sorted(card for pile, hidden in piles if hidden for card in pile[:hidden]))


def _filled(position: Position, cards: Iterable[Card]) -> tuple[Cards, ...]:
    supply, piles = iter(cards), zip(position._piles, position._hidden, strict=True)
    return tuple((*islice(supply, hidden), *pile[hidden:]) if hidden else pile for pile, hidden in piles)
