"""`WindowHost` on a page. Only Pyodide can import this.

The program keeps its own loop: WebAssembly's promise integration suspends it while the browser draws. A
worker would reach older browsers, but could get its input only with special headers or a service worker.
"""

from typing import ClassVar

import numpy as np
from pyodide.code import run_js
from pyodide.ffi import can_run_sync, run_sync

from vga import VGA
from vga.checks import Bytes
from vga.errors import HostError
from vga.host.browser.host import BrowserHost
from vga.host.viewport import Scale
from vga.host.window import check_looks


class WindowHost(BrowserHost):
    """The page's first `<canvas>` is the window. It gets the events "open" and "close"."""

    _is_open: ClassVar[bool] = False

    def __init__(
        self,
        card: VGA,
        *,
        title: str = "VGA",
        icon: Bytes | None = None,
        scale: Scale = None,
        fullscreen: bool = False,
        placement: str | None = None,
    ) -> None:
        check_looks(title, icon)
        if not can_run_sync():
            raise HostError("a program cannot wait here: use BrowserHost, or build the page with --program")
        if WindowHost._is_open:
            raise HostError("a window is open already, and a page has only one: close it first")
        self._canvas = run_js("document.querySelector('canvas')")
        super().__init__(card, self._canvas, scale=scale)
        WindowHost._is_open = True
        self._animation_frame = run_js("() => new Promise(requestAnimationFrame)")
        self._last_drawn = self._next_tick = 0.0
        self._document.title = self._canvas.ariaLabel = title
        if icon is not None:
            self._set_icon(icon)
        self.set_fullscreen(fullscreen)
        self._tell_page("open")

    def tick(self, idle: bool = False) -> None:
        self.present()
        self._wait()
        super().tick(idle)

    def close(self) -> None:
        if not self.closed:
            WindowHost._is_open = False
            super().close()
            self._tell_page("close")

    def _wait(self) -> None:
        """The card sets the pace. A faster screen has frames to spare, and a slower one leaves a tick out."""
        frame = self.frame_seconds
        self._next_tick += frame
        while self._last_drawn < self._next_tick - frame / 2:
            run_sync(self._animation_frame())
            self._last_drawn = self.now
        if self._last_drawn > self._next_tick + frame:  # a late frame starts a new rhythm
            self._next_tick = self._last_drawn

    def _set_icon(self, icon: Bytes) -> None:
        canvas = self._document.createElement("canvas")
        canvas.height, canvas.width = icon.shape[:2]
        context = canvas.getContext("2d")
        image = context.createImageData(canvas.width, canvas.height)
        image.data.assign(np.ravel(icon))
        context.putImageData(image, 0, 0)
        for link in self._document.querySelectorAll("link[rel=icon]"):
            link.href = canvas.toDataURL()

    def _tell_page(self, event: str) -> None:
        self._canvas.dispatchEvent(self._window.Event.new(event))
