"""Queries about finished games.

Results are listed in the order of their days. Those dated after `today` come from a wrong clock, now or then,
and count as the oldest. So they neither stay on top of the list nor end every streak.
"""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from sqlite3 import Connection
from typing import cast

from patience.cards import Game
from patience.cards.history import History

from .games import replayed
from .records import Games, Outcome, Result
from .rows import GameRow, Row, day_in, require, storable
from .schema import find, select

_BEST_LISTED = 5
_UP_TO_TODAY, _AFTER_TODAY = "finished > '' AND finished <= ?", "finished > ?"


def as_result(row: GameRow, game: Game) -> Result:
    require(row.is_result and row.game == game.name)  # otherwise the index that found it is damaged
    daily = day_in(row.daily) if row.daily <= row.finished else None  # not if it was played ahead of its day
    figures = row.score, row.seconds, cast(Outcome, row.state), bool(row.aided), bool(row.practice)
    dates = daily, date.fromisoformat(row.finished)
    return Result(row.key, game, row.name, *figures, row.deal, *dates, row.cursor)


def best(
    db: Connection, game: Game, aided: bool, gained_only: bool = False, wins_only: bool = False
) -> list[Result]:
    """The best five: higher score, then shorter time, then earlier."""
    clauses = """WHERE finished != '' AND NOT practice AND game = ? AND aided = ? AND gained IN (1, ?)
                 AND (state = 'won' OR NOT ?) ORDER BY score DESC, seconds, finished, stamp LIMIT ?"""
    rows = select(db, GameRow, clauses, game.name, aided, gained_only, wins_only, _BEST_LISTED)
    return [as_result(row, game) for row in rows]


def past(
    db: Connection, game: Game, offset: int = 0, limit: int = 10, today: date = date.max
) -> list[Result]:
    """One page of the results, the newest first."""
    return [as_result(row, game) for row in islice(_newest_first(db, game, today), offset, offset + limit)]


def recent_rows(db: Connection, game: Game, today: date, count: int) -> list[GameRow]:
    """The last so many results without practice, the oldest first."""
    return list(islice(_newest_first(db, game, today, "NOT practice"), count))[::-1]


def last(db: Connection, games: Games, today: date) -> Result | None:
    """The newest result of any game."""
    rows = [row for game in games.values() for row in islice(_newest_first(db, game, today), 1)]
    rows.sort(key=lambda row: (row.finished <= str(today), row.finished, row.stamp))
    return as_result(rows[-1], games[rows[-1].game]) if rows else None


def count(db: Connection, game: Game) -> int:
    query = "SELECT count(*) FROM games WHERE game = ? AND finished > ''"
    return int(db.execute(query, [game.name]).fetchone()[0])


def history_of(db: Connection, result: Result) -> History | None:
    """The game at its last move, or None if its moves were not kept."""
    row = find(db, GameRow, result.key)
    history = replayed(row, result.game) if row and row.game == result.game.name else None
    return history.copy(history.cursor) if history and history.cursor == result.moves else None


def days_won(db: Connection, game: Game, today: date = date.max) -> set[date]:
    """The days up to today whose daily deals have been won."""
    clauses = "WHERE state = 'won' AND daily != '' AND NOT practice AND game = ? AND daily <= ?"
    return {date.fromisoformat(row.daily) for row in select(db, GameRow, clauses, game.name, str(today))}


def rows_to_name(db: Connection, result: Result, name: str) -> list[Row]:
    row = find(db, GameRow, result.key)
    return [row._replace(renamed=row.renamed + 1, name=storable(name))] if row else []


def _newest_first(db: Connection, game: Game, today: date, condition: str = "TRUE") -> Iterator[GameRow]:
    """The game's results that meet a condition in SQL."""
    keys = set()
    for span in _UP_TO_TODAY, _AFTER_TODAY:
        clauses = f"WHERE game = ? AND {span} AND {condition} ORDER BY finished DESC, stamp DESC, key"
        for row in select(db, GameRow, clauses, game.name, str(today)):
            require(row.is_result and row.game == game.name and row.key not in keys)  # a damaged index
            keys.add(row.key)
            yield row
