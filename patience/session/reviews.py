"""Reviews finished games a slice at a time, stores what it finds, and ranks the habits that reviews name."""

from patience.cards import Game
from patience.cards.history import History
from patience.coach.habits import prices_of
from patience.coach.review import Finding, Report, Review
from patience.games import coach_of, strategy_of
from patience.search.work import Task
from patience.storage.records import Result, StoredFinding, StoredReview
from patience.storage.store import Store

__all__ = ["Finding", "Report", "Reviewer", "needs_review", "priced_habits"]

VERSION = 1  # of the stored reviews; raise it when the costs of new ones cannot be compared with them
_KEPT = 3  # reviews that stay in memory, so that opening one again takes no time


class SharedReview:
    """A review that several callers may run in turns. Each goes on where the last one stopped."""

    def __init__(self, history: History) -> None:
        review = Review(coach_of(history.game), history)
        self.report, self._task = review.report, review.run()

    def run(self) -> Task[Report]:
        # Not `yield from`, which would close the task when a caller drops this generator.
        for progress in self._task:  # noqa: UP028
            yield progress
        return self.report


class Reviewer:
    """Reviews the results in `waiting`, and keeps the last few reviews for the screens."""

    def __init__(self, store: Store) -> None:
        self.waiting: list[Result] = []
        self._store = store
        self._reviews: dict[object, SharedReview] = {}

    def of(self, history: History) -> SharedReview:
        """The review of the moves up to the cursor, as far as it has got."""
        key = history.game, history.deck, tuple(history.moves[: history.cursor])
        review = self._reviews.pop(key, None) or SharedReview(history)
        self._reviews = dict([*self._reviews.items(), (key, review)][-_KEPT:])
        return review

    def add(self, result: Result | None) -> bool:
        """Let a result wait for its review, unless it has one or can have none. Return whether it waits."""
        if result and result not in self.waiting and needs_review(result, self._store.review_of(result)):
            self.waiting.append(result)
        return result in self.waiting

    def run(self) -> Task[None]:
        """Review and store all that wait, the last one first."""
        count = len(self.waiting)
        while self.waiting:
            result = self.waiting[-1]
            if history := self._store.history_of(result):
                review = self.of(history)
                for progress in review.run():
                    yield max(count - len(self.waiting) + progress, 0) / count
                self._store.save_review(result, _as_stored(review.report))
            self.waiting = [each for each in self.waiting if each != result]
            yield max(count - len(self.waiting), 0) / count


def needs_review(result: Result, stored: StoredReview | None) -> bool:
    return bool(result.moves) and not result.practice and (stored is None or stored.version < VERSION)


def priced_habits(game: Game) -> dict[str, float]:
    """The win rate that each of the game's habits costs, the costliest first. 0 if no cost has been shown."""
    shares = {name: price.share for name, price in prices_of(game).items() if price.is_significant}
    habits = {habit.name: shares.get(habit.name, 0.0) for habit in strategy_of(game).habits}
    return dict(sorted(habits.items(), key=lambda item: -item[1]))


def _as_stored(report: Report) -> StoredReview:
    findings = tuple(StoredFinding(each.index, each.cost, each.habit) for each in report.findings)
    return StoredReview(VERSION, report.verdict, report.cost, report.chance, report.coach_won, findings)
