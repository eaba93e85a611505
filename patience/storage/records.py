"""The values that the rest of the program hands to the store and gets from it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from patience.cards import Game
from patience.cards.history import History

from .rows import GameRow

Games = Mapping[str, Game]  # the installed games, by name
Outcome = Literal["won", "lost", "abandoned"]

MAX_BYTES_TO_MERGE = 200_000_000


def random_key() -> str:
    """A key for a new row. It is never seeded: two copies with one seed must still differ."""
    return os.urandom(8).hex()


@dataclass
class SavedGame:
    """One game being played. `row` is what this copy of the program last saw stored of it."""

    history: History
    seconds: float = 0.0
    aided: bool = False
    daily: date | None = None  # the day whose daily deal it is
    practice: bool = False
    dealt: date = field(default_factory=date.today)
    taken_over: int = 0  # the number of moves that a practice game began with
    joined: set[int] = field(default_factory=set)  # moves that one undo takes back with the move before
    row: GameRow = field(default_factory=lambda: GameRow(random_key(), 0, "playing"), compare=False)


class Unfinished(NamedTuple):
    """A game in progress, for a list."""

    key: str
    game: Game
    deal: int | None
    daily: date | None
    moves: int
    score: int
    seconds: float
    aided: bool
    practice: bool


class Result(NamedTuple):
    """A finished game."""

    key: str
    game: Game
    name: str
    score: int
    seconds: float
    outcome: Outcome
    aided: bool  # true of practice too
    practice: bool
    deal: int | None
    daily: date | None
    finished: date
    moves: int | None  # None if they were not kept

    @property
    def won(self) -> bool:
        return self.outcome == "won"


class Statistics(NamedTuple):
    """The totals of one game, without practice. Only `won_unaided` and `best_time` leave out aided wins."""

    played: int = 0
    won: int = 0
    won_unaided: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: float | None = None
    lost: int = 0
    abandoned: int = 0
    average_time: float | None = None  # of the wins
    average_moves: float | None = None  # of the wins whose moves were kept
    recent: Sequence[Result] = ()  # oldest first


class StoredFinding(NamedTuple):
    """A costly move."""

    move: int  # its index, from 0
    cost: float  # from 0 to 1
    habit: str | None


class StoredReview(NamedTuple):
    """What is kept of a result's review."""

    version: int  # of the reviewer; a review never replaces one of a later version
    verdict: str
    cost: float  # of play, from 0 to 1
    chance: float | None  # the coach's at the deal; None where it is not measured
    coach_won: bool | None  # the same deal; None if it has not played
    findings: tuple[StoredFinding, ...] = ()


class Attempt(NamedTuple):
    """One try at a puzzle."""

    day: date  # the player's
    instant: int  # in microseconds since 1970
    solved: bool


class StoreWarning(NamedTuple):
    """Something to tell the player. `path` is the damaged file's new place, the database, or the folder."""

    kind: Literal["damaged", "restored", "newer", "unwritable", "resumed", "unreadable"]
    path: Path


class MergeReport(NamedTuple):
    """What a merge has done so far."""

    share: float = 0.0  # of the file, from 0 to 1
    new_results: int = 0
    new_games: int = 0  # unfinished ones
    changed_games: int = 0  # unfinished here, but played on or ended there
    now_aided: int = 0
    damaged: bool = False  # only a part of the file could be read


class MergeError(ValueError):
    """A file cannot be merged, and nothing has changed."""

    def __init__(self, cause: Literal["not_a_database", "newer", "too_large", "no_room"]) -> None:
        super().__init__(cause)
        self.cause = cause
