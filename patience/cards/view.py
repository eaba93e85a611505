"""What the player may know of a position."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from .card import Card, Cards
from .position import Position


class View(Position):
    """A position that has forgotten where each hidden card lies: the cards fill the hidden places in order.

    So positions that look the same to the player have one view, and whoever gets only a view cannot peek.
    The rules work on it as on any position, but a card that a move shows is then made up.
    """

    __slots__ = ()

    @property
    def unseen(self) -> Cards:
        """The hidden cards as a bag: sorted, with no trace of their places."""
        return _hidden_cards(self)

    def sample(self, random: Random) -> Position:
        """One of the positions that this could be the view of, each as likely as any other."""
        unseen = self.unseen
        piles = _filled(self, random.sample(unseen, len(unseen)))
        return Position(self._index, piles, self._hidden, self._foundations)


def view_of(position: Position) -> View:
    # The lowest cards come first from the stock, so that no ace is left over for a deal of its own.
    piles = _filled(position, reversed(_hidden_cards(position)))
    return View(position._index, piles, position._hidden, position._foundations)


def _hidden_cards(position: Position) -> Cards:
    piles = zip(position._piles, position._hidden, strict=True)
    return tuple(sorted(card for pile, hidden in piles if hidden for card in pile[:hidden]))


def _filled(position: Position, cards: Iterable[Card]) -> tuple[Cards, ...]:
    supply, piles = iter(cards), zip(position._piles, position._hidden, strict=True)
    return tuple((*islice(supply, hidden), *pile[hidden:]) if hidden else pile for pile, hidden in piles)
