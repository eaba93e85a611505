"""Connects the main menu's buttons and keys to the screens that they open."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from patience.cards import Game
from patience.session import Result, Unfinished

from ..screens.calendar import DailyCalendar
from ..screens.chooser import Chooser, GameActions
from ..screens.main_menu import MainMenu, MenuActions
from ..screens.naming import name_prompt, name_still_owed
from ..screens.options import OptionsWindow
from ..screens.past_games import PastGames
from ..screens.scores import HighScores
from ..screens.statistics import StatisticsWindow
from ..screens.text_window import TextWindow
from ..widgets.context import Context
from ..widgets.menu import open_command_menu
from ..widgets.screen import Command
from .sharing import export_replay, export_scores, screenshot_command

if TYPE_CHECKING:
    from .playing import Playing


class MenuFlow:
    def __init__(self, context: Context) -> None:
        self._context = context
        instructions = ("operation",) if context.classic else ("operation", "additions")
        self._extras = [
            Command("o", "options", lambda: OptionsWindow(context).open()),
            Command("g", "past_games", lambda: PastGames(context, self._open_past_game, self._resume).open()),
            Command("d", "daily", lambda: DailyCalendar(context, self.playing.start_daily).open()),
            Command("p", "practice", lambda: self._practise(context.lobby.last_game() or context.games[0])),
        ]
        self._games = GameActions(
            start=lambda game: self.playing.start_from_menu(game),
            rules=lambda game: TextWindow(context, "rules", game=game).open(),
            lesson=lambda game: self.playing.start_lesson(game),
        )
        actions = MenuActions(
            program={
                "instructions": lambda: TextWindow(context, *instructions).open(),
                "about": lambda: TextWindow(context, "about").open(),
                "high_scores": lambda: HighScores(context, self._open_past_game).open(),
                "quit": context.host.close,
            },
            games=self._games,
            all_games=self._show_chooser,
            resume=lambda game: self.playing.resume(game),
            extras=self._extras,
            commands=self._commands,
        )
        self.screen = MainMenu(context, actions)
        context.lobby.resume_review()

    @cached_property
    def playing(self) -> "Playing":
        """The flow that starts games. It is imported on first use, so that the program starts sooner."""
        from .playing import Playing

        return Playing(self._context)

    def enter(self, interrupted: Game | None) -> None:
        """Leave the welcome screen: ask for a name that is still missing, and resume any game."""
        go_on = partial(self.playing.resume, interrupted) if interrupted else None
        if result := name_still_owed(self._context):
            name_prompt(self._context, result, then=go_on).open()
        elif go_on:
            go_on()

    def _commands(self) -> list[Command]:
        context, in_menu = self._context, partial(Command, place="menu")
        files = [
            in_menu("e", "export_last", self._export_last_game),
            in_menu("b", "export_scores", partial(export_scores, context)),
            *([in_menu("l", "open_file", context.files.ask_to_open)] if context.files.ask_to_open else []),
            screenshot_command(context),
        ]
        return [
            *self._extras,
            Command("s", "statistics", lambda: StatisticsWindow(context, self._practise).open()),
            Command("m", "more", partial(open_command_menu, context, files)),
            Command("a", "all_games", self._show_chooser, place="key"),
            *files,
        ]

    def _practise(self, game: Game) -> None:
        from .practice import PracticeFlow  # on first use, like `Playing`

        PracticeFlow(self._context, self.playing.practise).start(game)

    def _show_chooser(self) -> None:
        Chooser(self._context, self._games).open()

    def _resume(self, unfinished: Unfinished) -> None:
        self.playing.resume(unfinished.game, unfinished.key)

    def _open_past_game(self, result: Result) -> None:
        self.playing.viewing.open_past_game(result)

    def _export_last_game(self) -> None:
        context = self._context
        last = context.store.last_result(context.lobby.today())
        if last and (history := context.store.history_of(last)):
            export_replay(context, history)
        else:
            context.say(context.text("notice.no_moves_kept" if last else "notice.nothing_finished"))
