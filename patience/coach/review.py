"""Goes through a game that has been played, and finds where the chance of winning went.

A *stretch* ends with a move that shows a card. The review halves the spans in which the chance falls most,
first to find the stretch and then the move. It knows each position only as the player saw it.
"""

from collections.abc import Generator, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from patience.cards import Move
from patience.cards.history import History
from patience.cards.view import view_of
from patience.search.work import Budget, Task, Work, in_slices

from .advise import Coach
from .curve import GLANCE, LOOK, SCRUTINY, Curve
from .reasons import Remark, loss_by

_BUDGET = 9_000_000
_EFFORT_TO_EXPLAIN = 2_000
_FIRST_GLANCES = 6
_MISTAKE = 0.1  # the least fall of the chance that is worth a finding
_SLIPS = 0.05
_BAD_LUCK = 0.15
_SHARE_FOR_BAD_LUCK = 0.3  # a small chance can only lose a little
_STILL_OPEN = 0.3

Summary = Literal["won", "won_anyway", "stopped", "mistake", "decline", "bad_luck", "hard", "unclear"]


class Finding(NamedTuple):
    """Move number `index`, counted from 0, took the chance from `before` to `after`.

    *Slips* did so together, from that move to the end of its stretch. A game that *stopped* there was still
    open. For a mistake that showed a card, `after` is the chance before the card was seen.
    """

    index: int  # type: ignore[assignment]  # hides tuple.index
    kind: Literal["mistake", "slips", "bad_luck", "stopped"]
    before: float
    after: float
    better: tuple[Move, ...] = ()  # the coach's plan
    loss: Remark | None = None  # what the move spoiled that this plan keeps
    moves: int = 1


