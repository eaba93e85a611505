"""Keeps the backup, from which a repair takes what a damaged database has lost."""

from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from . import contents, files, schema
from .contents import Contents
from .records import Games
from .rows import require


def backup_of(database: Path) -> Path:
    return database.with_suffix(".backup")


def update_backup(db: Connection, database: Path, games: Games) -> None:
    """Replace the backup with a copy of the database, into which the old backup is merged first.

    So the backup never loses a game, even if the database has. One that cannot be read whole is set aside.
    Raises Damaged if the database is damaged.
    """
    files.check_pages(db)
    stored = contents.read(db, games={})  # without the rules, moves are checked by their checksum alone
    path = backup_of(database)
    with suppress(OSError, *files.SQLITE_ERRORS):  # trouble with the backup must not stop the game
        if files.is_newer(path):
            return
        kept = contents.of_file(path, games) if path.exists() else Contents(schema.VERSION, {}, games)
        new = stored.without(kept)
        if new.size or kept.damaged or not path.exists():
            require(all(new) and not new.damaged)  # iterating checks the rows
            with closing(files.copy_of(db)) as copy:
                schema.merge_rows(copy, only_there := kept.without(stored))
                if only_there.damaged:
                    files.set_aside(path)
                files.replace(path, copy, like=database)
