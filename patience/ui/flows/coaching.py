"""What the player can ask the coach during a game: a hint, and whether it can still be won."""

from patience.session.hints import Hint

from ..table.game_table import GameTable
from ..table.line_table import LineTable
from ..table.marks import Mark
from ..table.remarks import chance_in_words, sentence
from ..widgets.dialog import ask, tell
from ..widgets.thinking import Thinking


class Coaching:
    def __init__(self, table: GameTable) -> None:
        self.table = table
        self.session = table.session
        self._context = table.context
        self._shown: tuple[Hint, list[Mark]] | None = None  # the last hint that has more steps

    def give_hint(self) -> None:
        """Mark the coach's move and say why. Asked again, show the plan, one step at a time."""
        if self._shown and self._shown[1] is self.table.marks:
            LineTable(self._context, self.session.history, self._shown[0].plan, "plan").open()
        else:
            Thinking(self._context, self.session.aids.hint(), self._show_hint).open()

    def _show_hint(self, hint: Hint | None) -> None:
        table, text = self.table, self.table.text
        if hint is None:
            self._context.say(text("notice.no_hint"))
            return
        footer = [text("notice.undecided")] if hint.is_undecided else []
        if hint.chance is not None:
            outlook = {0.0: "notice.no_chance", 1.0: "notice.sure_win"}.get(hint.chance, "notice.chance")
            footer.append(text(outlook, chance=chance_in_words(text, hint.chance)))
        has_plan = len(hint.plan) > 1
        footer += [text("notice.plan_follows")] if has_plan else []
        words = "\n".join(filter(None, (sentence(text, hint.reason), " ".join(footer))))
        table.point_out(hint.move, words, hint.reason)
        self._shown = (hint, table.marks) if has_plan else None

    def say_if_winnable(self) -> None:
        Thinking(self._context, self.session.aids.winnability(), self._show_outcome).open()

    def _show_outcome(self, outcome: str) -> None:
        if outcome == "lost" and self.session.history.cursor:
            ask(self._context, "lost_go_back", {"go_back": self._go_back, "look": None})
        else:
            tell(self._context, f"outcome_{outcome}")

    def _go_back(self) -> None:
        Thinking(self._context, self.session.aids.last_winnable(), self._return_to).open()

    def _return_to(self, cursor: int | None) -> None:
        if cursor is None:
            tell(self._context, "none_winnable")
        else:
            count = self.session.history.cursor - cursor
            self.table.show(self.session.go_back_to(cursor))
            self._context.say(self._context.text("notice.gone_back", count=count))
