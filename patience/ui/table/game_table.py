"""The table of a game that is being played."""

from typing import Protocol

from patience.art.palette import BLACK, WHITE
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.cards.shortcuts import homeward_moves, safe_moves
from patience.session.clock import Sight
from patience.session.game_session import Session
from patience.session.playback import Change, opening

from ..widgets.context import Context
from ..widgets.dialog import ask, tell
from ..widgets.geometry import Point
from ..widgets.painter import Painter, clock_text
from ..widgets.screen import Command
from .board import LOOK_AT_THE_WIN, Board
from .marks import source_marks


class GameEvents(Protocol):
    """What the table leaves to its flow: the commands and events that open other screens."""

    def commands(self) -> list[Command]: ...

    def open_action_menu(self) -> None: ...

    def on_dead_end(self) -> None: ...

    def pause(self) -> None: ...

    def on_over(self) -> None: ...


class GameTable(Board):
    def __init__(self, context: Context, session: Session, events: GameEvents) -> None:
        super().__init__(context, session.history)
        self.session = session
        self._events = events
        self._seconds_since_end = 0.0
        self._dead_end_told = session.begun  # a saved game that is at one was left there
        if session.dealing:
            self.show(opening(self.history))
        context.defer(self._catch_up)

    @property
    def busy(self) -> bool:
        is_leaving = (self.session.over or self.session.outdated) and self.on_top
        return super().busy or self.session.may_be_stuck or is_leaving

    def commands(self) -> list[Command]:
        if self.session.over or self.session.won:
            return []
        send = Command("a", "send_home", self.send_home, place="key")
        return [
            *self._events.commands(),
            Command("c", "movable", self.show_movable, place="key"),
            send._replace(name="finish", urgent=True) if self.session.finish else send,
        ]

    def side_keys(self) -> list[list[str]]:
        can_send = self.session.finish or self.game.has_safe_moves
        return [] if self.context.classic else [["f2"], ["c"], *([["a"]] if can_send else [])]

    def open_menu(self) -> None:
        if self.commands():
            self._events.open_action_menu()

    def deal_figure(self) -> dict[str, str]:
        if self.session.daily and not self.context.classic:
            return {"daily": self.context.text.short_date(self.session.daily)}
        return super().deal_figure()

    def status(self) -> tuple[dict[str, str], str]:
        mark = "table.practice" if self.session.practice else "table.aided"
        footnote = self.context.text(mark) if self.session.aided else ""
        return {"time": clock_text(self.session.seconds), "moves": str(self.history.cursor)}, footnote

    def play(self, moves: list[Move], glide: bool = True) -> None:
        position = self.view
        asks = moves == [DEAL] and self.context.options.is_on("confirm_deal")
        if asks and (waiting := list(homeward_moves(self.game, position))):
            self.marks, self.animation = source_marks(self.game, self.layout, position, waiting), None
            ask(self.context, "confirm_deal", {"yes": lambda: self._play(moves, glide), "no": None})
        else:
            self._play(moves, glide)

    def send_home(self) -> None:
        """Play the moves that finish the game if there are such, and else all safe cards."""
        self.session.catch_up()
        if moves := self.session.finish or safe_moves(self.game, self.history.position):
            self._play(moves, glide=True)
        elif self.game.has_safe_moves:
            risky = any(homeward_moves(self.game, self.view))
            self.context.say(self.context.text("notice.none_safe" if risky else "notice.none_homeward"))

    def show(self, change: Change, glide: bool = True) -> None:
        super().show(change, glide)
        self.context.defer(self._catch_up)

    def show_jump(self, change: Change) -> None:
        """Show the position after an undo or a redo, and say by how much the score has changed."""
        self.show(change)
        points = self.game.score(self.history.position) - self.game.score(change.before)
        if points and self.shows_score:
            self.context.say(self.context.text("score.history", points=f"{points:+}"), kind="score")

    def on_press(self, point: Point, button: str) -> None:
        self.session.clock.note_input()
        super().on_press(point, button)

    def on_motion(self, point: Point) -> None:
        self.session.clock.note_input()
        super().on_motion(point)

    def on_close(self) -> None:
        self.session.leave()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        session, before = self.session, self._clock_as_drawn()
        session.pass_time(seconds, self._sight())
        if not self.animation:
            session.start_clock()
        if self._clock_as_drawn() != before:
            self.redraw()
        if session.behind:
            self.context.defer(self._catch_up)

    def update(self, seconds: float) -> None:
        if self.animation:
            return
        if self.session.outdated:
            self._follow_other_copy()
        elif self.session.over:
            self._seconds_since_end += seconds
            if self._seconds_since_end >= LOOK_AT_THE_WIN or not self.context.options.is_on("animation"):
                self._events.on_over()
        elif self.session.stuck and not self._dead_end_told:
            self._dead_end_told = True
            self._events.on_dead_end()
        elif self.session.clock.should_pause:
            self.session.clock.note_input()
            self._events.pause()

    def draw(self, painter: Painter) -> None:
        if self.session.clock.hides_cards and not self.on_top:
            painter.backdrop(self.context.table_colors)
            box, label = self.layout.shape.main_area.row(8, 32), self.text("command.pause")
            painter.text(box, label, WHITE, "center", shadow=BLACK, scale=2)
        else:
            super().draw(painter)

    def _play(self, moves: list[Move], glide: bool) -> None:
        if not (self.session.over or self.session.won):
            change = self.session.play(moves)
            self.show_move(change, glide or len(change.steps) > len(moves))

    def _follow_other_copy(self) -> None:
        self.show(self.session.follow())
        if self.session.over:
            self._seconds_since_end = LOOK_AT_THE_WIN
            tell(self.context, "ended_elsewhere")
        else:
            self.context.say(self.context.text("notice.played_elsewhere"))

    def _sight(self) -> Sight:
        host = self.context.host
        if not host.visible:
            return Sight.NONE
        if not self.on_top:
            return Sight.BEHIND_DIALOG
        return Sight.CLEAR if host.focused else Sight.UNATTENDED

    def _clock_as_drawn(self) -> tuple[int, bool]:
        return 0 if self.context.classic else int(self.session.seconds), self.session.clock.hides_cards

    def _catch_up(self) -> None:
        """Let the session do the slow work that follows a move, and redraw if that changes the sidebar."""
        session = self.session
        before = session.aided, bool(session.finish)
        session.catch_up()
        self._dead_end_told &= session.stuck or session.may_be_stuck
        self.may_be_interrupted = not session.over  # the result is yet to be shown
        if before != (session.aided, bool(session.finish)):
            self.redraw()
