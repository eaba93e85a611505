"""The browser's IndexedDB, through `page/indexed_db.js`."""

from collections.abc import Callable, Iterable

from vga.host.browser.dom import Js, as_js, lasting

Snapshots = dict[str, bytes]  # by their keys


class IndexedDb:
    """Where the snapshots of the database are kept."""

    def __init__(self, database: Js) -> None:
        self._database = database

    def snapshots(self) -> Snapshots:
        """Those that it held when it was opened."""
        return _snapshots(self._database.takeSnapshots())

    def unreadable(self) -> list[str]:
        """The keys of those that it then had but could not read."""
        return list(self._database.unreadable)

    def put(self, key: str, content: bytes, replaced: Iterable[str]) -> None:
        """Add a snapshot and, once it is kept, remove others. Both happen some time later."""
        self._database.put(key, as_js(content), as_js(list(replaced)))

    def watch(
        self, on_snapshots: Callable[[Snapshots], object], on_saved: Callable[[str, bool], object]
    ) -> None:
        """Call `on_snapshots` with the snapshots that other tabs put, and `on_saved` when a put has ended."""
        self._database.watch(lasting(lambda records: on_snapshots(_snapshots(records))), lasting(on_saved))

    def persist(self) -> None:
        """Ask the browser not to clear the storage when it needs room."""
        self._database.persist()


def _snapshots(records: Js) -> Snapshots:
    return {record.key: record.bytes.to_bytes() for record in records}
