"""What the solver can tell about one game in progress. It works in slices, between the frames."""

from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeVar

from patience.cards import Game, Move, Position
from patience.cards.history import History
from patience.search.advice import Advice, Adviser
from patience.search.reasons import Reason, reason_for
from patience.search.solving import Search, Verdict

Product = TypeVar("Product")
Task = Generator[float, None, Product]  # each slice yields the progress, from 0 to 1

_CLEARLY_BETTER = 0.15  # more than two estimates of one chance differ


class Hint(NamedTuple):
    move: Move
    reason: Reason
    chance: float


def search(game: Game, position: Position) -> Task[Verdict]:
    """With full sight of the stock."""
    work = Search(game, position)
    while (verdict := work.step()) is None:
        yield work.progress
    return verdict


class Coach:
    def __init__(self, history: History) -> None:
        self._history = history
        self._plans: dict[Position, Advice] = {}  # so that hints which are followed keep to one plan
        self._outcomes: dict[Position, str] = {}

    def hint(self) -> Task[Hint | None]:
        """Made without a look at the stock's order. None if no move leads anywhere new."""
        game, position = self._history.game, self._history.position
        line = self._history.positions[: self._history.cursor + 1]
        visited = set(line)
        advice = self._plans.get(position)
        if advice is None or game.play(position, advice.moves[0]) in visited:
            advice = yield from self._advise(visited)
            if len(visited) < len(line):  # a move that was played and played back may be the only good one
                direct = yield from self._advise(_without_loops(line))
                advice = direct if direct.chance > advice.chance + _CLEARLY_BETTER else advice
            self._remember(position, advice)
        if not advice.moves:
            return None
        return Hint(advice.moves[0], reason_for(game, position, advice.moves), advice.chance)

    def winnability(self) -> Task[str]:
        return self._winnability(self._history.position)

    def last_winnable(self) -> Task[int | None]:
        """How many moves to keep of a lost game. Bisection works, since no move makes it winnable again."""
        positions, too_late = self._history.positions, self._history.cursor
        winnable = max(
            (at for at in range(too_late) if self._outcomes.get(positions[at]) == "won"), default=-1
        )
        rounds, done = (too_late - winnable).bit_length(), 0
        while too_late - winnable > 1:
            middle = (winnable + too_late) // 2
            for progress in self._winnability(positions[middle]):
                yield (done + progress) / rounds
            if self._outcomes[positions[middle]] == "won":
                winnable = middle
            else:
                too_late = middle
            done += 1
        return winnable if winnable >= 0 else None

    def _advise(self, avoid: Iterable[Position]) -> Task[Advice]:
        work = Adviser(self._history.game, self._history.position, avoid)
        while (advice := work.step()) is None:
            yield work.progress
        return advice

    def _remember(self, position: Position, advice: Advice) -> None:
        self._plans.clear()
        for index, move in enumerate(advice.moves):
            self._plans[position] = Advice(advice.moves[index:], advice.chance)
            position = self._history.game.play(position, move)

    def _winnability(self, position: Position) -> Task[str]:
        if position not in self._outcomes:
            self._outcomes[position] = (yield from search(self._history.game, position)).outcome
        return self._outcomes[position]


def _without_loops(line: list[Position]) -> list[Position]:
    last_visit = {position: index for index, position in enumerate(line)}
    direct, index = [], 0
    while index < len(line):
        direct.append(line[index])
        index = last_visit[line[index]] + 1
    return direct
