"""How long the solver holds up a frame, and how long a review takes, in games with some random moves."""

import statistics
import time
from collections.abc import Callable, Sequence
from random import Random

from patience.cards import Game
from patience.cards.history import History
from patience.cards.view import view_of
from patience.search.advice import Adviser, advise
from patience.search.dead_end import is_dead_end
from patience.search.review import Review
from patience.search.solving import Search
from vga.host.base import FRAME_SECONDS

from .runs import Record

_SLIPS = 0.08  # the share of moves that are random
_MOST_MOVES = 400
_STEPS_PER_FRAME, _MS_PER_FRAME = 3, 12  # the most that the table's `Work` begins in one frame
_WORKERS = ("Search", "Adviser", "Review", "is_dead_end")


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    history = _sloppy_game(game, seconds, nodes, deal)
    middle = history.cursor // 2
    views = list(map(view_of, history.positions))
    search, review = Search(game, history.positions[middle]), Review(history)
    hint_steps = _timed(Adviser(game, views[middle], views[:middle]).step)
    findings: list[int] = []
    gaps: list[bool] = []

    def step_review() -> bool:
        is_done = not review.step()
        findings.append(len(review.findings))
        gaps.append(None in review.chances)
        return is_done

    review_steps = _timed(step_review)
    return {
        "Search": _timed(search.step),
        "Adviser": hint_steps,
        "Review": review_steps,
        "is_dead_end": _timed(lambda: is_dead_end(game, views.pop(0)) or not views),
        "hint": seconds_at_table(hint_steps),
        "whole curve": seconds_at_table(review_steps[: sum(gaps) + 1]),
        "first finding": seconds_at_table(review_steps[: findings.count(0) + 1]) if review.findings else None,
        "end": seconds_at_table(review_steps),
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


def _timed(step: Callable[[], object]) -> list[float]:
    """The milliseconds of CPU of each step, until one gives something true."""
    times, result = [], None
    while not result:
        started = time.process_time()
        result = step()
        times.append(round((time.process_time() - started) * 1000, 2))
    return times


def seconds_at_table(steps: Sequence[float]) -> float:
    """How long steps of so many milliseconds take when they get only their share of each frame."""
    frames: list[list[float]] = []
    for step in steps:
        if not frames or len(frames[-1]) == _STEPS_PER_FRAME or sum(frames[-1]) >= _MS_PER_FRAME:
            frames.append([])
        frames[-1].append(step)
    return round(sum(max(sum(frame) / 1000, FRAME_SECONDS) for frame in frames), 3)


def report(records: Sequence[Record]) -> list[str]:
    lines = [f"{'CPU, ms':12}{'steps':>8}{'median':>8}{'99%':>8}{'longest':>8}{'longest in all':>16}"]
    for worker in _WORKERS:
        times = sorted(step for record in records for step in record[worker])
        figures = statistics.median(times), times[len(times) * 99 // 100], times[-1]
        total = max(sum(record[worker]) for record in records)
        lines.append(
            f"{worker:12}{len(times):8}" + "".join(f"{ms:8.1f}" for ms in figures) + f"{total:16.0f}"
        )
    lines.append(f"{'At the table, s':24}{'games':>6}{'median':>8}{'latest':>8}")
    for event in "hint", "whole curve", "first finding", "end":
        if times := [record[event] for record in records if record[event]]:
            lines.append(f"{event:24}{len(times):6}{statistics.median(times):8.1f}{max(times):8.1f}")
    return lines
