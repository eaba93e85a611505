"""Runs the solver's tasks in slices between frames, so that the pointer stays smooth without a thread."""

from collections.abc import Callable
from typing import Generic

from mouse.driver import ARROW, Cursor
from patience.art.cursors import HOURGLASS
from patience.art.palette import BLACK, LIGHT_BLUE
from patience.search.work import Result, Task
from vga.host import Host

from .context import Context
from .geometry import Point
from .notice import least_covering
from .painter import TITLE_HEIGHT, Painter
from .screen import Command, Screen

_MOST_SLICES_PER_FRAME = 10  # a headless clock stands still within a frame
_SECONDS_PER_FRAME = 0.010  # after which no further slice begins
# A slow machine misses the frame with its first slice, and should not idle until the next one.
_SECONDS_FOR_A_SECOND_SLICE = 0.022
_QUIET_SECONDS = 0.7  # a quick answer needs no window flashing up
_BLOCKS = 30
_WINDOW_SIZE = 336, TITLE_HEIGHT + 48


class TaskRunner(Generic[Result]):
    """Gives a task a share of each frame, and passes its result to `then`."""

    def __init__(self, host: Host, task: Task[Result], then: Callable[[Result], object]) -> None:
        self._host = host
        self._task = task
        self._then = then
        self._answer: list[Result] = []  # once it is found, and until it is passed on
        self.progress = 0.0
        self.seconds = 0.0  # spent thinking
        self.done = False

    def advance(self) -> None:
        """Run the task for this frame's share. The result is passed on in a frame of its own."""
        if self.done:
            return
        if self._answer:
            self.done = True
            self._then(self._answer.pop())
            return
        started = self._host.now
        for slices in range(1, _MOST_SLICES_PER_FRAME + 1):
            try:
                self.progress = next(self._task)
            except StopIteration as end:
                self._answer.append(end.value)
            share = _SECONDS_PER_FRAME if slices > 1 else _SECONDS_FOR_A_SECOND_SLICE
            if self._answer or self._host.now - started >= share:
                break
        self.seconds += self._host.now - started


class Thinking(Screen, Generic[Result]):
    """Runs a task behind an hourglass, and then a progress bar. Esc or a click cancels it."""

    opaque = False
    busy = True

    def __init__(
        self,
        context: Context,
        task: Task[Result],
        then: Callable[[Result], object],
        topic: str = "thinking",
    ) -> None:
        super().__init__(context.stack)
        self._topic = topic
        self._context = context
        self._then = then
        self._runner = TaskRunner(context.host, task, self._deliver)
        self._waited = 0.0
        self._blocks: int | None = None  # of the progress bar, while it shows
        self.on_reshape()

    @property
    def cursor(self) -> Cursor | None:
        return HOURGLASS if self._waited else ARROW

    def commands(self) -> list[Command]:
        return [Command("escape", "cancel", self.close)]

    def on_reshape(self) -> None:
        shape = self._context.shape
        self._window = shape.main_area.middle(*_WINDOW_SIZE)
        if cards := self._stack.visible[0].occupied():
            self._window = least_covering(shape, [_WINDOW_SIZE], cards)

    def describe(self) -> list[str]:
        return [] if self._blocks is None else [self._context.text(f"title.{self._topic}")]

    def on_press(self, point: Point, button: str) -> None:
        self.close()

    def update(self, seconds: float) -> None:
        if self._waited:
            self._runner.advance()
        else:
            self.redraw()  # the first frame is for the hourglass, and for storing the aid
        self._waited += seconds
        blocks = round(self._runner.progress * _BLOCKS) if self._waited > _QUIET_SECONDS else None
        if blocks != self._blocks:
            self._blocks = blocks
            self.redraw()

    def draw(self, painter: Painter) -> None:
        if self._blocks is None:
            return
        painter.window(self._window, self._context.text(f"title.{self._topic}"))
        bar = self._window.row(TITLE_HEIGHT + 12, 22).middle(_BLOCKS * 10 + 4, 22)
        painter.sunken(bar, BLACK)
        for block in range(self._blocks):
            painter.fill(bar.inset(3).column(block * 10, 8), LIGHT_BLUE)

    def _deliver(self, answer: Result) -> None:
        self.close()
        self._then(answer)
