"""The store in a browser: its file lies in the tab's memory, and its rows on a shelf that all tabs share.

Each copy on the shelf is a database under a key of its own, and is never overwritten. One usually holds the
past, and small ones what tabs have changed since. A tab merges them all, and takes away only those that a
new copy of its own contains.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Protocol

from ..files import Files
from ..storage.database import FILE_NAME, Work, filled_with
from ..storage.files import bytes_of, is_newer, version_in
from ..storage.records import MergeError, StoreWarning
from ..storage.rows import GameRow, Row
from ..storage.schema import VERSION, Change
from ..storage.store import Store

Copies = dict[str, bytes]

_MOST_RECENT_ROWS = 16  # in the small copy that each change replaces, before another is begun
_MOST_COPIES = 8  # at the start, before they are put together
_ASKED_TO_PERSIST = "asked_to_persist"


class Shelf(Protocol):
    def copies(self) -> Copies:
        """Those that it held when it was opened."""

    def put(self, key: str, content: bytes, replaced: Iterable[str]) -> None:
        """Add a copy and, once it is kept, remove others. Both happen some time later."""

    def watch(self, see: Callable[[Copies], object], hear: Callable[[str, bool], object]) -> None:
        """Call `see` with the copies that other tabs put, and `hear` when a put has ended."""

    def persist(self) -> None:
        """Ask the browser not to clear the shelf when it needs room."""


class ShelvedStore(Store):
    """Call `shelve` after each tick. `denied` becomes true if the browser will not keep a copy."""

    def __init__(self, folder: Path, shelf: Shelf | None, files: Files) -> None:
        self.denied = shelf is None
        self._shelf = shelf
        self._downloads = files
        self._file = folder / FILE_NAME
        self._recent: dict[tuple[type, str], Row] = {}
        self._recent_keys: set[str] = set()  # of the copies that hold nothing but recent rows
        self._merged: set[str] = set()  # keys of copies with nothing that the file lacks
        self._replacing: dict[str, set[str]] = {}  # by each put under way
        self._merges: deque[tuple[str, Iterator[object]]] = deque()
        self._changed = self._all_is_due = False
        copies = shelf.copies() if shelf else {}
        folder.mkdir(parents=True, exist_ok=True)
        if copies:
            largest = max(copies, key=lambda key: len(copies[key]))
            self._file.write_bytes(content := copies.pop(largest))
            self._merged.add(largest)
            self._changed = self._all_is_due = version_in(content) != VERSION or len(copies) >= _MOST_COPIES
        super().__init__(folder, keeps_backup=False)
        self._see(copies)
        while self._merges:
            self._merge_a_slice()
        if shelf:
            shelf.watch(self._see, self._hear)
        self.shelve()

    def write(self, plan: Work[list[Row]]) -> tuple[list[Any], list[Change]]:
        rows, changes = super().write(plan)
        self._recent |= {(type(row), row.key): row for _, row in changes}
        self._changed |= bool(changes)
        return rows, changes

    def shelve(self) -> None:
        """Put what has changed here on the shelf, and go on merging what other tabs have put."""
        if self._shelf and self._changed and not is_newer(self._file):
            self._put(self._shelf)
        if self._merges:
            self._merge_a_slice()

    def close(self) -> None:
        self.shelve()
        super().close()

    def take_warning(self) -> StoreWarning | None:
        """A damaged file that was set aside would go with the tab, so it becomes a download."""
        warning = super().take_warning()
        if warning and warning.kind == "damaged":
            path, self._changed, self._all_is_due = warning.path, True, True
            name = self._downloads.save("", path.stem, path.suffix, path.read_bytes())
            return warning._replace(path=Path(name))
        return warning

    def _put(self, shelf: Shelf) -> None:
        has_result = any(isinstance(row, GameRow) and row.is_result for row in self._recent.values())
        if has_result and _ASKED_TO_PERSIST not in self.settings():
            self.set_setting(_ASKED_TO_PERSIST, "yes")
            shelf.persist()
        key, whole = os.urandom(8).hex(), self._all_is_due
        if whole:
            content, replaced = self._file.read_bytes(), self._merged
        else:
            with closing(filled_with(self._recent.values())) as db:
                content, replaced = bytes_of(db), self._recent_keys
        # Until the shelf has kept a copy, each later one must name what that would have replaced.
        self._replacing[key] = replaced = set(replaced)
        self._merged.add(key)
        self._recent_keys.add(key)
        if whole or len(self._recent) > _MOST_RECENT_ROWS:
            self._recent, self._recent_keys = {}, set()
        self._changed = self._all_is_due = False
        shelf.put(key, content, replaced)

    def _hear(self, key: str, kept: bool) -> None:
        replaced = self._replacing.pop(key)
        if kept:
            self._merged -= replaced
            self._recent_keys -= replaced
        else:
            self.denied = True
            self._all_is_due |= key not in self._recent_keys  # the next change makes up for it

    def _see(self, copies: Copies) -> None:
        for key, content in copies.items():
            with suppress(MergeError):  # such as a later release's, which stays on the shelf
                self._merges.append((key, self.merge(content)))

    def _merge_a_slice(self) -> None:
        """What comes from the shelf need not go back there."""
        key, slices = self._merges[0]
        ours = dict(self._recent), self._changed
        if next(slices, None) is None:
            self._merged.add(key)
            self._merges.popleft()
        self._recent, self._changed = ours
