"""The answers that look at the true cards, the hidden ones too. No hint or review comes from here."""

from patience.cards import Game, Position
from patience.cards.history import History
from patience.search.solving import Search, Verdict

from .task import Task


def search(game: Game, position: Position) -> Task[Verdict]:
    work = Search(game, position)
    while (verdict := work.step()) is None:
        yield work.progress
    return verdict


class FullSight:
    def __init__(self, history: History) -> None:
        self._history = history
        self._outcomes: dict[Position, str] = {}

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

    def _winnability(self, position: Position) -> Task[str]:
        if position not in self._outcomes:
            self._outcomes[position] = (yield from search(self._history.game, position)).outcome
        return self._outcomes[position]
