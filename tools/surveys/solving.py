"""How many deals the solver decides with full sight."""

import statistics
import time
from collections.abc import Sequence
from functools import reduce

from patience.cards import Game
from patience.games import solver_of
from patience.search.work import Budget, finish

from .runs import Record, share_line


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    """A win counts only after its moves have been played through the real rules."""
    position = game.start(game.deck(deal))
    started = time.process_time()
    budget = Budget(seconds=seconds, clock=time.process_time) if nodes is None else Budget(nodes=nodes)
    verdict = finish(solver_of(game).solve(position, budget))
    cpu_seconds = time.process_time() - started
    if verdict.outcome == "won" and not game.won(reduce(game.play, verdict.moves, position)):
        raise RuntimeError(f"the solution of deal {deal} does not win")
    return {"outcome": verdict.outcome, "moves": len(verdict.moves), "seconds": round(cpu_seconds, 3)}


def report(records: Sequence[Record]) -> list[str]:
    counts = {
        name: sum(record["outcome"] == name for record in records) for name in ("won", "lost", "unknown")
    }
    counts["decided"] = counts["won"] + counts["lost"]
    lines = [share_line(name, count, len(records)) for name, count in counts.items()]
    times = [record["seconds"] for record in records]
    lines.append(f"CPU time: mean {statistics.mean(times):.3f} s, longest {max(times):.3f} s")
    if lengths := [record["moves"] for record in records if record["outcome"] == "won"]:
        lines.append(f"Moves in a win: mean {statistics.mean(lengths):.0f}, most {max(lengths)}")
    return lines
