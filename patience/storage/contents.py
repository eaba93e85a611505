"""Whatever a file of any version holds, sound or damaged, as checked rows of the present version."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from types import SimpleNamespace

from patience.games import GAMES

from . import files, schema
from .games import has_gained, replayed
from .migrations import DEFINITIONS, converter
from .rows import Damaged, GameRow, Row, is_sound, require, text_of

Values = Sequence[object]  # a row as it was read, before any check

_MOST_ROWS_MISSED = 2000  # one after the other, before a damaged table is taken to have ended


class Contents:
    """Rows are checked as they are asked for. `damaged` becomes true when something has to be left out."""

    def __init__(self, version: int, tables: Mapping[str, Iterable[Values]], damaged: bool = False) -> None:
        self.damaged = damaged
        self._tables = {
            table: [SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in tables.get(table, ())]
            for table, columns in _columns(version).items()
        }
        self._version = version
        self.size = sum(map(len, self._tables.values()))
        self.taken = 0  # of `size`

    def __iter__(self) -> Iterator[Row]:
        convert, self.taken = converter(self._version, self._tables), 0
        for table, old_rows in self._tables.items():
            for old in old_rows:
                self.taken += 1
                try:
                    yield from map(self._mended, convert(table, old))
                except (Damaged, ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                    self.damaged = True

    def _mended(self, row: Row) -> Row:
        """A game is kept as far as its moves are legal, and a result even without its moves."""
        if isinstance(row, GameRow) and not is_sound(row):
            self.damaged = True
            row = row._replace(moves=row.moves.partition("\0")[0])
            row = row._replace(cursor=None, moves="") if row.is_result else row
        require(is_sound(row))
        if isinstance(row, GameRow) and row.state == "playing" and row.game in GAMES:
            if not (history := replayed(row)):
                raise Damaged
            score, moves = history.game.score(history.position), text_of(history.moves)
            self.damaged |= (history.cursor, moves) != (row.cursor, row.moves)
            return row._replace(
                score=score, gained=has_gained(history, score), cursor=history.cursor, moves=moves
            )
        return row


def read(db: Connection) -> Contents:
    """Raises Damaged unless the tables are ours and can be read to their ends."""
    with files.examining():
        require((version := schema.version_of(db)) in DEFINITIONS)
        return Contents(version, {table: db.execute(query).fetchall() for table, query in _queries(version)})


def of_file(path: Path) -> Contents:
    """Where it lies, if that works, for a full disk has no room for a copy. Raises OSError."""
    with suppress(Damaged, *files.COMPLAINTS), closing(files.connect(path, "immutable=1")) as db:
        return read(db)
    return salvage(path.read_bytes())


def salvage(data: bytes) -> Contents:
    """All that queries can still read in a file. Raises OSError.

    The first page says where the tables begin. If it is ruined, that of an empty database serves as well.
    """
    with suppress(Damaged), files.opened(data) as db:
        return read(db)
    for graft in False, True:
        for version in DEFINITIONS:
            start = _first_page(version) if graft else b""
            with files.opened(start + data[len(start) :]) as db:
                tables = {table: _readable_rows(db, query, len(data)) for table, query in _queries(version)}
            if any(isinstance(row, GameRow) and row.game for row in Contents(version, tables)):
                return Contents(version, tables, damaged=True)
    return Contents(schema.VERSION, {}, damaged=True)


def as_json(rows: Iterable[Row]) -> bytes:
    tables: dict[str, list[Row]] = {}
    for row in rows:
        tables.setdefault(schema.TABLES[type(row)], []).append(row)
    return json.dumps({"version": schema.VERSION, "tables": tables}).encode()


def from_json(data: bytes) -> list[Row] | None:
    """None for what this release cannot read."""
    with suppress(AttributeError, LookupError, RecursionError, TypeError, ValueError):
        document = json.loads(data)
        return list(Contents(document["version"], document["tables"]))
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


@cache
def _first_page(version: int) -> bytes:
    return files.bytes_of(blank(version))[: files.PAGE_SIZE]


def _queries(version: int) -> list[tuple[str, str]]:
    return [(table, f"SELECT {', '.join(names)} FROM {table}") for table, names in _columns(version).items()]


def _readable_rows(db: Connection, query: str, file_size: int) -> Iterable[Values]:
    """SQLite stops at the first bad page. Behind it, each row is asked for by its number."""
    rows: dict[Values, None] = {}
    with suppress(*files.COMPLAINTS):
        for row in db.execute(query):
            rows[row] = None
        return rows
    number = last_found = 0
    while (number := number + 1) <= last_found + min(_MOST_ROWS_MISSED, file_size // 500):
        with suppress(*files.COMPLAINTS):
            for row in db.execute(f"{query} WHERE rowid = ?", (number,)):
                rows[row], last_found = None, number
    return rows
