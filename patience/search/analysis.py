"""All the work on one position: sweeps that look for the best line, and that line as real moves."""

from collections.abc import Generator, Iterable, Iterator
from itertools import takewhile
from typing import Any, Literal

from patience.cards import Game, Move, Position
from patience.cards.card import ACE
from patience.cards.moves import DEAL, STOCK

from .dead_end import way_to_progress
from .line import Line, shorten
from .lookup import judge_of, model_of
from .model import State
from .sweep import Sweep

Winnability = Literal["won", "lost", "unknown"]

_WIDTHS = tuple(10 * 2**doublings for doublings in range(17))  # memory would not allow a wider sweep
_NODES_WITHOUT_GAIN = 1_500  # after which a search for the best deal ends
_NODES_WITHOUT_GAIN_WHEN_SURE = 100
_SURE = 0.998
_EFFORT_PER_SPELLED_MOVE = 100
_EFFORT_TO_PACK = 40
_EFFORT_TO_BEGIN = 500
_EFFORT_TO_SALVAGE = 40_000
_USUAL_CHILDREN = 16


class Analysis:
    """Run `search` for as long as there is time, then `write_out`, and read `line`.

    A *blind* analysis does not look into the stock. Its line ends where it is best to deal.
    """

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        self.line = Line(game, position)
        self.outcome: Winnability = "unknown"
        self.nodes = 0
        if blind:  # with the aces on top, so that none is left over for a deal of its own
            stock = sorted(position[STOCK], reverse=True)
            position = Position.of({name: stock if name == STOCK else position[name] for name in position})
        # Aces leave the table as they come, so a stock of nothing else holds no secret.
        blind = blind and any(card.rank != ACE for card in position[STOCK])
        self.model = model_of(game, position, blind)
        self.judge = judge_of(self.model, position) if blind else None
        self._shunned: set[State] = set()
        self._sweep: Sweep | None = None  # the one that has the best line

    @property
    def chance(self) -> float:
        """Of winning, for one who follows the line."""
        if self.outcome != "unknown":
            return float(self.outcome == "won")
        if not self.judge:
            return self.model.chance_if_open
        return self.judge.chance(self._sweep.best if self._sweep else self.model.pack(self.line.end))

    def shun(self, positions: Iterable[Position]) -> Iterator[int]:
        """Keeps the search away from positions and their twins. "Lost" then means lost without them."""
        stock_size = len(self.line.end[STOCK])
        for position in positions:
            if len(position[STOCK]) == stock_size:
                self._shunned.add(self.model.pack(position))
                yield _EFFORT_TO_PACK

    def search(self) -> Iterator[int]:
        yield _EFFORT_TO_BEGIN
        yield from self._settle()
        root = self.model.pack(self.line.end)
        shunned = [state for state in self._shunned if state[0] == root[0]]
        yield from (self._seek_best_deal if self.model.blind else self._seek_win)(root, shunned)

    def _seek_best_deal(self, root: State, shunned: list[State]) -> Iterator[int]:
        """One sweep, until it has long found nothing better."""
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

    def _seek_win(self, root: State, shunned: list[State]) -> Iterator[int]:
        """Ever wider sweeps, until one wins or has seen everything."""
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
        """Spells out the best line. Short of a win or a deal, it goes only as far as cards go home."""
        yield from self._settle()
        for action in (yield from self._best_actions()):
            yield from self._play(action)
        if self.outcome == "lost" or not (self.line.moves or self.model.blind):
            yield from self._salvage()
        if self._sweep:
            yield from self._sweep.tidy_up()

    def shorten(self) -> Iterator[int]:
        goal = self.model.pack(self.line.end)
        return shorten(self.line, lambda position: self.model.pack(position) == goal)

    def plan(self) -> list[Move]:
        """The line up to and including the next deal, or to its end if the stock is empty."""
        moves = list(takewhile(DEAL.__ne__, self.line.moves))
        return [*moves, DEAL] if self.line.positions[0][STOCK] else moves

    def _best_actions(self) -> Generator[int, None, list[Any]]:
        actions, milestones = [], []
        for state, action, child in self._sweep.best_line() if self._sweep else ():
            actions.append(action)
            if self.model.makes_progress(state, action, child):
                milestones.append(len(actions))
            yield self.model.effort_to_expand(_USUAL_CHILDREN)
        if self.outcome == "won" or self.model.blind:
            return actions
        # While a win is still possible, one step is enough: the next search may see further.
        return actions[: (min if self.outcome == "unknown" else max)(milestones, default=0)]

    def _salvage(self) -> Iterator[int]:
        """Sends home what cards it can: one in an open game, and all in a lost one."""
        while True:
            state = self.model.pack(self.line.end)
            way = yield from way_to_progress(self.model, state, _EFFORT_TO_SALVAGE, self._shunned)
            for action in way or ():
                yield from self._play(action)
            if not way or self.outcome != "lost":
                return

    def _play(self, action: Any) -> Iterator[int]:
        self.line.play(self.model.spell(self.line.end, action))
        yield from self._settle()

    def _settle(self) -> Iterator[int]:
        while moves := self.model.safe_moves(self.line.end):
            self.line.play(moves)
            yield _EFFORT_PER_SPELLED_MOVE
        yield _EFFORT_PER_SPELLED_MOVE
