"""Totals and streaks, counted from the results whenever they are asked for.

After a long count its outcome is kept as a bookmark, from which the next one goes on.
"""

import json
from datetime import date
from functools import reduce
from sqlite3 import Connection
from typing import Any

from patience.cards import Game
from patience.games import GAMES

from . import results
from .records import Statistics
from .rows import Damaged

_LONG_COUNT = 200  # results
_AFTER = f"""SELECT finished, stamp, state, aided, seconds FROM games
             WHERE game = ? AND (finished, stamp) > (?, ?) AND finished <= ? AND {results.COUNTED}
             ORDER BY finished, stamp, key"""


def statistics(db: Connection, game: Game, today: date = date.max) -> Statistics:
    bookmarks = "SELECT finished, stamp, totals FROM bookmarks WHERE game = ? AND finished <= ?"
    *place, figures = db.execute(bookmarks, (game.name, str(today))).fetchone() or ("0", 0, "[]")
    rows = db.execute(_AFTER, (game.name, *place, str(today))).fetchall()
    misdated = db.execute(_AFTER, (game.name, f"{today}+", 0, str(date.max))).fetchall()
    try:
        totals = reduce(_counted, rows, Statistics(*json.loads(figures)))
        with_misdated = reduce(_counted, misdated, totals._replace(streak=0))
    except (TypeError, ValueError) as error:
        raise Damaged from error
    if len(rows) >= _LONG_COUNT:
        db.execute(
            "REPLACE INTO bookmarks VALUES (?, ?, ?, ?)", (game.name, *rows[-1][:2], json.dumps(totals))
        )
    return with_misdated._replace(streak=totals.streak, recent=results.recent(db, game, today))


def count_all(db: Connection) -> None:
    """After many rows have come at once, so that the player need not wait for it later."""
    for game in GAMES.values():
        statistics(db, game)


def _counted(totals: Statistics, result: tuple[Any, ...]) -> Statistics:
    played, won, won_unaided, streak, best_streak, best_time, lost, abandoned, _ = totals
    *_, state, aided, seconds = result
    streak = streak + 1 if state == "won" else 0
    if streak and not aided:
        won_unaided, best_time = won_unaided + 1, seconds if best_time is None else min(best_time, seconds)
    wins = won + (state == "won"), won_unaided, streak, max(best_streak, streak), best_time
    return Statistics(played + 1, *wins, lost + (state == "lost"), abandoned + (state == "abandoned"))
