"""A lesson on the real table: a panel with one idea, and an arrow for the move that shows it."""

from patience.art.palette import BLUE, DARK_GREY, WHITE
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.session.lesson import Lesson
from patience.session.playback import Change, opening

from ..widgets.context import Context
from ..widgets.painter import CHAR_WIDTH, Painter, wrap
from ..widgets.screen import Action, Command
from .board import LOOK_AT_THE_WIN, Board
from .marks import Mark


class LessonTable(Board):
    has_panel = True

    def __init__(self, context: Context, lesson: Lesson, rules: Command, on_won: Action) -> None:
        super().__init__(context, lesson.history)
        self.lesson = lesson
        self._rules = rules
        self._on_won = on_won
        self._seconds_since_win = 0.0
        self.show(opening(self.history))

    @property
    def busy(self) -> bool:
        return super().busy or (self.lesson.done and self.on_top)

    def commands(self) -> list[Command]:
        going = not self.lesson.done
        send = Command("a", "send_home", self._send_home, self.lesson.may_send_home, "key")
        return [
            self._rules,
            Command("c", "movable", self.show_movable, going, "key"),
            send._replace(name="finish", urgent=True) if self.lesson.may_finish else send,
            Command("d", "deal", self.deal, going, "key"),
            Command("h", "hint", lambda: self.point_out(self.lesson.next_move), going),
            Command("escape", "leave_lesson", self.on_escape),
        ]

    def side_commands(self) -> list[list[Command]]:
        by_key = {command.key: command for command in self.commands()}
        rules, movable, send = by_key["f2"], by_key["c"], by_key["a"]
        return [[rules], [movable], *([[send]] if self.game.has_safe_moves or send.urgent else [])]

    def open_menu(self) -> None:
        """A lesson has no menu, and a stray right click must not end it."""

    def on_escape(self) -> None:
        if self.selection.lifted:
            self.selection.put_back()
        else:
            self.close()

    def status(self) -> tuple[dict[str, str], str]:
        figure = f"{self.lesson.step_number}/{len(self.lesson.steps)}"
        return {"step": figure}, self.context.text("table.lesson")

    def play(self, moves: list[Move], glide: bool = True) -> None:
        if change := self.lesson.play(moves):
            self.show(change, glide)
            self.announce(change)
        elif not self.lesson.done:
            self._lead_back()

    def show(self, change: Change, glide: bool = True) -> None:
        super().show(change, glide)
        if self.lesson.done:
            return
        if self.lesson.step.guide == "arrow" or self.lesson.next_move == DEAL:
            self.marks = [self.mark_of(self.lesson.next_move)]
        elif self.lesson.step.guide == "button":
            self.marks = [Mark([self.buttons()[-1].rect])]

    def update(self, seconds: float) -> None:
        if self.lesson.done and not self.animation:
            self._seconds_since_win += seconds
            if self._seconds_since_win >= LOOK_AT_THE_WIN:
                self._on_won()

    def draw_panel(self, painter: Painter) -> None:
        if self.lesson.done:
            return
        panel, key = self.layout.panel, f"lesson.{self.lesson.step.name}"
        heading, body = self.text(key).split("\n", 1)
        painter.raised(panel, WHITE, DARK_GREY)
        inside = panel.inset(8, 4)
        painter.text(inside.row(0, 18), heading, BLUE)
        painter.lines(inside.moved(0, 18), wrap(body, inside.width // CHAR_WIDTH))

    def _send_home(self) -> None:
        if change := self.lesson.send_home():
            self.show(change)
            self.announce(change)
        else:
            self._lead_back()

    def _lead_back(self) -> None:
        self.context.sound("refusal")
        self.point_out(self.lesson.next_move, self.context.text("notice.not_in_lesson"))
