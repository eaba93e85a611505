"""Starts and resumes games and lessons, and asks before an unfinished game is given up."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from patience.cards import Game, Move
from patience.cards.history import History
from patience.games import variants_of
from patience.search.deals import daily_deal
from patience.session.game_session import Session
from patience.session.lesson import Lesson, has_lesson

from ..screens.celebration import celebrate
from ..table.lesson_table import LessonTable
from ..widgets.context import Context
from ..widgets.dialog import Answers, ask
from .game import GameFlow, NextGame
from .viewing import Viewing, rules_command


class Playing:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lobby = context.lobby
        self._flow: GameFlow | None = None  # of the last game on the table
        self.viewing = Viewing(context, self._play_again, self.practise)

    def start_from_menu(self, game: Game) -> None:
        """Start a game, and the first time offer its lesson, which serves all its variants."""
        context, taught = self._context, variants_of(game)[0]
        known = context.classic or self._lobby.knows_of_lesson(taught)
        if known or not has_lesson(taught) or game in context.store.games_in_progress():
            self.start(game)
            return
        self._lobby.note_lesson(taught)
        answers: Answers = {
            "lesson": partial(self.start_lesson, game),
            "just_play": partial(self.start, game),
        }
        ask(context, "lesson", answers, game=context.family_of(game))

    def start(self, game: Game, deal: int | None = None, resume: bool = False) -> None:
        """Start a deal, or a random one. With `resume`, an unfinished game of that deal goes on unasked."""
        old = self._unfinished(game) or self._lobby.resume(game)
        if old and resume and deal in (None, old.history.deal):
            self.resume(game)
        else:
            asks = bool(old and (deal is None or (old.begun and not old.practice)))
            self._offer(game, NextGame("next_deal", partial(self._begin, game, deal)), "new", asks)

    def start_daily(self, game: Game, day: date | None = None) -> None:
        """Start that day's deal. The default day is read again after a question, in case midnight passes."""

        def begin() -> None:
            chosen = day or self._lobby.today()
            self._begin(game, daily_deal(game, chosen), chosen)

        old, deal = self._unfinished(game), daily_deal(game, day or self._lobby.today())
        if old and old.history.deal == deal:
            self.resume(game)
        else:
            self._offer(game, NextGame("daily", begin), "daily", asks=bool(old and old.begun))

    def start_unasked(self, game: Game, deal: int | None) -> None:
        """Resume that deal if it is unfinished; else start it, and give up any other without asking."""
        old = self._unfinished(game) or self._lobby.resume(game)
        if old and deal is not None and deal == old.history.deal:
            self.resume(game)
            return
        if old:
            old.give_up()
        self._begin(game, deal)

    def resume(self, game: Game, key: str | None = None, paused: bool = False) -> bool:
        """Take up the game as it is stored now, and return whether it is still unfinished.

        Another copy may have played on, or finished, while a question was open.
        """
        self._context.stack.go_home()
        if session := self._lobby.resume(game, key):
            flow = self._open_table(session)
            if paused:
                flow.pause()
        return session is not None

    def start_lesson(self, game: Game) -> None:
        context = self._context

        def play() -> None:
            context.stack.go_home()
            self.start(game)

        def congratulate() -> None:
            ask(context, "lesson_won", {"real_game": play, "main_menu": context.stack.go_home})

        on_won = partial(celebrate, context, then=congratulate)
        taught = variants_of(game)[0]
        self._lobby.note_lesson(taught)
        context.stack.go_home()
        LessonTable(context, Lesson(taught), rules_command(context, taught), on_won).open()

    def _unfinished(self, game: Game) -> Session | None:
        """The unfinished game that is not practice: the one on this table, or else the stored one."""
        flow = self._flow
        on_table = flow.session if flow and flow.table in self._context.stack.screens else None
        if on_table and on_table.game is game and not (on_table.over or on_table.practice):
            return on_table
        stored = self._lobby.resume(game)
        return stored if stored and not stored.practice else None

    def _offer(self, game: Game, following: NextGame, answer: str, asks: bool) -> None:
        """Begin the following game. If `asks`, the player first chooses between it and the unfinished one."""
        replace = partial(self._replace, game, following)
        if asks:
            answers: Answers = {"resume": partial(self.resume, game), answer: replace, "cancel": None}
            ask(self._context, "unfinished", answers, game=self._context.title_of(game))
        else:
            replace()

    def _replace(self, game: Game, following: NextGame) -> None:
        """Give up the unfinished game, if there is one, and go on to the following one."""
        if old := self._unfinished(game):
            self._open_table(old).give_up(following)
        else:
            following.begin()

    def _begin(self, game: Game, deal: int | None, daily: date | None = None) -> None:
        context = self._context
        context.stack.go_home()
        self._open_table(session := self._lobby.begin(game, deal, daily))
        if session.aided:
            context.say(context.text("notice.seen_before"))
        elif deal is None and not self._lobby.numbers_to_deal(game):
            context.say(context.text("notice.no_such_deals"))
        elif not (context.classic or context.store.count_past_games(game)):
            context.say(context.text.of(game)("game.aim"))

    def practise(self, history: History, moves: Sequence[Move] = ()) -> None:
        """Play on from the history's present position as practice. The player's unfinished game waits."""
        self._context.stack.go_home()
        table = self._open_table(self._lobby.practise(history)).table
        if moves:
            table.play(list(moves))
        else:
            self._context.say(self._context.text("notice.practice"))

    def _play_again(self, history: History, moves: Sequence[Move] = ()) -> None:
        """Play known cards from their deal, in place of the unfinished game."""

        def begin() -> None:
            self._context.stack.go_home()
            table = self._open_table(self._lobby.begin_again(history)).table
            if moves:
                table.play(list(moves))

        old = self._unfinished(history.game)
        replace = partial(self._replace, history.game, NextGame("resume", begin))
        if old and old.asks_before_giving_up():
            ask(self._context, "replace", {"yes": replace, "no": None})
        else:
            replace()

    def _start_after_practice(self, game: Game, deal: int | None) -> None:
        """Start a deal, but first offer the player's own unfinished game, if there is one."""
        self._context.stack.go_home()
        self.start(game, deal)

    def _open_table(self, session: Session) -> GameFlow:
        self._context.stack.go_home()
        begin = self._start_after_practice if session.practice else self._begin
        again = partial(self._play_again, session.history)
        self._flow = flow = GameFlow(self._context, session, self.viewing, begin, again)
        flow.table.open()
        return flow
