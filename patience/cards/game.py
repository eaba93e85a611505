"""`Game`, the base class of all rules, and the reasons for which a move is refused."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from inspect import getfile
from pathlib import Path

from .card import Card, Cards
from .moves import DEAL, FOUNDATION, STOCK, Move, turn
from .position import OUT, Position
from .shuffle import shuffled


class Role(Enum):
    STOCK = auto()
    WASTE = auto()  # takes the cards that are dealt, and no others
    FOUNDATION = auto()
    COLUMN = auto()  # is fanned, so that all its cards show
    CELL = auto()  # any other place


class Refusal(StrEnum):
    """Why a move is not allowed. Each game adds its own reasons; the texts translate them."""


class CommonRefusal(Refusal):
    NO_SUCH_PILE = auto()
    NO_CARD = auto()
    FACE_DOWN = auto()
    CARD_IS_COVERED = auto()
    SAME_PILE = auto()
    NO_PLACE = auto()
    NOTHING_TO_GAIN = auto()
    STOCK_EMPTY = "talon_empty"
    FOUNDATION_IS_FINAL = auto()


class IllegalMove(ValueError):
    """The rules forbid `move`, and `reason` says which one does."""

    def __init__(self, move: Move, reason: Refusal) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.move} is not allowed: {self.reason.replace('_', ' ')}"


class Game(ABC):
    """One set of rules.

    A move is carried out as *steps*, which the screen can show one by one: a transfer between two piles,
    or a card that turns over. Dealing is many steps, and so is the opening.
    """

    name: str
    pack: Cards
    places: tuple[str, ...]  # the piles that the player plays on
    columns: tuple[str, ...] = ()  # among the places
    waste: str | None = None  # among the places
    foundations: tuple[str, ...] = ()
    foundations_are_final = True
    best_score: int  # the score of a win
    cards_per_deal = 0  # in a game that keeps a stock after the opening
    has_safe_moves = False  # whether `is_safe` is ever true
    obstacles: tuple[Refusal, ...] = ()  # the refusals of a card that does fit its target

    def role_of(self, pile: str) -> Role:
        if pile in self.foundations:
            return Role.FOUNDATION
        if pile in self.columns:
            return Role.COLUMN
        return {STOCK: Role.STOCK, self.waste: Role.WASTE}.get(pile, Role.CELL)

    def deck(self, number: int) -> Cards:
        """The shuffled pack for a deal number from 1 to 999,999,999, first card dealt first."""
        return shuffled(self.pack, number)

    def start(self, deck: Iterable[Card]) -> Position:
        """The position after the opening deal."""
        undealt = self.undealt(deck)
        return undealt.after(self.opening_steps(undealt))

    def undealt(self, deck: Iterable[Card]) -> Position:
        """The position before the opening, with the whole deck as its stock."""
        cards = tuple(deck)
        if surplus := Counter(cards) - Counter(self.pack):
            raise ValueError(f"the deck has one {next(iter(surplus))} too many for {self.name}")
        if missing := Counter(self.pack) - Counter(cards):
            raise ValueError(f"the deck lacks a {next(iter(missing))} for {self.name}")
        empty: dict[str, Cards] = dict.fromkeys((*self.places, *self.foundations, OUT), ())
        return Position.of({**empty, STOCK: cards[::-1]}, self.foundations)

    def moves(self, position: Position) -> list[Move]:
        """All legal moves."""
        moves = [] if self._deal_refusal(position) else [DEAL]
        for source in self._sources():
            for size in self.liftable_sizes(position, source):
                moves += self.moves_from(position, source, size)
        return moves

    def liftable_sizes(self, position: Position, source: str) -> range:
        """How many cards may be taken from a pile together."""
        size = 1
        while not self.lift_refusal(position, source, size):
            size += 1
        return range(1, size)

    def moves_from(self, position: Position, source: str, size: int) -> list[Move]:
        """The legal moves of cards that may be lifted."""
        moves = (Move(source, target, size) for target in self._targets() if target != source)
        return [move for move in moves if not self._drop_refusal(position, move)]

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move. Raises IllegalMove."""
        if reason := self.refusal(position, move):
            raise IllegalMove(move, reason)
        return position.after(self.steps(position, move))

    def refusal(self, position: Position, move: Move) -> Refusal | None:
        """Why a move is not allowed, or None if it is."""
        if move == DEAL:
            return self._deal_refusal(position)
        if reason := self.lift_refusal(position, move.source, move.size):
            return reason
        if move.target not in self._targets():
            return CommonRefusal.NO_SUCH_PILE
        if move.target == move.source:
            return CommonRefusal.SAME_PILE
        return self._drop_refusal(position, move)

    def refusal_figures(self, position: Position, move: Move) -> dict[str, int]:
        """The numbers that the sentence of a refusal may name."""
        return {}

    def lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        """Why the top `size` cards of a pile cannot move at all, or None if they can."""
        if source not in self._sources():
            is_foundation = self.foundations and source in (FOUNDATION, *self.foundations)
            final = is_foundation and self.foundations_are_final
            return CommonRefusal.FOUNDATION_IS_FINAL if final else CommonRefusal.NO_SUCH_PILE
        if not 1 <= size <= len(position[source]):
            return CommonRefusal.NO_CARD
        if size > len(position[source]) - position.hidden(source):
            return CommonRefusal.FACE_DOWN
        return self._lift_refusal(position, source, size)

    def steps(self, position: Position, move: Move) -> list[Move]:
        """What happens on the table in a legal move."""
        if move == DEAL:
            return self._deal_steps(position)
        if move.target == FOUNDATION:
            move = move._replace(target=self._foundations_for(position, position[move.source][-1])[0])
        uncovers = 0 < position.hidden(move.source) == len(position[move.source]) - move.size
        return [move, turn(move.source)] if uncovers else [move]

    def shows_card(self, position: Position, move: Move) -> bool:
        """Whether a legal move shows the player a card for the first time. Only such a move is luck."""
        hidden = position.hidden()
        return bool(hidden) and position.after(self.steps(position, move)).hidden() < hidden

    def won(self, position: Position) -> bool:
        return not position[STOCK] and not any(position[place] for place in self.places)

    def deals_left(self, position: Position) -> int:
        """How many deals are left, as far as a player can tell without knowing the stock's order."""
        return -(-len(position[STOCK]) // self.cards_per_deal) if self.cards_per_deal else 0

    def is_crossed(self, position: Position, place: str) -> bool:
        """Whether the card there is marked as lying in the wrong place."""
        return False

    def is_homeward(self, position: Position, move: Move) -> bool:
        """Whether a legal move brings a card to where it stays for good."""
        return move.target == FOUNDATION

    def homes_of(self, card: Card) -> tuple[str, ...]:
        """The only targets that a homeward move of this card can have."""
        return (FOUNDATION,)

    def is_safe(self, position: Position, move: Move) -> bool:
        """Whether a legal homeward move is sure not to spoil a win."""
        return False

    def gains(self, position: Position, move: Move) -> bool:
        """Whether a legal move that is not homeward does more than carry cards to a place just as good."""
        return True

    def finishing_choices(self, position: Position) -> list[Move]:
        """Legal moves that the finish may make although they are not homeward."""
        return []

    def clearing_move(self, position: Position, move: Move) -> Move | None:
        """A move that takes a card out of the way, so that this refused homeward move becomes legal."""
        return None

    def score_parts(self, position: Position) -> dict[str, int]:
        """The score split by its causes, whose names select the texts that explain a change."""
        return {"points": self.score(position)}

    @abstractmethod
    def score(self, position: Position) -> int:
        """The points that the position is worth."""

    @abstractmethod
    def opening_steps(self, undealt: Position) -> list[Move]:
        """The steps that lay the cards out from the stock."""

    @abstractmethod
    def _lift_refusal(self, position: Position, source: str, size: int) -> Refusal | None:
        """Why so many face-up cards of a pile cannot be lifted together, or None if they can."""

    @abstractmethod
    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        """Why the lifted cards cannot go to the target, or None if they can."""

    def _deal_refusal(self, position: Position) -> Refusal | None:
        return None if position[STOCK] else CommonRefusal.STOCK_EMPTY

    def _deal_steps(self, position: Position) -> list[Move]:
        """The steps of a deal. Only a game that keeps a stock after the opening needs them."""
        return []

    def _foundations_for(self, position: Position, card: Card) -> list[str]:
        """The foundations that would take the card. By default, any would."""
        return list(self.foundations)

    def _sources(self) -> tuple[str, ...]:
        return self.places if self.foundations_are_final else self.places + self.foundations

    def _targets(self) -> tuple[str, ...]:
        return (*self.places, FOUNDATION) if self.foundations else self.places


def folder_of(game: Game) -> Path:
    """The folder with the game's rules, layout, texts and data."""
    return Path(getfile(type(game))).parent
