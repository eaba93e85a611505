"""The planners that sweep through a game's model: one for the win, and a blind one for the best deal."""

from collections.abc import Generator, Iterator
from typing import Any

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL

from .lookup import judge_of
from .model import State
from .planner import Planner
from .sweep import Sweep

_WIDTHS = tuple(10 * 2**doublings for doublings in range(17))  # memory would not allow a wider sweep
_NODES_WITHOUT_GAIN = 1_500  # after which a search for the best deal ends
_NODES_WITHOUT_GAIN_WHEN_SURE = 100
_SURE = 0.998
_EFFORT_TO_BEGIN = 500
_USUAL_CHILDREN = 16


class _Sweeping(Planner):
    _sweep: Sweep | None = None  # the one that has the best line

    def write_out(self) -> Iterator[int]:
        """Short of a win or a deal, the line goes only as far as cards go home."""
        yield from self.settle()
        for action in (yield from self._best_actions()):
            yield from self.play(action)
        if self.outcome == "lost" or not (self.line.moves or self.blind):
            yield from self.salvage()
        if self._sweep:
            yield from self._sweep.tidy_up()

    def _begin(self) -> Generator[int, None, tuple[State, list[State]]]:
        """The root, and the states of its stage that are shunned."""
        yield _EFFORT_TO_BEGIN
        yield from self.settle()
        root = self.model.pack(self.line.end)
        return root, [state for state in self.shunned if state[0] == root[0]]

    def _best_actions(self) -> Generator[int, None, list[Any]]:
        actions, milestones = [], []
        for state, action, child in self._sweep.best_line() if self._sweep else ():
            actions.append(action)
            if self.model.makes_progress(state, child):
                milestones.append(len(actions))
            yield self.model.effort_to_expand(_USUAL_CHILDREN)
        if self.outcome == "won" or self.blind:
            return actions
        # While a win is still possible, one step is enough: the next search may see further.
        return actions[: (min if self.outcome == "unknown" else max)(milestones, default=0)]


class SweepSolver(_Sweeping):
    """Ever wider sweeps, until one wins or has seen everything."""

    blind = False

    def search(self) -> Iterator[int]:
        root, shunned = yield from self._begin()
        for width in _WIDTHS:
            sweep, nodes_before = Sweep(self.model, root, width, shunned), self.nodes
            self._sweep = self._sweep or sweep
            for effort in sweep.run():
                self.nodes = nodes_before + sweep.nodes
                if sweep.is_won:
                    break
                yield effort
            self._sweep = sweep
            if sweep.is_won:
                self.outcome = "won"
                return
            if not sweep.dropped_states:
                self.outcome = "lost"
                return


class DealPlanner(_Sweeping):
    """For a game whose only luck is the deal, which is always allowed. A judge says where to deal."""

    blind = True

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position)
        self.judge = judge_of(self.model, position)

    def search(self) -> Iterator[int]:
        """One sweep, until it has long found nothing better."""
        root, shunned = yield from self._begin()
        if self.model.is_hopeless(root):
            self.outcome = "lost"
            return
        sweep = self._sweep = Sweep(self.model, root, _WIDTHS[-1], shunned, self.judge)
        for effort in sweep.run():
            self.nodes = sweep.nodes
            yield effort
            waited = sweep.nodes - sweep.nodes_to_best
            if waited > _NODES_WITHOUT_GAIN or (
                waited == _NODES_WITHOUT_GAIN_WHEN_SURE and self.chance > _SURE
            ):
                return

    def estimate(self) -> float:
        return self.judge.chance(self._sweep.best if self._sweep else self.model.pack(self.line.end))

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        yield self.judge.effort
        return self.judge.chance(self.model.pack(self.line.positions[0]))

    def plan(self) -> list[Move]:
        return [*self.line.moves, DEAL]