class Review:
    """Thinks in slices. `chances` has an entry for each position up to the cursor, and fills in as it goes.

    `findings` are in the order of the moves, and none is ever taken back.
    """

    def __init__(self, coach: Coach, history: History) -> None:
        self._game = history.game
        self._moves = history.moves[: history.cursor]
        self._views = [view_of(position) for position in history.positions[: history.cursor + 1]]
        lucky = [at for at, (a, b) in enumerate(pairwise(self._views)) if b.hidden() < a.hidden()]
        self._stretches = [range(a + 1, b + 1) for a, b in pairwise([-1, *lucky, len(self._moves)])]
        self._curve = Curve(coach, self._views)
        self._estimates, self._noise = self._curve.estimates, self._curve.noise
        self.chances = self._curve.chances
        self.findings: list[Finding] = []
        self._lost_by_play = 0.0
        self._reasons = coach.strategy.reasons
        self._budget = Budget(_BUDGET)

    def run(self) -> Task[None]:
        return in_slices(self._budget.count(self._think()), self._budget.progress)

    @property
    def mistakes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "mistake"]

    @property
    def summary(self) -> Summary:
        """What decided the game, once the review is done."""
        kinds = {finding.kind for finding in self.findings}
        if self._game.won(self._views[-1]):
            return "won_anyway" if "mistake" in kinds else "won"
        if "stopped" in kinds:
            return "stopped"
        worst = max((found.before - found.after for found in self.mistakes), default=0)
        by_play = max(self._lost_by_play, worst)
        by_luck = self._curve[0] - self._curve[len(self._moves)] - by_play
        if worst and worst >= max(by_play / 2, by_luck):
            return "mistake"
        # A win that was certain is lost by one move, so there the search has only failed to find which.
        was_certain = any(found.kind == "slips" and found.before == 1 for found in self.findings)
        if was_certain or self._estimates[len(self._moves)].is_guess:
            return "unclear"
        if by_play >= max(by_luck, _SLIPS) and kinds - {"bad_luck"}:
            return "decline"
        if by_luck >= max(by_play, _BAD_LUCK):
            return "bad_luck"
        return "hard" if self._curve[0] < _STILL_OPEN and by_play < _MISTAKE else "unclear"

    def _think(self) -> Work[None]:
        """What seems to have cost most comes first, so that the first finding is not long in coming."""
        stretches = self._stretches
        cuts = sorted({len(stretches) * part // _FIRST_GLANCES for part in range(_FIRST_GLANCES + 1)})
        spans = [range(*ends) for ends in pairwise(cuts)]  # of stretches
        for index in len(self._moves), *(stretches[span[0]][0] for span in spans):
            yield from self._curve.weigh(index, GLANCE)
        yield from self._judge_end()
        while spans and self._budget.effort < _BUDGET:
            spans.remove(span := max(spans, key=self._fall))
            if len(span) > 1:
                spans += [span[: len(span) // 2], later := span[len(span) // 2 :]]
                yield from self._curve.weigh(stretches[later[0]][0], GLANCE)
            else:
                share = 2 * (_BUDGET - self._budget.effort) // (min(sum(map(len, spans)), 10) + 2)
                yield from self._judge_stretch(stretches[span[0]], self._budget.effort + share)

    def _fall(self, span: range) -> float:
        """Over some stretches, and the luck that ends the last."""
        first, last = self._stretches[span[0]], self._stretches[span[-1]]
        return self._curve[first[0]] - self._curve[min(last.stop, len(self._moves))]

    def _judge_end(self) -> Iterator[int]:
        end = len(self._moves)
        if not self._game.won(self._views[end]) and self._estimates[end].chance > 0:
            yield from self._curve.weigh(end, SCRUTINY if self._estimates[end].is_guess else LOOK)
            chance, plan, _, is_guess = self._estimates[end]
            if chance >= _STILL_OPEN and plan and not is_guess:
                self._note(Finding(end, "stopped", chance, 0.0, plan))

    def _judge_stretch(self, stretch: range, limit: int) -> Iterator[int]:
        first, last, found = stretch[0], stretch[-1], len(self.mistakes)
        yield from self._curve.weigh(last, LOOK)
        yield from self._curve.weigh(first, LOOK)
        yield from self._find_mistakes(stretch, limit)
        expected = yield from self._judge_luck(last)
        if not (self._estimates[first].is_guess or self._estimates[last].is_guess):
            after = self._curve[last] if expected is None else expected
            yield from self._judge_play(stretch, after, is_blamed=len(self.mistakes) > found)

    def _judge_play(self, stretch: range, after: float, is_blamed: bool) -> Iterator[int]:
        """What the stretch cost, from the first move on that left the coach's way while all was well."""
        before = self._curve[stretch[0]]
        index = max(at for at in self._curve.weighed(stretch) if self._curve[at] == before)
        plan = self._estimates[index].plan
        while plan and index in stretch and self._moves[index : index + 1] == [plan[0]]:
            index, plan = index + 1, plan[1:]
        if index < min(stretch.stop, len(self._moves)) and self._differs(index, plan):
            self._lost_by_play += max(before - after - self._noise / 2, 0)
            if before - after >= _SLIPS + self._noise and not is_blamed:
                down = (at for at in self._curve.weighed(stretch) if at > index and self._curve[at] <= after)
                moves = min(down, default=min(stretch.stop, len(self._moves))) - index
                yield from self._explain(Finding(index, "slips", before, after, plan, moves=moves))

    def _find_mistakes(self, stretch: range, limit: int) -> Iterator[int]:
        """The steepest fall comes first, in case there is no time for all."""
        judged: set[int] = set()
        while self._budget.effort < limit:
            spans = (span for span in pairwise(self._curve.weighed(stretch)) if span[0] not in judged)
            falls = ((self._curve[early] - self._curve[late], early, late) for early, late in spans)
            fall, early, late = max(falls, default=(0.0, 0, 0))
            if fall < _MISTAKE + self._noise:
                return
            if late > early + 1:
                yield from self._curve.weigh((early + late) // 2, LOOK)
            else:
                judged.add(early)
                yield from self._judge_move(early)

    def _judge_move(self, index: int) -> Iterator[int]:
        yield from self._curve.weigh(index + 1, SCRUTINY)
        if self._estimates[index].is_guess:  # a longer look may find the win that this move threw away
            yield from self._curve.weigh(index, SCRUTINY)
        if not (self._estimates[index].is_guess or self._estimates[index + 1].is_guess):
            yield from self._blame(index, self._curve[index + 1])

    def _judge_luck(self, index: int) -> Generator[int, None, float | None]:
        """Of the move that ends a stretch. Gives its chance before the card was seen, if luck is in it."""
        if index == len(self._moves):
            return None
        expected = yield from self._curve.chance_of(index, self._moves[index])
        if expected is None:  # what it showed was known, so it is a move like any other
            if self._curve[index] - self._curve[index + 1] >= _MISTAKE:
                yield from self._judge_move(index)
            return None
        expected = min(expected, self._curve[index])
        is_mistake = yield from self._blame(index, expected)
        least = min(max(expected * _SHARE_FOR_BAD_LUCK, _SLIPS), _BAD_LUCK) + self._noise
        if expected - self._curve[index + 1] >= least:
            yield from self._curve.weigh(index + 1, LOOK)
        is_unlucky = expected - self._curve[index + 1] >= least
        if is_unlucky and not (is_mistake or self._estimates[index + 1].is_guess):
            self._note(Finding(index, "bad_luck", expected, self._curve[index + 1]))
        return expected

    def _blame(self, index: int, after: float) -> Generator[int, None, bool]:
        if 1 > self._estimates[index].chance >= after + _MISTAKE + self._noise:
            yield from self._curve.weigh(index, SCRUTINY)
        before, plan, *_ = self._estimates[index]
        if is_mistake := before - after >= _MISTAKE + self._noise and self._differs(index, plan):
            yield from self._explain(Finding(index, "mistake", before, after, plan))
        return is_mistake

    def _differs(self, index: int, plan: tuple[Move, ...]) -> bool:
        """Whether the coach would have played otherwise, and not only by a close call."""
        move = self._moves[index]
        return plan[:1] not in ((), (move,)) and (index, move) not in self._curve.advised

    def _explain(self, finding: Finding) -> Iterator[int]:
        view, move = self._views[finding.index], self._moves[finding.index]
        is_located = finding.kind == "mistake" or finding.before < 1
        self._note(
            finding._replace(
                loss=loss_by(self._game, self._reasons, view, move, finding.better) if is_located else None
            )
        )
        yield _EFFORT_TO_EXPLAIN

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.findings.sort(key=lambda found: (found.index, found.kind == "bad_luck"))
