"""What the stored reviews of a game's last results say about the player."""

from collections.abc import Sequence
from datetime import date
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from patience.cards import Game
from patience.storage.store import Store

from .reviews import needs_review, priced_habits

LAST_GAMES = 20
GAMES_FOR_A_TREND = 10

_STANDARD_ERRORS = 2.3  # Student's t, for 95% confidence with ten games


class Series(NamedTuple):
    """A share from 0 to 1 for each reviewed game, the oldest first."""

    values: Sequence[float]

    @property
    def mean(self) -> float:
        return sum(self.values) / max(len(self.values), 1)

    @property
    def trend(self) -> Literal["up", "down", "level"] | None:
        """Whether the later half differs from the earlier by more than chance. None with too few games."""
        if len(self.values) < GAMES_FOR_A_TREND:
            return None
        earlier, later = halves = np.array_split(self.values, 2)
        change, error = later.mean() - earlier.mean(), sqrt(sum(h.var(ddof=1) / len(h) for h in halves))
        return "level" if abs(change) <= _STANDARD_ERRORS * error + 0.01 else "up" if change > 0 else "down"


class Progress:
    """Wins, costs and habits in the last games. Only reviewed ones count, as only they have the coach's."""

    def __init__(self, store: Store, game: Game, today: date) -> None:
        last = store.reviews(game, LAST_GAMES, today)
        self.unreviewed = [result for result, review in last if needs_review(result, review)]
        self.results = [result for result, review in last if review]
        reviews = [review for _, review in last if review]
        self.wins = Series([result.won for result in self.results])
        self.coach_wins = Series([bool(review.coach_won) for review in reviews])
        self.costs = Series([review.cost for review in reviews])
        habits = {
            name: Series([min(sum(f.cost for f in each.findings if f.habit == name), 1) for each in reviews])
            for name in priced_habits(game)
        }
        # The costliest comes first. Those that the player has not shown keep the order of their prices.
        self.habits = dict(sorted(habits.items(), key=lambda item: -item[1].mean))
