"""What goes into the store and what comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from patience.cards import Game, Move
from patience.cards.history import History

from .rows import FateRow, GameRow

Outcome = Literal["won", "lost", "abandoned"]

BEST_LISTED = 5
RECENT_LISTED = 20
MOST_BYTES_TO_MERGE = 100_000_000


class Receipt(NamedTuple):
    """How the store last saw a saved game. It is replaced as a whole, so an interrupt cannot tear it."""

    row: GameRow
    began_aided: bool
    moves: tuple[Move, ...] = ()  # those of the row
    resumed: bool = False  # the row came out of the store, so its branch is not ours to extend
    moved: bool = False
    parent: FateRow | None = None  # where this branch has left the one that was resumed
    finished: bool = False


@dataclass
class SavedGame:
    """One game being played. The receipt is the store's own business."""

    history: History
    seconds: float = 0.0
    aided: bool = False
    daily: date | None = None  # the day whose daily deal it is
    borrowed: int = 0  # how many moves a demo or a replay has made
    joined: set[int] = field(default_factory=set)  # the moves that one undo takes back with the move before
    receipt: Receipt | None = field(default=None, init=False, repr=False, compare=False)


class Result(NamedTuple):
    """A finished game."""

    key: str
    game: Game
    name: str
    score: int
    seconds: float
    outcome: Outcome
    aided: bool
    own: bool  # False if the computer or a replay has made most of it
    deal: int | None
    daily: date | None
    finished: date
    moves: int | None  # None if they were not kept

    @property
    def won(self) -> bool:
        return self.outcome == "won"


class Statistics(NamedTuple):
    """The results of one game, but for wins that are not the player's own.

    Streaks count aided wins too, and `best_time` does not.
    """

    played: int = 0
    won: int = 0
    won_unaided: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: float | None = None
    lost: int = 0
    abandoned: int = 0
    recent: Sequence[Result] = ()  # oldest first


class StoreWarning(NamedTuple):
    """Something to tell the player. `path` is the damaged file's new place, the newer file, or the folder."""

    kind: Literal["damaged", "newer", "unwritable", "resumed"]
    path: Path


class MergeReport(NamedTuple):
    new_results: int
    damaged: bool  # only a part of the file could be read


class MergeError(ValueError):
    """A file cannot be merged, and nothing has changed."""

    def __init__(self, cause: Literal["not_a_database", "newer", "too_large"]) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return {
            "not_a_database": "this is not a file of PATIENCE's scores",
            "newer": "a newer release of this program has written the file",
            "too_large": f"the file is larger than {MOST_BYTES_TO_MERGE // 1_000_000} MB",
        }[self.cause]
