"""The game in the browser's history: what Back closes, and what a reload opens."""

from collections.abc import Callable

from vga.host.browser.dom import Js, Listeners, as_js

from ..ui.screens.pause import Pause
from ..ui.widgets.context import Context


class Navigation:
    """Keeps an entry in the browser's history for each open screen.

    One entry for all would not do: browsers skip an entry that was added without a click. An entry holds its
    depth and the `link` that a reload opens. Back skips the entries of screens that the game has closed.
    """

    def __init__(self, window: Js, wake: Callable[[], object]) -> None:
        self._history, self._path, self._wake = window.history, window.location.pathname, wake
        state = self._history.state
        self.link: str = state.link if state else window.location.href
        self._depth: int = state.depth if state else 0
        # The key of the game that was on the table, if any, and whether it was paused
        self.open_game: tuple[str, bool] = getattr(state, "key", ""), getattr(state, "paused", False)
        self._link_is_used = False
        self._steps_back = 0
        self._written: tuple[object, ...] | None = None
        self._listeners = Listeners()
        self._listeners.add(window, "popstate", self._on_arrival)

    def go_back(self, context: Context) -> None:
        """Close a screen for each time that the player has gone Back."""
        while self._steps_back:
            self._steps_back -= 1
            if len(context.stack.screens) > 1:
                _close_top(context)
            elif not self._steps_back:
                self._history.back()

    def follow(self, context: Context, link_language: str | None) -> None:
        """Write the open screens into the history. The address keeps only "lang" and "classic"."""
        screens = context.stack.screens
        kept = ["classic"] * context.classic
        kept += [f"lang={link_language}"] * (link_language == context.options["language"])
        address = f"{self._path}?{'&'.join(kept)}".removesuffix("?")
        session = next(filter(None, (getattr(screen, "session", None) for screen in screens)), None)
        lesson = next(filter(None, (getattr(screen, "lesson", None) for screen in screens)), None)
        # Until then, what is open may be the link's replay, or a question about its deal.
        self._link_is_used |= session is not None or lesson is not None or len(screens) == 1
        if session and not session.over:
            self.link = "?" + "&".join([*kept, f"game={session.game.name}"])
        elif lesson and not lesson.done:
            self.link = "?" + "&".join([*kept, f"game={lesson.history.game.name}", "lesson"])
        elif self._link_is_used:
            self.link = address
        self.open_game = session.key if session else "", any(isinstance(each, Pause) for each in screens)
        if self._written != (self.link, address, self.open_game):
            self._written = self.link, address, self.open_game
            self._history.replaceState(self._state(), "", address)
        while self._depth < len(screens) - 1:
            self._depth += 1
            self._history.pushState(self._state(), "")

    def close(self) -> None:
        self._listeners.close()

    def _state(self) -> Js:
        key, paused = self.open_game
        return as_js({"depth": self._depth, "link": self.link, "key": key, "paused": paused})

    def _on_arrival(self, event: Js) -> None:
        if event.state:  # an entry without one is a new link, for which the page reloads
            self._steps_back += event.state.depth < self._depth
            self._depth, self._written = event.state.depth, None
            self._wake()


def _close_top(context: Context) -> None:
    """Close the top screen: by its command "leave" if it has one, since at a table Esc opens a menu."""
    context.stack.top.on_cancel()  # or Esc would only put a lifted card back
    commands = context.stack.top.commands()
    leaving = [command for command in commands if command.name == "leave"]
    leaving += [command for command in commands if command.key == "escape"]
    if leaving:
        leaving[0].action()
    else:
        context.host.post("escape")
    context.stack.dirty = True
