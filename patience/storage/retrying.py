"""Reads and writes that succeed even while the database file is locked or cannot be written.

They then go to a copy in memory. The rows that the file has missed are retried, and are also written to a
small side file, which the next start merges.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from . import contents, files
from .backup import update_backup
from .database import Database, Newer, Query, T, Unavailable, filled_with, transact
from .records import Games, StoreWarning, random_key
from .rows import Damaged, Row
from .schema import RowChange, merge_rows

# All in seconds
LOCK_TIMEOUT = 0.02  # for another copy of the program, and again for any other reader or writer
LOCK_TIMEOUT_AT_CLOSE = 2.0
_RETRY_INTERVAL = 0.5
_WARNING_DELAY = 3.0  # the player is not told of a shorter failure

_MAX_BYTES_BACKED_UP_AT_START = 3_000_000  # a larger file would delay the start, and waits for the exit
_SIDE_FILE = "patience-unsaved-{}.json"  # each has a new name, so whoever has stored its rows may delete it


class RetryingDatabase:
    """The database with this copy's own changes, stored yet or not. If `read_only`, they stay in memory."""

    def __init__(
        self, folder: Path, games: Games, read_only: bool = False, *, keeps_backup: bool = True
    ) -> None:
        self.games = games
        self._warnings: list[StoreWarning] = []
        self._written: dict[tuple[type, str], Any] = {}  # the rows of this whole run, by kind and key
        self._missed: dict[tuple[type, str], Any] = {}
        self._database = Database(Path(folder), games, self._written.values(), self._warnings)
        self._folder = self._database.path.parent
        self._memory_copy: Connection | None = None
        self._read_only = read_only
        self._keeps_backup = keeps_backup and not read_only
        self._found_newer = self._warned = self._side_files_are_complete = False
        self._failing_since: float | None = None
        self._last_try = 0.0
        self._side_files: list[Path] = []
        with suppress(OSError):
            for path in self._folder.glob(_SIDE_FILE.format("*")):
                if (rows := contents.from_json(path.read_bytes(), games)) is not None:
                    self._remember(rows, missed=True)
                    self._side_files.append(path)
        if self._keeps_backup:
            self._try_file(LOCK_TIMEOUT, self._back_up_if_small)
        self.read(lambda db: None)  # whatever is wrong with the file is known from the start

    @property
    def pending(self) -> bool:
        """Whether some change has yet to reach the file."""
        return bool(self._missed) and not self._read_only

    def take_warning(self) -> StoreWarning | None:
        return self._warnings.pop(0) if self._warnings else None

    def read(self, query: Query[T]) -> T:
        """Run the query in a transaction."""
        if not (self._read_only or (self._memory_copy and self._missed)):
            with suppress(Unavailable, Newer):
                return self._run_on_file(query, 0 if self._memory_copy else LOCK_TIMEOUT)
        return self._run_in_memory(query)

    def write(self, plan: Query[list[Row]]) -> tuple[list[Any], list[RowChange]]:
        """Store the rows that `plan` returns. It may be called more than once, and must only read."""
        rows, changes = self.read(lambda db: (rows := plan(db), merge_rows(db, rows)))
        self._remember(rows, missed=self._memory_copy is not None)
        return rows, changes

    def retry(self, now: float) -> None:
        """Try again to store pending changes. Call it at every tick, with a clock in seconds."""
        if not self.pending:
            return
        if self._failing_since is None:
            self._failing_since = now
        elif abs(now - self._last_try) < _RETRY_INTERVAL:
            return
        self._last_try, lasted = now, now - self._failing_since
        self._try_file(LOCK_TIMEOUT / 4)
        self._write_side_file()
        if self.pending and lasted >= _WARNING_DELAY and not self._warned:
            self._warned = True
            self._warnings.append(StoreWarning("unwritable", self._folder))

    def close(self) -> None:
        """Store pending changes if possible, and update the backup."""
        self._write_side_file()  # first, in case we are ended while we wait
        if self.pending:
            self._try_file(LOCK_TIMEOUT_AT_CLOSE)
        if self._keeps_backup and not self._read_only:
            self._keeps_backup = False
            self._database.store_all_again()  # an older file may have been copied over ours
            with suppress(Damaged):  # if a repair does not help, the old backup stays
                self._try_file(LOCK_TIMEOUT, self._back_up)
        self._drop_memory_copy()
        self._database.close()

    def _back_up(self, db: Connection) -> None:
        update_backup(db, self._database.path, self.games)

    def _back_up_if_small(self, db: Connection) -> None:
        if self._database.path.stat().st_size < _MAX_BYTES_BACKED_UP_AT_START:
            self._back_up(db)

    def _run_in_memory(self, query: Query[T]) -> T:
        db, self._memory_copy = self._memory_copy, None  # an interrupt may leave it half changed
        rows = () if db else self._written.values()
        try:
            answer = transact(db := db or self._snapshot(), query, rows)
        except Damaged:
            rescued: list[Row] = []
            with suppress(OSError):
                rescued += self._database.rescued_rows()
            answer = transact(db := filled_with(rescued), query, self._written.values())
        self._memory_copy = db
        return answer

    def _try_file(self, timeout: float, query: Query[None] = lambda db: None) -> None:
        with suppress(Unavailable, Newer):
            self._run_on_file(query, timeout)

    def _run_on_file(self, query: Query[T], timeout: float) -> T:
        try:
            answer = self._database.run(query, self._missed.values(), timeout)
        except Newer:
            self._stop_writing()
            raise
        self._drop_memory_copy()
        self._missed.clear()
        self._replace_side_files([])
        self._failing_since = None
        if self._warned:
            self._warned = False
            self._warnings.append(StoreWarning("resumed", self._folder))
        return answer

    def _snapshot(self) -> Connection:
        try:
            return self._database.snapshot()
        except Newer:
            self._stop_writing()
            return filled_with([])

    def _stop_writing(self) -> None:
        if not self._found_newer:
            self._warnings.append(StoreWarning("newer", self._database.path))
        self._read_only = self._found_newer = True

    def _drop_memory_copy(self) -> None:
        db, self._memory_copy = self._memory_copy, None
        if db:
            db.close()

    def _remember(self, rows: Iterable[Row], missed: bool) -> None:
        self._side_files_are_complete = False
        for row in rows:
            old = self._written.get(key := (type(row), row.key))
            self._written[key] = old.merged(row) if old else row
            if missed:
                self._missed[key] = self._written[key]

    def _write_side_file(self) -> None:
        if self.pending and not self._side_files_are_complete:
            path = self._folder / _SIDE_FILE.format(random_key())
            with suppress(OSError):
                files.write_whole(path, contents.as_json(self._missed.values()))
                self._replace_side_files([path])
                self._side_files_are_complete = True

    def _replace_side_files(self, paths: list[Path]) -> None:
        older, self._side_files = self._side_files, paths
        for path in older:
            with suppress(OSError):
                path.unlink()
