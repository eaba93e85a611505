"""All the work on one position: a search for the best line, and that line as real moves."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from typing import Any, Literal

from patience.cards import Game, Move, Position

from .dead_end import way_to_progress
from .line import Line, shorten
from .lookup import model_of
from .model import State

Winnability = Literal["won", "lost", "unknown"]

_EFFORT_PER_SPELLED_MOVE = 100
_EFFORT_TO_PACK = 40
_EFFORT_TO_SALVAGE = 40_000


class Planner(ABC):
    """Run `search` for as long as there is time, then `write_out`, and read `line` or `plan`.

    A *blind* planner is given a view, whose hidden cards are made up, and plans as far as the next card
    that shows. Any other is a *solver*: it takes the cards for true, and looks for a win.
    """

    blind: bool
    noise = 0.0  # by how much two thorough estimates of one chance may differ
    is_thorough = False  # set it to have a planner that samples go on sharpening its chance

    def __init__(self, game: Game, position: Position) -> None:
        self.game = game
        self.model = model_of(game, position, self.blind)
        self.line = Line(game, position)
        self.outcome: Winnability = "unknown"  # anything else has been proved
        self.nodes = 0
        self.shunned: set[State] = set()

    @abstractmethod
    def search(self) -> Iterator[int]:
        """Works in small pieces and yields the effort of each. It may be left after any of them."""

    @abstractmethod
    def write_out(self) -> Iterator[int]:
        """Plays the best that the search has found on `line`. Even without a search, that is something."""

    @property
    def chance(self) -> float:
        """Of winning, for one who follows the line."""
        return self.estimate() if self.outcome == "unknown" else float(self.outcome == "won")

    def estimate(self) -> float:
        """The chance while nothing is proved."""
        return self.model.chance_if_open

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        """Of winning by a first move that shows a card, before it is seen. None if no luck is in it."""
        yield 0
        return None

    def shun(self, positions: Iterable[Position]) -> Iterator[int]:
        """Keeps the search away from positions and their twins. "Lost" then means lost without them."""
        for position in positions:
            self.shunned.add(self.model.pack(position))
            yield _EFFORT_TO_PACK

    def shorten(self) -> Iterator[int]:
        goal = self.model.pack(self.line.end)
        return shorten(self.line, lambda position: self.model.pack(position) == goal)

    def plan(self) -> list[Move]:
        """The line up to and including the first move that shows a card, or to its end."""
        start, *later = self.line.positions
        shown = (length for length, after in enumerate(later, 1) if after.hidden() < start.hidden())
        return self.line.moves[: next(shown, None)]

    def play(self, action: Any) -> Iterator[int]:
        """Adds one of the model's actions to the line."""
        moves = self.model.spell(self.line.end, action)
        for move in moves:
            self.line.play([move])
            yield _EFFORT_PER_SPELLED_MOVE
        yield from self.settle()

    def settle(self) -> Iterator[int]:
        """Adds the safe moves to the line."""
        while moves := self.model.safe_moves(self.line.end):
            self.line.play(moves)
            yield _EFFORT_PER_SPELLED_MOVE
        yield _EFFORT_PER_SPELLED_MOVE

    def salvage(self) -> Iterator[int]:
        """Makes what progress it can: one step in an open game, and all in a lost one."""
        while True:
            state = self.model.pack(self.line.end)
            way = yield from way_to_progress(self.model, state, _EFFORT_TO_SALVAGE, self.shunned)
            for action in way or ():
                yield from self.play(action)
            if not way or self.outcome != "lost":
                return
