"""The browser's IndexedDB, through `page/indexed_db.js`."""

from collections.abc import Callable, Iterable

from vga.host.browser.dom import Js, as_js, lasting

from .tab_store import Snapshots


class IndexedDb:
    """The `SnapshotStorage` of a real browser."""

    def __init__(self, database: Js) -> None:
        self._database = database

    def snapshots(self) -> Snapshots:
        return _snapshots(self._database.takeSnapshots())

    def unreadable(self) -> list[str]:
        return list(self._database.unreadable)

    def put(self, key: str, content: bytes, replaced: Iterable[str]) -> None:
        self._database.put(key, as_js(content), as_js(list(replaced)))

    def watch(
        self, on_snapshots: Callable[[Snapshots], object], on_saved: Callable[[str, bool], object]
    ) -> None:
        self._database.watch(lasting(lambda records: on_snapshots(_snapshots(records))), lasting(on_saved))

    def persist(self) -> None:
        self._database.persist()


def _snapshots(records: Js) -> Snapshots:
    return {record.key: record.bytes.to_bytes() for record in records}
