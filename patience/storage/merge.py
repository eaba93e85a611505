"""Reads a file that is to be merged, and counts what the merge changes."""

from collections.abc import Iterable

from . import contents, files, schema
from .records import MAX_BYTES_TO_MERGE, Games, MergeError, MergeReport
from .rows import GameRow


def may_be_scores(start: bytes) -> bool:
    """Whether a file's first 4096 bytes are those of a database, perhaps one that has lost its header."""
    return start.startswith((files.MAGIC, bytes(len(files.MAGIC)))) or b"CREATE TABLE settings" in start


def contents_of(data: bytes, games: Games) -> contents.Contents:
    """The rows of a file of this or an earlier version. Raises MergeError."""
    if len(data) > MAX_BYTES_TO_MERGE:
        raise MergeError("too_large")
    if files.is_later(files.version_in(data)) and schema.SIGNATURE.encode() in data:
        raise MergeError("newer")
    try:
        theirs = contents.of_bytes(data, games)
    except (OSError, *files.SQLITE_ERRORS):
        raise MergeError("no_room") from None
    if theirs.damaged and not theirs.size:
        raise MergeError("not_a_database")
    return theirs


def counted(report: MergeReport, changes: Iterable[schema.RowChange]) -> MergeReport:
    """The report with these changes added."""
    for old, new in changes:
        if isinstance(new, GameRow):
            was_playing = bool(old) and old.state == "playing"
            report = report._replace(
                new_results=report.new_results + (new.is_result and not (old and old.is_result)),
                new_games=report.new_games + (new.state == "playing" and not was_playing),
                changed_games=report.changed_games + (was_playing and old.progress != new.progress),
                now_aided=report.now_aided
                + bool(old and old.progress == new.progress and new.aided > old.aided),
            )
    return report
