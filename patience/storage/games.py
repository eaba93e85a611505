"""Converts between a game on the table and its row, and finds unfinished games.

A game has one line of play. If another copy of the program has played on or ended it, this copy's game is
*outdated*: it writes nothing, and loads what is stored.
"""

from contextlib import suppress
from datetime import date
from sqlite3 import Connection

from patience.cards import Card, Game, Move
from patience.cards.card import Cards
from patience.cards.history import History

from .decks import deck_key, games_with, is_revealed
from .records import Games, SavedGame, Unfinished
from .rows import MAX_SECONDS, Damaged, DeckRow, GameRow, Row, day_in, is_remembered, stamp_after, text_of
from .schema import find, select


def has_gained(history: History, score: int) -> bool:
    """Whether the score is above zero and above the opening's."""
    return score > max(history.game.score(history.positions[0]), 0)


def cards_of(row: GameRow, game: Game) -> Cards:
    """The row's deck, in the order of dealing. Raises ValueError."""
    return tuple(map(Card.parse, row.cards.split())) if row.deal is None else game.deck(row.deal)


def replayed(row: GameRow, game: Game) -> History | None:
    """The row's game up to its first illegal move, or None if its cards are wrong."""
    try:
        history = History(game, cards_of(row, game), row.deal)
    except ValueError:
        return None
    with suppress(ValueError):
        for word in row.moves.split():
            history.play(Move.parse(word))
    history.cursor = min(row.cursor or 0, history.cursor)
    return history if deck_key(game, history.deck) == row.deck else None


def unfinished(db: Connection, game: Game, key: str | None = None) -> SavedGame | None:
    """The game with that key, or else the one played last. A practice game comes after any other."""
    rows = [row for row in _playing(db) if row.game == game.name and key in (None, row.key)]
    return _loaded(min(rows, key=lambda row: row.practice), game) if rows else None


def unfinished_games(db: Connection, game: Game) -> list[Unfinished]:
    """A summary of each unfinished game of these rules, the one played last first."""
    return [
        Unfinished(
            row.key,
            game,
            row.deal,
            day_in(row.daily),
            moves=row.cursor or 0,
            score=row.score,
            seconds=row.seconds,
            aided=bool(row.aided),
            practice=bool(row.practice),
        )
        for row in _playing(db)
        if row.game == game.name
    ]


def in_progress(db: Connection, games: Games) -> list[Game]:
    return list(dict.fromkeys(games[row.game] for row in _playing(db) if row.game in games))


def only_looked_at(db: Connection, history: History, today: date) -> SavedGame | None:
    """The last game with these cards, resumed, if it was recently put away unaided before any move."""
    for row in games_with(db, history)[:1]:
        same = row.game == history.game.name and row.deal == history.deal
        untouched = row.state == "discarded" and not (row.moves or row.aided)
        if same and untouched and is_remembered(row.dealt, on=str(today)) and not is_revealed(db, row):
            return _loaded(row._replace(state="playing", revision=row.revision + 1), history.game)
    return None


def is_outdated(db: Connection, saved: SavedGame) -> bool:
    """Whether another copy has played on or ended the game."""
    return not rows_to_store(db, saved.row, row_of(saved), opened=False)


def as_stored(db: Connection, saved: SavedGame) -> SavedGame:
    """The game as another copy has left it. Its row's state tells whether it goes on."""
    row = find(db, GameRow, saved.row.key) or saved.row
    return SavedGame(saved.history, row=row) if row.cursor is None else _loaded(row, saved.history.game)


def row_of(saved: SavedGame) -> GameRow:
    """The game as it stands, with a higher revision if its moves have changed since it was stored."""
    history, score = saved.history, saved.history.game.score(saved.history.position)
    row = saved.row.with_moves(text_of(history.moves), history.cursor)
    row = row._replace(taken_over=saved.taken_over, joined=text_of(sorted(saved.joined)))
    return row._replace(
        revision=row.revision if row == saved.row else max(row.revision + 1, len(history.moves)),
        game=history.game.name,
        deck=deck_key(history.game, history.deck),
        deal=history.deal,
        cards="" if history.deal else text_of(history.deck),
        daily=date.isoformat(saved.daily) if saved.daily else "",
        dealt=date.isoformat(saved.dealt),
        score=score,
        gained=has_gained(history, score),
        seconds=float(min(max(0, saved.seconds), MAX_SECONDS)),
        helped=saved.aided or saved.practice,
        practice=saved.practice,
    )


def rows_to_store(db: Connection, last: GameRow, row: GameRow, opened: bool) -> list[Row]:
    """The game's row and its deck's, or none if the game is outdated.

    `last` is the row as this copy last saw it stored. `opened` says that the game has just come to the table.
    """
    stored = find(db, GameRow, row.key) or last
    same_moves = (stored.cursor, stored.moves) == (row.cursor, row.moves)
    if stored.progress > last.progress and not (same_moves and stored.state in ("playing", row.state)):
        return []
    if stored.state != "playing" and stored.progress >= last.progress:
        return [stored]
    if row.is_result:
        row = row._replace(stamp=stamp_after(0))
    elif opened or row.revision != last.revision:
        row = row._replace(stamp=stamp_after(max((game.stamp for game in _playing(db)), default=0)))
    aided = row.helped or stored.aided or is_revealed(db, row)
    revision, seconds = max(row.revision, stored.revision), max(row.seconds, stored.seconds)
    day = max(row.dealt, row.finished)
    deck = DeckRow(row.deck, day, day if aided and row.moves else "")  # playing cards again reveals them too
    return [row._replace(revision=revision, seconds=seconds, helped=aided, aided=aided), deck]


def _playing(db: Connection) -> list[GameRow]:
    """All unfinished games, the one played last first."""
    return list(select(db, GameRow, "WHERE state = 'playing' ORDER BY stamp DESC, key"))


def _loaded(row: GameRow, game: Game) -> SavedGame:
    history = replayed(row, game)
    if not history or (history.cursor, text_of(history.moves)) != (row.cursor, row.moves):
        raise Damaged
    return SavedGame(
        history,
        row.seconds,
        bool(row.aided),
        day_in(row.daily),
        practice=bool(row.practice),
        dealt=date.fromisoformat(row.dealt or row.finished),
        taken_over=row.taken_over,
        joined=set(map(int, row.joined.split())) & set(range(len(history.moves))),
        row=row,
    )
