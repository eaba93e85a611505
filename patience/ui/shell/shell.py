"""The main loop. Each tick lets time pass, handles input, shows the picture, and then does slow work."""

from collections import deque
from functools import cached_property

from mouse.driver import Mouse

from ..flows.menu import MenuFlow
from ..flows.sharing import screenshot_command
from ..screens.text_window import TextWindow
from ..screens.welcome import Welcome
from ..widgets.context import Context
from ..widgets.dialog import tell
from ..widgets.screen import Command, Control, Screen
from .background import BackgroundReviews
from .events import EventQueue
from .monitor import Monitor
from .router import Router

_LONGEST_FRAME = 2.0  # seconds; after a longer gap the computer was asleep, and that is no playing time


class Shell:
    """Joins the host's input and picture to the stack of screens."""

    def __init__(self, context: Context) -> None:
        host = context.host
        driver = Mouse(host.card, host)
        self.context = context
        self.monitor = Monitor(context, driver)
        self._stack = context.stack
        self._events = EventQueue(driver, host)
        self.router = Router(context, self._commands_everywhere)
        self._reviews = BackgroundReviews(context)
        self._messages: deque[tuple[str, dict[str, object]]] = deque()
        self._key_list: Screen | None = None
        self._description: list[str] | None = None  # until the next redraw
        self._last_tick, self._touch = host.now, host.touch
        Welcome(context, lambda game: self.menu.enter(game)).open()

    @cached_property
    def menu(self) -> MenuFlow:
        """The main menu. At first use it replaces the welcome screen, beneath all other screens."""
        flow = MenuFlow(self.context)
        self._stack.screens[0], self._stack.dirty = flow.screen, True
        return flow

    @property
    def busy(self) -> bool:
        return any(screen.busy for screen in self._stack.visible)

    @property
    def description(self) -> list[str]:
        if self._description is None or self._stack.dirty:
            self._description = [line for screen in self._stack.visible for line in screen.describe()]
            self._description += [self.context.notice.text] if self.context.notice else []
        return self._description

    def controls(self) -> list[Control]:
        bar = self.router.key_bar()
        return [*self._stack.top.controls(), *(bar.controls() if bar else [])]

    def tell(self, topic: str, values: dict[str, object]) -> None:
        """Show a dialog, as soon as the screen on top may be interrupted."""
        self._messages.append((topic, values))

    def tick(self) -> None:
        context, host = self.context, self.context.host
        self.draw()
        host.tick(idle=not (self.busy or context.lobby.reviewer.waiting))
        if host.touch != self._touch:  # texts say "tap" for "click", and the pointer hides
            self._touch, self._stack.dirty = host.touch, True
        seconds, self._last_tick = host.now - self._last_tick, host.now
        self._pass_time(seconds if seconds <= _LONGEST_FRAME else 0)
        self.router.watch_screens()
        for event in self._events.drain():
            self.router.route(event)
            self._reviews.pause()
        if context.shape != context.fitting_shape:  # after the events, whose places are those of the old one
            context.reshape()
        if self._stack.top.may_be_interrupted and (path := host.read_drop()) and not context.classic:
            self.menu.playing.viewing.open_file(path)
        self._show()
        context.run_deferred()
        context.store.retry(host.now)
        self._show_messages()
        self.router.watch_screens()
        self._show()
        if self.busy:
            self._reviews.pause()
        self._reviews.advance()

    def draw(self) -> None:
        if self._stack.dirty:
            self._description = None
            self.monitor.draw(self.router.key_bar())

    def draw_still(self) -> None:
        """Draw the screen with the cards at rest, and without notice or pointer."""
        self.context.drop_notice()
        for screen in self._stack.visible:
            screen.skip_animation()
        self.context.run_deferred()
        self.monitor.draw(self.router.key_bar(), pointer=False)

    def _commands_everywhere(self) -> list[Command]:
        return [
            Command("f1", "keys", self._show_keys, self._key_list not in self._stack.screens),
            screenshot_command(self.context)._replace(place="key"),
        ]

    def _show_keys(self) -> None:
        self._key_list = TextWindow(self.context, self._stack.top.key_list)
        self._key_list.open()

    def _show_messages(self) -> None:
        """Queue the store's warnings, and show the next dialog if the screen may be interrupted."""
        context = self.context
        while warning := context.store.take_warning():
            if warning.kind == "resumed":
                context.say(context.text("notice.store_resumed"))
            else:
                self.tell(f"store_{warning.kind}", {"path": warning.path})
        if self._messages and self._stack.top.may_be_interrupted:
            topic, values = self._messages.popleft()
            tell(context, topic, **values)

    def _pass_time(self, seconds: float) -> None:
        context = self.context
        for screen in self._stack.visible:
            screen.animate(seconds)
        self._stack.top.update(seconds)
        if context.notice and context.notice.expires(seconds):
            context.drop_notice()

    def _show(self) -> None:
        self.draw()
        self.context.host.present()
