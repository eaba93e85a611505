"""All that happens around a game: choosing a deal, taking up a saved game, and looking up past ones."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from patience.cards import Game
from patience.cards.history import History
from patience.storage.records import MergeReport, Result, SavedGame, Statistics, StoreWarning
from patience.storage.store import Store

from .options import Options

if TYPE_CHECKING:
    from random import Random

    from .game_session import Session

_SHORT_NUMBERS = range(1, 1_000_000)  # easy to pass on
_LAST_NAME = "name"


class Lobby:
    """The solver and the session load with the first game, so that the welcome screen comes sooner."""

    def __init__(self, store: Store, options: Options, seed: int | None, today: Callable[[], date]) -> None:
        self.options = options
        self.today = today
        self._store = store
        self._seed = seed

    # Games to play

    def games_in_progress(self) -> list[Game]:
        """The one played last comes first."""
        return self._store.games_in_progress()

    def resume(self, game: Game) -> "Session | None":
        saved = self._store.unfinished(game)
        return self._session(saved) if saved else None

    def begin(self, game: Game, deal: int | None = None, daily: date | None = None) -> "Session":
        """Without a number, a deal of the chosen kind that the player has not seen, while there is any."""
        history = History.of_deal(game, self._random_deal(game) if deal is None else deal)
        aided = self._store.has_seen(game, history.deck)
        session = self._session(SavedGame(history, aided=aided, daily=daily or self._day_of(history)))
        session.dealing = True
        return session

    def take_over(self, history: History) -> "Session":
        """A new game from a replay's present position, or with its cursor at 0, the same cards again."""
        from .game_session import SECONDS_PER_BORROWED_MOVE

        borrowed = history.cursor
        seconds = SECONDS_PER_BORROWED_MOVE * borrowed
        saved = SavedGame(history.copy(borrowed), seconds, True, self._day_of(history), borrowed)
        return self._session(saved)

    def replay_is_aid(self, history: History) -> bool:
        """Whether it would show the cards of an unaided game in progress."""
        saved = self._store.unfinished(history.game)
        return bool(saved and saved.history.deck == history.deck and not saved.aided)

    def reveal(self, history: History) -> None:
        """The player is shown these cards, so any game with them is aided from now on."""
        self._store.reveal(history.game, history.deck)

    def knows_of_lesson(self, game: Game) -> bool:
        return bool(self.options.remembered(f"lesson_{game.name}"))

    def note_lesson(self, game: Game) -> None:
        """It has been offered or taken."""
        self.options.remember(f"lesson_{game.name}", "known")

    def _session(self, saved: SavedGame) -> "Session":
        from .game_session import Session

        return Session(saved, self._store, self.options, self.today)

    @cached_property
    def _random(self) -> "Random":
        from random import Random

        return Random(self._seed)

    def _day_of(self, history: History) -> date | None:
        """A daily deal of the past year counts as that, however the player came to it."""
        from patience.search.deals import daily_deal

        if history.deal is None or history.deal in _SHORT_NUMBERS:
            return None
        today = self.today()
        days = (today - timedelta(age) for age in range(366))
        return next((day for day in days if daily_deal(history.game, day) == history.deal), None)

    def _random_deal(self, game: Game) -> int:
        numbers = self._numbers_to_deal(game) or _SHORT_NUMBERS
        first = self._random.randrange(len(numbers))
        candidates = (numbers[first - offset] for offset in range(len(numbers)))
        unseen = (deal for deal in candidates if not self._store.has_seen(game, game.deck(deal)))
        return next(unseen, numbers[first])

    def _numbers_to_deal(self, game: Game) -> Sequence[int]:
        from patience.search.deals import graded_deals, winnable_deals

        if (kind := self.options["deals"]) == "any":
            return _SHORT_NUMBERS
        return winnable_deals(game) if kind == "winnable" else graded_deals(game, kind)

    # Past games

    def high_scores(self, game: Game, aided: bool) -> list[Result]:
        """The manual lists any result. Outside the classic program, only a positive score places."""
        return self._store.best(game, aided, positive_only=not self.options.classic)

    def place_of(self, result: Result) -> int | None:
        """In its list of high scores, from 1."""
        keys = [entry.key for entry in self.high_scores(result.game, result.aided)]
        return keys.index(result.key) + 1 if result.key in keys else None

    @property
    def last_name(self) -> str:
        return self.options.remembered(_LAST_NAME)

    def sign(self, result: Result, name: str) -> None:
        self._store.set_name(result, name)
        self.options.remember(_LAST_NAME, name)

    def statistics(self, game: Game) -> Statistics:
        return self._store.statistics(game)

    def past_games(self, game: Game, offset: int, limit: int) -> list[Result]:
        return self._store.past_games(game, offset, limit)

    def last_result(self) -> Result | None:
        return next(iter(self._store.past_games(None, 0, 1)), None)

    def count_past_games(self, game: Game) -> int:
        return self._store.count_past_games(game)

    def history_of(self, result: Result) -> History | None:
        """None for a result that release 1.0 stored without its moves."""
        return self._store.history_of(result)

    def days_won(self, game: Game) -> set[date]:
        return self._store.days_won(game)

    def daily_streak(self, game: Game) -> int:
        """Days won in a row. Today does not break it while it is still open."""
        won, day, streak = self.days_won(game), self.today(), 0
        if day not in won:
            day -= timedelta(1)
        while day - timedelta(streak) in won:
            streak += 1
        return streak

    # The store as a whole

    def catch_up(self, now: float) -> None:
        """Store what a lock or a full disk has held back."""
        self._store.retry(now)

    def take_warning(self) -> StoreWarning | None:
        return self._store.take_warning()

    def scores_file(self) -> bytes:
        return self._store.dump()

    def load_scores(self, data: bytes) -> MergeReport:
        """Add another database's games and results to ours. Raises MergeError."""
        return self._store.merge(data, with_settings=False)

    def close(self) -> None:
        self._store.close()
