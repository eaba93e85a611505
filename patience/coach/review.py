"""Reviews a game: what its moves cost, which habits they show, and how the coach fares with its cards.

A *stretch* is the moves up to one that shows a card. The player's stretch is valued beside the coach's from
the same view, before that card is seen, so luck has no part in the difference. Halving a costly stretch
finds the moves at fault. Once every card is open, the rest of the game is one stretch, valued by proofs.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patience.cards import Move, View
from patience.cards.history import History
from patience.cards.view import view_of
from patience.search.work import Task, Work, in_slices

from .advise import Coach
from .habits import habit_of
from .reasons import Remark, loss_by
from .reasons.steps import steps_of
from .values import Value, Values

Verdict = Literal["won", "stopped", "play", "luck", "unclear"]

_EFFORT = 6_000_000  # after which no more stretches are halved
_EFFORT_TO_EXPLAIN, _EFFORT_PER_MOVE = 2_000, 100
_LEAST_COST, _LEAST_WITHOUT_HABIT = 0.02, 0.05  # of a finding
_COST_OF_A_MISTAKE = 0.1
_WORTH_PLAYING_ON = 0.3
_COST_OF_BAD_PLAY, _COST_OF_GOOD_PLAY = 0.25, 0.15  # between them, a loss is unclear
_COST_IF_COACH_WINS = 0.08  # its win alone may be luck, but then less is enough to blame the play


class Finding(NamedTuple):
    """Move number `index`, counted from 0, took the chance from `before` to `after`."""

    index: int  # type: ignore[assignment]  # hides tuple.index
    before: float
    after: float
    better: tuple[Move, ...]  # the coach's plan in its place
    habit: str | None = None
    loss: Remark | None = None  # what was wrong with the move, as the end of a sentence

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def is_mistake(self) -> bool:
        """Whether it cost more than a slip does."""
        return self.cost >= _COST_OF_A_MISTAKE


@dataclass
class Report:
    """What a review has found. All chances and costs run from 0 to 1."""

    verdict: Verdict = "unclear"
    findings: list[Finding] = field(default_factory=list)  # in the order of the moves
    stop: Finding | None = None  # the chance that was left at the end, if the coach could have played on
    cost: float = 0.0  # of play: of all moves together, and of stopping
    chance: float = 0.0  # the coach's, at the deal
    chances: dict[int, float] = field(default_factory=dict)  # after so many moves, where they were valued
    coach_won: bool = False  # with the same cards, blind
    coach_moves: list[Move] = field(default_factory=list, repr=False)
    parting: int = 0  # the player's moves up to the last position that the coach's game has too

    @property
    def habits(self) -> dict[str, float]:
        """The cost of each habit that was found, the costliest first."""
        costs = defaultdict[str, float](float)
        for finding in self.findings:
            if finding.habit:
                costs[finding.habit] += finding.cost
        return dict(sorted(costs.items(), key=lambda item: -item[1]))


class Review:
    """Reviews a history up to its cursor. `report` fills in while it runs, and no finding is taken back."""

    def __init__(self, coach: Coach, history: History) -> None:
        self.report = Report()
        self._coach, self._values = coach, Values(coach, _EFFORT)
        self._played = history.copy(history.cursor)
        self._progress = 0.0

    def run(self) -> Task[Report]:
        return in_slices(self._review(), lambda: self._progress)

    def _review(self) -> Work[Report]:
        report, played, first, by_moves = self.report, self._played, 0, 0.0
        while True:
            last = yield from self._end_of_stretch(first)
            by_moves += yield from self._judge_stretch(first, last)
            self._progress = 0.8 * last / max(played.cursor, 1)
            if last == played.cursor:
                break
            first = last + 1
        left, plan = yield from self._values.of(self._view(last))
        if left and plan and left >= _LEAST_WITHOUT_HABIT:
            report.stop = Finding(last, left, 0.0, plan)
            yield from self._note_detour(report.stop)
        report.cost = min(max(by_moves + (report.stop.cost if report.stop else 0.0), 0.0), 1.0)
        report.chance = report.chances.get(0, self._coach.strategy.chance_if_undecided)
        yield from self._let_coach_play()
        report.verdict = self._verdict(by_moves, is_decided=left is not None)
        return report

    def _view(self, index: int) -> View:
        return view_of(self._played.positions[index])

    def _end_of_stretch(self, first: int) -> Work[int]:
        """The index of the next move that shows a card, or the number of moves if luck has no more part."""
        positions = self._played.positions
        for index in () if self._coach.is_open(self._view(first)) else range(first, self._played.cursor):
            if positions[index + 1].hidden() < positions[first].hidden():
                return index
            yield 2
        return self._played.cursor

    def _judge_stretch(self, first: int, last: int) -> Work[float]:
        """Returns its cost. That is below 0 where the player did better, so that errors of valuing cancel."""
        start, moves = (yield from self._values.of(self._view(first))), self._played.moves
        if last < len(moves):
            after = yield from self._values.after(self._view(last), moves[last])
        else:
            after = (yield from self._values.of(self._view(last))).chance
        for index, chance in (last, after), (first, start.chance):
            if chance is not None:
                self.report.chances[index] = chance
        if start.chance is None or after is None:
            return 0.0
        span = range(first, min(last + 1, len(moves)))
        yield from self._find_moves(span, start.plan, start.chance, after)
        return start.chance - after

    def _find_moves(self, span: range, plan: tuple[Move, ...], before: float, after: float) -> Work[None]:
        """Finds the moves of a span at which the chance fell. `plan` is the coach's at its start."""
        while span and plan and self._played.moves[span[0]] == plan[0]:
            span, plan = span[1:], plan[1:]
        if before - after < _LEAST_COST or not (span and plan):
            return
        self.report.chances[span[0]] = before
        if len(span) == 1:
            yield from self._note(Finding(span[0], before, after, plan))
            return
        for cut in dict.fromkeys(max(len(span) * quarters // 4, 1) for quarters in (2, 3, 1)):
            middle = Value(None, ())
            if not self._values.budget.is_spent():
                middle = yield from self._values.of(self._view(span[cut]))
            if middle.chance is not None:
                # Until a card shows the chance cannot rise, for the coach could have played the same moves.
                chance = self.report.chances[span[cut]] = min(max(middle.chance, after), before)
                yield from self._find_moves(span[:cut], plan, before, chance)
                yield from self._find_moves(span[cut:], middle.plan, chance, after)
                return

    def _note_detour(self, stop: Finding) -> Work[None]:
        """If the way on begins by taking the last move back, that move cost nothing but led to the stop."""
        index, then = stop.index - 1, self._coach.game.play(self._view(stop.index), stop.better[0])
        is_judged = any(finding.index == index for finding in self.report.findings)
        if stop.index and stop.better[1:] and then == self._view(index) and not is_judged:
            yield from self._note(Finding(index, stop.before, stop.before, stop.better[1:]))

    def _note(self, finding: Finding) -> Work[None]:
        game, strategy = self._coach.game, self._coach.strategy
        view, move = self._view(finding.index), self._played.moves[finding.index]
        step = steps_of(game, view, [move])[0]
        habit, loss = habit_of(strategy.habits, step, finding.better[0]) or (None, None)
        yield _EFFORT_TO_EXPLAIN
        if habit or finding.cost >= max(_LEAST_WITHOUT_HABIT, strategy.evaluator.noise):
            loss = loss or loss_by(game, strategy.reasons, view, move, finding.better)
            self.report.findings.append(finding._replace(habit=habit, loss=loss))
            yield _EFFORT_TO_EXPLAIN

    def _let_coach_play(self) -> Work[None]:
        report, own = self.report, self._played.copy(0)
        yield from play_to_end(self._values, own)
        report.coach_won, report.coach_moves = own.game.won(own.position), own.moves
        reached = set()
        for position in own.positions:
            reached.add(position)
            yield _EFFORT_PER_MOVE
        for index, position in enumerate(self._played.positions[: 2 * len(reached)]):
            report.parting = index if position in reached else report.parting
            yield _EFFORT_PER_MOVE

    def _verdict(self, by_moves: float, is_decided: bool) -> Verdict:
        report, stop = self.report, self.report.stop
        if self._played.game.won(self._played.position):
            return "won"
        by_luck = report.chance - report.cost
        if stop and stop.cost >= max(by_moves, min(by_luck, _WORTH_PLAYING_ON)):
            return "stopped"
        is_costly = report.cost >= _COST_IF_COACH_WINS + self._coach.strategy.evaluator.noise
        if report.cost >= _COST_OF_BAD_PLAY or (report.coach_won and is_costly):
            return "play"
        may_be_luck = is_decided and not (report.coach_won or self._coach.is_open(self._view(0)))
        return "luck" if may_be_luck and report.cost < min(by_luck, _COST_OF_GOOD_PLAY) else "unclear"


def play_to_end(values: Values, history: History) -> Work[None]:
    """Lets the coach play on, blind and at its quick effort, until it has won or sees no way to."""
    asked = set()
    while (view := history.view) not in asked:
        asked.add(view)
        chance, plan = yield from values.advice(view)
        for move in plan if chance else ():
            history.play(move)
            yield _EFFORT_PER_MOVE
