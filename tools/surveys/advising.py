"""How many deals are won by following the advice, and whether its chances come true."""

import statistics
import time
from collections.abc import Sequence

from patience.cards.history import History
from patience.rules import Game
from patience.search.advice import advise, advise_within
from patience.search.effort import stopwatch

from .runs import Record, share_line

_BANDS = 5


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    history = History.of_deal(game, deal)
    chances, times = [], []
    while not game.won(history.position):
        started = time.process_time()
        if nodes is None:
            advice = advise_within(game, history.position, stopwatch(seconds, time.process_time))
        else:
            advice = advise(game, history.position, nodes=nodes)
        times.append(round(time.process_time() - started, 3))
        chances.append(round(advice.chance, 3))
        if not advice.moves:
            break
        for move in advice.moves:
            history.play(move)
    return {"won": game.won(history.position), "moves": history.cursor, "chances": chances, "seconds": times}


def report(records: Sequence[Record]) -> list[str]:
    lines = [share_line("won", sum(record["won"] for record in records), len(records))]
    times = [seconds for record in records for seconds in record["seconds"]]
    lines.append(f"CPU time of a call: mean {statistics.mean(times):.3f} s, longest {max(times):.3f} s")
    if lengths := [record["moves"] for record in records if record["won"]]:
        lines.append(f"Moves in a win: median {statistics.median(lengths):.0f}, most {max(lengths)}")
    lines.append("Chance     calls  games   said    won")
    for band in range(_BANDS):
        calls = [
            (chance, record["won"], record["deal"])
            for record in records
            for chance in record["chances"]
            if min(int(chance * _BANDS), _BANDS - 1) == band
        ]
        if calls:
            said, won, deals = zip(*calls, strict=True)
            lines.append(
                f"{band / _BANDS:4.0%}-{(band + 1) / _BANDS:<4.0%}{len(calls):7}{len(set(deals)):7}"
                f"{statistics.mean(said):7.1%}{statistics.mean(won):7.1%}"
            )
    return lines
