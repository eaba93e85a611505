"""Questions about finished games.

Results are in the order of their days. Those dated after `today` come from a wrong clock, now or then, and
count as the oldest. So they neither stay on top of the list nor end every streak.
"""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from sqlite3 import Connection
from typing import cast

from patience.cards import Game
from patience.cards.history import History
from patience.games import GAMES

from .decks import games_with
from .games import replayed
from .records import Outcome, Result
from .rows import GameRow, Row, day_in, require, storable, text_of
from .schema import find, select

_BEST_LISTED = 5
_RECENT_LISTED = 20
_SPANS = "game = ? AND finished > '' AND finished <= ?", "game = ? AND finished > ?"  # the newer one first
COUNTED = "(by_player OR state != 'won')"


def as_result(row: GameRow) -> Result:
    require(row.game in GAMES)  # or the index is bad, which was asked for a game that we have
    daily = day_in(row.daily) if row.daily <= row.finished else None  # not if it was played ahead of its day
    figures = row.score, row.seconds, cast(Outcome, row.state), bool(row.aided), bool(row.by_player)
    dates = daily, date.fromisoformat(row.finished)
    return Result(row.key, GAMES[row.game], row.name, *figures, row.deal, *dates, row.cursor, row.mistakes)


def best(db: Connection, game: Game, aided: bool, gained_only: bool = False) -> list[Result]:
    """The player's best five: higher score, then shorter time, then earlier."""
    clauses = """WHERE finished != '' AND by_player AND game = ? AND aided = ? AND gained IN (1, ?)
                 ORDER BY score DESC, seconds, finished, stamp LIMIT ?"""
    return list(map(as_result, select(db, GameRow, clauses, game.name, aided, gained_only, _BEST_LISTED)))


def past(
    db: Connection, game: Game, offset: int = 0, limit: int = 10, today: date = date.max
) -> list[Result]:
    return list(map(as_result, islice(_newest_first(db, game, today), offset, offset + limit)))


def last(db: Connection, today: date = date.max) -> Result | None:
    rows = [row for game in GAMES.values() for row in islice(_newest_first(db, game, today), 1)]
    rows.sort(key=lambda row: (row.finished <= str(today), row.finished, row.stamp))
    return as_result(rows[-1]) if rows else None


def count(db: Connection, game: Game) -> int:
    return int(
        db.execute("SELECT count(*) FROM games WHERE game = ? AND finished > ''", [game.name]).fetchone()[0]
    )


def history_of(db: Connection, result: Result) -> History | None:
    """The game at its last move, or None if its moves were not kept."""
    row = find(db, GameRow, result.key)
    history = replayed(row) if row and row.game == result.game.name else None
    return history.copy(history.cursor) if history and history.cursor == result.moves else None


def days_won(db: Connection, game: Game) -> set[date]:
    rows = select(db, GameRow, "WHERE state = 'won' AND daily != '' AND by_player AND game = ?", game.name)
    return {date.fromisoformat(row.daily) for row in rows}


def recent(db: Connection, game: Game, today: date) -> list[Result]:
    """Of those that count in the totals, the oldest first."""
    return list(map(as_result, islice(_newest_first(db, game, today, COUNTED), _RECENT_LISTED)))[::-1]


def naming(db: Connection, result: Result, name: str) -> list[Row]:
    row = find(db, GameRow, result.key)
    return [row._replace(renamed=row.renamed + 1, name=storable(name))] if row else []


def reviewing(db: Connection, history: History, mistakes: int) -> list[Row]:
    """Each result with these cards and moves."""
    rows, moves = games_with(db, history), text_of(history.moves).split()
    same = [row for row in rows if row.is_result and row.moves.split()[: row.cursor] == moves]
    return [row._replace(mistakes=int(mistakes)) for row in same]


def _newest_first(db: Connection, game: Game, today: date, only: str = "TRUE") -> Iterator[GameRow]:
    keys = set()
    for span in _SPANS:
        clauses = f"WHERE {span} AND {only} ORDER BY finished DESC, stamp DESC, key"
        for row in select(db, GameRow, clauses, game.name, str(today)):
            require(row.is_result and row.game == game.name and row.key not in keys)  # or the index is bad
            keys.add(row.key)
            yield row
