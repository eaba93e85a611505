"""One game in progress: its moves, undo, giving up and the result."""

from collections.abc import Callable, Sequence
from datetime import date

from patience.cards import Move
from patience.cards.shortcuts import finishing_moves, safe_moves
from patience.storage.records import Outcome, Result, SavedGame
from patience.storage.store import Store

from . import playback
from .aids import Aids
from .clock import Clock, Sight
from .dead_end import DeadEndCheck
from .options import Options
from .playback import Change
from .saving import Autosave

LAST_GAME = "last_game"  # the setting that names the game played last


class Session:
    """A game in progress. Moves are made at once, and what is slow waits for `catch_up`, after drawing."""

    def __init__(self, saved: SavedGame, store: Store, options: Options, today: Callable[[], date]) -> None:
        self.key = saved.row.key
        self.history = saved.history
        self.game = saved.history.game
        self.clock = Clock(saved, may_pause=not options.classic)
        self.aids = Aids(self.history, on_use=self._note_aid)
        self.result: Result | None = None
        self.over = False  # won or given up; a game that was only looked at has no result even so
        self.finish: list[Move] = []  # the moves that win, once they need no thought
        self.dealing = False  # the opening is still being dealt
        self._saved = saved
        self._autosave = Autosave(saved, store)
        self._dead_end = DeadEndCheck(self.history)
        self._options = options
        self._today = today
        self._examined = False  # whether the present position has been looked at for a finish or a dead end

    @property
    def seconds(self) -> float:
        return self._saved.seconds

    @property
    def aided(self) -> bool:
        return self._saved.aided

    @property
    def practice(self) -> bool:
        """Whether it was taken over after the deal, and so counts for nothing."""
        return self._saved.practice

    @property
    def daily(self) -> date | None:
        """The day whose daily deal it is, unless that day is yet to come."""
        day = self._saved.daily
        return day if day and day <= self._today() else None

    @property
    def won(self) -> bool:
        return self.game.won(self.history.position)

    @property
    def stuck(self) -> bool:
        """Whether it is at a dead end."""
        return self._dead_end.is_found

    @property
    def may_be_stuck(self) -> bool:
        """Whether the search for a dead end is still going on."""
        return self._dead_end.is_running and not (self.over or self.outdated)

    @property
    def begun(self) -> bool:
        """Whether a move has been made at this table, even if it was taken back."""
        return len(self.history.moves) > self._saved.taken_over

    @property
    def outdated(self) -> bool:
        """Whether another copy has played on or ended the game, so that `follow` is due."""
        return self._autosave.outdated and not self.over

    # Moves

    def play(self, moves: Sequence[Move]) -> Change:
        """Make the player's moves, and by option the safe ones that follow. One undo takes them all back."""
        saved, history, first = self._saved, self.history, self.history.cursor
        change = playback.play(history, moves)
        pulled_back = any(move.source in self.game.foundations for move in moves)  # it must not fly home
        if self._options.is_on("auto_home") and not pulled_back:
            change.steps.extend(playback.play(history, safe_moves(self.game, history.position)).steps)
        saved.joined = {index for index in saved.joined if index < first}
        saved.joined.update(range(first + 1, history.cursor))
        saved.taken_over = min(saved.taken_over, first)
        self._note_new_position()
        return change

    def undo(self) -> Change:
        cursor = max(self.history.cursor - 1, 0)
        while cursor in self._saved.joined:
            cursor -= 1
        self._note_aid()
        return self._go_to(cursor, with_steps=True)

    def redo(self) -> Change:
        cursor = min(self.history.cursor + 1, len(self.history.moves))
        while cursor in self._saved.joined:
            cursor += 1
        return self._go_to(cursor, with_steps=True)

    def go_back_to(self, cursor: int) -> Change:
        """Keep only so many moves. The rest can be redone."""
        self._note_aid()
        return self._go_to(cursor, with_steps=False)

    def follow(self) -> Change:
        """Load an outdated game as the other copy has stored it. If it has ended, its result is not ours."""
        change = Change(self.history.position, [])
        self._note_new_position()
        self._autosave.reload()
        if self._saved.row.state != "playing":
            self._close()
        return change

    def _go_to(self, cursor: int, with_steps: bool) -> Change:
        self._note_new_position()
        return playback.go_to(self.history, cursor, with_steps)

    def _note_new_position(self) -> None:
        self.finish, self.dealing = [], False
        self._dead_end.cancel()
        self._examined, self._autosave.changed = False, True

    # Aids and time

    def asks_before_aid(self, always: bool = False) -> bool:
        """Whether the player must first be told that an aid marks the result."""
        return not self.aided and (always or self._options.is_on("warn_of_aid"))

    def _note_aid(self) -> None:
        self._autosave.note_aid(self._today())

    def start_clock(self) -> None:
        """Called once the opening deal lies on the table."""
        self.dealing = False

    def pass_time(self, seconds: float, sight: Sight) -> None:
        """Advance the clock. A change of sight saves the game, which also finds another copy's moves."""
        self._autosave.changed |= sight is not self.clock.sight
        self._autosave.pass_time(seconds if sight in (Sight.CLEAR, Sight.UNATTENDED) else 0)
        self.clock.advance(seconds, sight, in_play=not (self.dealing or self.over or self.won))

    # Saving, and the end

    @property
    def behind(self) -> bool:
        """Whether `catch_up` has work to do."""
        has_work = self._autosave.is_due or not self._examined or self._dead_end.is_running
        return has_work and not (self.over or self.outdated)

    def catch_up(self) -> None:
        """Store what has changed, enter a win, and look for another copy's moves, a finish or a dead end."""
        self._autosave.flush_aid()
        if not self.behind:
            return
        if self._options.remembered(LAST_GAME) != self.game.name:
            self._options.remember(LAST_GAME, self.game.name)
        if self.won:
            self._end("won")
            return
        if self._autosave.is_due:
            self._autosave.flush()
        if not self._examined:
            self._examined = True
            if not self._options.classic:
                self.finish = finishing_moves(self.game, self.history.view)
                if not self.finish:
                    self._dead_end.restart()
        self._dead_end.step()

    def leave(self) -> None:
        """Store the game with its time, as it goes off the table."""
        self._autosave.changed = True
        self.catch_up()

    def asks_before_giving_up(self) -> bool:
        """Whether the game counts, has been begun and is still undecided."""
        self.catch_up()
        return self.begun and not (self.finish or self.stuck or self.over or self.practice)

    def give_up(self, even_unbegun: bool = False) -> Change:
        """End the game. With only the finish left, it is won.

        One that was only looked at gets no result, and one that is outdated is left to the other copy.
        """
        self.leave()
        change = Change(self.history.position, [])
        if self.over or self.outdated:
            pass
        elif self.finish and self.begun:
            change = self.play(self.finish)
            self.catch_up()
        elif self.begun or even_unbegun:
            self._end("lost" if self._dead_end.conclude() else "abandoned")
        else:
            self._autosave.discard()
        self._close()
        return change

    def _end(self, outcome: Outcome) -> None:
        self.result = self._autosave.finish(outcome, self._today())
        if self.result:
            self._close()

    def _close(self) -> None:
        self.over, self.clock.may_pause = True, False
