"""How long the solver holds up a frame, and how long a review takes, in games with some random moves."""

import statistics
import time
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from random import Random

from patience.cards import Game
from patience.cards.history import History
from patience.coach.review import Review
from patience.games import coach_of
from patience.search.work import Task
from patience.session.hints import Hints
from patience.session.proofs import Proofs
from patience.solver import advise
from vga.host.base import FRAME_SECONDS

from .runs import Record

_SLIPS = 0.08  # the share of moves that are random
_MOST_MOVES = 400
_SLICES_PER_FRAME, _MS_PER_FRAME = 10, 10  # the most that the table begins in one frame
_TASKS = ("solver", "hint", "review")


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    history = _sloppy_game(game, seconds, nodes, deal)
    middle, review = history.copy(history.cursor // 2), Review(coach_of(game), history)
    findings: list[int] = []
    review_steps = _timed(review.run(), lambda: findings.append(len(review.report.findings)))
    hint_steps = _timed(Hints(middle, Proofs(middle)).hint())
    return {
        "solver": _timed(Proofs(middle).winnability()),
        "hint": hint_steps,
        "review": review_steps,
        "hint shown": seconds_at_table(hint_steps),
        "first finding": seconds_at_table(review_steps[: findings.count(0) + 1])
        if review.report.findings
        else None,
        "verdict": seconds_at_table(review_steps),
    }


def _sloppy_game(game: Game, seconds: float, nodes: int | None, deal: int) -> History:
    history, random = History.of_deal(game, deal), Random(deal)
    while history.cursor < _MOST_MOVES and (plan := advise(game, history.position, seconds, nodes).moves):
        for move in plan:
            if random.random() < _SLIPS:
                history.play(random.choice(game.moves(history.position)))
                break
            history.play(move)
    return history


def _timed(task: Task[object], after_each: Callable[[], object] = lambda: None) -> list[float]:
    """The milliseconds of CPU time that each slice takes."""
    clock = [time.process_time()]
    for _ in chain(task, [1.0]):
        clock.append(time.process_time())
        after_each()
    return [round((end - start) * 1000, 2) for start, end in pairwise(clock)]


def seconds_at_table(steps: Sequence[float]) -> float:
    """How long steps of so many milliseconds take when they get only their share of each frame."""
    frames: list[list[float]] = []
    for step in steps:
        if not frames or len(frames[-1]) == _SLICES_PER_FRAME or sum(frames[-1]) >= _MS_PER_FRAME:
            frames.append([])
        frames[-1].append(step)
    return round(sum(max(sum(frame) / 1000, FRAME_SECONDS) for frame in frames), 3)


def report(records: Sequence[Record]) -> list[str]:
    lines = [f"{'CPU, ms':12}{'steps':>8}{'median':>8}{'99%':>8}{'longest':>8}{'longest in all':>16}"]
    for task in _TASKS:
        times = sorted(step for record in records for step in record[task])
        figures = statistics.median(times), times[len(times) * 99 // 100], times[-1]
        total = max(sum(record[task]) for record in records)
        lines.append(f"{task:12}{len(times):8}" + "".join(f"{ms:8.1f}" for ms in figures) + f"{total:16.0f}")
    lines.append(f"{'At the table, s':24}{'games':>6}{'median':>8}{'latest':>8}")
    for event in "hint shown", "first finding", "verdict":
        if times := [record[event] for record in records if record[event]]:
            lines.append(f"{event:24}{len(times):6}{statistics.median(times):8.1f}{max(times):8.1f}")
    return lines
