"""The end of a game: the celebration, the player's name, and the result."""

from functools import partial

from patience.cards.history import History
from patience.session import Result

from ..screens.celebration import celebrate
from ..screens.game_tabs import NAME_LENGTH, verdict_on
from ..screens.result import ResultDialog
from ..screens.scores import HighScores
from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog, Prompt
from ..widgets.painter import clock_text
from ..widgets.screen import Action
from .sharing import share_result
from .viewing import Viewing


class Ending:
    """The result is stored already, so only the name depends on what the player answers."""

    def __init__(self, context: Context, viewing: Viewing, result: Result, history: History) -> None:
        self._context = context
        self._viewing = viewing
        self._result = result
        self._history = history

    def show(self, ways_on: Answers) -> None:
        """`ways_on` are the answers that lead to another game."""
        context, result = self._context, self._result
        announce = partial(self._ask_name, then=partial(self._show_result, ways_on))
        if result.won and result.own:
            celebrate(context, then=announce)
        else:
            announce()

    def show_as_in_1994(self, then: Action | None) -> None:
        """The name or a plain message, and then the high scores, unless another game is waiting."""
        context = self._context

        def show_scores() -> None:
            context.stack.go_home()
            self._show_scores()

        if context.lobby.place_of(self._result):
            self._ask_name(then or show_scores)
        else:
            self._open_low(Dialog(context, *self._title_and_message(), {"ok": then or show_scores}))

    def _ask_name(self, then: Action) -> None:
        context, result = self._context, self._result
        if not (place := context.lobby.place_of(result)):
            then()
            return

        def accept() -> None:
            context.lobby.sign(result, prompt.value.strip())
            then()

        title, message = self._title_and_message()
        ranking = context.text("message.ranked_aided" if result.aided else "message.ranked", place=place)
        pad = context.text("language.letters").split("\n")
        prompt = Prompt(context, title, f"{message}\n{ranking}", {"ok": accept}, limit=NAME_LENGTH, pad=pad)
        prompt.suggest(context.lobby.last_name)
        self._open_low(prompt)

    def _show_result(self, ways_on: Answers) -> None:
        context, result, history = self._context, self._result, self._history
        answers: Answers = {
            **ways_on,
            "review": partial(self._viewing.open_review, history),
            "high_scores": self._show_scores,
            "share": partial(share_result, context, result, history),
            "main_menu": context.stack.go_home,
        }
        title, message = self._title_and_message()
        if result.daily and result.won and result.own:
            message += "\n" + context.text("share.streak", days=context.lobby.daily_streak(result.game))
        context.stack.open(ResultDialog(context, title, message, answers, result, history))

    def _show_scores(self) -> None:
        self._context.stack.open(HighScores(self._context, self._viewing.open_past_game, self._result))

    def _title_and_message(self) -> tuple[str, str]:
        text, result = self._context.text, self._result
        topic = verdict_on(result)
        if self._context.classic and topic == "lost":  # the 1994 program does not notice a dead end
            topic = "abandoned"
        return text(f"title.{topic}"), text(
            f"message.{topic}", score=result.score, time=clock_text(result.seconds)
        )

    def _open_low(self, dialog: Dialog) -> None:
        dialog.move_down()  # a won gallery deserves a look
        self._context.stack.open(dialog)
