"""A host in a desktop window. This file keeps the time; `sdl` talks to the desktop."""

import sys
import time
import warnings
from contextlib import ExitStack, closing

import numpy as np

from vga import VGA, Frame
from vga.checks import Bytes
from vga.errors import HostError
from vga.host.base import Host
from vga.host.sdl.settings import environment_defaults, hints, video_drivers
from vga.host.speaker import Notes
from vga.host.viewport import Scale
from vga.rect import Rect

# Waking up is all that an idle window does, so after a quiet second it wakes for every fourth frame.
_DOZE_AFTER_SECONDS = 1.0
_DOZE_FRAMES = 4


class WindowHost(Host):
    """A resizable window with a sharp picture.

    `icon` is a uint8 RGBA array, and `placement` is the text that an earlier window's `placement` held.
    """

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
        on_retrace = getattr(card, "on_retrace", None)
        super().__init__(card, scale)
        self._resources = ExitStack()
        try:
            check_looks(title, icon)
            self._open(title, icon, bool(fullscreen), placement)
        except BaseException:
            self.close()
            card.on_retrace = on_retrace
            raise
        self._opened = time.monotonic()
        self._last_frame = self._last_input = 0.0

    @property
    def now(self) -> float:
        return time.monotonic() - self._opened

    def tick(self, idle: bool = False) -> None:
        self.present()
        dozing = idle and self.now - self._last_input > _DOZE_AFTER_SECONDS
        self._wait(_DOZE_FRAMES if dozing else 1)
        if not self.closed:
            self._take_input()
        self.present()

    def present(self) -> None:
        if self.closed:
            return
        if self._window.painter.needs_repaint:
            self.invalidate()
        if self.visible:
            super().present()

    def set_scale(self, scale: Scale) -> None:
        super().set_scale(scale)
        if not self.closed:
            self._window.set_scale(self.scale)
            self._restyle()

    def set_fullscreen(self, on: bool) -> None:
        super().set_fullscreen(on)
        if not self.closed:
            self._window.set_fullscreen(self.fullscreen)
            self._restyle()

    def set_crt(self, on: bool) -> None:
        super().set_crt(on)
        if not self.closed:
            self._restyle()

    def set_captured(self, on: bool) -> None:
        super().set_captured(on)
        if not self.closed:
            self._reader.capture(self.captured)

    def write_clipboard(self, text: str) -> bool:
        return self._window.copy_text(text)

    def play(self, notes: Notes) -> None:
        self._mixer.play(notes)

    def silence(self) -> None:
        if not self.closed:
            self._mixer.close()

    def close(self) -> None:
        super().close()
        self._resources.close()

    def _open(self, title: str, icon: Bytes | None, fullscreen: bool, placement: str | None) -> None:
        drivers = video_drivers()
        self._resources.enter_context(environment_defaults(hints()))
        try:
            with warnings.catch_warnings(action="ignore"):  # pygame uses a deprecated library
                # Not at the top: the other hosts work where there is no pygame.
                from vga.host.sdl import input, mixer, window
        except (ImportError, AttributeError, OSError) as error:
            raise HostError(f"pygame is missing or damaged: run {_repair()}") from error
        self._mixer = self._resources.enter_context(closing(mixer.Mixer()))
        self._window = self._resources.enter_context(
            window.opened_window(drivers, title, icon, self.scale, fullscreen, placement)
        )
        self._reader = input.InputReader(self._window, self)
        self._restyle()

    def show(self, frame: Frame, areas: list[Rect]) -> None:
        self._window.painter.show(frame, areas)

    def _restyle(self) -> None:
        self._window.painter.restyle(self.scale, self.crt)
        self._follow_window()

    def _follow_window(self) -> None:
        self.fullscreen, self.room = self._window.fullscreen, self._window.size
        self.placement = self._window.placement.as_text(self.scale)

    def _wait(self, frames: int) -> None:
        now = self.now
        due = self._last_frame + frames * self.frame_seconds
        if due > now:
            time.sleep(due - now)
        # A late frame starts a new rhythm: the following ones do not hurry to catch up.
        self._last_frame = max(due, now)
        for _ in range(frames):
            self.card.tick()

    def _take_input(self) -> None:
        self._reader.read()
        self._follow_window()
        if self._inputs:
            self._last_input = self.now
            self._deliver(*self._window.painter.viewport.picture)
        if self._reader.asked_to_close:
            self.close()


def _repair() -> str:
    on_windows_for_arm = sys.platform == "win32" and "ARM64" in sys.version
    package = "pygame-ce" if sys.version_info >= (3, 14) or on_windows_for_arm else "pygame"
    return f'"pip uninstall pygame pygame-ce", then "pip install {package}"'


def check_looks(title: object, icon: object) -> None:
    if not isinstance(title, str):
        raise HostError(f"the title must be text, not {title!r}")
    is_rgba = isinstance(icon, np.ndarray) and icon.dtype == np.uint8 and icon.shape[2:] == (4,) and icon.size
    if icon is not None and not is_rgba:
        raise HostError("the icon must be a uint8 array of the shape (height, width, 4)")
