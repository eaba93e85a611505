"""Counts a game's totals and streaks from its results.

The outcome of a long count is cached in the database, and the next count goes on from there.
"""

import json
from dataclasses import astuple, dataclass
from datetime import date
from sqlite3 import Connection

from patience.cards import Game

from .records import Statistics
from .results import as_result, recent_rows
from .rows import Damaged

_LONG_COUNT = 200  # results
_RECENT_LISTED = 20
_RESULTS_AFTER = """SELECT finished, stamp, state, aided, seconds, cursor FROM games
                    WHERE game = ? AND (finished, stamp) > (?, ?) AND finished <= ? AND NOT practice
                    ORDER BY finished, stamp, key"""


@dataclass
class _Totals:
    played: int = 0
    won: int = 0
    won_unaided: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: float | None = None
    lost: int = 0
    abandoned: int = 0
    seconds_of_wins: float = 0.0
    moves_of_wins: int = 0
    wins_with_moves: int = 0

    def add(self, state: str, aided: bool, seconds: float, moves: int | None) -> None:
        self.played += 1
        if state != "won":
            self.streak = 0
            self.lost += state == "lost"
            self.abandoned += state == "abandoned"
            return
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        self.seconds_of_wins += seconds
        self.moves_of_wins += moves or 0
        self.wins_with_moves += moves is not None
        if not aided:
            self.won_unaided += 1
            self.best_time = seconds if self.best_time is None else min(self.best_time, seconds)


def statistics(db: Connection, game: Game, today: date = date.max) -> Statistics:
    """The game's totals. Results dated after today count, but not for the present streak."""
    try:
        totals = _count(db, game.name, today)
        streak, totals.streak = totals.streak, 0
        for _, _, *result in db.execute(_RESULTS_AFTER, (game.name, f"{today}+", 0, str(date.max))):
            totals.add(*result)
        *counts, seconds, moves, wins_with_moves = astuple(totals)
        return Statistics(*counts)._replace(
            streak=streak,
            average_time=seconds / totals.won if totals.won else None,
            average_moves=moves / wins_with_moves if wins_with_moves else None,
            recent=[as_result(row, game) for row in recent_rows(db, game, today, _RECENT_LISTED)],
        )
    except (TypeError, ValueError) as error:
        raise Damaged from error


def fill_cache(db: Connection) -> None:
    """Count all games now, after many rows have come at once, so that the player need not wait later."""
    for (name,) in db.execute("SELECT DISTINCT game FROM games").fetchall():
        try:
            _count(db, name, date.max)
        except (TypeError, ValueError) as error:
            raise Damaged from error


def _count(db: Connection, game: str, today: date) -> _Totals:
    cached = "SELECT finished, stamp, totals FROM cached_totals WHERE game = ? AND finished <= ?"
    *counted_up_to, figures = db.execute(cached, (game, str(today))).fetchone() or ("0", 0, "[]")
    totals = _Totals(*json.loads(figures))
    rows = db.execute(_RESULTS_AFTER, (game, *counted_up_to, str(today))).fetchall()
    for _, _, *result in rows:
        totals.add(*result)
    if len(rows) >= _LONG_COUNT:
        figures = json.dumps(astuple(totals))
        db.execute("REPLACE INTO cached_totals VALUES (?, ?, ?, ?)", (game, *rows[-1][:2], figures))
    return totals
