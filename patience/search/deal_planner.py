"""The blind planner of a game whose only luck is the deal, which is always allowed."""

from collections.abc import Generator, Iterator

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL

from .deal_search import DealSearch
from .judge import judge_of
from .lookup import sensible_model_of
from .planner import Planner

_NODES_AT_ONCE, _CANDIDATES = 60, 30  # the judge is quicker with many states at once
_NODES_WITHOUT_GAIN = 2_400  # after which the search ends
_SURE = 6.0  # in log odds: then it ends as soon as it gains nothing
_EFFORT_TO_BEGIN = 500


class DealPlanner(Planner):
    """The game's judge says where to deal."""

    blind = True

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position)
        self.judge = judge_of(sensible_model_of(game, position, blind=True))
        self._search: DealSearch | None = None

    def search(self) -> Iterator[int]:
        yield _EFFORT_TO_BEGIN
        yield from self.settle()
        root = self.model.pack(self.line.end)
        if self.model.is_hopeless(root):
            self.outcome = "lost"
            return
        search = self._search = DealSearch(self.judge, root, self.shunned)
        nodes_to_best = 0
        while self.nodes - nodes_to_best <= (0 if search.worth > _SURE else _NODES_WITHOUT_GAIN):
            for effort in search.expand(_NODES_AT_ONCE):
                self.nodes = search.nodes
                yield effort
            best = search.best
            if not (effort := self._judge_candidates(search)):
                return
            if search.best != best:
                nodes_to_best = self.nodes
            yield effort

    def write_out(self) -> Iterator[int]:
        yield from self.settle()
        if self._search:
            yield self._judge_candidates(self._search)
            for action in self._search.best_actions():
                yield from self.play(action)
        if self.outcome == "lost":
            yield from self.salvage()

    def estimate(self) -> float:
        return self.judge.chance(self._search.best if self._search else self.model.pack(self.line.end))

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        yield self.judge.effort(1)
        return self.judge.chance(self.model.pack(self.line.positions[0]))

    def plan(self) -> list[Move]:
        return [*self.line.moves, DEAL]

    def _judge_candidates(self, search: DealSearch) -> int:
        """Gives the effort, which is 0 if there are none."""
        ranked = search.judge(search.candidates(_CANDIDATES))
        return self.judge.effort(len(ranked)) if ranked else 0
