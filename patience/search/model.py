"""What the search needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from patience.cards import Game, Move, Position, View

# A position, packed so that symmetric twins are equal. Bytes are small, hash quickly and are nothing to the
# garbage collector. The first byte is the *stage*, which no move raises.
State = bytes
WON = 0  # the stage of a won game
SEPARATOR = b"\xff"  # between the piles of a state

Action = TypeVar("Action")
_Value = TypeVar("_Value")
_MOST_ENTRIES = 20_000


class Model(ABC, Generic[Action]):
    """A game without its symmetries and its needless choices.

    A *safe* move goes home and provably spoils no win. A position is *settled* once none is left, and the
    search sees no others. A model may guess in its costs and kinds, and nowhere else: a proof of "lost"
    rests on all the rest.

    A *blind* model is made of a view, whose hidden cards are made up. The shared planners expect of it
    that it never shows a card.
    """

    effort_per_child: int  # roughly in microseconds
    chance_if_open = 0.5  # of winning after all, when no card is hidden and half a second decides nothing
    has_honest_chance = False  # whether a survey bears the coach's chances out, so that they may be shown
    cost_per_action = 1  # keeps the search from wandering among equally good states
    cost_per_repeat = 0  # for each state of the same kind that the search has already expanded
    cost_per_doubling = 0  # of the states of a family expanded: a deal that looks bad gets its turn too
    last_stage_factor = 1  # how much more room the last stage gets than the others

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        self.game = game
        self.blind = blind

    @staticmethod
    def holds_secret(view: View) -> bool:
        """Whether it matters where the unseen cards lie."""
        return len(set(view.unseen)) > 1

    @abstractmethod
    def pack(self, position: Position) -> State: ...

    @abstractmethod
    def children(self, state: State) -> list[tuple[int, State, Action]]:
        """The cost, the settled state and the action for each choice. A low cost is promising."""

    @abstractmethod
    def cost(self, state: State) -> int: ...

    @abstractmethod
    def spell(self, position: Position, action: Action) -> list[Move]:
        """The moves that carry out an action, without the safe moves that follow it."""

    def safe_moves(self, position: Position) -> list[Move]:
        """The moves that take one safe card home, or none."""
        return []

    def is_hopeless(self, state: State) -> bool:
        """True only if it is certain, without any search, that no win is left."""
        return False

    def kind(self, state: State) -> Hashable:
        """Equal for states that differ only in trifles."""
        return state

    def makes_progress(self, earlier: State, later: State) -> bool:
        """Whether a card has shown, or more are home. Here, either lowers the stage or shortens the state."""
        return later[0] < earlier[0] or len(later) < len(earlier)

    def effort_to_expand(self, children: int) -> int:
        """Finding the choices takes about as long as making four of them."""
        return self.effort_per_child * (children + 4)


class Memo(dict[bytes, _Value]):
    """Works out what it lacks, and forgets everything when it is full."""

    def __init__(self, work_out: Callable[[bytes], _Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: bytes) -> _Value:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
