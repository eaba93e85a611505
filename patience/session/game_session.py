"""One game in progress: its clock, its aids, undo, saving, giving up and the result."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto

from patience.cards import Move, Position
from patience.cards.shortcuts import finishing_moves, safe_moves
from patience.search.work import Task
from patience.storage.records import Outcome, Result, SavedGame
from patience.storage.store import Store

from . import playback
from .dead_end import DeadEndCheck
from .hints import Hint, Hints
from .options import Options
from .playback import Change
from .proofs import Outcome as Winnability
from .proofs import Proofs

LAST_GAME = "last_game"  # the name under which it is remembered
SECONDS_PER_BORROWED_MOVE = 3.0  # a move of the demo or of a replay must not come free
_SECONDS_BETWEEN_SAVES = 5  # the playing time that a crash may cost
_SECONDS_BETWEEN_LOOKS = 2  # at what another copy has stored; a change of focus looks at once
_SECONDS_BEHIND_DIALOG = 8  # before the cards are hidden, so that the clock can stop
_SECONDS_AWAY = 5  # before the game pauses


class Sight(Enum):
    """How the player sees the cards."""

    CLEAR = auto()
    BEHIND_DIALOG = auto()
    UNATTENDED = auto()  # the window shows, but another one has the focus
    NONE = auto()  # it is minimised or covered


class Session:
    """Moves are made at once. What is slow waits for `catch_up`, so that the picture can come first."""

    def __init__(self, saved: SavedGame, store: Store, options: Options, today: Callable[[], date]) -> None:
        self.history = saved.history
        self.game = saved.history.game
        self.result: Result | None = None
        self.over = False  # won or given up; a game that does not count has no result even so
        self.finish: list[Move] = []  # the rest of the game, once it is a mere formality
        self.overtaken = False  # another copy has played on or ended the game, and `follow` is due
        self.dealing = False  # a new game's cards do not lie yet
        self._saved = saved
        self._store = store
        self._options = options
        self._today = today
        self._proofs = Proofs(self.history)
        self._hints = Hints(self.history, self._proofs)
        self._dead_end = DeadEndCheck(self.history)
        self._examined: Position | None = None
        self._unsaved = True
        self._unrevealed = False
        self._seconds_since_look = 0.0
        self._sight, self._seconds_of_sight = Sight.CLEAR, 0.0

    @property
    def seconds(self) -> float:
        return self._saved.seconds

    @property
    def aided(self) -> bool:
        return self._saved.aided

    @property
    def daily(self) -> date | None:
        """A deal that is played ahead of its day is not called daily until then."""
        day = self._saved.daily
        return day if day and day <= self._today() else None

    @property
    def won(self) -> bool:
        return self.game.won(self.history.position)

    @property
    def stuck(self) -> bool:
        return self._dead_end.is_found

    @property
    def begun(self) -> bool:
        """Whether a move has been made at this table, even if it was taken back."""
        return len(self.history.moves) > self._saved.taken_over

    # Moves

    def play(self, moves: Sequence[Move]) -> Change:
        """The player's moves, and by option the safe ones that follow. One undo takes them all back."""
        first = self.history.cursor
        change = self._play(moves)
        pulled_back = any(move.source in self.game.foundations for move in moves)  # it must not fly home
        if self._options.is_on("auto_home") and not pulled_back:
            change.steps.extend(
                playback.play(self.history, safe_moves(self.game, self.history.position)).steps
            )
        self._saved.joined.update(range(first + 1, self.history.cursor))
        return change

    def play_for_player(self, move: Move) -> Change:
        """A move of the demo."""
        self._mark_aided()
        change = self._play([move])
        self._saved.borrowed.add(self.history.cursor - 1)
        self._saved.seconds += SECONDS_PER_BORROWED_MOVE
        return change

    def undo(self) -> Change:
        cursor = max(self.history.cursor - 1, 0)
        while cursor in self._saved.joined:
            cursor -= 1
        self._mark_aided()
        return self._go_to(cursor, with_steps=True)

    def redo(self) -> Change:
        cursor = min(self.history.cursor + 1, len(self.history.moves))
        while cursor in self._saved.joined:
            cursor += 1
        return self._go_to(cursor, with_steps=True)

    def go_back_to(self, cursor: int) -> Change:
        """Keep only so many moves. The rest can be redone."""
        self._mark_aided()
        return self._go_to(cursor, with_steps=False)

    def follow(self) -> Change:
        """Take an overtaken game as the other copy has stored it. If it has ended, its result is not ours."""
        change, stored = Change(self.history.position, []), self._store.as_stored(self._saved)
        history, theirs = self.history, stored.history
        history.moves, history.positions, history.cursor = theirs.moves, theirs.positions, theirs.cursor
        stored.history, self._saved = history, stored
        self.overtaken, self.over = False, stored.row.state != "playing"
        self._note_new_position()
        self._unsaved = False
        return change

    def _play(self, moves: Sequence[Move]) -> Change:
        saved, first = self._saved, self.history.cursor
        change = playback.play(self.history, moves)
        saved.joined = {index for index in saved.joined if index < first}
        saved.borrowed = {index for index in saved.borrowed if index < first}
        # Only a game that was taken over and never touched has no moves beyond these.
        saved.taken_over = min(saved.taken_over, first)
        self._note_new_position()
        return change

    def _go_to(self, cursor: int, with_steps: bool) -> Change:
        self._note_new_position()
        return playback.go_to(self.history, cursor, with_steps)

    def _note_new_position(self) -> None:
        self.finish, self.dealing = [], False
        self._dead_end.cancel()
        self._examined, self._unsaved = None, True

    # Aids

    def asks_before_aid(self, always: bool = False) -> bool:
        """Whether the player must first be told that an aid marks the result."""
        return not self.aided and (always or self._options.is_on("warn_of_aid"))

    def hint(self) -> Task[Hint | None]:
        self._mark_aided()
        return self._hints.hint()

    def winnability(self) -> Task[Winnability]:
        """Whether the game can be won with full sight of all cards: "won", "lost" or "unknown"."""
        self._mark_aided()
        return self._proofs.winnability()

    def last_winnable(self) -> Task[int | None]:
        self._mark_aided()
        return self._proofs.last_winnable()

    def _mark_aided(self) -> None:
        """The deck too, even if this game is aided already: another may have the same cards."""
        self._saved.aided = self._unrevealed = self._unsaved = True

    # The clock

    def start_clock(self) -> None:
        """The opening deal lies on the table."""
        self.dealing = False

    def pass_time(self, seconds: float, sight: Sight) -> None:
        """Time decides between wins, so an unaided game's clock runs exactly while its cards can be seen."""
        if sight is not self._sight:
            self._sight, self._seconds_of_sight = sight, 0.0
            self._unsaved = True
        self._seconds_of_sight += seconds
        self._seconds_since_look += seconds if sight is Sight.CLEAR or sight is Sight.UNATTENDED else 0
        if sight is Sight.NONE or self.dealing or self.over or self.won or self.hides_cards:
            return
        if sight is not Sight.BEHIND_DIALOG or not self.aided:
            before, self._saved.seconds = self.seconds, self.seconds + seconds
            self._unsaved |= before // _SECONDS_BETWEEN_SAVES != self.seconds // _SECONDS_BETWEEN_SAVES

    def note_input(self) -> None:
        """Somebody is there, though the window may not have the focus."""
        if self._sight is not Sight.BEHIND_DIALOG:
            self._seconds_of_sight = 0.0

    @property
    def hides_cards(self) -> bool:
        timed = not (self._options.classic or self.aided or self.over)
        return (
            timed and self._sight is Sight.BEHIND_DIALOG and self._seconds_of_sight > _SECONDS_BEHIND_DIALOG
        )

    @property
    def should_pause(self) -> bool:
        away = self._sight in (Sight.UNATTENDED, Sight.NONE) and self._seconds_of_sight > _SECONDS_AWAY
        return away and not (self._options.classic or self.over)

    # Saving, and the end

    @property
    def behind(self) -> bool:
        """Whether `catch_up` has work to do."""
        look_is_due = self._seconds_since_look >= _SECONDS_BETWEEN_LOOKS
        return not (self.over or self.overtaken) and (
            self._unsaved or look_is_due or self._examined is None or self._dead_end.is_running
        )

    def catch_up(self) -> None:
        """Store what has changed, enter a win, and look for another copy's moves, a finish or a dead end."""
        if self._unrevealed:
            self._unrevealed = False
            self._store.reveal(self.game, self.history.deck)
        if not self.behind:
            return
        if self._options.remembered(LAST_GAME) != self.game.name:
            self._options.remember(LAST_GAME, self.game.name)
        if self.won:
            self._end("won")
            return
        store, saved = self._store, self._saved
        self.overtaken = not store.save(saved) if self._unsaved else store.is_overtaken(saved)
        self._unsaved, self._seconds_since_look = False, 0.0
        if self._examined is None:
            self._examined = self.history.position
            if not self._options.classic:
                self.finish = finishing_moves(self.game, self.history.view)
                if not self.finish:
                    self._dead_end.restart()
        self._dead_end.step()

    def leave(self) -> None:
        """The game goes off the table, and is kept with its time."""
        self._unsaved = True
        self.catch_up()

    def asks_before_giving_up(self) -> bool:
        """There is nothing to ask about a game that was only looked at, or that is decided."""
        self.catch_up()
        return self.begun and not (self.finish or self.stuck or self.over)

    def give_up(self, even_unbegun: bool = False) -> Change:
        """End the game. With only the finish left, it is won.

        One that was only looked at does not count, and one that is overtaken is left to the other copy.
        """
        self.leave()
        change = Change(self.history.position, [])
        if self.over or self.overtaken:
            pass
        elif self.finish and self.begun:
            change = self.play(self.finish)
            self.catch_up()
        elif self.begun or even_unbegun:
            self._end("lost" if self._dead_end.conclude() else "abandoned")
        else:
            self._store.discard(self._saved)
        self.over, self.overtaken = True, False
        return change

    def _end(self, outcome: Outcome) -> None:
        self.result = self._store.finish(self._saved, outcome, self._today(), self._is_by_player())
        self.over, self.overtaken = self.result is not None, self.result is None

    def _is_by_player(self) -> bool:
        """Not if most of the moves that stand were borrowed, or the winning one. The finish is no merit."""
        game, history = self.game, self.history
        borrowed = {index for index in self._saved.borrowed if index < history.cursor}
        decisive = history.cursor
        while self.won and decisive:
            position, move = history.positions[decisive - 1], history.moves[decisive - 1]
            if not (game.is_homeward(position, move) or move in game.finishing_choices(position)):
                break
            decisive -= 1
        given_the_win = self.won and (history.cursor - 1 in borrowed or not self.begun)
        return 2 * len(borrowed) <= decisive and not given_the_win
