"""Reviews, and the habits that they name, for the screens."""

from patience.cards import Game
from patience.cards.history import History
from patience.coach.habits import prices_of
from patience.coach.review import Finding, Report, Review
from patience.games import coach_of, strategy_of

__all__ = ["Finding", "Report", "priced_habits", "review_of"]


def review_of(history: History) -> Review:
    """A review of the moves up to the cursor, which has yet to be run."""
    return Review(coach_of(history.game), history)


def priced_habits(game: Game) -> dict[str, float]:
    """The win rate that each of the game's habits costs, the costliest first. 0 if no cost has been shown."""
    shares = {name: price.share for name, price in prices_of(game).items() if price.is_significant}
    habits = {habit.name: shares.get(habit.name, 0.0) for habit in strategy_of(game).habits}
    return dict(sorted(habits.items(), key=lambda item: -item[1]))
