"""Transactions on the database file, which is first created, migrated or repaired if it has to be.

SQLite has the file open only during a transaction, and uses a rollback journal. So between two moves it is
one complete file, which may be copied, replaced or read without leaving a trace.
"""

import io
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import BinaryIO, TypeVar

from . import contents, files, schema, totals
from .backup import backup_of
from .records import Games, StoreWarning
from .rows import Damaged, Row, require

FILE_NAME = "patience.sqlite3"
_OPEN_FILES_ARE_LOCKED = os.name == "nt"  # there, nobody can replace or delete a file that is held open

T = TypeVar("T")
Query = Callable[[Connection], T]


class Unavailable(Exception):
    """A lock, the disk or the folder is in the way, perhaps not for long."""


class Newer(Exception):
    """A later release has written the file."""


class Database:
    """The database file. If it is replaced, `written`, all that this run has stored, is stored again."""

    def __init__(
        self, folder: Path, games: Games, written: Collection[Row], warnings: list[StoreWarning]
    ) -> None:
        self.path = folder / FILE_NAME
        with suppress(OSError):  # the working directory may be gone
            self.path = self.path.absolute()
        self._lock = self.path.with_suffix(".lock")
        self._games = games
        self._written = written
        self._warnings = warnings
        self._identity: os.stat_result | None = None  # of the file that has all written rows
        self._file: BinaryIO | None = None  # held open, so that it can be read even if it is deleted

    def run(self, query: Query[T], missed: Iterable[Row], timeout: float) -> T:
        """Store the missed rows, and run the query in one transaction. Raises Unavailable or Newer."""
        try:
            if not self._lock.exists():
                self._refuse_newer()  # before even a lock appears beside it
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with files.locked(self._lock, timeout):
                self._refuse_newer()
                has_stored = bool(self._file and self._written)
                if not self.path.exists() and (self._replace(self.rescued_rows()) or has_stored):
                    self._warnings.append(StoreWarning("restored", self.path))
                with suppress(Damaged):
                    return self._transact(query, missed, timeout)
                aside = files.set_aside(self.path)
                self._replace(self.rescued_rows())
                self._warnings.append(StoreWarning("damaged", aside))
                return self._transact(query, missed, timeout)
        except (OSError, *files.SQLITE_ERRORS) as error:
            if files.is_transient(error):
                raise Unavailable from error
            raise

    def snapshot(self) -> Connection:
        """A copy in memory, made despite any lock and with no change to the file. Raises Newer or Damaged."""
        with suppress(OSError):
            self._refuse_newer()
        for options in ("mode=ro", "mode=ro&immutable=1"):
            with suppress(Damaged, *files.SQLITE_ERRORS), closing(files.connect(self.path, options)) as db:
                if schema.version_of(db) != schema.VERSION:
                    return filled_with(contents.read(db, self._games))
                return files.copy_of(db)
        raise Damaged

    def rescued_rows(self) -> Iterator[Row]:
        """What the backup and a damaged or deleted file still hold."""
        for path in filter(Path.is_file, (backup_of(self.path), self.path)):
            yield from contents.of_file(path, self._games)
        if self._file and not self.path.exists():
            self._file.seek(0)
            yield from contents.of_bytes(self._file.read(), self._games)

    def store_all_again(self) -> None:
        """Let the next transaction begin with all that this run has written."""
        self._identity = None

    def close(self) -> None:
        file, self._file, self._identity = self._file, None, None
        if file:
            file.close()

    def _transact(self, query: Query[T], missed: Iterable[Row], timeout: float) -> T:
        if self._identity and not os.path.samestat(self._identity, self.path.stat()):
            self.close()
        with closing(files.connect(self.path, timeout=timeout)) as db:
            with files.errors_as_damage():
                version = schema.version_of(db)  # the first read rolls back what a crash left half written
                if files.is_later(version):
                    raise Newer
                require(files.is_well_formed(self.path, db))
                files.make_durable(db)
            if version == schema.VERSION:
                answer = transact(db, query, missed if self._identity else self._written)
                self._file = self._file or self._hold_file()
                self._identity = self.path.stat()
                return answer
            with files.errors_as_damage():
                db.execute("BEGIN EXCLUSIVE")  # no other program may use the file while it is migrated
            rows = list(older := contents.read(db, self._games))
        require(not older.damaged)
        self._replace(rows)
        return self._transact(query, missed, timeout)

    def _hold_file(self) -> BinaryIO:
        """The file, open. Where that would lock it, a copy in memory, which `written` brings up to date."""
        return io.BytesIO(self.path.read_bytes()) if _OPEN_FILES_ARE_LOCKED else self.path.open("rb")

    def _replace(self, rows: Iterable[Row]) -> bool:
        """Write a new file with these rows, and return whether there were any."""
        with closing(filled_with(rows)) as content:
            totals.fill_cache(content)
            files.replace(self.path, content)
            self.close()
            return content.total_changes > 0

    def _refuse_newer(self) -> None:
        if files.is_newer(self.path):
            raise Newer


def filled_with(rows: Iterable[Row]) -> Connection:
    """A new database in memory that holds these rows."""
    transact(db := contents.blank(), lambda db: None, rows)
    return db


def transact(db: Connection, query: Query[T], rows: Iterable[Row]) -> T:
    """Store the rows, then run the query. An error becomes Damaged only if a check finds damage.

    Both may write, so both begin IMMEDIATE: the timeout does not apply to a reader that turns into a writer.
    """
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            schema.merge_rows(db, rows)
        with db:
            db.execute("BEGIN IMMEDIATE")
            return query(db)
    except files.SQLITE_ERRORS as error:
        if not files.is_transient(error):
            files.checked(db)
        raise
