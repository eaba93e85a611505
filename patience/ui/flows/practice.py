"""Leads from one puzzle to the next, and to those of another game."""

from functools import partial

from patience.cards import Game
from patience.session.practice import Practice

from ..screens.game_tabs import GameList
from ..table.puzzle_table import PuzzleTable
from ..table.replay_table import TakeOver
from ..widgets.context import Context
from ..widgets.dialog import Dialog
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.screen import Command
from ..widgets.thinking import Thinking
from .viewing import rules_command


class PracticeFlow:
    """Shows puzzles on top of whatever is open. `play_on` starts a practice game from a line."""

    def __init__(self, context: Context, play_on: TakeOver) -> None:
        self._context = context
        self._play_on = play_on

    def start(self, game: Game) -> None:
        self._go_on(Practice(self._context.lobby, game))

    def _go_on(self, practice: Practice) -> None:
        Thinking(self._context, practice.advance(), partial(self._show, practice)).open()

    def _show(self, practice: Practice, is_found: bool) -> None:
        context, game = self._context, practice.game
        choose = partial(self._choose_game, game)
        if isinstance(context.stack.top, PuzzleTable):
            context.stack.top.close()
        if is_found:
            others = [rules_command(context, game), Command("a", "all_games", choose)]
            PuzzleTable(context, practice, partial(self._go_on, practice), self._play_on, others).open()
            return
        text, day = context.text, practice.next_day()
        lines = [
            text("puzzle.tally", solved=practice.solved, count=practice.served) if practice.served else "",
            text("puzzle.none_left", game=context.title_of(game)),
            text("puzzle.returns", day=text.short_date(day)) if day else "",
        ]
        message = "\n".join(filter(None, lines))
        Dialog(context, text("command.practice"), message, {"other_game": choose, "close": None}).open()

    def _choose_game(self, game: Game) -> None:
        context, games = self._context, self._context.games

        def button(rect: Rect, tab: int) -> PushButton:
            return PushButton(rect, context.title_of(games[tab]), partial(self.start, games[tab]))

        GameList(context, len(games), games.index(game), button).open()
