"""All that happens around a game: choosing a deal, taking up a saved game, and looking up past ones."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from random import Random

from patience.cards import Game
from patience.cards.history import History
from patience.games import GAMES
from patience.search.deals import daily_deal, daily_deals, graded_deals, winnable_deals
from patience.storage.records import MergeReport, Result, SavedGame, Statistics, StoreWarning, Unfinished
from patience.storage.store import Store

from .game_session import LAST_GAME, SECONDS_PER_BORROWED_MOVE, Session
from .options import Options

_SHORT_NUMBERS = range(1, 1_000_000)  # easy to pass on
_LAST_NAME = "name"
_LOOKING_AHEAD = timedelta(31)  # so far, a deal belongs to its coming day rather than to its last one


class Lobby:
    def __init__(self, store: Store, options: Options, seed: int | None, today: Callable[[], date]) -> None:
        self.options = options
        self.today = today
        self._store = store
        self._random = Random(seed)

    # Games to play

    def games_in_progress(self) -> list[Game]:
        """The one played last comes first."""
        return self._store.games_in_progress()

    def unfinished_games(self, game: Game) -> list[Unfinished]:
        """There are several only after a merge, or if two copies have each begun one."""
        return self._store.unfinished_games(game)

    def last_game(self) -> Game | None:
        """The one played last, finished or not."""
        if game := GAMES.get(self.options.remembered(LAST_GAME)):
            return game
        last = self.last_result()
        return next(iter(self.games_in_progress()), last.game if last else None)

    def resume(self, game: Game, key: str | None = None) -> Session | None:
        """The unfinished game with that key, or else the one played last."""
        saved = self._store.unfinished(game, key)
        return self._session(saved) if saved else None

    def begin(self, game: Game, deal: int | None = None, daily: date | None = None) -> Session:
        """Without a number, a deal of the chosen kind that the player has not seen, while there is any."""
        history = History.of_deal(game, self._random_deal(game) if deal is None else deal)
        aided = self._store.has_seen(game, history.deck)
        session = self._session(SavedGame(history, aided=aided, daily=daily or self._day_of(history)))
        session.dealing = True
        return session

    def take_over(self, history: History) -> Session:
        """A new game from a replay's present position, or with its cursor at 0, the same cards again."""
        history = history.copy(moves := history.cursor)
        borrowed = set(range(moves)) - self._store.players_moves(history)
        seconds = SECONDS_PER_BORROWED_MOVE * moves
        return self._session(SavedGame(history, seconds, True, self._day_of(history), moves, borrowed))

    def replay_is_aid(self, history: History) -> bool:
        """Whether it would show the cards of an unaided game in progress."""
        return self._store.is_unaided_in_play(history)

    def reveal(self, history: History) -> None:
        """The player is shown these cards, so any game with them is aided from now on."""
        self._store.reveal(history.game, history.deck)

    def knows_of_lesson(self, game: Game) -> bool:
        return bool(self.options.remembered(f"lesson_{game.name}"))

    def note_lesson(self, game: Game) -> None:
        """It has been offered or taken."""
        self.options.remember(f"lesson_{game.name}", "known")

    def _session(self, saved: SavedGame) -> Session:
        return Session(saved, self._store, self.options, self.today)

    def _day_of(self, history: History) -> date | None:
        """A day's deal counts as that, however the player came to it. A list that ends begins again."""
        game, today, deals = history.game, self.today(), daily_deals(history.game)
        if history.deal not in deals:
            return self._store.day_of(history)
        if daily_deal(game, today) == history.deal:
            return today
        last = today + _LOOKING_AHEAD
        age = (deals.index(daily_deal(game, last)) - deals.index(history.deal)) % len(deals)
        return self._store.day_of(history) or last - timedelta(age)

    def _random_deal(self, game: Game) -> int:
        numbers = self._numbers_to_deal(game) or _SHORT_NUMBERS
        first = self._random.randrange(len(numbers))
        candidates = (numbers[first - offset] for offset in range(len(numbers)))
        unseen = (deal for deal in candidates if not self._store.has_seen(game, game.deck(deal)))
        return next(unseen, numbers[first])

    def _numbers_to_deal(self, game: Game) -> Sequence[int]:
        if (kind := self.options["deals"]) == "any":
            return _SHORT_NUMBERS
        return winnable_deals(game) if kind == "winnable" else graded_deals(game, kind)

    # Past games

    def high_scores(self, game: Game, aided: bool) -> list[Result]:
        """The manual lists any result. Outside the classic program, only one above zero and the opening's."""
        return self._store.best(game, aided, gained_only=not self.options.classic)

    def place_of(self, result: Result) -> int | None:
        """In its list of high scores, from 1."""
        keys = [entry.key for entry in self.high_scores(result.game, result.aided)]
        return keys.index(result.key) + 1 if result.key in keys else None

    @property
    def last_name(self) -> str:
        return self.options.remembered(_LAST_NAME)

    def unnamed_result(self) -> Result | None:
        """The last result, if it has a place and no name."""
        last = self.last_result()
        return last if last and not last.name and self.place_of(last) else None

    def note_review(self, history: History, mistakes: int) -> None:
        """It is kept with the result that has these cards and moves, if there is one."""
        self._store.set_mistakes(history, mistakes)

    def sign(self, result: Result, name: str) -> None:
        self._store.set_name(result, name)
        self.options.remember(_LAST_NAME, name)

    def statistics(self, game: Game) -> Statistics:
        return self._store.statistics(game, self.today())

    def past_games(self, game: Game, offset: int, limit: int) -> list[Result]:
        return self._store.past_games(game, offset, limit, self.today())

    def last_result(self) -> Result | None:
        return self._store.last_result(self.today())

    def count_past_games(self, game: Game) -> int:
        return self._store.count_past_games(game)

    def history_of(self, result: Result) -> History | None:
        """None for a result that release 1.0 stored without its moves."""
        return self._store.history_of(result)

    def days_won(self, game: Game) -> set[date]:
        return {day for day in self._store.days_won(game) if day <= self.today()}

    def daily_streak(self, game: Game, until: date | None = None) -> int:
        """Days won in a row, up to that day or to today. Today does not break it while it is still open."""
        won, day, streak = self.days_won(game), until or self.today(), 0
        if day not in won and not until:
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
        """Raises OSError."""
        return self._store.dump()

    def merge_scores(self, data: bytes) -> Iterator[MergeReport]:
        """Add another database's games and results to ours, a slice at a time. Raises MergeError at once."""
        return self._store.merge(data, with_settings=False)

    def close(self) -> None:
        self._store.close()
