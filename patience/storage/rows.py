"""The rows of the database, each with its check and its rule for meeting another row of the same key.

`combined` gives the same in either order, and a row combined with itself is unchanged. So a row may be
stored late, twice or from another machine's file: retrying, merging and repairing are all the same thing.
"""

import time
from datetime import date
from typing import Any, NamedTuple, Self

from patience.cards.shuffle import DEAL_NUMBERS
from patience.games import GAMES

MOST_SECONDS = 1e9
_COUNTS = range(2**62)
_FLAGS = (0, 1)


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
    """A deck that has been on the table. Once it is revealed, whoever plays on with it is aided."""

    key: str
    revealed: int

    def is_plausible(self) -> bool:
        return self.revealed in _FLAGS

    def combined(self, other: Self) -> Self:
        return max(self, other)


class GameRow(NamedTuple):
    """An unfinished game. Its key names a branch: the moves of one copy of the program, in one sitting."""

    key: str
    revision: int  # rises with each move, undo and redo
    recency: int  # a stamp
    game: str
    deck: str
    deal: int | None
    cards: str  # empty if the deal number gives them
    daily: str
    seconds: float
    aided: int
    borrowed: int
    cursor: int
    joined: str
    moves: str

    def is_plausible(self) -> bool:
        counts = self.revision, self.recency, self.borrowed, self.cursor
        return _is_play(self) and all(count in _COUNTS for count in counts)

    def combined(self, other: Self) -> Self:
        # At one revision the moves differ only if damage has cut them short.
        later = max(self, other, key=lambda row: (row.revision, len(row.moves), row.moves, row.cursor))
        return later._replace(
            recency=max(self.recency, other.recency),
            daily=max(self.daily, other.daily),
            seconds=max(self.seconds, other.seconds),
            aided=self.aided or other.aided,
        )


class FateRow(NamedTuple):
    """A branch is over up to this revision: somebody has played on from there, or else has ended it."""

    key: str
    revision: int
    continued: int

    def is_plausible(self) -> bool:
        return self.revision in _COUNTS and self.continued in _FLAGS

    def combined(self, other: Self) -> Self:
        return max(self, other)


class ResultRow(NamedTuple):
    key: str
    branch: str
    revision: int
    turn: int  # its place in time: the day, and within it a stamp
    game: str
    deck: str
    deal: int | None
    cards: str
    daily: str
    finished: str
    outcome: str
    score: int
    seconds: float
    helped: int  # the game was aided when it ended
    aided: int  # that, or an earlier result of this deck is the unaided one
    own: int
    idle: int  # it was given up by a copy in which nobody had moved
    renamed: int
    name: str
    length: int | None
    moves: str

    def is_plausible(self) -> bool:
        return (
            _is_play(self)
            and _is_date(self.finished)
            and self.outcome in ("won", "lost", "abandoned")
            and abs(self.score) <= 2400
            and all(flag in _FLAGS for flag in (self.helped, self.own, self.idle))
            and all(count in _COUNTS for count in (self.revision, self.turn, self.renamed, self.length or 0))
        )

    def combined(self, other: Self) -> Self:
        first = min(
            self, other, key=lambda row: (row.idle, row.length is None, row.turn, row.seconds, row.outcome)
        )
        renamed, name = max((row.renamed, row.name) for row in (self, other))
        return first._replace(renamed=renamed, name=name)


class TallyRow(NamedTuple):
    """Running totals of one game's results. They are never merged, but counted from the results."""

    key: str
    played: int = 0
    won: int = 0
    won_unaided: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: float | None = None
    lost: int = 0
    abandoned: int = 0

    def is_plausible(self) -> bool:
        return (
            self.played == self.won + self.lost + self.abandoned
            and min(self.lost, self.abandoned) >= 0
            and 0 <= self.won_unaided <= self.won
            and 0 <= self.streak <= self.best_streak <= self.won
            and (self.won_unaided == 0 if self.best_time is None else _is_time(self.best_time))
        )


Row = SettingRow | DeckRow | GameRow | FateRow | ResultRow
Values = tuple[Any, ...]  # a row as it was read, before any check


def is_sound(row: Row | TallyRow) -> bool:
    return all(map(isinstance, row, type(row).__annotations__.values())) and row.is_plausible()


def require(sound: object) -> None:
    if not sound:
        raise Damaged


def stamp_after(stamp: int) -> int:
    """Puts changes in order, and is never shown. The clock decides where one did not know of the other."""
    return max(stamp + 1, time.time_ns() // 10**7)


def storable_text(text: str) -> str:
    """Half a surrogate pair is the one thing that UTF-8 cannot hold; it becomes a question mark."""
    return text.encode(errors="replace").decode()


def day_in(text: str) -> date | None:
    return date.fromisoformat(text) if text else None


def _is_play(row: GameRow | ResultRow) -> bool:
    return (
        row.game in GAMES
        and (row.deal is None or row.deal in DEAL_NUMBERS)
        and (not row.daily or _is_date(row.daily))
        and _is_time(row.seconds)
        and row.aided in _FLAGS
        and "\0" not in row.moves  # SQLite does not notice a zeroed page at the end of a long text
    )


def _is_time(seconds: float) -> bool:
    return 0 <= seconds <= MOST_SECONDS


def _is_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
