"""Where every card lies, and which cards the player has yet to see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from .card import Card, Cards
from .moves import FOUNDATION, STOCK, FaceDown, Move

OUT = "out"  # the pile of cards that have left the game


def numbered(letter: str, count: int) -> tuple[str, ...]:
    """Names for a row of piles: "a1", "a2", ..."""
    return tuple(f"{letter}{number}" for number in range(1, count + 1))


class Position:
    """Named piles, each with its top card last. Immutable and hashable.

    The lowest cards of a pile may be *hidden*: they lie face down, and the player has never seen them.
    A stock that was made of the waste lies face down too, but is not hidden.
    """

    __slots__ = ("_foundations", "_hidden", "_index", "_piles")

    def __init__(
        self,
        index: Mapping[str, int],
        piles: tuple[Cards, ...],
        hidden: tuple[int, ...],
        foundations: tuple[str, ...],
    ) -> None:
        self._index = index  # shared by all positions of a game, to keep long histories small
        self._piles = piles
        self._hidden = hidden
        self._foundations = foundations

    @classmethod
    def of(cls, piles: Mapping[str, Sequence[Card]], foundations: tuple[str, ...] = ()) -> Self:
        """A position with these piles, of which only the stock is hidden."""
        index = {name: number for number, name in enumerate(piles)}
        hidden = tuple(len(pile) if name == STOCK else 0 for name, pile in piles.items())
        return cls(index, tuple(map(tuple, piles.values())), hidden, foundations)

    def __getitem__(self, name: str) -> Cards:
        return self._piles[self._index[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        if self._index is other._index:
            return self._piles == other._piles and self._hidden == other._hidden
        return self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return f"Position({self.piles()})"

    def top(self, name: str) -> Card | None:
        pile = self[name]
        return pile[-1] if pile else None

    def face_down(self, name: str) -> int:
        """How many of the pile's cards lie face down."""
        return len(self[name]) if name == STOCK else self.hidden(name)

    def hidden(self, name: str | None = None) -> int:
        """How many cards the player has never seen, in that pile or in all."""
        return sum(self._hidden) if name is None else self._hidden[self._index[name]]

    def after(self, steps: Iterable[Move]) -> "Position":
        """The position after these steps. No rule is checked."""
        piles, hidden = list(self._piles), list(self._hidden)
        for step in steps:
            source, target = self._index[step.source], self._index[step.target]
            if source == target:
                hidden[source] += -1 if hidden[source] == len(piles[source]) else 1
                continue
            cards = piles[source][-step.size :]
            piles[target] += cards[::-1] if STOCK in (step.source, step.target) else cards
            piles[source] = piles[source][: -step.size]
            if hidden[source]:
                hidden[source] = min(hidden[source], len(piles[source]))
            if type(step) is FaceDown:
                hidden[target] += step.size
        return Position(self._index, tuple(piles), tuple(hidden), self._foundations)

    def piles(self) -> dict[str, list[str]]:
        """The position as text: piles from the bottom up, "talon" (the stock) from its next card, and
        under "f" the sorted top cards of the foundations, if the game has any."""
        listed = {name: list(map(str, self[name])) for name in self if name != OUT}
        listed[STOCK].reverse()
        if foundations := [listed.pop(name) for name in self._foundations]:
            listed[FOUNDATION] = sorted(pile[-1] for pile in foundations if pile)
        return listed

    def _contents(self) -> frozenset[tuple[str, Cards, int]]:
        return frozenset(zip(self._index, self._piles, self._hidden, strict=True))


def with_piles(position: Position, piles: Mapping[str, tuple[Cards, int]]) -> Position:
    """The same position but for some piles, each given as its cards and how many of them are hidden."""
    cards, hidden = list(position._piles), list(position._hidden)
    for name, pile in piles.items():
        cards[position._index[name]], hidden[position._index[name]] = pile
    return Position(position._index, tuple(cards), tuple(hidden), position._foundations)
