"""The solver of a game that has none of its own: it sweeps through the game's model."""

from collections.abc import Generator, Iterator
from typing import Any

from .lookup import sensible_model_of
from .planner import Planner
from .sweep import Sweep

_WIDTHS = tuple(10 * 2**doublings for doublings in range(17))  # memory would not allow a wider sweep
_EFFORT_TO_BEGIN = 500
_USUAL_CHILDREN = 16


class SweepSolver(Planner):
    """Ever wider sweeps, until one wins or has seen everything. The sensible moves come first."""

    blind = False
    _sweep: Sweep | None = None  # the one that has the best line

    def search(self) -> Iterator[int]:
        yield _EFFORT_TO_BEGIN
        yield from self.settle()
        exact, self.model = self.model, sensible_model_of(self.game, self.line.end)
        yield from self._widen()
        if self.outcome == "lost" and type(self.model) is not type(exact):
            self.model, self.outcome, self._sweep = exact, "unknown", None
            yield from self._widen()

    def _widen(self) -> Iterator[int]:
        root = self.model.pack(self.line.end)
        shunned = [state for state in self.shunned if state[0] == root[0]]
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

    def write_out(self) -> Iterator[int]:
        """Short of a win, the line goes only as far as cards go home."""
        yield from self.settle()
        for action in (yield from self._best_actions()):
            yield from self.play(action)
        if self.outcome == "lost" or not self.line.moves:
            yield from self.salvage()
        if self._sweep:
            yield from self._sweep.tidy_up()

    def _best_actions(self) -> Generator[int, None, list[Any]]:
        actions, milestones = [], []
        for state, action, child in self._sweep.best_line() if self._sweep else ():
            actions.append(action)
            if self.model.makes_progress(state, child):
                milestones.append(len(actions))
            yield self.model.effort_to_expand(_USUAL_CHILDREN)
        if self.outcome == "won":
            return actions
        # While a win is still possible, one step is enough: the next search may see further.
        return actions[: (min if self.outcome == "unknown" else max)(milestones, default=0)]
