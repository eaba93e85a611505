"""Starts and resumes games, and applies the rules of the high scores and the daily deals."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from random import Random

from patience.cards import Game
from patience.cards.history import History
from patience.games import listing_of
from patience.search.deals import daily_deal, daily_deals, graded_deals, winnable_deals
from patience.storage.records import Result, SavedGame
from patience.storage.store import Store

from .game_session import LAST_GAME, Session
from .options import Options
from .reviews import Reviewer

_SHORT_NUMBERS = range(1, 1_000_000)  # easy to pass on
_LAST_NAME = "name"
_RESUMED_REVIEW = "resumed_review"
_LOOKING_AHEAD = timedelta(31)  # a listed deal whose day comes this soon belongs to that day


class Lobby:
    """Makes every `Session`, and so decides with which mark a game begins."""

    def __init__(self, store: Store, options: Options, seed: int | None, today: Callable[[], date]) -> None:
        self.store = store
        self.options = options
        self.today = today
        self.reviewer = Reviewer(store)
        self._random = Random(seed)

    # Games to play

    def last_game(self) -> Game | None:
        """The game that was played last, finished or not."""
        if game := self.store.games.get(self.options.remembered(LAST_GAME)):
            return game
        last = self.store.last_result(self.today())
        return next(iter(self.store.games_in_progress()), last.game if last else None)

    def resume(self, game: Game, key: str | None = None) -> Session | None:
        """The unfinished game with that key, or else the one played last. Practice comes after any other."""
        saved = self.store.unfinished(game, key)
        return self._session(saved) if saved else None

    def begin(self, game: Game, deal: int | None = None, daily: date | None = None) -> Session:
        """A game from its deal. Without a number, one of the chosen kind that the player has not seen.

        A deal that was put away before any move goes on with its time, and is still unaided.
        """
        history = History.of_deal(game, self._random_deal(game) if deal is None else deal)
        store, today = self.store, self.today()
        looked_at = store.only_looked_at(history, today)
        saved = looked_at or SavedGame(history, aided=store.has_seen(game, history.deck, today), dealt=today)
        saved.daily = daily or self._day_of(history)
        self._end_practice(game)
        session = self._session(saved)
        session.dealing = not looked_at
        return session

    def begin_again(self, history: History) -> Session:
        """An aided game from the deal, with the cards of a game or a replay that the player has seen."""
        self._end_practice(history.game)
        saved = SavedGame(history.copy(0), aided=True, daily=self._day_of(history), dealt=self.today())
        return self._session(saved)

    def practise(self, history: History) -> Session:
        """A practice game from the present position of a replay, a review, the demo or a puzzle."""
        self.reveal(history)
        self._end_practice(history.game)
        copy, moves = history.copy(history.cursor), history.cursor
        return self._session(SavedGame(copy, aided=True, practice=True, dealt=self.today(), taken_over=moves))

    def reveal(self, history: History) -> None:
        """Note that the player is shown these cards, so that any game with them is aided."""
        self.store.reveal(history.game, history.deck, self.today())

    def resume_review(self) -> None:
        """Review the last result, if an exit cut that off. Only once, in case the review was the cause."""
        last = None if self.options.classic else self.store.last_result(self.today())
        if last and self.options.remembered(_RESUMED_REVIEW) != last.key and self.reviewer.add(last):
            self.options.remember(_RESUMED_REVIEW, last.key)

    def knows_of_lesson(self, game: Game) -> bool:
        return bool(self.options.remembered(f"lesson_{game.name}"))

    def note_lesson(self, game: Game) -> None:
        """Remember that the lesson has been offered or taken."""
        self.options.remember(f"lesson_{game.name}", "known")

    def _session(self, saved: SavedGame) -> Session:
        return Session(saved, self.store, self.options, self.today)

    def _end_practice(self, game: Game) -> None:
        """End the unfinished practice games, so that they do not pile up. Past games still lists them."""
        for unfinished in self.store.unfinished_games(game):
            if unfinished.practice and (session := self.resume(game, unfinished.key)):
                session.give_up()

    def _day_of(self, history: History) -> date | None:
        """The day whose daily deal it is, however the player came to it. A list that ends begins again."""
        game, today, deals = history.game, self.today(), daily_deals(history.game)
        if history.deal not in deals:
            return self.store.day_of(history)
        if daily_deal(game, today) == history.deal:
            return today
        last = today + _LOOKING_AHEAD
        age = (deals.index(daily_deal(game, last)) - deals.index(history.deal)) % len(deals)
        return self.store.day_of(history) or last - timedelta(age)

    def _random_deal(self, game: Game) -> int:
        numbers = self.numbers_to_deal(game) or _SHORT_NUMBERS
        first = self._random.randrange(len(numbers))
        candidates = (numbers[first - offset] for offset in range(len(numbers)))
        unseen = (deal for deal in candidates if not self.store.has_seen(game, game.deck(deal), self.today()))
        return next(unseen, numbers[first])

    def numbers_to_deal(self, game: Game) -> Sequence[int]:
        """The deals of the kind that the options ask for. A game may have none."""
        if (kind := self.options["deals"]) == "any":
            return _SHORT_NUMBERS
        return winnable_deals(game) if kind == "winnable" else graded_deals(game, kind)

    # High scores and streaks

    def high_scores(self, game: Game, aided: bool) -> list[Result]:
        """The best five. The manual lists any result, and outside `--classic` it must have gained points.

        In the games that the manual lacks, only wins place.
        """
        return self.store.best(game, aided, not self.options.classic, wins_only=not listing_of(game).of_1994)

    def place_of(self, result: Result) -> int | None:
        """Its place in its list of high scores, from 1."""
        keys = [entry.key for entry in self.high_scores(result.game, result.aided)]
        return keys.index(result.key) + 1 if result.key in keys else None

    @property
    def last_name(self) -> str:
        return self.options.remembered(_LAST_NAME)

    def unnamed_result(self) -> Result | None:
        """The last result, if it has a place and no name."""
        last = self.store.last_result(self.today())
        return last if last and not last.name and self.place_of(last) else None

    def sign(self, result: Result, name: str) -> None:
        """Give the result a name, which is suggested next time."""
        self.store.set_name(result, name)
        self.options.remember(_LAST_NAME, name)

    def daily_streak(self, game: Game, around: date | None = None) -> int:
        """The days won in a row that include that day. By default it is today, or else yesterday."""
        won, one_day = self.store.days_won(game, self.today()), timedelta(1)
        day = around or (self.today() if self.today() in won else self.today() - one_day)
        while day in won and day + one_day in won:
            day += one_day
        streak = 0
        while day - streak * one_day in won:
            streak += 1
        return streak
