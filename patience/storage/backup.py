"""The rolling copy of the database, from which a repair takes what a damaged file has lost.

It bears the database's time of modification when the two are alike. Then a run need only add its own rows.
"""

import os
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from . import files
from .rows import Damaged, Row
from .schema import absorb

_TROUBLE = (Damaged, OSError, *files.COMPLAINTS)  # none of it may keep the database itself from working
_MOST_BYTES_COPIED_AT_START = 10_000_000  # a larger file waits for the end of the run
_MOST_ROWS_ADDED = 1000  # for more, a new copy is quicker


class Backup:
    def __init__(self, database: Path, written: Collection[Row]) -> None:
        self.path = database.with_suffix(".backup")
        self.lacks_only_this_run = False
        self._database = database
        self._written = written

    def start(self, db: Connection) -> None:
        self.lacks_only_this_run = self._is_current()
        if not self.lacks_only_this_run and self._database.stat().st_size < _MOST_BYTES_COPIED_AT_START:
            self._renew(db)

    def finish(self, db: Connection) -> None:
        """If this fails, the times differ, and the next run makes a new copy."""
        if not self.lacks_only_this_run or len(self._written) > _MOST_ROWS_ADDED:
            self._renew(db)
        elif self._written or not self._is_current():
            with suppress(*_TROUBLE), closing(files.connect(self.path)) as copy:
                copy.execute("BEGIN")
                absorb(copy, self._written)
                copy.commit()
                self._mark_current()

    def _renew(self, db: Connection) -> None:
        files.checked(db)  # a bad database must never replace a good copy
        with suppress(*_TROUBLE):
            files.replace(self.path, db)
            self._mark_current()

    def _is_current(self) -> bool:
        return self.path.exists() and self.path.stat().st_mtime_ns == self._database.stat().st_mtime_ns

    def _mark_current(self) -> None:
        status = self._database.stat()
        self.path.chmod(status.st_mode | 0o600)
        os.utime(self.path, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.lacks_only_this_run = True
