"""The rows of the database, each with its check and its rule for meeting another row of the same key.

`combined` gives the same in either order, and a row combined with itself is unchanged. So a row may be
stored late, twice or from another machine's file: retrying, merging and repairing are all the same thing.
"""

import time
from collections.abc import Hashable, Iterable
from datetime import date
from functools import cache
from typing import NamedTuple, Self

from patience.cards.shuffle import DEAL_NUMBERS

MOST_SECONDS = 1e9
_COUNTS = range(2**62)
_spelled = cache(str)  # a long game repeats few moves


class Damaged(Exception):
    """The database holds something that this program cannot have written."""


class SettingRow(NamedTuple):
    key: str
    value: str
    stamp: int

    def is_plausible(self) -> bool:
        return self.stamp in _COUNTS

    def combined(self, other: Self) -> Self:
        return max(self, other, key=lambda row: (row.stamp, row.value))


class DeckRow(NamedTuple):
    """A deck that has been on the table. Once it is revealed, every unfinished game with it is aided."""

    key: str
    revealed: int

    def is_plausible(self) -> bool:
        return self.revealed in (0, 1)

    def combined(self, other: Self) -> Self:
        return max(self, other)


class GameRow(NamedTuple):
    """One game, from its deal to its result. `game` may name rules that this release does not have."""

    key: str
    revision: int  # rises with each move, undo and redo
    state: str  # "playing", "discarded", or a result's outcome
    game: str = ""
    deck: str = ""
    deal: int | None = None
    cards: str = ""  # empty if the deal number gives them
    daily: str = ""
    finished: str = ""
    stamp: int = 0  # when it was last played
    score: int = 0
    gained: int = 0  # whether the score is above zero and above the opening's
    seconds: float = 0.0
    aided: int = 0
    by_player: int = 1
    renamed: int = 0  # how often
    name: str = ""
    mistakes: int | None = None
    cursor: int | None = None  # None if the moves were not kept
    taken_over: int = 0
    borrowed: str = ""
    joined: str = ""
    moves: str = ""  # last, since the end of a long row lies on further pages and is the first to be lost

    @property
    def is_result(self) -> bool:
        return self.state in ("won", "lost", "abandoned")

    @property
    def progress(self) -> tuple[object, ...]:
        """Of two rows of one game, the one that got further stays."""
        line = len(self.moves), self.moves, -1 if self.cursor is None else self.cursor
        return self.state == "won", self.is_result, self.revision, self.state != "playing", line, self.state

    def is_plausible(self) -> bool:
        counts = self.revision, self.stamp, self.renamed, self.mistakes, self.cursor, self.taken_over
        return (
            (self.is_result or self.state in ("playing", "discarded"))
            and (_is_date(self.finished) if self.is_result else not self.finished)
            and (not self.daily or _is_date(self.daily))
            and (self.deal is None or self.deal in DEAL_NUMBERS)
            and abs(self.score) in _COUNTS
            and 0 <= self.seconds <= MOST_SECONDS
            and {self.gained, self.aided, self.by_player} <= {0, 1}
            and all(count in _COUNTS for count in counts if count)
            and not (self.borrowed + self.joined).strip("0123456789 ")
            and "\0" not in self.moves  # SQLite does not notice a zeroed page at the end of a long text
        )

    def combined(self, other: Self) -> Self:
        if self.progress != other.progress:
            return max(self, other, key=lambda row: row.progress)
        renamed, name = max((row.renamed, row.name) for row in (self, other))
        return max(self, other, key=lambda row: (row.finished, row.stamp))._replace(
            daily=max(self.daily, other.daily),
            seconds=max(self.seconds, other.seconds),
            aided=max(self.aided, other.aided),
            renamed=renamed,
            name=name,
            mistakes=max((row.mistakes for row in (self, other) if row.mistakes is not None), default=None),
        )


Row = SettingRow | DeckRow | GameRow


def is_sound(row: Row) -> bool:
    return all(map(isinstance, row, type(row).__annotations__.values())) and row.is_plausible()


def require(sound: object) -> None:
    if not sound:
        raise Damaged


def stamp_after(stamp: int) -> int:
    """Puts changes in order, and is never shown. The clock decides where one did not know of the other."""
    return max(stamp + 1, time.time_ns() // 1000)


def text_of(words: Iterable[Hashable]) -> str:
    return " ".join(map(_spelled, words))


def numbers_in(text: str) -> set[int]:
    return set(map(int, text.split()))


def storable(text: str) -> str:
    """Half a surrogate pair is the one thing that UTF-8 cannot hold; it becomes a question mark."""
    return text.encode(errors="replace").decode()


def day_in(text: str) -> date | None:
    return date.fromisoformat(text) if text else None


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
