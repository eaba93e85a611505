"""The tables of the present version, and how rows are read from them and merged into them."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any, TypeVar

from .rows import AttemptRow, DeckRow, GameRow, ReviewRow, Row, SettingRow, is_remembered, is_valid, require

VERSION = 4
SIGNATURE = "tallies"  # by this word in the definitions, every release recognises a later one's file

TABLES: dict[type[Row], str] = {
    SettingRow: "settings",
    DeckRow: "decks",
    GameRow: "games",
    ReviewRow: "reviews",
    AttemptRow: "attempts",
}

DEFINITIONS = f"""
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT, stamp INTEGER /* {SIGNATURE} */);
CREATE TABLE decks (key TEXT PRIMARY KEY, seen TEXT, revealed TEXT);
CREATE TABLE games (
    key TEXT PRIMARY KEY, revision INTEGER, state TEXT,
    game TEXT, deck TEXT, deal INTEGER, cards TEXT, daily TEXT, dealt TEXT, finished TEXT, stamp INTEGER,
    score INTEGER, gained INTEGER, seconds REAL, helped INTEGER, aided INTEGER, practice INTEGER,
    renamed INTEGER, name TEXT, mistakes INTEGER,
    cursor INTEGER, taken_over INTEGER, joined TEXT, checksum INTEGER, moves TEXT);
CREATE TABLE reviews (
    key TEXT PRIMARY KEY, version INTEGER, verdict TEXT, cost REAL, chance REAL, coach_won INTEGER,
    findings TEXT);
CREATE TABLE attempts (key TEXT PRIMARY KEY, game TEXT, puzzle TEXT, day TEXT, stamp INTEGER, solved INTEGER);
CREATE TABLE cached_totals (game TEXT PRIMARY KEY, finished TEXT, stamp INTEGER, totals TEXT);
CREATE INDEX games_by_deck ON games (deck);
CREATE INDEX unfinished ON games (stamp) WHERE state = 'playing';
CREATE INDEX results_by_age ON games (game, finished, stamp);
CREATE INDEX results_by_rank ON games (game, aided, gained, score DESC, seconds, finished, stamp)
    WHERE finished != '' AND NOT practice;
CREATE INDEX daily_wins ON games (game, daily) WHERE state = 'won' AND daily != '';
PRAGMA user_version = {VERSION};
"""

# By the instant. Versions 1 and 2 had serial numbers for stamps, so their results come first, by their days.
_GAMES_OF_A_DECK = """WHERE deck = ? AND state != 'discarded'
                      ORDER BY CASE WHEN stamp < 1e13 THEN finished ELSE 'later' END, stamp, key"""

R = TypeVar("R", SettingRow, DeckRow, GameRow, ReviewRow, AttemptRow)
RowChange = tuple[Any, Row]  # a row as it was, or None, and as it is now


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def select(db: Connection, kind: type[R], clauses: str = "", *parameters: object) -> Iterator[R]:
    """The rows that fit the clauses. Raises Damaged at one that is not valid."""
    for values in db.execute(f"SELECT {', '.join(kind._fields)} FROM {TABLES[kind]} {clauses}", parameters):
        require(is_valid(row := kind(*values)))
        yield row


def find(db: Connection, kind: type[R], key: str) -> R | None:
    return next(select(db, kind, "WHERE key = ?", key), None)


def merge_rows(db: Connection, rows: Iterable[Any]) -> list[RowChange]:
    """Merge each row with the stored one of its key. A row that adds nothing writes nothing."""
    changes: list[RowChange] = []
    for row in rows:
        old = find(db, type(row), row.key)
        new = old.merged(row) if old else row
        if new == old or (isinstance(old, GameRow) and new._replace(aided=old.aided) == old):
            continue
        changes.append(_write(db, old, new))
        if isinstance(new, GameRow | DeckRow):
            changes += _update_aided(db, new.deck if isinstance(new, GameRow) else new.key)
    return changes


def _update_aided(db: Connection, deck: str) -> list[RowChange]:
    """Derive `aided` for all games of a deck, from rows alone, so that the order of merges does not matter.

    An unfinished game is aided once its deck is revealed. A result is aided if an unhelped one came before.
    """
    if not deck:
        return []
    deck_row, changes = find(db, DeckRow, deck), []
    unhelped: list[GameRow] = []
    for game in list(select(db, GameRow, _GAMES_OF_A_DECK, deck)):
        if game.is_result:
            known = game.helped or any(_gives_away(earlier, game) for earlier in reversed(unhelped))
            unhelped += [] if game.helped else [game]
        else:
            known = bool(deck_row and is_remembered(deck_row.revealed, on=game.dealt))
        if game.aided != (aided := int(game.helped or known)):
            changes.append(_write(db, game, game._replace(aided=aided)))
    return changes


def _gives_away(earlier: GameRow, later: GameRow) -> bool:
    """Whether one result has shown another's cards. An old result keeps the rule that it was played by."""
    if later.dealt:
        return is_remembered(earlier.finished, on=min(later.dealt, later.finished))
    return (earlier.game, earlier.deal, earlier.cards) == (later.game, later.deal, later.cards)


def _write(db: Connection, old: Row | None, new: Row) -> RowChange:
    for each in old, new:
        if isinstance(each, GameRow) and each.is_result:  # totals that have counted past it are out of date
            stale = "DELETE FROM cached_totals WHERE game = ? AND (finished, stamp) >= (?, ?)"
            db.execute(stale, (each.game, each.finished, each.stamp))
    table, (key, *values) = TABLES[type(new)], new
    columns = ", ".join(f"{column} = ?" for column in new._fields[1:])
    if not db.execute(f"UPDATE {table} SET {columns} WHERE key = ?", (*values, key)).rowcount:
        db.execute(f"INSERT INTO {table} ({', '.join(new._fields)}) VALUES (?{', ?' * len(values)})", new)
    return old, new
