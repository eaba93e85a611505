"""What goes into the store and what comes out of it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from patience.cards import Game
from patience.cards.history import History

from .rows import GameRow

Outcome = Literal["won", "lost", "abandoned"]

MOST_BYTES_TO_MERGE = 200_000_000


@dataclass
class SavedGame:
    """One game being played. Its sets hold indexes into the history's moves."""

    history: History
    seconds: float = 0.0
    aided: bool = False
    daily: date | None = None  # the day whose daily deal it is
    taken_over: int = 0  # how many moves it began with
    borrowed: set[int] = field(default_factory=set)  # made by the demo, or by a stranger in a replay
    joined: set[int] = field(default_factory=set)  # one undo takes them back with the move before
    # As this copy last saw it stored. The key is never seeded: two copies with one seed must still differ.
    row: GameRow = field(default_factory=lambda: GameRow(os.urandom(8).hex(), 0, "playing"), compare=False)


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


class Result(NamedTuple):
    """A finished game."""

    key: str
    game: Game
    name: str
    score: int
    seconds: float
    outcome: Outcome
    aided: bool
    by_player: bool  # False if most of its moves, or its winning one, were borrowed
    deal: int | None
    daily: date | None
    finished: date
    moves: int | None  # None if they were not kept
    mistakes: int | None = None  # None until it has been reviewed

    @property
    def won(self) -> bool:
        return self.outcome == "won"


class Statistics(NamedTuple):
    """One game's results, but for wins not by the player. Streaks count aided wins, and `best_time` not."""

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
    """Something to tell the player. `path` is the damaged file's new place, the database, or the folder."""

    kind: Literal["damaged", "restored", "newer", "unwritable", "resumed"]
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
