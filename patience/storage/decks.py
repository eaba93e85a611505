"""Which cards the player has seen, and in which games."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date
from sqlite3 import Connection

from patience.cards import Card, Game
from patience.cards.history import History

from .rows import DeckRow, GameRow, Row, day_in, is_remembered, text_of
from .schema import find, select


def deck_key(game: Game, cards: Iterable[Card]) -> str:
    """The key of a deck's row. It is the same in all variants that lay the same ranks on the same piles."""
    return _hash(f"{text_of(sorted(game.places))} {text_of(card.rank for card in cards)}")


def old_deck_key(game: str, cards: Iterable[Card | str]) -> str:
    """The key up to version 3. A deck seen only in a replay keeps it, as its cards were not stored."""
    return _hash(f"{game} {text_of(cards)}")


def has_seen(db: Connection, game: Game, deck: Sequence[Card], today: date = date.min) -> bool:
    """Whether the cards were on the table within half a year before today, or are in an unfinished game."""
    key = deck_key(game, deck)
    rows = select(db, DeckRow, "WHERE key IN (?, ?)", key, old_deck_key(game.name, deck))
    return any(is_remembered(row.seen, on=date.isoformat(today)) for row in rows) or any(
        select(db, GameRow, "WHERE deck = ? AND +state = 'playing'", key)
    )


def is_revealed(db: Connection, game: GameRow) -> bool:
    """Whether an aid or a replay has shown the game's cards."""
    deck = find(db, DeckRow, game.deck)
    return bool(deck and is_remembered(deck.revealed, on=game.dealt))


def rows_to_reveal(db: Connection, game: Game, deck: Iterable[Card], today: date) -> list[Row]:
    """Note that the cards were shown, which makes every unfinished game with them aided."""
    return [DeckRow(deck_key(game, deck), date.isoformat(today), date.isoformat(today))]


def games_with(db: Connection, history: History) -> list[GameRow]:
    """All stored games with the history's cards, in any variant. The one played last comes first."""
    key = deck_key(history.game, history.deck)
    return list(select(db, GameRow, "WHERE deck = ? ORDER BY stamp DESC", key))


def has_unaided_game(db: Connection, history: History) -> bool:
    """Whether an unaided game with the history's cards is in progress."""
    return any(row.state == "playing" and not row.aided for row in games_with(db, history))


def day_of(db: Connection, history: History) -> date | None:
    """If the history's cards were played as a daily deal of its game, the day of the last such deal."""
    rows = (row for row in games_with(db, history) if row.daily and row.game == history.game.name)
    return next((day_in(row.daily) for row in rows), None)


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
