"""From a game on the table to its row, and back.

A game has one line of play. A copy of the program that finds the row further on than it left it is
*overtaken*: it writes nothing, and takes over what is stored.
"""

from contextlib import suppress
from datetime import date
from sqlite3 import Connection

from patience.cards import Card, Game, Move
from patience.cards.history import History
from patience.games import GAMES

from .decks import deck_key
from .records import SavedGame, Unfinished
from .rows import MOST_SECONDS, Damaged, DeckRow, GameRow, Row, day_in, numbers_in, stamp_after, text_of
from .schema import find, select


def has_gained(history: History, score: int) -> bool:
    return score > max(history.game.score(history.positions[0]), 0)


def replayed(row: GameRow) -> History | None:
    """The row's game up to its first illegal move, or None if its cards are wrong."""
    game = GAMES[row.game]
    try:
        deck = map(Card.parse, row.cards.split()) if row.deal is None else game.deck(row.deal)
        history = History(game, deck, row.deal)
    except ValueError:
        return None
    with suppress(ValueError):
        for word in row.moves.split():
            history.play(Move.parse(word))
    history.cursor = min(row.cursor or 0, history.cursor)
    return history if deck_key(row.game, history.deck) == row.deck else None


def unfinished(db: Connection, game: Game | None = None, key: str | None = None) -> SavedGame | None:
    """The most recently played unfinished deal of that game, or of any; or the one with that key."""
    rows = (row for row in _playing(db) if game in (None, GAMES[row.game]) and key in (None, row.key))
    return next(map(_resumed, rows), None)


def unfinished_games(db: Connection, game: Game) -> list[Unfinished]:
    return [
        Unfinished(
            row.key, game, row.deal, day_in(row.daily), row.cursor or 0, row.score, row.seconds, row.aided > 0
        )
        for row in _playing(db)
        if row.game == game.name
    ]


def in_progress(db: Connection) -> list[Game]:
    return list(dict.fromkeys(GAMES[row.game] for row in _playing(db)))


def is_overtaken(db: Connection, saved: SavedGame) -> bool:
    return not rows_to_store(db, saved.row, row_of(saved), opened=False)


def as_stored(db: Connection, saved: SavedGame) -> SavedGame:
    """An overtaken game as the other copy has left it. Its row's state tells whether it goes on."""
    row = find(db, GameRow, saved.row.key) or saved.row
    return SavedGame(saved.history, row=row) if row.cursor is None else _resumed(row)


def row_of(saved: SavedGame) -> GameRow:
    history, score = saved.history, saved.history.game.score(saved.history.position)
    row = saved.row._replace(
        cursor=history.cursor,
        taken_over=saved.taken_over,
        borrowed=text_of(sorted(saved.borrowed)),
        joined=text_of(sorted(saved.joined)),
        moves=text_of(history.moves),
    )
    return row._replace(
        revision=row.revision + (row != saved.row),
        game=history.game.name,
        deck=deck_key(history.game.name, history.deck),
        deal=history.deal,
        cards="" if history.deal else text_of(history.deck),
        daily=date.isoformat(saved.daily) if saved.daily else "",
        score=score,
        gained=has_gained(history, score),
        seconds=float(min(max(0, saved.seconds), MOST_SECONDS)),
        aided=saved.aided,
    )


def rows_to_store(db: Connection, last: GameRow, row: GameRow, opened: bool) -> list[Row]:
    """`last` is what this copy last saw stored. No rows if it is overtaken; else the game's comes first."""
    stored = find(db, GameRow, row.key) or last
    agrees = stored.state in ("playing", row.state) and (stored.cursor, stored.moves) == (
        row.cursor,
        row.moves,
    )
    if stored.progress > last.progress and not agrees:
        return []
    if stored.state != "playing" and stored.progress >= last.progress:
        return [stored]
    if row.is_result:
        row = row._replace(stamp=stamp_after(0))
    elif opened or row.revision != last.revision:
        row = row._replace(stamp=stamp_after(max((game.stamp for game in _playing(db)), default=0)))
    aided = row.aided or stored.aided or find(db, DeckRow, row.deck) == (row.deck, True)
    revision, seconds = max(row.revision, stored.revision), max(row.seconds, stored.seconds)
    deck = DeckRow(row.deck, revealed=bool(aided and row.moves))  # to play them again shows the cards too
    return [row._replace(revision=revision, seconds=seconds, aided=aided), deck]


def _playing(db: Connection) -> list[GameRow]:
    """The one played last comes first."""
    rows = select(db, GameRow, "WHERE state = 'playing' ORDER BY stamp DESC, key")
    return [row for row in rows if row.game in GAMES]


def _resumed(row: GameRow) -> SavedGame:
    history = replayed(row)
    if not history or (history.cursor, text_of(history.moves)) != (row.cursor, row.moves):
        raise Damaged
    marks = row.taken_over, numbers_in(row.borrowed), numbers_in(row.joined) & set(range(len(history.moves)))
    return SavedGame(history, row.seconds, bool(row.aided), day_in(row.daily), *marks, row)
