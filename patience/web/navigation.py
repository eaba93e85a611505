"""The game in the browser's history: what Back closes, and what a reload opens."""

from collections.abc import Callable

from vga.host.browser.dom import Js, Listeners, as_js

from ..ui.widgets.context import Context


class Navigation:
    """Each open screen has an entry of its own, since browsers skip one that was added without a click.

    An entry holds its depth and the `link` that a reload opens. The entries of screens that were closed in
    the game stay, and Back passes over them.
    """

    def __init__(self, window: Js, wake: Callable[[], object]) -> None:
        self._history, self._path, self._wake = window.history, window.location.pathname, wake
        state = self._history.state
        self.link: str = state.link if state else window.location.href
        self._depth: int = state.depth if state else 0
        self._link_is_used = False
        self._steps_back = 0
        self._written: tuple[str, str] | None = None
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
        """A link is used once. Only its language and "classic" stay in the address."""
        screens = context.stack.screens
        lasting = ["classic"] * context.classic
        lasting += [f"lang={link_language}"] * (link_language == context.options["language"])
        address = f"{self._path}?{'&'.join(lasting)}".removesuffix("?")
        session = next(filter(None, (getattr(screen, "session", None) for screen in screens)), None)
        # Until then, what is open may be the link's replay, or a question about its deal.
        self._link_is_used |= session is not None or len(screens) == 1
        if session and not session.over:
            self.link = "?" + "&".join([*lasting, f"game={session.game.name}"])
        elif self._link_is_used:
            self.link = address
        if self._written != (self.link, address):
            self._written = self.link, address
            self._history.replaceState(self._state(), "", address)
        while self._depth < len(screens) - 1:
            self._depth += 1
            self._history.pushState(self._state(), "")

    def close(self) -> None:
        self._listeners.close()

    def _state(self) -> Js:
        return as_js({"depth": self._depth, "link": self.link})

    def _on_arrival(self, event: Js) -> None:
        if event.state:  # an entry without one is a new link, for which the page reloads
            self._steps_back += event.state.depth < self._depth
            self._depth, self._written = event.state.depth, None
            self._wake()


def _close_top(context: Context) -> None:
    """At a table, Esc would open a menu instead."""
    commands = context.stack.top.commands()
    leaving = [command for command in commands if command.name == "leave"]
    leaving += [command for command in commands if command.key == "escape"]
    if leaving:
        leaving[0].action()
    else:
        context.host.post("escape")
    context.stack.dirty = True
