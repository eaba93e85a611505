"""Shows games that the player only looks at: a replay, a past game, a review, the demo or a dropped file."""

from functools import partial
from pathlib import Path

from patience.cards import Game, Move
from patience.cards.game import Refusal
from patience.cards.history import History
from patience.replay import ReplayError, read_replay
from patience.session import Result
from patience.session.aids import Demo
from patience.session.playback import Playback

from ..screens.text_window import TextWindow
from ..table.demo_table import DemoTable
from ..table.replay_table import ReplayTable, TakeOver
from ..table.review_table import ReviewTable
from ..widgets.context import Context
from ..widgets.dialog import ask, tell
from ..widgets.screen import Action, Command
from .merging import merge_scores, read_if_scores
from .sharing import share_result, sharing_commands


def rules_command(context: Context, game: Game) -> Command:
    return Command("f2", "rules", lambda: TextWindow(context, "rules", game=game).open(), place="key")


class Viewing:
    """Opens tables for looking, from which the player can also play on.

    `play_again` starts a game from a history's deal, and `practise` one from its present position.
    Both then play the given moves.
    """

    def __init__(self, context: Context, play_again: TakeOver, practise: TakeOver) -> None:
        self._context = context
        self._play_again = play_again
        self.practise = practise

    def open_file(self, path: Path) -> None:
        """Open a replay or merge a file of scores, going by the contents and not by the name."""
        context = self._context
        if scores := read_if_scores(path):
            merge_scores(context, path, scores)
            return
        try:
            self.open_replay(read_replay(path))
        except ReplayError as error:
            section = "refusal" if isinstance(error.cause, Refusal) else "replay"
            text = context.text.of(error.game) if error.game else context.text
            place = text("replay.place", line=error.line, word=error.word) if error.line else error.word
            cause = text(f"{section}.{error.cause}", **error.figures)
            if error.example:
                cause += "\n" + text("replay.example", move=error.example)
            tell(context, "bad_replay", file=path.name, place=place, cause=cause)

    def open_replay(self, history: History) -> None:
        """Show the replay at its last move, in place of all open screens."""
        context = self._context

        def show() -> None:
            context.stack.go_home()
            self._open_table(history)
            context.say(context.text("notice.replay"))

        self._reveal(history, then=show)

    def open_past_game(self, result: Result) -> None:
        """Play a past game back from its start, on top of the list that it was chosen from."""
        if history := self._context.store.history_of(result):
            self._reveal(history, then=lambda: self._open_table(history, result).run())
        else:
            self._context.say(self._context.text("notice.no_moves_kept"))

    def open_solution(self, played: History, win: list[Move]) -> None:
        """Play back the solver's win of the same cards."""
        history = played.copy(0)
        for move in win:
            history.play(move)
        self._reveal(history, then=lambda: self._open_table(history).run())

    def open_review(self, history: History) -> None:
        context, whole = self._context, history.copy(len(history.moves))
        playback = Playback(whole.copy(whole.cursor))
        ReviewTable(context, playback, self._take_over, self._reveal, self._commands(whole)).open()

    def open_demo(self, demo: Demo) -> None:
        """Show the demo on top of the player's own table."""
        DemoTable(self._context, demo, self.practise, self._commands(demo.history)).open()

    def _commands(self, history: History, *own: Command) -> list[Command]:
        """A table's own commands, between those for the rules and for sharing."""
        return [rules_command(self._context, history.game), *own, *sharing_commands(self._context, history)]

    def _take_over(self, history: History, moves: list[Move]) -> None:
        (self.practise if history.cursor else self._play_again)(history, moves)

    def _open_table(self, history: History, result: Result | None = None) -> ReplayTable:
        context, whole = self._context, history.copy(len(history.moves))

        def review() -> None:
            context.lobby.reviewer.add(result)
            self.open_review(whole)

        own = [Command("r", "review", review, bool(history.moves), "key")]
        if result:
            own.append(Command("t", "share", partial(share_result, context, result, whole), place="menu"))
        table = ReplayTable(context, Playback(history), self._take_over, self._commands(whole, *own))
        table.open()
        return table

    def _reveal(self, history: History, then: Action) -> None:
        """Note that the player sees these cards. If that makes an unfinished game aided, ask first."""

        def reveal() -> None:
            self._context.lobby.reveal(history)
            then()

        if self._context.store.has_unaided_game(history):
            ask(self._context, "replay_is_aid", {"yes": reveal, "no": None})
        else:
            reveal()
