"""One game in progress: its clock, its aids, undo, saving, giving up and the result."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto

from patience.cards import Move, Position
from patience.cards.shortcuts import finishing_moves, safe_moves
from patience.search.dead_end import is_dead_end
from patience.storage.records import Outcome, Result, SavedGame
from patience.storage.store import Store

from . import playback
from .coach import Coach, Hint, Task
from .options import Options
from .playback import Change

SECONDS_PER_BORROWED_MOVE = 3.0  # a move of the demo or of a replay must not come free
_SECONDS_BETWEEN_SAVES = 5  # the playing time that a crash may cost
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
        self.stuck = False  # at a dead end
        self.dealing = False  # a new game's cards do not lie yet
        self._saved = saved
        self._store = store
        self._options = options
        self._today = today
        self._coach = Coach(self.history)
        self._examined: Position | None = None
        self._unsaved = True
        self._unrevealed = False
        self._last_move_borrowed = False
        self._sight, self._seconds_of_sight = Sight.CLEAR, 0.0

    @property
    def seconds(self) -> float:
        return self._saved.seconds

    @property
    def aided(self) -> bool:
        return self._saved.aided

    @property
    def daily(self) -> date | None:
        return self._saved.daily

    @property
    def won(self) -> bool:
        return self.game.won(self.history.position)

    @property
    def begun(self) -> bool:
        """Whether a move has been made at this table, even if it was taken back."""
        return len(self.history.moves) > self._saved.borrowed

    # Moves

    def play(self, moves: Sequence[Move]) -> Change:
        """The player's moves, and by option the safe ones that follow. One undo takes them all back."""
        first = self.history.cursor
        change = self._play(moves, borrowed=False)
        if self._options.is_on("auto_home"):
            change.steps.extend(
                playback.play(self.history, safe_moves(self.game, self.history.position)).steps
            )
        self._saved.joined.update(range(first + 1, self.history.cursor))
        return change

    def play_for_player(self, move: Move) -> Change:
        """A move of the demo."""
        self._mark_aided()
        change = self._play([move], borrowed=True)
        # Only a game that was taken over and never touched has nothing but borrowed moves.
        self._saved.borrowed = min(self._saved.borrowed + 1, len(self.history.moves) - 1)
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

    def _play(self, moves: Sequence[Move], borrowed: bool) -> Change:
        saved, first = self._saved, self.history.cursor
        change = playback.play(self.history, moves)
        saved.joined.difference_update([index for index in saved.joined if index >= first])
        saved.borrowed = min(saved.borrowed, first)
        self._last_move_borrowed = borrowed
        self._note_new_position()
        return change

    def _go_to(self, cursor: int, with_steps: bool) -> Change:
        self._note_new_position()
        return playback.go_to(self.history, cursor, with_steps)

    def _note_new_position(self) -> None:
        self.finish, self.stuck, self.dealing = [], False, False
        self._examined, self._unsaved = None, True

    # Aids

    def asks_before_aid(self, always: bool = False) -> bool:
        """Whether the player must first be told that an aid marks the result."""
        return not self.aided and (always or self._options.is_on("warn_of_aid"))

    def hint(self) -> Task[Hint | None]:
        self._mark_aided()
        return self._coach.hint()

    def winnability(self) -> Task[str]:
        """Whether the game can be won with full sight of the stock: "won", "lost" or "unknown"."""
        self._mark_aided()
        return self._coach.winnability()

    def last_winnable(self) -> Task[int | None]:
        self._mark_aided()
        return self._coach.last_winnable()

    def _mark_aided(self) -> None:
        if not self.aided:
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
        return not self.over and (self._unsaved or self._examined is None)

    def catch_up(self) -> None:
        """Store what has changed, enter a win, and look for a finish or a dead end."""
        if not self.behind:
            return
        if self._unrevealed:
            self._unrevealed = False
            self._store.reveal(self.game, self.history.deck)
        if self.won:
            self._end("won")
            return
        if self._unsaved:
            self._store.save(self._saved)
            self._unsaved = False
        if self._examined is None:
            self._examined = position = self.history.position
            if not self._options.classic:
                self.finish = finishing_moves(self.game, position)
                self.stuck = not self.finish and is_dead_end(self.game, position)

    def leave(self) -> None:
        """The game goes off the table, and is kept with its time."""
        self._unsaved = True
        self.catch_up()

    def asks_before_giving_up(self) -> bool:
        """There is nothing to ask about a game that was only looked at, or that is decided."""
        self.catch_up()
        return self.begun and not (self.finish or self.stuck or self.over)

    def give_up(self, even_unbegun: bool = False) -> Change:
        """End the game. With only the finish left, it is won. One that was only looked at does not count."""
        self.catch_up()
        change = Change(self.history.position, [])
        # If another copy has played on, the win is for that one to enter.
        if self.finish and self.begun and not self._store.is_overtaken(self._saved):
            change = self.play(self.finish)
            self.catch_up()
        elif not self.over and (self.begun or even_unbegun):
            self._end("lost" if is_dead_end(self.game, self.history.position) else "abandoned")
        elif not self.over:
            self._store.discard(self._saved)
            self.over = True
        return change

    def _end(self, outcome: Outcome) -> None:
        history, decisive = self.history, self.history.cursor
        while (
            outcome == "won"
            and decisive
            and self.game.is_homeward(history.positions[decisive - 1], history.moves[decisive - 1])
        ):
            decisive -= 1  # the finish is nobody's merit
        mostly_borrowed = 2 * self._saved.borrowed > decisive
        own = not (mostly_borrowed or (outcome == "won" and self._last_move_borrowed))
        self.result = self._store.finish(self._saved, outcome, self._today(), own)
        self.over = True
