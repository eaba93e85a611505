"""The better line of a review, step by step, with the reason for each."""

from collections.abc import Callable, Sequence

from patience.art.palette import DARK_GREEN, GREEN
from patience.cards import Move
from patience.cards.history import History
from patience.session.hints import explain
from patience.session.playback import Change, Playback

from ..widgets.context import Context
from ..widgets.painter import Painter
from ..widgets.screen import Command
from .panel import draw_words
from .remarks import card_marks, sentence
from .replay_table import ViewingTable


class LineTable(ViewingTable):
    """It stops short of a move that shows a card, for the player has never seen that one.

    `take_over` starts a game where the line branches off.
    """

    has_panel = True

    def __init__(
        self,
        context: Context,
        played: History,
        plan: Sequence[Move],
        take_over: Callable[[list[Move]], object],
    ) -> None:
        first, history = played.cursor, played.copy(played.cursor)
        for move in plan:
            if not history.game.shows_card(history.position, move):
                history.play(move)
        history.cursor = first
        super().__init__(
            context,
            Playback(history, first),
            lambda moves: take_over([*plan[: self._steps_made], *moves]),
            [],
        )
        self._plan = plan
        self._explain()

    def commands(self) -> list[Command]:
        back = Command("escape", "back_to_review", self.on_escape, other_keys=("b",))
        steps = [command for command in super().commands() if command.key not in ("escape", "m")]
        return [*steps, back]

    def side_commands(self) -> list[list[Command]]:
        return [[self.command("left"), self.command("right")], [self.command("p")], [self.command("escape")]]

    def open_menu(self) -> None:
        """All its commands have a button."""

    def on_escape(self) -> None:
        self._close_or_put_back()

    def status(self) -> tuple[dict[str, str], str]:
        figure = f"{min(self._steps_made + 1, len(self._plan))}/{len(self._plan)}"
        return {"step": figure}, self.text("review.footnote")

    def show(self, change: Change, glide: bool = True) -> None:
        super().show(change, glide)
        self._explain()

    def on_reshape(self) -> None:
        super().on_reshape()
        self._explain()

    def describe(self) -> list[str]:
        return [*self._words, *super().describe()]

    def draw_panel(self, painter: Painter) -> None:
        painter.raised(self.layout.panel)
        draw_words(painter, self.layout.panel.inset(8, 4), *self._words, DARK_GREEN)

    @property
    def _steps_made(self) -> int:
        return self.history.cursor - self.playback.first

    def _explain(self) -> None:
        text, rest = self.text, self._plan[self._steps_made :]
        if not rest:
            self._words = (
                text("line.end_heading"),
                text("line.won" if self.game.won(self.view) else "line.end"),
            )
            return
        reason = explain(self.game, self.view, rest, with_rival=False)
        arrow = [self.mark_of(rest[0], GREEN)]
        self.marks = card_marks(self.layout, self.view, reason, arrow) + arrow
        is_last = self.history.cursor == self.playback.length
        self._words = text("line.last_heading" if is_last else "line.heading"), sentence(text, reason)
