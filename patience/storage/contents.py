"""Reads a file of any version, intact or damaged, as valid rows of the present version."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from types import SimpleNamespace

from . import files, schema
from .games import has_gained, replayed
from .migrations import CONVERTERS, DEFINITIONS
from .records import Games
from .rows import Damaged, GameRow, Row, is_valid, require, text_of

Values = tuple[object, ...]  # a row as it was read, before any check


class Contents:
    """The rows of a file, which are checked as they are iterated. `damaged` says that some were left out."""

    def __init__(
        self, version: int, tables: Mapping[str, Sequence[Values]], games: Games, damaged: bool = False
    ) -> None:
        self.version = version
        self.damaged = damaged
        self._tables = {table: tables.get(table, ()) for table in _columns(version)}
        self._games = games
        self.size = sum(map(len, self._tables.values()))
        self.rows_read = 0  # of `size`, while it is iterated

    def __iter__(self) -> Iterator[Row]:
        tables = {
            table: [SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in self._tables[table]]
            for table, columns in _columns(self.version).items()
        }
        converter, self.rows_read = CONVERTERS[self.version](tables, self._games), 0
        for table, old_rows in tables.items():
            for old in old_rows:
                self.rows_read += 1
                try:
                    yield from map(self._repaired, converter.convert(table, old))
                except (Damaged, ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                    self.damaged = True

    def without(self, other: "Contents") -> "Contents":
        """Only the rows that the other file does not have in just the same form."""
        if other.version != self.version:
            return self
        theirs = {table: set(rows) for table, rows in other._tables.items()}
        rest = {
            table: [row for row in rows if row not in theirs[table]] for table, rows in self._tables.items()
        }
        return Contents(self.version, rest, self._games, self.damaged)

    def _repaired(self, row: Row) -> Row:
        """The row made valid: a game up to its first illegal move, or a result without its moves."""
        intact = is_valid(row)
        if isinstance(row, GameRow) and not intact:
            row = row.with_moves("", None) if row.is_result else row.with_moves(row.moves, row.cursor)
        require(intact or is_valid(row))
        if isinstance(row, GameRow) and row.state == "playing" and row.game in self._games:
            if not (history := replayed(row, self._games[row.game])):
                raise Damaged
            score, moves = history.game.score(history.position), text_of(history.moves)
            intact &= (history.cursor, moves) == (row.cursor, row.moves)
            row = row.with_moves(moves, history.cursor)
            row = row._replace(score=score, gained=has_gained(history, score))
            if not intact:  # an intact copy with as many moves must win a merge
                row = row._replace(revision=min(row.revision, max(len(history.moves) - 1, 0)))
        self.damaged |= not intact
        return row


def read(db: Connection, games: Games) -> Contents:
    """Read an open database. Raises Damaged unless its tables are ours and can be read to their ends."""
    with files.errors_as_damage():
        require((version := schema.version_of(db)) in DEFINITIONS)
        tables = {table: db.execute(query).fetchall() for table, query in _queries(version)}
    return Contents(version, tables, games)


def of_file(path: Path, games: Games) -> Contents:
    """Read a file, in place if that works, since a full disk has no room for a copy. Raises OSError."""
    with suppress(Damaged, *files.SQLITE_ERRORS), closing(files.connect(path, "immutable=1")) as db:
        return read(db, games)
    return of_bytes(path.read_bytes(), games)


def of_bytes(data: bytes, games: Games) -> Contents:
    """All that queries can still read in a file, whose version number may be damaged too. Raises OSError."""
    with files.opened(data) as db:
        with suppress(Damaged):
            return read(db, games)
        for version in DEFINITIONS:
            tables = {table: _readable_rows(db, query) for table, query in _queries(version)}
            if any(isinstance(row, GameRow) and row.game for row in Contents(version, tables, games)):
                return Contents(version, tables, games, damaged=True)
    return Contents(schema.VERSION, {}, games, damaged=True)


def as_json(rows: Iterable[Row]) -> bytes:
    tables: dict[str, list[Row]] = {}
    for row in rows:
        tables.setdefault(schema.TABLES[type(row)], []).append(row)
    return json.dumps({"version": schema.VERSION, "tables": tables}).encode()


def from_json(data: bytes, games: Games) -> list[Row] | None:
    """The rows of a side file, or None if this release cannot read it."""
    with suppress(AttributeError, LookupError, RecursionError, TypeError, ValueError):
        document = json.loads(data)
        return list(Contents(document["version"], document["tables"], games))
    return None


def blank(version: int = schema.VERSION) -> Connection:
    """An empty database in memory."""
    (db := files.in_memory()).executescript(f"PRAGMA page_size = {files.PAGE_SIZE}; {DEFINITIONS[version]}")
    return db


@cache
def _columns(version: int) -> dict[str, list[str]]:
    with closing(blank(version)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [column[1] for column in db.execute(f"PRAGMA table_info({name})")] for (name,) in tables
        }


def _queries(version: int) -> list[tuple[str, str]]:
    return [(table, f"SELECT {', '.join(names)} FROM {table}") for table, names in _columns(version).items()]


def _readable_rows(db: Connection, query: str) -> list[Values]:
    """Reads a table from both ends, since SQLite stops at the first bad page."""
    rows: dict[Values, None] = {}
    for order in "", "ORDER BY rowid DESC":
        with suppress(*files.SQLITE_ERRORS):
            for row in db.execute(f"{query} {order}"):
                rows[row] = None
    return list(rows)
