"""The shelf of `page/shelf.js`, in Python's terms."""

from collections.abc import Callable, Iterable

from vga.host.browser.dom import Js, as_js, lasting

from .shelved import Copies


class PageShelf:
    def __init__(self, shelf: Js) -> None:
        self._shelf = shelf

    def copies(self) -> Copies:
        return _copies(self._shelf.takeCopies())

    def put(self, key: str, content: bytes, replaced: Iterable[str]) -> None:
        self._shelf.put(key, as_js(content), as_js(list(replaced)))

    def watch(self, see: Callable[[Copies], object], hear: Callable[[str, bool], object]) -> None:
        self._shelf.watch(lasting(lambda records: see(_copies(records))), lasting(hear))

    def persist(self) -> None:
        self._shelf.persist()


def _copies(records: Js) -> Copies:
    return {record.key: record.bytes.to_bytes() for record in records}
