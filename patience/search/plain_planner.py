"""The blind planner of a game that has neither a planner nor a judge: the real rules, and common sense."""

from collections import deque
from collections.abc import Generator, Iterator
from random import Random

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL
from patience.cards.view import view_of

from .planner import Planner
from .sweep import Sweep

_MOST_POSITIONS = 150
_SAMPLES = 8
_WIDTH = 60  # of the sweep through a sample
_EFFORT_PER_MOVE = 120


class PlainPlanner(Planner):
    """Takes the shortest way to the highest score, and there turns a card up rather than deal.

    Its chance is the share of some samples that a short search wins. That search sees their cards.
    """

    blind = True
    noise = 0.3  # its samples are few

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position)
        self._way: list[Move] = []
        self._ways = self._find_ways(position)
        self._chance = self.model.chance_if_open

    def search(self) -> Iterator[int]:
        yield from self._ways
        if self._way and self.outcome == "unknown":
            position = self.line.end
            for move in self._way[:-1]:
                position = self.game.play(position, move)
            self._chance = yield from self._try_samples(position, self._way[-1])

    def estimate(self) -> float:
        return self._chance

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        return (yield from self._try_samples(self.line.positions[0], move))

    def write_out(self) -> Iterator[int]:
        while not self._way and (effort := next(self._ways, 0)):
            yield effort
        self.line.play(self._way)
        if not self._way:
            yield from self.salvage()

    def shorten(self) -> Iterator[int]:
        return iter(())

    def _find_ways(self, start: Position) -> Iterator[int]:
        """Breadth first, through the moves that show no card."""
        game, best = self.game, None
        queue = deque[tuple[Position, list[Move]]]([(start, [])])
        seen = {self.model.pack(start), *self.shunned}
        while queue and self.nodes < _MOST_POSITIONS:
            position, way = queue.popleft()
            self.nodes += 1
            for move in game.moves(position):
                after = game.play(position, move)
                if after.hidden() < start.hidden():
                    # What a deal scores may depend on its cards, which are made up.
                    merit = game.score(position if move == DEAL else after), move != DEAL
                    if best is None or merit > best:
                        best, self._way = merit, [*way, move]
                elif game.won(after):
                    self.outcome, self._way = "won", [*way, move]
                    return
                elif (state := self.model.pack(after)) not in seen:
                    seen.add(state)
                    queue.append((after, [*way, move]))
                yield _EFFORT_PER_MOVE
        if not queue and not self._way:
            self.outcome = "lost"

    def _try_samples(self, position: Position, move: Move) -> Generator[int, None, float]:
        view, random, wins = view_of(position), Random(0), 0
        for _ in range(_SAMPLES):
            sample = self.game.play(view.sample(random), move)
            model = type(self.model)(self.game, sample, False)
            sweep = Sweep(model, model.pack(sample), _WIDTH)
            yield from sweep.run()
            self.nodes += sweep.nodes
            wins += sweep.is_won
        return (wins + 1) / (_SAMPLES + 2)
