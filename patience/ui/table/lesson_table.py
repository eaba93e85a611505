"""A lesson on the real table: a panel with one idea, and an arrow for the move that shows it."""

from patience.art.palette import BLUE, DARK_GREY, WHITE
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.session.lesson import Lesson, bookmark_name
from patience.session.playback import Change, opening

from ..widgets.context import Context
from ..widgets.painter import Painter
from ..widgets.screen import Action, Command
from ..widgets.thinking import Thinking
from .board import LOOK_AT_THE_WIN, Board
from .marks import Mark
from .panel import draw_words


class LessonTable(Board):
    """Plays a lesson, and stores a bookmark after each move, so that it goes on where it was left."""

    has_panel = True
    key_list = "lesson_keys"

    def __init__(self, context: Context, lesson: Lesson, rules: Command, on_won: Action) -> None:
        self._bookmark = bookmark_name(lesson.history.game)
        lesson.go_on_from(context.options.remembered(self._bookmark))
        super().__init__(context, lesson.history)
        self.lesson = lesson
        self._rules = rules
        self._on_won = on_won
        self._seconds_since_win = 0.0
        self.show(Change(self.history.position, []) if self.history.moves else opening(self.history))

    @property
    def busy(self) -> bool:
        return super().busy or (self.lesson.done and self.on_top)

    def commands(self) -> list[Command]:
        going = not self.lesson.done
        send = Command("a", "send_home", self._with_script(self._send_home), self.lesson.may_send_home, "key")
        return [
            self._rules,
            Command("c", "movable", self.show_movable, going, "key"),
            send._replace(name="finish", urgent=True) if self.lesson.may_finish else send,
            Command("d", "deal", self.deal, going and bool(self.game.cards_per_deal), "key"),
            Command("h", "hint", self._with_script(lambda: self.point_out(self.lesson.next_move)), going),
            Command("r", "lesson_again", self._begin_again, going and bool(self.history.moves)),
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
        self.context.defer(self._keep_bookmark)
        self._mark_guide()

    def on_close(self) -> None:
        self._keep_bookmark()  # before the menu beneath is drawn, which shows it

    def on_reshape(self) -> None:
        super().on_reshape()
        self._mark_guide()

    def describe(self) -> list[str]:
        return [*([] if self.lesson.done else self._words().split("\n", 1)), *super().describe()]

    def update(self, seconds: float) -> None:
        if self.lesson.done and not self.animation:
            self._seconds_since_win += seconds
            if self._seconds_since_win >= LOOK_AT_THE_WIN:
                self._on_won()

    def draw_panel(self, painter: Painter) -> None:
        if self.lesson.done:
            return
        panel, (heading, body) = self.layout.panel, self._words().split("\n", 1)
        painter.raised(panel, WHITE, DARK_GREY)
        draw_words(painter, panel.inset(8, 4), heading, body, BLUE)

    def _words(self) -> str:
        """Return the step's heading, and the instruction beneath it."""
        return self.text(f"lesson.{self.lesson.step.name}")

    def _mark_guide(self) -> None:
        lesson = self.lesson
        if lesson.done:
            return
        if lesson.button_helps:
            self.marks = [Mark([self.buttons()[-1].rect])]
        elif lesson.step.guide != "none" or lesson.next_move == DEAL:
            self.marks = [self.mark_of(lesson.next_move)]

    def _keep_bookmark(self) -> None:
        if self.context.options.remembered(self._bookmark) != self.lesson.bookmark:
            self.context.options.remember(self._bookmark, self.lesson.bookmark)

    def _begin_again(self) -> None:
        self.lesson.go_on_from("")
        self.show(opening(self.history))

    def _with_script(self, action: Action) -> Action:
        """Wrap an action that needs a way to win. After the player's own moves, the solver finds one."""

        def go_on(taken_back: int) -> None:
            if taken_back:
                self.show(Change(self.history.position, []))
                self.context.say(self.context.text("notice.gone_back", count=taken_back))
            else:
                action()

        def run() -> None:
            if self.lesson.has_script:
                action()
            else:
                self._stack.open(Thinking(self.context, self.lesson.find_script(), go_on))

        return run

    def _send_home(self) -> None:
        if change := self.lesson.send_home():
            self.show(change)
            self.announce(change)
        else:
            self._lead_back()

    def _lead_back(self) -> None:
        self.context.sound("refusal")
        self.point_out(self.lesson.next_move, self.context.text("notice.not_in_lesson"))
