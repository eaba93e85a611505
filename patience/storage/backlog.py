"""Reads and writes that always succeed.

While the file is out of reach, a copy of it in memory stands in. The rows that the file has missed wait for
the next try, and in a small file beside it for the next start.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from . import contents, files
from .database import Database, Newer, T, Unavailable, Work, filled_with, transact
from .records import StoreWarning
from .rows import Damaged, Row
from .schema import Change, absorb

# All in seconds
LOCK_TIMEOUT = 0.02  # for another copy of the program, and again for any other reader or writer
LOCK_TIMEOUT_AT_CLOSE = 2.0
_PAUSE = 0.5  # between tries
_QUIET_SPELL = 3.0  # a shorter failure is not worth a word

_SIDE_FILE = "patience-unsaved-{}.json"  # each has a new name, so whoever has stored its rows may delete it


class Backlog:
    """Reads show this copy's own changes, stored yet or not. If `read_only`, those stay in memory."""

    def __init__(self, folder: Path, read_only: bool = False, *, keeps_backup: bool = True) -> None:
        self._warnings: list[StoreWarning] = []
        self._written: dict[tuple[type, str], Any] = {}  # the rows of this whole run, by kind and key
        self._missed: dict[tuple[type, str], Any] = {}
        self._database = Database(Path(folder), self._written.values(), self._warnings)
        self._folder = self._database.path.parent
        self._stand_in: Connection | None = None
        self._hands_off = read_only
        self._keeps_backup = keeps_backup and not read_only
        self._found_newer = self._warned = self._side_files_are_complete = False
        self._failing_since: float | None = None
        self._last_try = 0.0
        self._side_files: list[Path] = []
        with suppress(OSError):
            for path in self._folder.glob(_SIDE_FILE.format("*")):
                if (rows := contents.from_json(path.read_bytes())) is not None:
                    self._note(rows, missed=True)
                    self._side_files.append(path)
        if self._keeps_backup:
            self._try_file(LOCK_TIMEOUT, self._database.backup.start)
        self.read(lambda db: None)  # whatever is wrong with the file is known from the start

    @property
    def pending(self) -> bool:
        """Whether some change has yet to reach the file."""
        return bool(self._missed) and not self._hands_off

    def take_warning(self) -> StoreWarning | None:
        return self._warnings.pop(0) if self._warnings else None

    def read(self, work: Work[T]) -> T:
        if not (self._hands_off or (self._stand_in and self._missed)):
            with suppress(Unavailable, Newer):
                return self._run_on_file(work, 0 if self._stand_in else LOCK_TIMEOUT)
        return self._run_on_stand_in(work)

    def write(self, plan: Work[list[Row]]) -> tuple[list[Any], list[Change]]:
        """Store the rows that the plan draws up. It may be asked more than once, and must only read."""
        rows, changes = self.read(lambda db: (rows := plan(db), absorb(db, rows)))
        self._note(rows, missed=self._stand_in is not None)
        return rows, changes

    def retry(self, now: float) -> None:
        """To be called at every tick, with a clock in seconds. It is free unless changes are pending."""
        if not self.pending:
            return
        if self._failing_since is None:
            self._failing_since = now
        elif abs(now - self._last_try) < _PAUSE:
            return
        self._last_try, lasted = now, now - self._failing_since
        self._try_file(LOCK_TIMEOUT / 4)
        self._keep_beside_file()
        if self.pending and lasted >= _QUIET_SPELL and not self._warned:
            self._warned = True
            self._warnings.append(StoreWarning("unwritable", self._folder))

    def close(self) -> None:
        self._keep_beside_file()  # first, in case we are ended while we wait
        if self.pending:
            self._try_file(LOCK_TIMEOUT_AT_CLOSE)
        if self._keeps_backup and not self._hands_off:
            self._keeps_backup = False
            self._try_file(LOCK_TIMEOUT, self._database.backup.finish)
        self._drop_stand_in()
        self._database.close()

    def _run_on_stand_in(self, work: Work[T]) -> T:
        db, self._stand_in = self._stand_in, None  # an interrupt may leave it half changed
        rows = () if db else self._written.values()
        try:
            answer = transact(db := db or self._snapshot(), work, rows)
        except Damaged:
            remains: list[Row] = []
            with suppress(OSError):
                remains += self._database.remains()
            answer = transact(db := filled_with(remains), work, self._written.values())
        self._stand_in = db
        return answer

    def _try_file(self, timeout: float, work: Work[None] = lambda db: None) -> None:
        with suppress(Unavailable, Newer):
            self._run_on_file(work, timeout)

    def _run_on_file(self, work: Work[T], timeout: float) -> T:
        try:
            answer = self._database.run(work, self._missed.values(), timeout)
        except Newer:
            self._leave_newer_alone()
            raise
        self._drop_stand_in()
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
            self._leave_newer_alone()
            return filled_with([])

    def _leave_newer_alone(self) -> None:
        if not self._found_newer:
            self._warnings.append(StoreWarning("newer", self._database.path))
        self._hands_off = self._found_newer = True

    def _drop_stand_in(self) -> None:
        stand_in, self._stand_in = self._stand_in, None
        if stand_in:
            stand_in.close()

    def _note(self, rows: Iterable[Row], missed: bool) -> None:
        self._side_files_are_complete = False
        for row in rows:
            old = self._written.get(key := (type(row), row.key))
            self._written[key] = old.combined(row) if old else row
            if missed:
                self._missed[key] = self._written[key]

    def _keep_beside_file(self) -> None:
        if self.pending and not self._side_files_are_complete:
            path = self._folder / _SIDE_FILE.format(os.urandom(8).hex())
            with suppress(OSError):
                files.write_whole(path, contents.as_json(self._missed.values()))
                self._replace_side_files([path])
                self._side_files_are_complete = True

    def _replace_side_files(self, paths: list[Path]) -> None:
        older, self._side_files = self._side_files, paths
        for path in older:
            with suppress(OSError):
                path.unlink()
