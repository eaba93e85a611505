"""What the search needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from patience.cards import Game, Move, Position, View

from .line import Line
from .shortening import shorten
from .work import Budget, Work, until

# A position as bytes, which are small, hash quickly and are ignored by the garbage collector. The first
# byte is the *stage*: a number that no move raises, such as that of the deals left.
State = bytes
WON = 0  # the stage of a won game
SEPARATOR = b"\xff"  # between the piles of a state

Action = TypeVar("Action")
_Value = TypeVar("_Value")
_MOST_ENTRIES = 20_000
_EFFORT_PER_MOVE = 100


class Model(ABC, Generic[Action]):
    """A compact form of a game's rules, in which equivalent positions are one state.

    A *safe* move sends a card home and provably spoils no win. A position is *settled* once none is left,
    and the search sees no others. Costs and similarity keys may be guesses. All else must be exact, because
    a proof of "lost" rests on it.

    A *blind* model is made from a view, for the coach. It has no deal of unseen cards among its successors:
    `can_deal` says where one is allowed, and the action None stands for it.
    """

    effort_per_successor: int  # roughly in microseconds
    cost_per_action = 1  # makes the search prefer the shorter way to equally good states
    cost_per_commitment = 0  # for an action that cannot be taken back, in a blind model
    plans_past_cards = False  # whether a blind search goes on after turning a card up, as if it were useless
    cost_per_repeat = 0  # for each state with the same similarity key that has been expanded
    cost_per_doubling = 0  # a penalty that spreads the search over a stage's entry states
    last_stage_factor = 1  # how many times as many states the last stage may expand as the others

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        """The model covers all that can follow the position."""
        self.game = game
        self.blind = blind

    @abstractmethod
    def pack(self, position: Position) -> State:
        """The position's state."""

    @abstractmethod
    def successors(self, state: State) -> list[tuple[int, State, Action]]:
        """The cost, the settled state and the action for each choice."""

    @abstractmethod
    def cost(self, state: State) -> int:
        """An estimate of how far the win is. Only its differences matter."""

    @abstractmethod
    def moves_for(self, position: Position, action: Action) -> list[Move]:
        """The moves that carry out an action, without the safe moves that follow it."""

    def safe_moves(self, position: Position) -> list[Move]:
        """The moves that take one safe card home, if there is one."""
        return []

    def is_hopeless(self, state: State) -> bool:
        """True only if it is certain, without any search, that no win is left."""
        return False

    def similarity_key(self, state: State) -> Hashable:
        """Equal for states so much alike that the search should try others first."""
        return state

    def makes_progress(self, earlier: State, later: State) -> bool:
        """Whether a card has shown or more are home: by default, the stage is lower or the state shorter."""
        return later[0] < earlier[0] or len(later) < len(earlier)

    def effort_to_expand(self, successors: int) -> int:
        """The effort of one expansion. Finding the choices takes about as long as making four of them."""
        return self.effort_per_successor * (successors + 4)

    # For the coach

    @staticmethod
    def hidden_order_matters(view: View) -> bool:
        """Whether the order of the unseen cards can change the game. If not, the coach asks the solver."""
        return len(set(view.unseen)) > 1

    def can_deal(self, state: State) -> bool:
        """Whether unseen cards can be dealt in this state."""
        return state[0] > WON + 1

    def card_turned(self, state: State, successor: State, action: Action) -> Hashable:
        """A key for the face-down card that the action turns up, or None if it turns none."""
        return None

    def commits(self, state: State, successor: State, action: Action) -> bool:
        """Whether the action cannot be taken back, and so had better wait until more cards are known."""
        return False

    def can_follow(self, state: State, actions: Iterable[Action]) -> bool:
        """Whether actions that could be played before a card was turned up are still possible after it."""
        return True

    def face_down(self, state: State) -> int:
        """The number of face-down cards outside the stock."""
        return 0

    def is_open(self, state: State) -> bool:
        """Whether no card is left to show."""
        return not (self.can_deal(state) or self.face_down(state))

    def state_before_card(self, view: View, move: Move) -> State:
        """The state of the coach's candidate that ends with this move, which shows a card."""
        return self.pack(view)

    def revealed(self, state: State) -> State:
        """A blind candidate's state once its cards have shown. This model is not blind, and supplies them."""
        return next(successor for _, successor, _ in self.successors(state) if successor[0] < state[0])

    # From actions to moves

    def settled(self, position: Position) -> Position:
        """The position after its safe moves."""
        line = Line(self.game, position)
        sum(self._play_safe_moves(line))
        return line.end

    def build_line(self, start: Position, actions: Sequence[Action], budget: Budget) -> Work[Line]:
        """Plays the actions by the real rules, and takes out the moves that turn out to be needless."""
        line = Line(self.game, start)
        yield from self._play_safe_moves(line)
        for action in actions:
            for move in self.moves_for(line.end, action):
                line.play([move])
                yield _EFFORT_PER_MOVE
            yield from self._play_safe_moves(line)
        last = line.cut_at_new_card() if self.blind else []
        end, goal = line.end, self.pack(line.end)
        piles = [pile for move in last for pile in move[:2] if pile in self.game.places]

        def is_goal(position: Position) -> bool:
            return self.pack(position) == goal and all(position[pile] == end[pile] for pile in piles)

        yield from until(budget.is_overdue, shorten(line, is_goal))
        line.play(last)
        return line

    def _play_safe_moves(self, line: Line) -> Work[None]:
        while moves := self.safe_moves(line.end):
            line.play(moves)
            yield _EFFORT_PER_MOVE
        yield _EFFORT_PER_MOVE


class Memo(dict[bytes, _Value]):
    """The results of a function by its argument. It is emptied when it is full."""

    def __init__(self, function: Callable[[bytes], _Value]) -> None:
        self._function = function

    def __missing__(self, key: bytes) -> _Value:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self._function(key)
        return value
