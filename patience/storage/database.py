"""Transactions on the database file, which is first created, migrated or repaired if it has to be.

SQLite has the file open only during a transaction, and uses a rollback journal. So between two moves it is
one complete file, which may be copied, replaced or read without leaving a trace.
"""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import BinaryIO, TypeVar

from . import contents, files, schema, totals
from .backup import Backup
from .records import StoreWarning
from .rows import Damaged, Row, require

FILE_NAME = "patience.sqlite3"

T = TypeVar("T")
Work = Callable[[Connection], T]


class Unavailable(Exception):
    """A lock, the disk or the folder is in the way, perhaps not for long."""


class Newer(Exception):
    """A later release has written the file."""


class Database:
    """`written` is all that this run has stored. Whenever the file is another one, it gets that again."""

    def __init__(self, folder: Path, written: Collection[Row], warnings: list[StoreWarning]) -> None:
        self.path = folder / FILE_NAME
        with suppress(OSError):  # the working directory may be gone
            self.path = self.path.absolute()
        self._lock = self.path.with_suffix(".lock")
        self.backup = Backup(self.path, written)
        self._written = written
        self._warnings = warnings
        self._file: BinaryIO | None = None  # held open, so that it can be read even if it is deleted

    def run(self, work: Work[T], missed: Iterable[Row], timeout: float) -> T:
        """Store the missed rows, and do the work in one transaction. Raises Unavailable or Newer."""
        try:
            if not self._lock.exists():
                self._refuse_newer()  # before even a lock appears beside it
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with files.locked(self._lock, timeout):
                self._refuse_newer()
                if not self.path.exists() and self._replace(self.remains()):
                    self._warnings.append(StoreWarning("restored", self.path))
                with suppress(Damaged):
                    return self._transact(work, missed, timeout)
                aside = files.set_aside(self.path)
                self._replace(self.remains())
                self._warnings.append(StoreWarning("damaged", aside))
                return self._transact(work, missed, timeout)
        except (OSError, *files.COMPLAINTS) as error:
            if files.may_pass(error):
                raise Unavailable from error
            raise

    def snapshot(self) -> Connection:
        """The file's content in memory, past any lock, and with no change to it. Raises Newer or Damaged."""
        with suppress(OSError):
            self._refuse_newer()
        for options in ("mode=ro", "mode=ro&immutable=1"):
            with suppress(Damaged, *files.COMPLAINTS), closing(files.connect(self.path, options)) as db:
                db.execute("BEGIN")
                if schema.version_of(db) != schema.VERSION:  # takes the lock that backup() would wait for
                    return filled_with(contents.read(db))
                return files.in_memory(db)
        raise Damaged

    def remains(self) -> Iterator[Row]:
        """What the backup and a damaged or deleted file still hold."""
        for path in filter(Path.is_file, (self.backup.path, self.path)):
            yield from contents.of_file(path)
        if self._file and not self.path.exists():
            self._file.seek(0)
            yield from contents.salvage(self._file.read())

    def close(self) -> None:
        file, self._file, self.backup.lacks_only_this_run = self._file, None, False
        if file:
            file.close()

    def _transact(self, work: Work[T], missed: Iterable[Row], timeout: float) -> T:
        if self._file and not os.path.samestat(os.fstat(self._file.fileno()), self.path.stat()):
            self.close()
        with closing(files.connect(self.path, timeout=timeout)) as db:
            with files.examining():
                version = schema.version_of(db)  # the first read rolls back what a crash left half written
                if files.is_later(version):
                    raise Newer
                require(files.is_well_formed(self.path, db))
                db.execute("PRAGMA synchronous = FULL")
                db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves data in the drive's cache
            if version == schema.VERSION:
                answer = transact(db, work, missed if self._file else self._written)
                self._file = self._file or self.path.open("rb")
                return answer
            with files.examining():
                db.execute("BEGIN EXCLUSIVE")  # no migration under the hands of another program
            rows = list(older := contents.read(db))
        require(not older.damaged)
        self._replace(rows)
        return self._transact(work, missed, timeout)

    def _replace(self, rows: Iterable[Row]) -> bool:
        """Says whether the new file holds anything."""
        with closing(filled_with(rows)) as content:
            totals.count_all(content)
            if self.path.exists():
                self.close()  # Windows replaces no open file
            files.replace(self.path, content)
            return content.total_changes > 0

    def _refuse_newer(self) -> None:
        if files.is_newer(self.path):
            raise Newer


def filled_with(rows: Iterable[Row]) -> Connection:
    """A new database in memory."""
    transact(db := contents.blank(), lambda db: None, rows)
    return db


def transact(db: Connection, work: Work[T], rows: Iterable[Row]) -> T:
    """The rows, then the work. An error is Damaged only if the database shows damage: it may be our own."""
    try:
        with db:
            db.execute("BEGIN")
            schema.absorb(db, rows)
        with db:
            db.execute("BEGIN")
            return work(db)
    except files.COMPLAINTS as error:
        if not files.may_pass(error):
            files.checked(db)
        raise
