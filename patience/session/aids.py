"""What the coach and the solver can tell the player during a game, and the demo."""

from collections.abc import Callable

from patience.cards import Move
from patience.cards.history import History
from patience.search.work import Task

from .dead_end import DeadEndCheck
from .hints import Hint, Hints
from .playback import Playback
from .proofs import Outcome, Proofs


class Aids:
    """The aids of one game. Each calls `on_use` first."""

    def __init__(self, history: History, on_use: Callable[[], object]) -> None:
        self._history = history
        self._on_use = on_use
        self._proofs = Proofs(history)
        self._hints = Hints(history, self._proofs)

    def hint(self) -> Task[Hint | None]:
        self._on_use()
        return self._hints.hint()

    def winnability(self) -> Task[Outcome]:
        """Whether the game can be won with full sight of all cards: "won", "lost" or "unknown"."""
        self._on_use()
        return self._proofs.winnability()

    def last_winnable(self) -> Task[int | None]:
        """How many moves to keep so that the game can be won again."""
        self._on_use()
        return self._proofs.last_winnable()

    def demo(self) -> "Demo":
        self._on_use()
        return Demo(self._history.copy(self._history.cursor))


class Demo(Playback):
    """A copy of a game that the coach plays on. Nothing of it is stored."""

    def __init__(self, history: History) -> None:
        super().__init__(history, first=history.cursor)
        self._hints = Hints(history, Proofs(history))

    def next_move(self) -> Task[Move | None]:
        """The coach's move after the last one, or None if the game is won or leads nowhere."""
        if self.history.game.won(self.history.position):
            return None
        (dead_end := DeadEndCheck(self.history)).restart()
        while dead_end.is_running:
            dead_end.step()
            yield 0.0
        if dead_end.is_found:
            return None
        hint = yield from self._hints.hint()
        return hint.move if hint else None

    def append(self, move: Move) -> None:
        """Add a move at the end, where the cursor stays until the next step."""
        self.history.play(move)
        self.history.cursor, self.length = self.length, self.length + 1
