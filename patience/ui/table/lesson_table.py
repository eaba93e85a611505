"""A lesson on the real table: a panel with one idea, and an arrow for the move that shows it."""

from patience.art.palette import BLUE, WHITE
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.session.lesson import Lesson, bookmark_name
from patience.session.playback import Change, opening

from ..widgets.context import Context
from ..widgets.screen import Action, Command
from ..widgets.thinking import Thinking
from .board import LOOK_AT_THE_WIN, Board
from .marks import Mark
from .panel import PanelText


class LessonTable(Board):
    """Plays a lesson, and stores a bookmark after each move, so that it goes on where it was left."""

    has_panel = True
    panel_color = WHITE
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
            Command("escape", "leave_lesson", self.put_back_or(self.close)),
        ]

    def side_keys(self) -> list[list[str]]:
        return [["f2"], ["c"], *([["a"]] if self.game.has_safe_moves or self.lesson.may_finish else [])]

    def status(self) -> tuple[dict[str, str], str]:
        figure = f"{self.lesson.step_number}/{len(self.lesson.steps)}"
        return {"step": figure}, self.context.text("table.lesson")

    def play(self, moves: list[Move], glide: bool = True) -> None:
        if change := self.lesson.play(moves):
            self.show_move(change, glide)
        elif not self.lesson.done:
            self._refuse_move()

    def show(self, change: Change, glide: bool = True) -> None:
        super().show(change, glide)
        self.context.defer(self._keep_bookmark)

    def on_close(self) -> None:
        self._keep_bookmark()  # before the menu beneath is drawn, which shows it

    def update(self, seconds: float) -> None:
        if self.lesson.done and not self.animation:
            self._seconds_since_win += seconds
            if self._seconds_since_win >= LOOK_AT_THE_WIN:
                self._on_won()

    def panel_text(self) -> PanelText | None:
        if self.lesson.done:
            return None
        heading, instruction = self.text(f"lesson.{self.lesson.step.name}").split("\n", 1)
        return PanelText(heading, [instruction], BLUE)

    def annotate(self) -> None:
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
                Thinking(self.context, self.lesson.find_script(), go_on).open()

        return run

    def _send_home(self) -> None:
        if change := self.lesson.send_home():
            self.show_move(change)
        else:
            self._refuse_move()

    def _refuse_move(self) -> None:
        self.context.sound("refusal")
        self.point_out(self.lesson.next_move, self.context.text("notice.not_in_lesson"))
