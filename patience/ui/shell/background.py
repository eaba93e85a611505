"""Reviews finished games in the frames that nothing else needs."""

from ..widgets.context import Context
from ..widgets.thinking import TaskRunner

_QUIET_FRAMES = 15  # before it begins, so that it never works while the player drags or types


class BackgroundReviews:
    def __init__(self, context: Context) -> None:
        self._host, self._reviewer = context.host, context.lobby.reviewer
        self._quiet_frames = 0
        self._runner: TaskRunner[None] | None = None

    def pause(self) -> None:
        """Called in each frame that has input, an animation or another search."""
        self._quiet_frames = 0

    def advance(self) -> None:
        self._quiet_frames += 1
        if self._quiet_frames <= _QUIET_FRAMES or not self._reviewer.waiting:
            self._runner = None  # the reviewer keeps its place
            return
        self._runner = self._runner or TaskRunner(self._host, self._reviewer.run(), lambda _: None)
        self._runner.advance()
