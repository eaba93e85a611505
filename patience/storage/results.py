"""Finished games. Running tallies and indexes make ten thousand of them as quick as none."""

from datetime import date
from functools import reduce
from sqlite3 import Connection
from typing import cast

from patience.cards import Game
from patience.games import GAMES

from .records import BEST_LISTED, RECENT_LISTED, Outcome, Result, Statistics
from .rows import ResultRow, TallyRow, day_in, require, stamp_after
from .schema import find, put, select

_TURNS_A_DAY = 10**12
_NEWEST_FIRST = "ORDER BY turn DESC, key DESC"
_TALLIED = "game = ? AND (own OR outcome != 'won')"


def turn_after(turn: int, day: date, stamp: int = 0) -> int:
    """Always later, even if the calendar was put back; and two machines' results fall into line by day."""
    return max(turn + 1, day.toordinal() * _TURNS_A_DAY + stamp)


def next_turn(db: Connection, day: date) -> int:
    newest = select(db, ResultRow, f"{_NEWEST_FIRST} LIMIT 1")
    return turn_after(newest[0].turn if newest else 0, day, stamp_after(0))


def as_result(row: ResultRow) -> Result:
    return Result(
        key=row.key,
        game=GAMES[row.game],
        name=row.name,
        score=row.score,
        seconds=row.seconds,
        outcome=cast(Outcome, row.outcome),
        aided=bool(row.aided),
        own=bool(row.own),
        deal=row.deal,
        daily=day_in(row.daily),
        finished=date.fromisoformat(row.finished),
        moves=row.length,
    )


def best(db: Connection, game: Game, aided: bool) -> list[Result]:
    ranked = "WHERE own AND game = ? AND aided = ? ORDER BY score DESC, seconds, turn, key LIMIT ?"
    return _results(db, ranked, game.name, aided, BEST_LISTED)


def past(db: Connection, game: Game | None, offset: int, limit: int) -> list[Result]:
    where, *names = _of_game(game)
    return _results(db, f"{where} {_NEWEST_FIRST} LIMIT ? OFFSET ?", *names, max(limit, 0), offset)


def count(db: Connection, game: Game | None = None) -> int:
    where, *names = _of_game(game)
    number: int = db.execute(f"SELECT count(*) FROM results {where}", names).fetchone()[0]
    return number


def days_won(db: Connection, game: Game) -> set[date]:
    daily = _results(db, "WHERE daily != '' AND game = ?", game.name)
    return {result.daily for result in daily if result.daily and result.won and result.own}


def statistics(db: Connection, game: Game) -> Statistics:
    tally = _tally(db, game.name)
    recent = _results(db, f"WHERE {_TALLIED} {_NEWEST_FIRST} LIMIT ?", game.name, RECENT_LISTED)
    require(len(recent) == min(tally.played, RECENT_LISTED))
    return Statistics(*tally[1:], recent=recent[::-1])


def is_newest(db: Connection, row: ResultRow) -> bool:
    later = "SELECT 1 FROM results WHERE game = ? AND (turn, key) > (?, ?)"
    return db.execute(later, (row.game, row.turn, row.key)).fetchone() is None


def count_in(db: Connection, newest: ResultRow) -> None:
    put(db, _counted(_tally(db, newest.game), newest))


def recount(db: Connection, game: str) -> None:
    rows = select(db, ResultRow, "WHERE game = ? ORDER BY turn, key", game)
    put(db, reduce(_counted, rows, TallyRow(game)))


def _counted(tally: TallyRow, row: ResultRow) -> TallyRow:
    if row.outcome != "won":
        lost = row.outcome == "lost"
        return tally._replace(
            played=tally.played + 1, streak=0, lost=tally.lost + lost, abandoned=tally.abandoned + (not lost)
        )
    if not row.own:
        return tally
    if not row.aided:
        best_time = row.seconds if tally.best_time is None else min(tally.best_time, row.seconds)
        tally = tally._replace(won_unaided=tally.won_unaided + 1, best_time=best_time)
    streak = tally.streak + 1
    return tally._replace(
        played=tally.played + 1, won=tally.won + 1, streak=streak, best_streak=max(streak, tally.best_streak)
    )


def _tally(db: Connection, game: str) -> TallyRow:
    return find(db, TallyRow, game) or TallyRow(game)


def _of_game(game: Game | None) -> tuple[str, ...]:
    return ("WHERE game = ?", game.name) if game else ("",)


def _results(db: Connection, clauses: str, *parameters: object) -> list[Result]:
    return list(map(as_result, select(db, ResultRow, clauses, *parameters)))
