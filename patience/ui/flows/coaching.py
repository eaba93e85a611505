"""What the player can ask the coach during a game: a hint, and whether it can still be won."""

from patience.session.coach import Hint

from ..table.game_table import GameTable
from ..widgets.dialog import ask, tell
from ..widgets.painter import percent
from ..widgets.thinking import Thinking


class Coaching:
    def __init__(self, table: GameTable) -> None:
        self.table = table
        self.session = table.session
        self._context = table.context
        self._open = table.context.stack.open

    def give_hint(self) -> None:
        self._open(Thinking(self._context, self.session.hint(), self._show_hint))

    def _show_hint(self, hint: Hint | None) -> None:
        text = self._context.text
        if hint is None:
            self._context.say(text("notice.no_hint"))
            return
        reason = text(
            f"reason.{hint.reason.kind}", card=text.card(hint.reason.card) if hint.reason.card else ""
        )
        chance = (
            text("notice.chance", chance=percent(hint.chance)) if hint.chance else text("notice.no_chance")
        )
        self.table.point_out(hint.move, f"{reason}\n{chance}")

    def say_if_winnable(self) -> None:
        self._open(Thinking(self._context, self.session.winnability(), self._show_outcome))

    def _show_outcome(self, outcome: str) -> None:
        if outcome == "lost" and self.session.history.cursor:
            ask(self._context, "lost_go_back", {"go_back": self._go_back, "look": None})
        else:
            tell(self._context, f"outcome_{outcome}")

    def _go_back(self) -> None:
        self._open(Thinking(self._context, self.session.last_winnable(), self._arrive))

    def _arrive(self, cursor: int | None) -> None:
        if cursor is None:
            tell(self._context, "none_winnable")
        else:
            count = self.session.history.cursor - cursor
            self.table.show(self.session.go_back_to(cursor))
            self._context.say(self._context.text("notice.gone_back", count=count))
