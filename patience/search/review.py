"""Goes through a game that has been played, and finds where the chance of winning went.

Between two deals the chance can only fall, since all that a later position offers was open to an earlier
one. So the review weighs the two ends of each such *stretch*, and halves only the spans in which the chance
falls. The work grows with the number of mistakes, and hardly with the length of the game.
"""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from patience.cards import Move
from patience.cards.history import History
from patience.cards.moves import DEAL

from .analysis import Analysis
from .effort import Slices, until

_BUDGET = 9_000_000
_GLANCE = 25_000  # the effort for a first, rough curve
_LOOK = 120_000
_SCRUTINY = 500_000  # a move is blamed only if this much finds no way to make up for it
_EFFORT_TO_DRAW = 100
_MISTAKE = 0.1  # the least fall of the chance that is worth a finding
_BAD_LUCK = 0.15


class Finding(NamedTuple):
    """Move number `index`, counted from 0, took the chance from `before` to `after`.

    For a deal that came too early, `after` is the chance before its cards were seen.
    """

    index: int  # type: ignore[assignment]  # hides tuple.index
    kind: Literal["mistake", "bad_luck"]
    before: float
    after: float
    better: Move | None


class _Estimate(NamedTuple):
    chance: float
    move: Move | None  # the way to that chance
    effort: int  # that the search was allowed
    is_guess: bool  # no deal is left, yet the search decided nothing


class Review:
    """Thinks in slices. `chances` has an entry for each position up to the cursor, and fills in as it goes.

    `findings` are in the order of the moves, and none is ever taken back.
    """

    def __init__(self, history: History) -> None:
        self._game = history.game
        self._moves = history.moves[: history.cursor]
        self._positions = history.positions[: history.cursor + 1]
        self.chances: list[float | None] = [None] * len(self._positions)
        self.findings: list[Finding] = []
        self._estimates: dict[int, _Estimate] = {}
        self._slices = Slices(self._think())
        self._is_done = False

    @property
    def progress(self) -> float:
        """From 0 to 1. A game with few mistakes is done early."""
        return 1.0 if self._is_done else min(self._slices.effort / _BUDGET, 0.99)

    def step(self) -> bool:
        """Think for about 5 ms. True while there is more to do."""
        self._is_done = not self._slices.step()
        return not self._is_done

    def _think(self) -> Iterator[int]:
        deals = [index for index, move in enumerate(self._moves) if move == DEAL]
        stretches = [range(a + 1, b + 1) for a, b in pairwise([-1, *deals, len(self._moves)])]
        for stretch in stretches:
            yield from self._weigh_ends(stretch, _GLANCE)
        # What seems to have cost most comes first, so that the first finding is not long in coming.
        worst_first = sorted(zip_longest(stretches, stretches[1:]), key=self._gain)
        for done, (stretch, following) in enumerate(worst_first):
            spare = _BUDGET - self._slices.effort
            limit = self._slices.effort + spare * 2 // (len(stretches) - done + 1)
            yield from self._weigh_ends(stretch, _LOOK)
            yield from self._find_mistakes(stretch, limit)
            if following:
                yield from self._judge_deal(stretch[-1], following)

    def _gain(self, stretches: tuple[range, range | None]) -> float:
        """In chance, over a stretch and the deal that ends it."""
        stretch, following = stretches
        return self._chance(following[0] if following else stretch[-1]) - self._chance(stretch[0])

    def _weigh_ends(self, stretch: range, effort: int) -> Iterator[int]:
        yield from self._weigh(stretch[-1], effort)
        yield from self._weigh(stretch[0], effort)
        yield from self._draw(stretch)

    def _weigh(self, index: int, effort: int) -> Iterator[int]:
        known = self._estimates.get(index)
        if known and known.effort >= effort:
            return
        analysis, limit = (
            Analysis(self._game, self._positions[index], blind=True),
            self._slices.effort + effort,
        )
        yield from until(lambda: self._slices.effort >= limit, analysis.search())
        if self._slices.effort < limit:  # it has ended by itself, so more effort would change nothing
            effort = _BUDGET
        yield from analysis.write_out()
        yield from until(lambda: self._slices.effort >= limit + _GLANCE, analysis.shorten())
        is_guess = analysis.outcome == "unknown" and not analysis.model.blind
        self._estimates[index] = _Estimate(
            analysis.chance, next(iter(analysis.plan()), None), effort, is_guess
        )

    def _weighed(self, stretch: range) -> list[int]:
        return sorted(index for index in self._estimates if index in stretch)

    def _chance(self, index: int) -> float:
        return self.chances[index] or 0.0

    def _draw(self, stretch: range) -> Iterator[int]:
        """Between the positions that have been weighed, the curve is a straight line."""
        self.chances[stretch[-1]] = later = self._estimates[stretch[-1]].chance
        for late, early in pairwise(reversed(self._weighed(stretch))):
            chance = max(self._estimates[early].chance, later)
            slope = (later - chance) / (late - early)
            self.chances[early:late] = [chance + slope * step for step in range(late - early)]
            later = chance
            yield _EFFORT_TO_DRAW + late - early

    def _find_mistakes(self, stretch: range, limit: int) -> Iterator[int]:
        """The steepest fall comes first, in case there is no time for all."""
        judged: set[int] = set()
        while self._slices.effort < limit:
            spans = (span for span in pairwise(self._weighed(stretch)) if span[0] not in judged)
            falls = ((self._chance(early) - self._chance(late), early, late) for early, late in spans)
            fall, early, late = max(falls, default=(0.0, 0, 0))
            if fall < _MISTAKE:
                return
            if late > early + 1:
                yield from self._weigh((early + late) // 2, _LOOK)
                yield from self._draw(stretch)
            else:
                judged.add(early)
                yield from self._judge_move(early, stretch)

    def _judge_move(self, index: int, stretch: range) -> Iterator[int]:
        yield from self._weigh(index + 1, _SCRUTINY)
        yield from self._draw(stretch)
        if self._estimates[index].is_guess:  # a longer look may find the win that this move threw away
            yield from self._weigh(index, _SCRUTINY)
            yield from self._draw(stretch)
        if not (self._estimates[index].is_guess or self._estimates[index + 1].is_guess):
            self._blame(index, self._chance(index + 1))

    def _judge_deal(self, index: int, following: range) -> Iterator[int]:
        analysis = Analysis(self._game, self._positions[index], blind=True)
        if not analysis.judge:
            return
        expected = analysis.judge.chance(analysis.model.pack(self._positions[index]))
        if self._blame(index, expected) or expected - self._chance(index + 1) < _BAD_LUCK:
            return
        yield from self._weigh(index + 1, _SCRUTINY if self._slices.effort < _BUDGET else _LOOK)
        yield from self._draw(following)
        if expected - self._chance(index + 1) >= _BAD_LUCK:
            self._note(Finding(index, "bad_luck", self._chance(index), self._chance(index + 1), None))

    def _blame(self, index: int, after: float) -> bool:
        before, better, *_ = self._estimates[index]
        if is_mistake := before - after >= _MISTAKE and better not in (None, self._moves[index]):
            self._note(Finding(index, "mistake", before, after, better))
        return is_mistake

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.findings.sort()
