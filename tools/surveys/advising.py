"""How many deals are won by following the advice, and whether its chances come true."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from patience.cards import Game
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.coach.advise import TIME_FOR_THE_PLAN, Advice
from patience.games import coach_of
from patience.search.work import Budget, finish
from patience.session.hints import Hints
from patience.session.proofs import Proofs

from .runs import Record, share_line

_BANDS = 5
_MOST_MOVES = 1_000

Adviser = Callable[[History], Advice]


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    return _record(History.of_deal(game, deal), partial(advice_for, seconds=seconds, nodes=nodes))


def examine_hints(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    history = History.of_deal(game, deal)
    hints = Hints(history, Proofs(history))

    def hint_for(_: History) -> Advice:
        hint = finish(hints.hint())
        return Advice(hint.plan, hint.chance or 0.0) if hint else Advice([], 0.0)

    return _record(history, hint_for)


def examine_rescue(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    return _record(neglected(game, deal), partial(advice_for, seconds=seconds, nodes=nodes))


def neglected(game: Game, deal: int) -> History:
    """A game in which the player has only dealt. A coach that takes over from there names low chances too."""
    history = History.of_deal(game, deal)
    for _ in range(deal % max(game.deals_left(history.position), 1)):
        history.play(DEAL)
    return history


def advice_for(history: History, seconds: float, nodes: int | None) -> Advice:
    """Limited by CPU time, so that a busy machine gives the same figures, or else by nodes."""
    timed = Budget(seconds=seconds, reserve=TIME_FOR_THE_PLAN, clock=time.process_time)
    return finish(
        coach_of(history.game).advise(history.view, timed if nodes is None else Budget(nodes=nodes))
    )


def follow(history: History, adviser: Adviser) -> Iterator[Advice]:
    """Yields each piece of advice once it has been played, until there is none or it has led in a circle."""
    asked = set()
    while not history.game.won(history.position) and history.cursor < _MOST_MOVES:
        if history.position in asked:
            return
        asked.add(history.position)
        advice = adviser(history)
        for move in advice.moves:
            history.play(move)
        yield advice


def _record(history: History, adviser: Adviser) -> Record:
    chances, clock = [], [time.process_time()]
    for advice in follow(history, adviser):
        chances.append(round(advice.chance, 3))
        clock.append(time.process_time())
    times = [round(end - start, 3) for start, end in pairwise(clock)]
    won = history.game.won(history.position)
    return {"won": won, "moves": history.cursor, "chances": chances, "seconds": times}


def report(records: Sequence[Record]) -> list[str]:
    lines = [share_line("won", sum(record["won"] for record in records), len(records))]
    times = [seconds for record in records for seconds in record["seconds"]]
    lines.append(f"CPU time of a call: mean {statistics.mean(times):.3f} s, longest {max(times):.3f} s")
    if lengths := [record["moves"] for record in records if record["won"]]:
        lines.append(f"Moves in a win: mean {statistics.mean(lengths):.0f}, most {max(lengths)}")
    return lines + bands(records)


def bands(records: Sequence[Record]) -> list[str]:
    """The mean chance of the calls in each fifth of the range, beside the share of them that won."""
    lines = ["Chance     calls  games   said    won"]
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
