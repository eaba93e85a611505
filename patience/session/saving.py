"""Keeps a game in progress and its stored row alike, while other copies of the program may play it too."""

from dataclasses import fields
from datetime import date

from patience.storage.records import Outcome, Result, SavedGame
from patience.storage.store import Store

_SECONDS_BETWEEN_SAVES = 5  # the playing time that a crash may cost
_SECONDS_BETWEEN_CHECKS = 2  # of what another copy has stored


class Autosave:
    """Notes what has to be stored, and stores it at the next `flush`."""

    def __init__(self, saved: SavedGame, store: Store) -> None:
        self.changed = True
        self.outdated = False  # another copy has played on or ended the game
        self._saved = saved
        self._store = store
        self._revealed_on: date | None = None
        self._seconds_since_check = 0.0

    @property
    def is_due(self) -> bool:
        return self._needs_saving or self._seconds_since_check >= _SECONDS_BETWEEN_CHECKS

    @property
    def _needs_saving(self) -> bool:
        return self.changed or self._saved.seconds - self._saved.row.seconds >= _SECONDS_BETWEEN_SAVES

    def pass_time(self, seconds: float) -> None:
        self._seconds_since_check += seconds

    def note_aid(self, today: date) -> None:
        """Mark the game as aided, and its deck too, since another game may have the same cards."""
        self._saved.aided, self.changed, self._revealed_on = True, True, today

    def flush_aid(self) -> None:
        """Store that the deck was revealed. That holds even if the game is over or outdated."""
        if self._revealed_on:
            self._store.reveal(self._saved.history.game, self._saved.history.deck, self._revealed_on)
            self._revealed_on = None

    def flush(self) -> None:
        """Store the game if it has changed, and find out whether it is outdated."""
        store, saved = self._store, self._saved
        self.outdated = not store.save(saved) if self._needs_saving else store.is_outdated(saved)
        self.changed, self._seconds_since_check = False, 0.0

    def finish(self, outcome: Outcome, today: date) -> Result | None:
        """Store the result, or return None if the game is outdated."""
        result = self._store.finish(self._saved, outcome, today)
        self.outdated = result is None
        return result

    def discard(self) -> None:
        self._store.discard(self._saved)

    def reload(self) -> None:
        """Load what another copy has stored, into the same objects, since the table holds them."""
        stored, history = self._store.as_stored(self._saved), self._saved.history
        theirs, stored.history = stored.history, history
        history.moves, history.positions, history.cursor = theirs.moves, theirs.positions, theirs.cursor
        for field in fields(stored):
            setattr(self._saved, field.name, getattr(stored, field.name))
        self.changed = self.outdated = False
