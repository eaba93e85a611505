"""Everything that the program remembers: settings, games in progress, results and the decks seen."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec

import platformdirs

from . import decks, files, games, merge, results, schema, totals
from .backlog import Backlog
from .contents import Contents
from .database import T
from .records import MergeReport, Outcome, Result, SavedGame
from .rows import GameRow, Row, SettingRow, stamp_after, storable

P = ParamSpec("P")

_ROWS_IN_A_SLICE = 250  # of a merge


def default_folder() -> Path:
    """The platform's place for this program's user data."""
    return platformdirs.user_data_path("patience-dos", appauthor=False)


def _reads(query: Callable[Concatenate[Connection, P], T]) -> Callable[Concatenate["Store", P], T]:
    """The query as a method, which runs it in a transaction."""
    return lambda store, /, *args, **kwargs: store.read(lambda db: query(db, *args, **kwargs))


def _writes(plan: Callable[Concatenate[Connection, P], list[Row]]) -> Callable[Concatenate["Store", P], Any]:
    """The plan as a method, which stores the rows that it draws up."""
    return lambda store, /, *args, **kwargs: store.write(lambda db: plan(db, *args, **kwargs))


class Store(Backlog):
    """Trouble with the file is never raised, but mended, retried and reported by `take_warning`."""

    _on_table = ""  # the key of the game that this copy saved last

    unfinished = _reads(games.unfinished)
    unfinished_games = _reads(games.unfinished_games)
    games_in_progress = _reads(games.in_progress)
    is_overtaken = _reads(games.is_overtaken)
    as_stored = _reads(games.as_stored)

    has_seen = _reads(decks.has_seen)
    is_unaided_in_play = _reads(decks.is_unaided_in_play)
    day_of = _reads(decks.day_of)
    players_moves = _reads(decks.players_moves)
    reveal = _writes(decks.revealing)

    best = _reads(results.best)
    statistics = _reads(totals.statistics)
    past_games = _reads(results.past)
    count_past_games = _reads(results.count)
    last_result = _reads(results.last)
    history_of = _reads(results.history_of)
    days_won = _reads(results.days_won)
    set_name = _writes(results.naming)
    set_mistakes = _writes(results.reviewing)

    def settings(self) -> dict[str, str]:
        return self.read(lambda db: {row.key: row.value for row in schema.select(db, SettingRow)})

    def set_setting(self, name: str, value: str) -> None:
        def plan(db: Connection) -> list[Row]:
            old = schema.find(db, SettingRow, storable(name))
            new = SettingRow(storable(name), storable(value), stamp_after(old.stamp if old else 0))
            return [old if old and old.value == new.value else new]

        self.write(plan)

    def save(self, saved: SavedGame) -> bool:
        """False if the game is overtaken. `seconds` and `aided` rise to what another copy has stored."""
        return self._store(saved, games.row_of(saved))

    def discard(self, saved: SavedGame) -> None:
        """Forget a game without a result, unless it is overtaken."""
        self._store(saved, games.row_of(saved)._replace(state="discarded"))

    def finish(self, saved: SavedGame, outcome: Outcome, day: date, by_player: bool = True) -> Result | None:
        """End a game where it stands and enter its result, as yet without a name. None if it is overtaken."""
        row = games.row_of(saved)._replace(state=outcome, finished=date.isoformat(day), by_player=by_player)
        if not (self._store(saved, row._replace(aided=row.aided or not by_player)) and saved.row.is_result):
            return None
        row = self.read(lambda db: schema.find(db, GameRow, saved.row.key)) or saved.row
        saved.aided = bool(row.aided)  # it is, if the deck has an earlier result
        return results.as_result(row)

    def dump(self) -> bytes:
        """A complete database file. Raises OSError."""
        return files.bytes_of(self.read(lambda db: files.in_memory(files.checked(db))))

    def merge(self, data: bytes, with_settings: bool = True) -> Iterator[MergeReport]:
        """Add a file of this or an earlier version, one slice for each report. Raises MergeError at once."""
        return self._merge_slices(merge.contents_of(data), with_settings)

    def _merge_slices(self, theirs: Contents, with_settings: bool) -> Iterator[MergeReport]:
        report = MergeReport()
        rows = (row for row in theirs if with_settings or not isinstance(row, SettingRow))
        while some := list(islice(rows, _ROWS_IN_A_SLICE)):
            report = merge.counted(report, self.write(lambda db: some)[1])
            yield report._replace(share=theirs.taken / (theirs.size + 1))
        self.read(totals.count_all)
        yield report._replace(share=1.0, damaged=theirs.damaged)

    def _store(self, saved: SavedGame, row: GameRow) -> bool:
        opened, self._on_table = row.key != self._on_table, row.key
        rows, _ = self.write(lambda db: games.rows_to_store(db, saved.row, row, opened))
        if rows:
            saved.row, saved.seconds, saved.aided = rows[0], rows[0].seconds, bool(rows[0].aided)
        return bool(rows)
