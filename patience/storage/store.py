"""Everything that the program remembers: settings, games in progress, results and the decks seen."""

import os
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from patience.cards import Card, Game
from patience.cards.history import History

from . import files, games, results, schema
from .absorb import is_over
from .backlog import Backlog
from .histories import cards_text, deck_key, replayed
from .records import MergeReport, Outcome, Result, SavedGame, Statistics, StoreWarning
from .rows import DeckRow, ResultRow, Row, SettingRow, require, stamp_after, storable_text

_FOLDER_NAME = "patience-dos"


def default_folder() -> Path:
    """The platform's place for this program's user data."""
    # The library is slow to load on Linux, so the usual case there does without it.
    data = Path(os.environ.get("XDG_DATA_HOME") or Path(os.environ.get("HOME", ""), ".local", "share"))
    if sys.platform == "linux" and data.is_absolute():
        return data / _FOLDER_NAME
    from platformdirs import user_data_path

    return user_data_path(_FOLDER_NAME, appauthor=False)


class Store:
    """Trouble with the file is never raised, but mended, retried and reported by `take_warning`.

    Reads show this copy's own changes, stored yet or not. A read-only store keeps its changes in memory.
    """

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self._backlog = Backlog(Path(folder), read_only)
        self._read, self._write = self._backlog.read, self._backlog.write
        self._last_saved = ""  # the branch that this copy is playing
        self._read(lambda db: None)  # whatever is wrong with the file is known from the start

    # The file

    @property
    def pending(self) -> bool:
        """Whether some change has yet to reach the file."""
        return self._backlog.pending

    def retry(self, now: float) -> None:
        """To be called at every tick, with a clock in seconds. It is free unless changes are pending."""
        self._backlog.retry(now)

    def take_warning(self) -> StoreWarning | None:
        """Each one is handed out once."""
        warnings = self._backlog.warnings
        return warnings.pop(0) if warnings else None

    def close(self) -> None:
        """Pending changes get a last and longer try, or else are left beside the file for the next start."""
        self._backlog.close()

    def dump(self) -> bytes:
        """A complete database file."""
        return self._read(_serialized)

    def merge(self, data: bytes, with_settings: bool = True) -> MergeReport:
        """Add what a database file of this or an earlier version holds. Raises MergeError."""
        from . import contents

        theirs = contents.of_foreign_file(data, self._read(contents.all_known))
        before = self.count_past_games()
        rows = [row for row in theirs.rows if with_settings or not isinstance(row, SettingRow)]
        self._write(lambda db: rows)
        return MergeReport(max(self.count_past_games() - before, 0), theirs.damaged)

    # Settings

    def settings(self) -> dict[str, str]:
        return {row.key: row.value for row in self._read(lambda db: schema.select(db, SettingRow))}

    def set_setting(self, name: str, value: str) -> None:
        name, value = storable_text(name), storable_text(value)

        def plan(db: Connection) -> list[Row]:
            old = schema.find(db, SettingRow, name)
            changed = SettingRow(name, value, stamp_after(old.stamp if old else 0))
            return [old if old and old.value == value else changed]

        self._write(plan)

    # Games in progress

    def save(self, saved: SavedGame) -> None:
        """A finished game stays finished. `seconds` and `aided` rise to what another copy has stored."""
        if not (receipt := games.note_moves(saved)).finished:
            to_front = receipt.row.key != self._last_saved
            self._write(lambda db: games.rows_to_save(db, saved, receipt, to_front))
            self._last_saved = receipt.row.key

    def discard(self, saved: SavedGame) -> None:
        """Forget a game without a result, unless another copy has played on in it."""
        receipt = games.note_moves(saved)
        self._write(lambda db: games.rows_to_discard(receipt))

    def is_overtaken(self, saved: SavedGame) -> bool:
        """Whether the game, as it stands here, has been played on or ended elsewhere."""
        row = games.note_moves(saved).row
        return self._read(lambda db: is_over(db, row.key, row.revision))

    def unfinished(self, game: Game | None = None) -> SavedGame | None:
        """The most recently played unfinished deal of that game, or of any."""
        return self._read(lambda db: games.latest(db, game))

    def games_in_progress(self) -> list[Game]:
        """The most recently played comes first."""
        return self._read(games.in_progress)

    def has_seen(self, game: Game, deck: Iterable[Card]) -> bool:
        key = deck_key(game.name, cards_text(deck))
        return self._read(lambda db: schema.find(db, DeckRow, key)) is not None

    def reveal(self, game: Game, deck: Iterable[Card]) -> None:
        """These cards have been shown: they are seen, and a game in progress with them is aided."""
        self._write(lambda db: [DeckRow(deck_key(game.name, cards_text(deck)), revealed=True)])

    # Finished games

    def finish(self, saved: SavedGame, outcome: Outcome, day: date, own: bool = True) -> Result | None:
        """End a game where it stands and enter its result, as yet without a name. A game counts once.

        Giving up a game that another copy has played on or discarded enters nothing, and returns None.
        """
        if not (receipt := games.note_moves(saved)).finished:
            self._write(lambda db: games.rows_to_finish(db, saved, receipt, outcome, day, own))
            saved.receipt = receipt._replace(finished=True)
        if (stored := self._stored(games.result_key(receipt))) is None:
            return None
        saved.aided = bool(stored.aided)
        return results.as_result(stored)

    def set_name(self, result: Result, name: str) -> None:
        if row := self._stored(result.key):
            self._write(lambda db: [row._replace(renamed=row.renamed + 1, name=storable_text(name))])

    def best(self, game: Game, aided: bool, positive_only: bool = False) -> list[Result]:
        """The best five of the player's own: higher score, then shorter time, then earlier."""
        ranked = self._read(lambda db: results.best(db, game, aided))
        return [result for result in ranked if result.score > 0 or not positive_only]

    def statistics(self, game: Game) -> Statistics:
        return self._read(lambda db: results.statistics(db, game))

    def past_games(self, game: Game | None = None, offset: int = 0, limit: int = 10) -> list[Result]:
        """The newest comes first."""
        return self._read(lambda db: results.past(db, game, offset, limit))

    def count_past_games(self, game: Game | None = None) -> int:
        return self._read(lambda db: results.count(db, game))

    def history_of(self, result: Result) -> History | None:
        """The game at its last move, or None if its moves were not kept."""
        row = self._stored(result.key)
        history = replayed(row) if row else None
        return history if row and history and history.cursor == row.length else None

    def days_won(self, game: Game) -> set[date]:
        """The days whose daily deal the player has won, whenever that was."""
        return self._read(lambda db: results.days_won(db, game))

    def _stored(self, key: str) -> ResultRow | None:
        return self._read(lambda db: schema.find(db, ResultRow, key))


def _serialized(db: Connection) -> bytes:
    with files.examining():
        require(schema.is_intact(db))
    return files.without_log(db.serialize())
