"""The hints of one game in progress. They are made from the player's views alone."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from patience.cards import Game, Move, Position, View
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.search.advice import Advice, Adviser
from patience.search.reasons import Remark, reason_for

from .task import Task

_CLEARLY_BETTER = 0.15  # more than two estimates of one chance differ


class Hint(NamedTuple):
    plan: list[Move]
    reason: list[Remark]
    chance: float

    @property
    def move(self) -> Move:
        return self.plan[0]


class Coach:
    def __init__(self, history: History) -> None:
        self._game = history.game
        self._views = partial(_views_since_last_card, history)
        self._plans: dict[View, Advice] = {}  # so that hints which are followed keep to one plan

    def hint(self) -> Task[Hint | None]:
        """None if no move leads anywhere new."""
        game, line = self._game, self._views()
        view, visited = line[-1], set(line)
        advice = self._plans.get(view)
        # The way to a card of a known stock may lead through old positions.
        if advice is None or (advice.moves[0] != DEAL and game.play(view, advice.moves[0]) in visited):
            advice = yield from _advise(game, view, visited)
            if len(visited) < len(line):  # a move that was played and played back may be the only good one
                direct = yield from _advise(game, view, _without_loops(line))
                advice = direct if direct.chance > advice.chance + _CLEARLY_BETTER else advice
            self._remember(view, advice)
        if not advice.moves:
            return None
        yield 1.0  # the reason takes a slice of its own
        return Hint(advice.moves, reason_for(game, view, advice.moves), advice.chance)

    def _remember(self, view: View, advice: Advice) -> None:
        self._plans.clear()
        for index, move in enumerate(advice.moves):
            self._plans[view] = Advice(advice.moves[index:], advice.chance)
            view = view_of(self._game.play(view, move))


def _views_since_last_card(history: History) -> list[View]:
    """No move leads back to a position from before a card was shown."""
    line, hidden = history.positions[: history.cursor + 1], history.position.hidden()
    return [view_of(position) for position in line if position.hidden() == hidden]


def _advise(game: Game, view: View, avoid: Iterable[Position]) -> Task[Advice]:
    work = Adviser(game, view, avoid)
    while (advice := work.step()) is None:
        yield work.progress
    return advice


def _without_loops(line: Sequence[View]) -> list[View]:
    last_visit = {position: index for index, position in enumerate(line)}
    direct, index = [], 0
    while index < len(line):
        direct.append(line[index])
        index = last_visit[line[index]] + 1
    return direct
