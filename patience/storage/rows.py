"""The rows of the database. Each kind can check itself, and merge with another row of the same key.

`merged` gives the same in any order, and a row merged with itself is unchanged. So a row may be stored late,
twice or from another machine's file, and saving, retrying, merging and repairing share one code path.
"""

import json
import time
import zlib
from collections.abc import Hashable, Iterable
from datetime import date
from functools import cache
from typing import NamedTuple, Self

from patience.cards.shuffle import DEAL_NUMBERS

MAX_SECONDS = 1e9
_DAYS_REMEMBERED = 183  # after so many, cards that were seen count as new again
_COUNTS = range(2**62)
_cached_str = cache(str)  # a long game repeats few moves


class Damaged(Exception):
    """The database holds something that this program cannot have written."""


class SettingRow(NamedTuple):
    """An option, or something else that the program remembers by name."""

    key: str
    value: str
    stamp: int

    def is_plausible(self) -> bool:
        return self.stamp in _COUNTS

    def merged(self, other: Self) -> Self:
        return max(self, other, key=lambda row: (row.stamp, row.value))


class DeckRow(NamedTuple):
    """The last day on which a deck was on the table, and the last on which an aid or a replay revealed it."""

    key: str
    seen: str
    revealed: str = ""

    def is_plausible(self) -> bool:
        return _is_day(self.seen) and (not self.revealed or _is_day(self.revealed))

    def merged(self, other: Self) -> Self:
        return self._replace(seen=max(self.seen, other.seen), revealed=max(self.revealed, other.revealed))


class GameRow(NamedTuple):
    """One game, from its deal to its result. `game` may name rules that are not installed."""

    key: str
    revision: int  # rises with each move, undo and redo, and is at least the number of moves
    state: str  # "playing", "discarded", or a result's outcome
    game: str = ""
    deck: str = ""  # the key of its DeckRow
    deal: int | None = None
    cards: str = ""  # empty if the deal number gives them
    daily: str = ""  # the day whose daily deal it is
    dealt: str = ""  # empty for a result from version 3 or before
    finished: str = ""
    stamp: int = 0  # when it was last played
    score: int = 0
    gained: int = 0  # whether the score is above zero and above the opening's
    seconds: float = 0.0
    helped: int = 0  # whether it was aided as far as the copy that played it knew
    aided: int = 0  # derived by `schema.merge_rows` from `helped` and the other rows of its deck
    practice: int = 0
    renamed: int = 0  # how often
    name: str = ""
    mistakes: int | None = None
    cursor: int | None = None  # None if the moves were not kept
    taken_over: int = 0  # the number of moves that a practice game began with
    joined: str = ""  # the indexes of moves that one undo takes back with the move before
    checksum: int = 0  # of the moves, since SQLite does not notice a changed text
    moves: str = ""  # last, since the end of a long row lies on further pages and is the first to be lost

    @property
    def is_result(self) -> bool:
        return self.state in ("won", "lost", "abandoned")

    @property
    def progress(self) -> tuple[object, ...]:
        """Ranks the rows of one game: an unaided win, an aided win, another ending, then more play."""
        win = self.state == "won" and not self.practice
        ending = win, win and not self.helped, self.state == "won", self.is_result
        line = len(self.moves), self.moves, -1 if self.cursor is None else self.cursor
        return ending, self.revision, self.state != "playing", line, self.state

    @property
    def review_key(self) -> str:
        """Includes the moves, since a merge may replace a result with another ending of the same game."""
        return f"{self.key} {self.cursor} {self.checksum}"

    def with_moves(self, moves: str, cursor: int | None) -> Self:
        return self._replace(moves=moves, cursor=cursor, checksum=zlib.crc32(moves.encode()))

    def is_plausible(self) -> bool:
        counts = self.revision, self.stamp, self.renamed, self.mistakes, self.cursor, self.taken_over
        return (
            (self.is_result or self.state in ("playing", "discarded"))
            and (_is_day(self.finished) if self.is_result else not self.finished)
            and (not self.daily or _is_day(self.daily))
            and (_is_day(self.dealt) or (not self.dealt and self.state != "playing"))
            and (self.deal is None or self.deal in DEAL_NUMBERS)
            and abs(self.score) in _COUNTS
            and 0 <= self.seconds <= MAX_SECONDS
            and {self.gained, self.helped, self.aided, self.practice} <= {0, 1}
            and all(count in _COUNTS for count in counts if count)
            and not self.joined.strip("0123456789 ")
            and self.checksum == zlib.crc32(self.moves.encode())
        )

    def merged(self, other: Self) -> Self:
        if self.progress != other.progress:
            return max(self, other, key=lambda row: row.progress)
        renamed, name = max((row.renamed, row.name) for row in (self, other))
        return max(self, other, key=lambda row: (row.stamp, row.finished, row.dealt))._replace(
            daily=max(self.daily, other.daily),
            seconds=max(self.seconds, other.seconds),
            helped=max(self.helped, other.helped),
            aided=max(self.aided, other.aided),
            practice=max(self.practice, other.practice),
            renamed=renamed,
            name=name,
            mistakes=max((row.mistakes for row in (self, other) if row.mistakes is not None), default=None),
        )


class ReviewRow(NamedTuple):
    """The review of a result, under that row's `review_key`. The later version of the reviewer wins."""

    key: str
    version: int
    verdict: str
    cost: float
    chance: float | None
    coach_won: int | None
    findings: str  # JSON: a list of [move index, cost, habit or null]

    def is_plausible(self) -> bool:
        try:
            findings_fit = all(
                type(index) is int and index in _COUNTS and 0 <= cost <= 1 and isinstance(habit, str | None)
                for index, cost, habit in json.loads(self.findings)
            )
        except (RecursionError, TypeError, ValueError):
            return False
        shares_fit = 0 <= self.cost <= 1 and 0 <= (self.chance or 0) <= 1
        return findings_fit and shares_fit and self.version in _COUNTS and self.coach_won in (None, 0, 1)

    def merged(self, other: Self) -> Self:
        return max(self, other, key=lambda row: (row.version, repr(row)))


class AttemptRow(NamedTuple):
    """One try at a puzzle. Each has a random key, so a merge keeps those of both sides."""

    key: str
    game: str
    puzzle: str
    day: str
    stamp: int
    solved: int

    def is_plausible(self) -> bool:
        return _is_day(self.day) and self.stamp in _COUNTS and self.solved in (0, 1)

    def merged(self, other: Self) -> Self:
        return max(self, other)


Row = SettingRow | DeckRow | GameRow | ReviewRow | AttemptRow


def is_valid(row: Row) -> bool:
    """Whether all its values have their types and make sense."""
    return all(map(isinstance, row, type(row).__annotations__.values())) and row.is_plausible()


def require(condition: object) -> None:
    """Raise Damaged unless the condition holds."""
    if not condition:
        raise Damaged


def is_remembered(seen: str, on: str) -> bool:
    """Whether cards that were seen on one day, if on any, still count as known on another."""
    return bool(seen) and (date.fromisoformat(on) - date.fromisoformat(seen)).days < _DAYS_REMEMBERED


def stamp_after(stamp: int) -> int:
    """The present instant in microseconds since 1970, but later than `stamp` even if the clock is behind."""
    return max(stamp + 1, time.time_ns() // 1000)


def text_of(words: Iterable[Hashable]) -> str:
    return " ".join(map(_cached_str, words))


def storable(text: str) -> str:
    """The text with a question mark for each half of a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def day_in(text: str) -> date | None:
    return date.fromisoformat(text) if text else None


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
