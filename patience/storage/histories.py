"""A history as the text in a row, and back."""

from collections.abc import Iterable
from contextlib import suppress

from patience.cards import Card, Move
from patience.cards.history import History
from patience.games import GAMES

from .rows import GameRow, ResultRow


def cards_text(deck: Iterable[Card]) -> str:
    return " ".join(map(str, deck))


def moves_text(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def deck_key(game: str, cards: str) -> str:
    from _blake2 import blake2b  # hashlib has this very function, but also loads 4 MB of OpenSSL

    return blake2b(f"{game} {cards}".encode(), digest_size=8).hexdigest()


def replayed(row: GameRow | ResultRow) -> History | None:
    """The row's game up to its first illegal move, or None if its cards are wrong."""
    game = GAMES[row.game]
    try:
        deck = map(Card.parse, row.cards.split()) if row.deal is None else game.deck(row.deal)
        history = History(game, deck, row.deal)
    except ValueError:
        return None
    if deck_key(row.game, cards_text(history.deck)) != row.deck:
        return None
    with suppress(ValueError):
        for word in row.moves.split():
            history.play(Move.parse(word))
    return history


def playable_part(row: GameRow, legal: list[Move]) -> GameRow:
    """The row without whatever lies past its legal moves."""
    marks = set(row.joined.split())
    joined = " ".join(filter(marks.__contains__, map(str, range(len(legal)))))
    return row._replace(cursor=min(row.cursor, len(legal)), joined=joined, moves=moves_text(legal))
