"""The database as a file: opening, checking, locking, replacing and setting aside."""

import errno
import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from .rows import Damaged, require
from .schema import TABLES, VERSION, select, version_of

PAGE_SIZE = 4096

# The header of an SQLite file
MAGIC = b"SQLite format 3\0"
_KIND_OF_JOURNAL = slice(18, 20)
_ROLLBACK_JOURNAL, _WRITE_AHEAD_LOG = b"\1\1", b"\2\2"
_PAGE_COUNT = slice(28, 32)
_VERSION = slice(60, 64)

_TRANSIENT = {"BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "NOLFS", "PERM", "PROTOCOL", "READONLY"}

# Garbled bytes may make SQLite ask for any amount of memory, or put them into its message.
SQLITE_ERRORS = (sqlite3.Error, MemoryError, UnicodeDecodeError)


def is_transient(error: BaseException) -> bool:
    """Whether the error comes from a lock, the disk or the folder, and not from the file's content."""
    name = getattr(error, "sqlite_errorname", "")  # such as SQLITE_IOERR_WRITE
    return isinstance(error, OSError) or not _TRANSIENT.isdisjoint(name.split("_"))


@contextmanager
def errors_as_damage() -> Iterator[None]:
    """Turns lasting errors into Damaged, around statements that succeed on any intact database."""
    try:
        yield
    except SQLITE_ERRORS as error:
        if is_transient(error):
            raise
        raise Damaged from error


def check_pages(db: Connection) -> None:
    """Raise Damaged unless SQLite finds the file's structure intact."""
    with errors_as_damage():
        require(db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)])


def checked(db: Connection) -> Connection:
    """The database, after a check of its structure and of every row. Raises Damaged."""
    check_pages(db)
    with errors_as_damage():
        db.execute("SELECT game, finished, stamp, totals FROM cached_totals").fetchall()
        all(row for kind in TABLES for row in select(db, kind))  # type: ignore[type-var]
    return db


def connect(path: Path, options: str = "mode=rw", timeout: float = 0.0) -> Connection:
    # Only these three mean something in SQLite's URIs. It refuses Path.as_uri() of a Windows share.
    name = path.as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    uri = f"file://{name if name.startswith('/') else '/' + name}?{options}"
    return sqlite3.connect(uri, timeout=timeout, isolation_level=None, uri=True)


def make_durable(db: Connection) -> None:
    """Let each commit wait until its data is on the disk."""
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves data in the drive's cache


def in_memory() -> Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def copy_of(db: Connection) -> Connection:
    """A copy in memory. It commits the open transaction, since SQLite does not copy from one that writes."""
    db.commit()
    db.execute("BEGIN")
    version_of(db)  # takes the lock for reading, for which backup() would wait without a timeout
    db.backup(copy := in_memory())
    return copy


@contextmanager
def opened(data: bytes) -> Iterator[Connection]:
    """A file's bytes as a database to read, however many pages its header claims."""
    pages = bytearray(data.ljust(PAGE_SIZE, b"\0"))
    pages[_PAGE_COUNT], pages[_KIND_OF_JOURNAL] = bytes(4), _ROLLBACK_JOURNAL
    with TemporaryDirectory() as folder:
        (path := Path(folder, "copy")).write_bytes(pages)
        with closing(connect(path, "immutable=1")) as db:
            yield db


def bytes_of(content: Connection) -> bytes:
    """The database as a file's bytes. Not every Python has `Connection.serialize`."""
    with TemporaryDirectory() as folder:
        try:
            replace(path := Path(folder, "copy"), content)
        except sqlite3.Error as error:
            raise OSError(errno.EIO, str(error), folder) from error
        return path.read_bytes()


def version_in(header: bytes) -> int:
    return int.from_bytes(header[_VERSION], signed=True) if header.startswith(MAGIC) else 0


def is_later(version: int) -> bool:
    return VERSION < version < 10_000  # a higher one is a flipped bit


def is_newer(path: Path) -> bool:
    """Whether a later release wrote the file. SQLite is asked only if need be, since it might change it."""
    header = _header(path)
    if is_later(version_in(header)):
        return True
    if header[_KIND_OF_JOURNAL] == _WRITE_AHEAD_LOG:  # which may hold a version that the header lacks
        with suppress(*SQLITE_ERRORS), closing(connect(path, "mode=ro")) as db:
            return is_later(version_of(db))
    return False


def is_well_formed(path: Path, db: Connection) -> bool:
    """Whether the file has whole pages and a known kind of journal. SQLite reports neither as damage."""
    page_size: int = db.execute("PRAGMA page_size").fetchone()[0]
    journal = _header(path)[_KIND_OF_JOURNAL]
    return path.stat().st_size % page_size == 0 and journal in (_ROLLBACK_JOURNAL, _WRITE_AHEAD_LOG)


@contextmanager
def locked(path: Path, timeout: float) -> Iterator[None]:
    """Keep other copies of the program out, on any system, until the block or the process ends.

    The lock is an empty database of its own, so that the real one can be replaced under it.
    """
    if path.is_file() and path.stat().st_size:
        path.write_bytes(b"")
    with closing(connect(path, "mode=rwc", timeout)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
        yield


def replace(path: Path, content: Connection, like: Path | None = None) -> None:
    """Write the database to `path`, which a power cut leaves either as before or complete.

    A link stays a link. The permissions stay too, or become those of the file `like`.
    """
    path = Path(os.path.realpath(path))
    with _draft_for(path) as draft, closing(connect(draft, "mode=rwc")) as db:
        db.execute("PRAGMA journal_mode = OFF")
        make_durable(db)
        content.backup(db)
        with suppress(OSError):
            draft.chmod((like or path).stat().st_mode | 0o600)
        for ending in ("-journal", "-wal", "-shm"):  # played back into the new database, they would ruin it
            path.with_name(path.name + ending).unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """Write a file that a power cut leaves either as before or complete."""
    with _draft_for(path) as draft:
        draft.write_bytes(data)


def set_aside(path: Path) -> Path:
    """Keep a damaged file's bytes under a name of their own, and only once however often the repair fails."""
    data = path.read_bytes()
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in itertools.count(1))
    aside = next(
        name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == data)
    )
    if not aside.exists():
        write_whole(aside, data)
    return aside


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    """A temporary file that replaces `path` if the block succeeds. On Windows, neither may be open then."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _header(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_VERSION.stop)
