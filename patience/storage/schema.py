"""The tables of the present version, and the way of a row into and out of them."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any, TypeVar

from .rows import DeckRow, GameRow, Row, SettingRow, is_sound, require

VERSION = 3
MARK = "tallies"  # by this word in the definitions, every release knows a later one's file

TABLES: dict[type[Row], str] = {SettingRow: "settings", DeckRow: "decks", GameRow: "games"}

DEFINITIONS = f"""
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT, stamp INTEGER /* {MARK} */);
CREATE TABLE decks (key TEXT PRIMARY KEY, revealed INTEGER);
CREATE TABLE games (
    key TEXT PRIMARY KEY, revision INTEGER, state TEXT,
    game TEXT, deck TEXT, deal INTEGER, cards TEXT, daily TEXT, finished TEXT, stamp INTEGER,
    score INTEGER, gained INTEGER, seconds REAL, aided INTEGER, by_player INTEGER,
    renamed INTEGER, name TEXT, mistakes INTEGER,
    cursor INTEGER, taken_over INTEGER, borrowed TEXT, joined TEXT, moves TEXT);
CREATE TABLE bookmarks (game TEXT PRIMARY KEY, finished TEXT, stamp INTEGER, totals TEXT);
CREATE INDEX games_by_deck ON games (deck);
CREATE INDEX unfinished ON games (stamp) WHERE state = 'playing';
CREATE INDEX results_by_age ON games (game, finished, stamp);
CREATE INDEX results_by_rank ON games (game, aided, gained, score DESC, seconds, finished, stamp)
    WHERE finished != '' AND by_player;
CREATE INDEX daily_wins ON games (game, daily) WHERE state = 'won' AND daily != '';
PRAGMA user_version = {VERSION};
"""

R = TypeVar("R", SettingRow, DeckRow, GameRow)
Change = tuple[Any, Row]  # a row as it was, or None, and as it is now


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def select(db: Connection, kind: type[R], clauses: str = "", *parameters: object) -> Iterator[R]:
    """Raises Damaged rather than hand out a row that makes no sense."""
    for values in db.execute(f"SELECT {', '.join(kind._fields)} FROM {TABLES[kind]} {clauses}", parameters):
        require(is_sound(row := kind(*values)))
        yield row


def find(db: Connection, kind: type[R], key: str) -> R | None:
    return next(select(db, kind, "WHERE key = ?", key), None)


def absorb(db: Connection, rows: Iterable[Any]) -> list[Change]:
    """The one way in which the database changes. Rows that bring no news write nothing."""
    changes: list[Change] = []
    for row in rows:
        old = find(db, type(row), row.key)
        if (new := old.combined(row) if old else row) != old:
            _put(db, new, old)
            changes.append((old, new))
            if not isinstance(new, SettingRow):
                changes += absorb(db, _newly_aided(db, new.deck if isinstance(new, GameRow) else new.key))
    return changes


def _newly_aided(db: Connection, deck: str) -> list[GameRow]:
    """A deck has one unaided result at most, the first. Once revealed, it has no unaided game in progress."""
    clauses = "WHERE deck = ? AND NOT aided AND state != 'discarded' ORDER BY finished, stamp, key"
    games = list(select(db, GameRow, clauses, deck)) if deck else []
    marked = [game for game in games if game.is_result][1:]
    marked += [game for game in games if not game.is_result and find(db, DeckRow, deck) == (deck, True)]
    return [game._replace(aided=True) for game in marked]


def _put(db: Connection, row: Row, old: Row | None) -> None:
    for each in old, row:
        if isinstance(each, GameRow) and each.is_result:  # totals that have counted past it are out of date
            stale = "DELETE FROM bookmarks WHERE game = ? AND (finished, stamp) >= (?, ?)"
            db.execute(stale, (each.game, each.finished, each.stamp))
    table, (key, *values) = TABLES[type(row)], row
    changes = ", ".join(f"{column} = ?" for column in row._fields[1:])
    if not db.execute(f"UPDATE {table} SET {changes} WHERE key = ?", (*values, key)).rowcount:
        db.execute(f"INSERT INTO {table} ({', '.join(row._fields)}) VALUES (?{', ?' * len(values)})", row)
