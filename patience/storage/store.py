"""Everything that the program remembers: settings, games, results, reviews, puzzles and the decks seen."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec

import platformdirs

from patience.cards import Game

from . import decks, files, games, learning, merge, results, schema, totals
from .contents import Contents
from .database import T
from .records import MergeReport, Outcome, Result, SavedGame
from .retrying import RetryingDatabase
from .rows import GameRow, Row, SettingRow, stamp_after, storable

P = ParamSpec("P")

_ROWS_IN_A_SLICE = 250  # of a merge


def default_folder() -> Path:
    """The platform's place for this program's user data."""
    return platformdirs.user_data_path("patience-dos", appauthor=False)


def _reads(query: Callable[Concatenate[Connection, P], T]) -> Callable[Concatenate["Store", P], T]:
    """Turn a query into a method that runs it in a transaction."""
    return lambda store, /, *args, **kwargs: store.read(lambda db: query(db, *args, **kwargs))


def _writes(plan: Callable[Concatenate[Connection, P], list[Row]]) -> Callable[Concatenate["Store", P], Any]:
    """Turn a function that returns rows into a method that stores them."""
    return lambda store, /, *args, **kwargs: store.write(lambda db: plan(db, *args, **kwargs))


class Store(RetryingDatabase):
    """The program's queries and writes. Rows of a game that is not among `games` are kept, but not listed.

    Trouble with the file is never raised: it is repaired or retried, and reported by `take_warning`.
    """

    _on_table = ""  # the key of the game that this copy saved last

    unfinished_games = _reads(games.unfinished_games)
    only_looked_at = _reads(games.only_looked_at)
    is_outdated = _reads(games.is_outdated)
    as_stored = _reads(games.as_stored)

    has_seen = _reads(decks.has_seen)
    has_unaided_game = _reads(decks.has_unaided_game)
    day_of = _reads(decks.day_of)
    reveal = _writes(decks.rows_to_reveal)

    best = _reads(results.best)
    statistics = _reads(totals.statistics)
    past_games = _reads(results.past)
    count_past_games = _reads(results.count)
    history_of = _reads(results.history_of)
    days_won = _reads(results.days_won)
    set_name = _writes(results.rows_to_name)

    save_review = _writes(learning.rows_with_review)
    review_of = _reads(learning.review_of)
    reviews = _reads(learning.reviews)
    record_attempt = _writes(learning.rows_with_attempt)
    attempts = _reads(learning.attempts)

    def games_in_progress(self) -> list[Game]:
        """The games of which one is unfinished, the one played last first."""
        return self.read(lambda db: games.in_progress(db, self.games))

    def unfinished(self, game: Game | None = None, key: str | None = None) -> SavedGame | None:
        """The unfinished game with that key, or else the last one. `game` defaults to the one played last."""
        chosen = game or next(iter(self.games_in_progress()), None)
        return self.read(lambda db: games.unfinished(db, chosen, key)) if chosen else None

    def last_result(self, today: date = date.max) -> Result | None:
        return self.read(lambda db: results.last(db, self.games, today))

    def settings(self) -> dict[str, str]:
        return self.read(lambda db: {row.key: row.value for row in schema.select(db, SettingRow)})

    def set_setting(self, name: str, value: str) -> None:
        def plan(db: Connection) -> list[Row]:
            old = schema.find(db, SettingRow, storable(name))
            new = SettingRow(storable(name), storable(value), stamp_after(old.stamp if old else 0))
            return [old if old and old.value == new.value else new]

        self.write(plan)

    def save(self, saved: SavedGame) -> bool:
        """Store the game, or return False if it is outdated. `seconds` and `aided` rise to those stored."""
        return self._store(saved, games.row_of(saved))

    def discard(self, saved: SavedGame) -> None:
        """Put a game away without a result, unless it is outdated."""
        self._store(saved, games.row_of(saved)._replace(state="discarded"))

    def finish(self, saved: SavedGame, outcome: Outcome, day: date) -> Result | None:
        """End a game where it stands and enter its result, as yet without a name. None if it is outdated."""
        row = games.row_of(saved)._replace(state=outcome, finished=date.isoformat(day))
        if not (self._store(saved, row) and saved.row.is_result):
            return None
        row = self.read(lambda db: schema.find(db, GameRow, saved.row.key)) or saved.row
        saved.aided = bool(row.aided)  # it is, if the deck has an earlier result
        return results.as_result(row, saved.history.game)

    def dump(self) -> bytes:
        """The bytes of a complete database file, with changes that are still pending. Raises OSError."""
        return files.bytes_of(self.read(lambda db: files.copy_of(files.checked(db))))

    def merge(self, data: bytes, with_settings: bool = True) -> Iterator[MergeReport]:
        """Add a file of this or an earlier version, one slice for each report. Raises MergeError at once."""
        return self._merge_slices(merge.contents_of(data, self.games), with_settings)

    def _merge_slices(self, theirs: Contents, with_settings: bool) -> Iterator[MergeReport]:
        report = MergeReport()
        rows = (row for row in theirs if with_settings or not isinstance(row, SettingRow))
        while some := list(islice(rows, _ROWS_IN_A_SLICE)):
            report = merge.counted(report, self.write(lambda db: some)[1])
            yield report._replace(share=theirs.rows_read / (theirs.size + 1))
        self.read(totals.fill_cache)
        yield report._replace(share=1.0, damaged=theirs.damaged)

    def _store(self, saved: SavedGame, row: GameRow) -> bool:
        opened, self._on_table = row.key != self._on_table, row.key
        rows, _ = self.write(lambda db: games.rows_to_store(db, saved.row, row, opened))
        if rows:
            saved.row, saved.seconds, saved.aided = rows[0], rows[0].seconds, bool(rows[0].aided)
        return bool(rows)
