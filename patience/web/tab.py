"""The game in one tab of a browser. `page/game.js` makes the `Tab`."""

import gc
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from vga import VGA
from vga.host.browser import BrowserHost
from vga.host.browser.dom import Js

from ..app import App
from ..cards import Game
from ..games import GAMES, variants_of
from ..links import Link, LinkError, language_in, read_link
from ..session.lesson import has_lesson
from .indexed_db import IndexedDb
from .navigation import Navigation
from .page_files import PageFiles
from .tab_store import TabStore
from .voice import Voice

_FOLDER = Path("/patience-dos")  # in the tab's memory
_NEAR_MISS = 8  # pixels


class Tab:
    """Runs the game on a canvas. At its end, `on_end` gets an error's traceback, or "" if the player quit."""

    def __init__(self, canvas: Js, indexed_db: Js, on_end: Callable[[str], object]) -> None:
        self._canvas, self._on_end = canvas, on_end
        self._window = window = canvas.ownerDocument.defaultView
        self.host = host = BrowserHost(VGA(), canvas)
        files = PageFiles(window, host, self._report)
        self.store = TabStore(_FOLDER, GAMES, indexed_db and IndexedDb(indexed_db), files.download)
        self._navigation = Navigation(window, wake=host.post)
        try:
            link, fault = read_link(self._navigation.link, date.today()), None
        except LinkError as error:
            link, fault = Link(language=language_in(self._navigation.link)), error
        self.app = App(host, _FOLDER, link.language, classic=link.classic, store=self.store, files=files)
        self._context = self.app.shell.context
        self._voice = Voice(canvas)
        self._link_language = link.language
        self._language: str | None = None
        self._said_denied = self._was_fullscreen = False
        if fault:
            self.app.tell(f"link_{fault.part}", word=fault.word)
        self._open(link)
        host.limit_long_press(self._is_free_of_targets)
        host.set_fullscreen(self._context.options.is_on("fullscreen"))
        gc.freeze()  # what is loaded by now is never freed, so the collector need not search it
        host.run(self._step, self._end)

    def _open(self, link: Link) -> None:
        wants_lesson = link.lesson and not (link.deal or link.classic)
        if link.replay:
            self.app.open_replay(link.replay)
        elif link.game and link.daily:
            self.app.start_daily(link.game, link.daily)
        elif link.game and wants_lesson and has_lesson(variants_of(link.game)[0]):
            self.app.shell.menu.playing.start_lesson(link.game)
        elif link.game and not self._return_to_table(link.game):
            self.app.start_game(link.game, link.deal)

    def _return_to_table(self, game: Game) -> bool:
        """After a reload, resume the very game that was on the table, paused if it was."""
        key, paused = self._navigation.open_game
        playing = self.app.shell.menu.playing
        return bool(key and not self._context.classic and playing.resume(game, key, paused))

    def _step(self) -> None:
        app, context = self.app, self._context
        self._navigation.go_back(context)
        app.tick()
        self.store.sync()
        if self.host.closed:
            return
        if self.store.denied and not self._said_denied:
            self._said_denied = True
            app.tell("storage_denied")
        self._follow_options()
        self._navigation.follow(context, self._link_language)
        self.host.set_typing(app.takes_text, app.entered_text, context.text("page.keyboard"))
        self._voice.say(app.description, context)

    def _follow_options(self) -> None:
        """Keep the page's full screen and language in step with the options."""
        options = self._context.options
        if self._was_fullscreen and not self.host.fullscreen:  # browsers have their own ways out of it
            options.set("fullscreen", "off")
        self._was_fullscreen = self.host.fullscreen
        if self._language != options["language"]:
            self._language = self._canvas.ownerDocument.documentElement.lang = options["language"]
            self._canvas.ariaDescription = self._context.text("page.how_to_play")
            if chosen := options.remembered("language"):
                with suppress(Exception):  # where storage is denied
                    self._window.localStorage.setItem("language", chosen)  # for the loader's messages

    def _is_free_of_targets(self, x: int, y: int) -> bool:
        """Whether a long press counts there. On a card or a button, it is only a slow tap."""
        shell = self.app.shell
        targets = [*shell.context.stack.top.touch_targets(), *(control.rect for control in shell.controls())]
        return not any(rect.inset(-_NEAR_MISS).contains(x, y) for rect in targets)

    def _report(self, key: str, name: str) -> None:
        self._context.say(self._context.text(key, path=name))

    def _end(self, error: Exception | None) -> None:
        try:
            self._voice.close()
            self._navigation.close()
            self.app.close()
        finally:
            self._on_end("".join(traceback.format_exception(error)) if error else "")
