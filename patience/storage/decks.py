"""What is known of a deck, in whichever game the player came to it."""

import hashlib
from collections.abc import Iterable
from datetime import date
from itertools import takewhile
from sqlite3 import Connection

from patience.cards import Card, Game
from patience.cards.history import History

from .rows import DeckRow, GameRow, Row, day_in, numbers_in, text_of
from .schema import find, select


def deck_key(game: str, cards: Iterable[Card | str]) -> str:
    return hashlib.blake2b(f"{game} {text_of(cards)}".encode(), digest_size=8).hexdigest()


def has_seen(db: Connection, game: Game, deck: Iterable[Card]) -> bool:
    return find(db, DeckRow, deck_key(game.name, deck)) is not None


def revealing(db: Connection, game: Game, deck: Iterable[Card]) -> list[Row]:
    return [DeckRow(deck_key(game.name, deck), revealed=True)]


def games_with(db: Connection, history: History) -> list[GameRow]:
    """All games with its cards, the one played last first."""
    deck = deck_key(history.game.name, history.deck)
    return list(select(db, GameRow, "WHERE deck = ? ORDER BY stamp DESC", deck))


def is_unaided_in_play(db: Connection, history: History) -> bool:
    return any(row.state == "playing" and not row.aided for row in games_with(db, history))


def day_of(db: Connection, history: History) -> date | None:
    """The day as whose daily deal its cards were last played."""
    return next((day_in(row.daily) for row in games_with(db, history) if row.daily), None)


def players_moves(db: Connection, history: History) -> set[int]:
    """Those of its moves that the player has made, in a stored game that began the same way."""
    words, found = text_of(history.moves).split(), set()
    for row in games_with(db, history):
        shared = list(takewhile(bool, map(str.__eq__, words, row.moves.split())))
        found |= set(range(len(shared))) - numbers_in(row.borrowed)
    return found
