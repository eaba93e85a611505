"""Klondike with sight of all cards: a depth-first search, which proves a deal lost if it comes to an end."""

from collections.abc import Iterator
from itertools import chain

from patience.search.planner import Planner
from patience.search.sweep import Sweep

from .model import KlondikeModel, unpack
from .sets import Action, Table, is_won, table_of
from .writing import write_way

_MOST_NODES = 500_000  # this is what bounds the memory
_NODES_AT_ONCE = 20
_EFFORT_PER_NODE = 15
_FORGOTTEN_AT_ONCE, _EFFORT_TO_FORGET = 1_000, 300
_NODES_BEFORE_SWEEP = 4_000
_WIDTH = 250


class KlondikeSolver(Planner):
    blind = False
    model: KlondikeModel

    _way: list[Action] | None = None

    def search(self) -> Iterator[int]:
        seen = set(map(unpack, self.shunned))
        yield from self._dive(table_of(self.line.end, self.model.board.draw), seen)
        while seen:  # freeing them at one go would make the pointer stutter
            for _ in range(min(len(seen), _FORGOTTEN_AT_ONCE)):
                seen.pop()
            yield _EFFORT_TO_FORGET

    def write_out(self) -> Iterator[int]:
        if self._way is None:
            return self.salvage()
        return write_way(self.model, self.line, self._way, is_won)

    def shorten(self) -> Iterator[int]:
        return iter(())

    def _dive(self, start: Table, seen: set[Table]) -> Iterator[int]:
        for steps, (table, way) in enumerate(chain([(start, [])], self.model.board.explore(start, seen))):
            if is_won(table):
                self.outcome, self._way = "won", way
            elif steps == _NODES_BEFORE_SWEEP:
                yield from self._sweep()
            if self.outcome == "won" or steps == _MOST_NODES:
                return
            self.nodes += 1
            if self.nodes % _NODES_AT_ONCE == 0:
                yield _NODES_AT_ONCE * _EFFORT_PER_NODE
        self.outcome = "lost"

    def _sweep(self) -> Iterator[int]:
        """Depth first, an early mistake is the last to be taken back. A sweep tries many openings."""
        sweep, nodes_before = (
            Sweep(self.model, self.model.pack(self.line.end), _WIDTH, self.shunned),
            self.nodes,
        )
        for effort in sweep.run():
            self.nodes = nodes_before + sweep.nodes
            yield effort
        if sweep.is_won:
            way = []
            for _, action, _ in sweep.best_line():
                way.append(action)
                yield self.model.effort_to_expand(0)
            self.outcome, self._way = "won", way


SOLVER = KlondikeSolver
