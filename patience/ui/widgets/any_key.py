"""The base of the pause screen and the celebrations."""

from .context import Context
from .geometry import Point
from .screen import Action, Screen


class AnyKeyScreen(Screen):
    """A screen that any key or click ends, after which `then` runs."""

    def __init__(self, context: Context, then: Action | None = None) -> None:
        super().__init__(context.stack)
        self.context = context
        self._then = then

    def on_press(self, point: Point, button: str) -> None:
        self.end()

    def on_key(self, key: str) -> None:
        self.end()

    def end(self) -> None:
        if self in self._stack.screens:
            self.close()
            if self._then:
                self._then()
