"""A plan's steps, with each card traced to where the player sees it now, and the remarks made about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from patience.cards import Card, Game, Move, Position, View
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.search.line import equivalent_moves


class SeenCard(NamedTuple):
    """A card, and its place in the view. Twins differ by that."""

    card: Card
    pile: str
    height: int  # from 0, for the lowest card


class Remark(NamedTuple):
    """A sentence or a part of one. Its text calls the cards {card} and {other}."""

    kind: str  # the key of its text
    cards: tuple[SeenCard, ...] = ()
    number: int = 0
    tip: str = ""  # the rule of thumb behind it, by its key under [tip]


def remark(kind: str, *cards: SeenCard, number: int = 0, tip: str = "") -> Remark:
    return Remark(kind, cards, number, tip)


class Step:
    """A legal move. A hidden card is None among the `piles` that it starts from, so no rule can name one."""

    def __init__(
        self, game: Game, before: Position, piles: Mapping[str, tuple[SeenCard | None, ...]], move: Move
    ) -> None:
        self.game, self.before, self.piles, self.move = game, before, piles, move
        self.source, self.target = move.source, move.target
        self.is_deal = move == DEAL
        self.is_homeward = not self.is_deal and game.is_homeward(before, move)

    @cached_property
    def after(self) -> Position:
        """The position after the move. A card that the move shows is made up."""
        return self.game.play(self.before, self.move)

    @property
    def is_safe(self) -> bool:
        return self.is_homeward and self.game.is_safe(self.before, self.move)

    @property
    def shows_card(self) -> bool:
        return self.after.hidden() < self.before.hidden()

    @property
    def turns_card(self) -> bool:
        return self.shows_card and not self.is_deal

    @property
    def cards(self) -> list[SeenCard]:
        """The cards that are lifted."""
        return [] if self.is_deal else self.seen(self.source)[-self.move.size :]

    @property
    def card(self) -> SeenCard:
        """The card that the player picks up. A deal has none."""
        return self.cards[0]

    @property
    def left_behind(self) -> list[SeenCard]:
        return [] if self.is_deal else self.seen(self.source)[: -self.move.size]

    @property
    def uncovered(self) -> SeenCard | None:
        return self.left_behind[-1] if self.left_behind else None

    @property
    def parent(self) -> SeenCard | None:
        """The card that it lands on, unless that is on a foundation."""
        pile = self.piles.get(self.target)
        return pile[-1] if pile else None

    @property
    def vacates(self) -> bool:
        return not self.is_deal and len(self.before[self.source]) == self.move.size

    @property
    def fills_space(self) -> bool:
        return not self.is_deal and self.target != FOUNDATION and not self.before[self.target]

    @property
    def splits_run(self) -> bool:
        """Whether the card beneath could have been lifted too."""
        return not self.is_deal and not self.game.lift_refusal(self.before, self.source, self.move.size + 1)

    @property
    def makes_run(self) -> bool:
        """Whether its cards can then be lifted together with their parent."""
        size = self.move.size + 1
        return (
            bool(self.parent)
            and not self.is_homeward
            and not self.game.lift_refusal(self.after, self.target, size)
        )

    def seen(self, *piles: str) -> list[SeenCard]:
        return [card for pile in piles for card in self.piles[pile] if card]

    def instead(self, move: Move) -> "Step":
        """Another move from the same position."""
        return Step(self.game, self.before, self.piles, move)

    def alternatives(self) -> list["Step"]:
        return [self.instead(move) for move in self.game.moves(self.before) if move != self.move]

    def is_open_in(self, position: Position) -> bool:
        """Whether its card can go to the same place there, or to one just as good."""
        return any(equivalent_moves(self.game, self.before, self.move, position))

    def then(self, move: Move) -> "Step":
        """The next step."""
        piles = dict(self.piles)
        for source, target, size in self.game.steps(self.before, self.move):
            if source != target:
                cards = piles[source][-size:]
                piles[source] = piles[source][:-size]
                piles[target] += cards[::-1] if STOCK in (source, target) else cards
        return Step(self.game, self.after, piles, move)


def steps_of(game: Game, view: View, moves: Sequence[Move]) -> list[Step]:
    piles = {
        pile: tuple(
            SeenCard(card, pile, height) if height >= view.hidden(pile) else None
            for height, card in enumerate(view[pile])
        )
        for pile in view
    }
    steps = [Step(game, view, piles, moves[0])]
    for move in moves[1:]:
        steps.append(steps[-1].then(move))
    return steps


Merit = Callable[[Sequence[Step]], Iterator[Remark]]
Link = Callable[[Step, Step], Iterator[Remark]]
Aim = Callable[[Step], Iterator[Remark]]
Loss = Callable[[Step, Sequence[Step]], Iterator[Remark]]


class Reasons(NamedTuple):
    """Rules that yield true remarks, the most telling first. A game's own come before the general ones."""

    plain_merits: Sequence[Merit] = ()  # of a plan's first move, so obvious that nothing else need be said
    links: Sequence[Link] = ()  # how the first move prepares a later step, as the start of a sentence
    aims: Sequence[Aim] = ()  # what a later step achieves, as the end of that sentence
    merits: Sequence[Merit] = ()  # of a first move that prepares nothing in particular
    losses: Sequence[Loss] = ()  # what a step spoils that a plan from the same position keeps
