"""The store in a browser: its file is in the tab's memory, and snapshots of it are shared by all tabs.

A snapshot is a database under a key of its own, and is never overwritten. One usually holds the past, and
small ones hold what tabs have changed since. A tab merges them all, and deletes only those that a new
snapshot of its own contains.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..storage.database import FILE_NAME, Query, filled_with
from ..storage.files import bytes_of, is_newer, version_in
from ..storage.records import Games, MergeError, StoreWarning, random_key
from ..storage.rows import GameRow, Row
from ..storage.schema import VERSION, RowChange
from ..storage.store import Store
from .indexed_db import IndexedDb, Snapshots

Download = Callable[[str, str, bytes], str]  # takes a file's stem, suffix and content, and returns its name

_MAX_RECENT_ROWS = 16  # in the small snapshot that each change replaces, before another is begun
_MAX_SNAPSHOTS = 8  # at the start, before they are put together
_ASKED_TO_PERSIST = "asked_to_persist"  # the names of two settings
_UNREADABLE = "unreadable_snapshots"


class TabStore(Store):
    """A tab's store. Call `sync` after each tick. `denied` becomes true if the browser refuses a snapshot."""

    def __init__(self, folder: Path, games: Games, storage: IndexedDb | None, download: Download) -> None:
        self.denied = storage is None
        self._storage = storage
        self._download = download
        self._file = folder / FILE_NAME
        self._recent: dict[tuple[type, str], Row] = {}
        self._recent_keys: set[str] = set()  # of the snapshots that hold nothing but recent rows
        self._merged: set[str] = set()  # keys of snapshots with nothing that the file lacks
        self._replacing: dict[str, set[str]] = {}  # by each put under way
        self._merges: deque[tuple[str, Iterator[object]]] = deque()
        self._changed = self._needs_full_snapshot = False
        snapshots = storage.snapshots() if storage else {}
        folder.mkdir(parents=True, exist_ok=True)
        if snapshots:
            largest = max(snapshots, key=lambda key: len(snapshots[key]))
            self._file.write_bytes(content := snapshots.pop(largest))
            self._merged.add(largest)
            self._needs_full_snapshot = version_in(content) != VERSION or len(snapshots) >= _MAX_SNAPSHOTS
            self._changed = self._needs_full_snapshot
        super().__init__(folder, games, keeps_backup=False)
        self._on_snapshots(snapshots)
        while self._merges:
            self._merge_a_slice()
        if storage:
            self._warn_once_of(storage.unreadable())
            storage.watch(self._on_snapshots, self._on_saved)
        self.sync()

    def write(self, plan: Query[list[Row]]) -> tuple[list[Any], list[RowChange]]:
        rows, changes = super().write(plan)
        self._recent |= {(type(row), row.key): row for _, row in changes}
        self._changed |= bool(changes)
        return rows, changes

    def sync(self) -> None:
        """Save what has changed here, and go on merging what other tabs have saved."""
        if self._storage and self._changed and not is_newer(self._file):
            self._put(self._storage)
        if self._merges:
            self._merge_a_slice()

    def close(self) -> None:
        self.sync()
        super().close()

    def take_warning(self) -> StoreWarning | None:
        """The next warning. A damaged file that was set aside would go with the tab, so it is downloaded."""
        warning = super().take_warning()
        if warning and warning.kind == "damaged":
            path, self._changed, self._needs_full_snapshot = warning.path, True, True
            name = self._download(path.stem, path.suffix, path.read_bytes())
            return warning._replace(path=Path(name))
        return warning

    def _warn_once_of(self, unreadable: list[str]) -> None:
        """Warn of unreadable snapshots. They are left in place, since the browser may read them later."""
        if set(unreadable) - set(self.settings().get(_UNREADABLE, "").split()):
            self.set_setting(_UNREADABLE, " ".join(unreadable))
            self._warnings.append(StoreWarning("unreadable", self._file))

    def _put(self, storage: IndexedDb) -> None:
        """Save a snapshot of the recent rows, or of the whole file if that is due."""
        has_result = any(isinstance(row, GameRow) and row.is_result for row in self._recent.values())
        if has_result and _ASKED_TO_PERSIST not in self.settings():
            self.set_setting(_ASKED_TO_PERSIST, "yes")
            storage.persist()
        key, whole = random_key(), self._needs_full_snapshot
        if whole:
            content, replaced = self._file.read_bytes(), self._merged
        else:
            with closing(filled_with(self._recent.values())) as db:
                content, replaced = bytes_of(db), self._recent_keys
        # Until the browser has kept a snapshot, each later one must name what that would have replaced.
        self._replacing[key] = replaced = set(replaced)
        self._merged.add(key)
        self._recent_keys.add(key)
        if whole or len(self._recent) > _MAX_RECENT_ROWS:
            self._recent, self._recent_keys = {}, set()
        self._changed = self._needs_full_snapshot = False
        storage.put(key, content, replaced)

    def _on_saved(self, key: str, kept: bool) -> None:
        replaced = self._replacing.pop(key)
        if kept:
            self._merged -= replaced
            self._recent_keys -= replaced
        else:
            self.denied = True
            self._needs_full_snapshot |= key not in self._recent_keys  # the next change makes up for it

    def _on_snapshots(self, snapshots: Snapshots) -> None:
        for key, content in snapshots.items():
            with suppress(MergeError):  # such as a later release's, which stays stored
                self._merges.append((key, self.merge(content)))

    def _merge_a_slice(self) -> None:
        """Merge a part of the oldest waiting snapshot. Its rows are stored already, so they are no change."""
        key, slices = self._merges[0]
        ours = dict(self._recent), self._changed
        if next(slices, None) is None:
            self._merged.add(key)
            self._merges.popleft()
        self._recent, self._changed = ours
