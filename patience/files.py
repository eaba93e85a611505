"""Saves the files that the player asks for: replays, screenshots, results and scores."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Protocol


class Files(Protocol):
    """A folder on the desktop; downloads and a file picker in a browser."""

    @property
    def ask_to_open(self) -> Callable[[], object] | None:
        """The function that opens a file picker, if there is one. Its file arrives as if dropped."""

    @property
    def page(self) -> str | None:
        """The address that links to this program begin with, if it has one."""

    def save(self, folder: str, stem: str, suffix: str, data: bytes) -> str:
        """Write a new file, whole or not at all, and return the name to show. Raises OSError.

        The name is empty if the player has yet to choose a place, and will be told the outcome then.
        """


class FolderFiles:
    """Numbered files in subfolders of the data folder."""

    ask_to_open = None  # a desktop has drag and drop, and `--replay`
    page = None

    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        with suppress(OSError):  # the working folder may be gone, which `save` then reports
            self._data_folder = data_folder.absolute()

    def save(self, folder: str, stem: str, suffix: str, data: bytes) -> str:
        (place := self._data_folder / folder).mkdir(parents=True, exist_ok=True)
        names = (place / f"{stem}-{number}{suffix}" for number in count(1))
        write_whole(path := next(name for name in names if not name.exists()), data)
        return str(path)


def write_whole(path: Path, data: bytes) -> None:
    """Write the file, which stays as it was if that fails. Raises OSError."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
