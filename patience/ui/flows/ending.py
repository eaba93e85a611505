"""The end of a game: the celebration, the player's name, and the result."""

from functools import partial

from patience.cards.history import History
from patience.session import Result

from ..screens.celebration import celebrate
from ..screens.naming import expect_name, name_prompt, title_and_message
from ..screens.result import ResultDialog
from ..screens.scores import HighScores
from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog
from ..widgets.screen import Action
from .sharing import share_result, streak_lines
from .viewing import Viewing


class Ending:
    """Shows the end of a game. The result is already stored; only the player's name is added here."""

    def __init__(self, context: Context, viewing: Viewing, result: Result, history: History) -> None:
        self._context = context
        self._viewing = viewing
        self._result = result
        self._history = history

    def show(self, next_games: Answers) -> None:
        """Celebrate a win, ask for the name, and show the result with the answers that start another game."""
        context, result = self._context, self._result
        announce = partial(self._ask_name, then=partial(self._show_result, next_games))
        context.lobby.reviewer.add(result)
        if context.lobby.place_of(result):
            expect_name(context, result)
        if result.won and not result.practice:
            celebrate(context, then=announce)
        else:
            announce()

    def show_as_in_1994(self, then: Action | None) -> None:
        """Ask for the name or show a plain message, and then run `then`, or show the high scores."""
        context, result = self._context, self._result

        def show_scores() -> None:
            context.stack.go_home()
            self._show_scores()

        if context.lobby.place_of(result):
            self._ask_name(then or show_scores)
        else:
            Dialog(context, *title_and_message(context, result), {"ok": then or show_scores}).open_low()

    def _ask_name(self, then: Action) -> None:
        if self._context.lobby.place_of(self._result):
            name_prompt(self._context, self._result, then).open_low()
        else:
            then()

    def _show_result(self, next_games: Answers) -> None:
        context, result, history = self._context, self._result, self._history
        answers: Answers = {
            **next_games,
            "review": partial(self._viewing.open_review, history),
            "solution": lambda: self._viewing.open_solution(history, dialog.win),
            "high_scores": self._show_scores,
            "share": partial(share_result, context, result, history),
            "main_menu": context.stack.go_home,
        }
        title, message = title_and_message(context, result)
        message = "\n".join([message, *streak_lines(context, result)])
        dialog = ResultDialog(context, title, message, answers, result, history)
        dialog.open_low()

    def _show_scores(self) -> None:
        HighScores(self._context, self._viewing.open_past_game, self._result).open()
