"""The table that shows a line of the coach's moves step by step, with the reason for each."""

from collections.abc import Sequence

from patience.art.palette import DARK_GREEN, DARK_RED, GREEN, RED
from patience.cards import Move
from patience.cards.history import History
from patience.session.hints import explain
from patience.session.playback import Playback

from ..widgets.context import Context
from ..widgets.screen import Command
from .panel import PanelText
from .remarks import sentence
from .replay_table import TakeOver, ViewingTable


class LineTable(ViewingTable):
    """Shows `line` from the cursor of `played` on. Its texts are in the section that `topic` names.

    It stops short of a move that shows a card, unless it `shows_cards`. A line that begins with a wrong
    move has that move's `fault` in place of its reason.
    """

    has_panel = True

    def __init__(
        self,
        context: Context,
        played: History,
        line: Sequence[Move],
        topic: str = "line",
        take_over: TakeOver | None = None,
        shows_cards: bool = False,
        fault: str = "",
    ) -> None:
        first, history = played.cursor, played.copy(played.cursor)
        for move in line:
            if not shows_cards and history.game.shows_card(history.position, move):
                break
            history.play(move)
        history.cursor = first
        super().__init__(context, Playback(history, first), take_over or (lambda *_: None), [])
        self._line, self._topic, self._can_play_on = line, topic, bool(take_over)
        self._fault = fault
        self.annotate()

    def commands(self) -> list[Command]:
        back = Command("escape", "back_to_review", self.put_back_or(self.close), other_keys=("b", "c", "h"))
        left_out = ("escape", "m") if self._can_play_on else ("escape", "m", "p", "d")
        return [*(command for command in super().commands() if command.key not in left_out), back]

    def side_keys(self) -> list[list[str]]:
        back = [] if self.layout.shape.is_phone else [["escape"]]  # a phone's key bar has a large button
        return [["left", "right"], ["p"], *back]

    def open_menu(self) -> None:
        """All its commands have a button."""

    def status(self) -> tuple[dict[str, str], str]:
        figure = f"{min(self._steps_made + 1, len(self._line))}/{len(self._line)}"
        return {"step": figure}, self.text(f"{self._topic}.footnote")

    def panel_text(self) -> PanelText:
        heading, body = self._words
        return PanelText(heading, [body], DARK_RED if self._fault else DARK_GREEN)

    @property
    def _steps_made(self) -> int:
        return self.history.cursor - self.playback.first

    def _plan(self) -> Sequence[Move]:
        """The rest of the line until it turns up a card, since a reason must not use unseen cards."""
        rest, positions = self._line[self._steps_made :], self.history.positions[self.history.cursor :]
        return rest[: sum(position.hidden() == positions[0].hidden() for position in positions)]

    def annotate(self) -> None:
        text, topic, plan = self.text, self._topic, self._plan()
        if not plan:
            ending = "won" if self.game.won(self.view) else "end"
            self._words = text(f"{topic}.end_heading"), text(f"{topic}.{ending}")
            return
        if self._fault and not self._steps_made:
            self.marks = [self.mark_of(plan[0], RED)]
            self._words = text(f"{topic}.fault_heading"), self._fault
            return
        reason = explain(self.game, self.view, plan, with_rival=False)
        self.set_marks([self.mark_of(plan[0], GREEN)], reason)
        heading = "last_heading" if self.history.cursor == self.playback.length else "heading"
        self._words = text(f"{topic}.{heading}"), sentence(text, reason)
