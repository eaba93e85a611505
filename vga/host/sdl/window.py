"""The window on the desktop: opening it, its place and its state."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pygame
from pygame._sdl2 import video

from vga.checks import Bytes
from vga.errors import HostError
from vga.host.placement import Placement, centred, first_placement, screen_of
from vga.host.sdl import native
from vga.host.sdl.painter import DensePainter, Painter, PlainPainter
from vga.host.sdl.settings import environment_defaults
from vga.host.viewport import Scale
from vga.rect import Rect

# These desktops count a window in larger units than their pixels.
_DENSE_DRIVERS = ("wayland", "cocoa")
_COLOR_BARS = np.array(
    [[(170, 0, 0, 255), (0, 170, 0, 255), (0, 0, 170, 255), (255, 255, 255, 255)]], np.uint8
)


class DesktopWindow:
    def __init__(
        self, title: str, icon: Bytes | None, scale: Scale, fullscreen: bool, placement: str | None
    ) -> None:
        self.fullscreen = False
        self._frame_size = (0, 0)
        # After a full screen of its own, SDL puts the window back. A second try would undo a quick resize.
        self._place_when_windowed = fullscreen
        self.placement = first_placement(placement, native.screens(), native.desktop_pointer(), scale)
        self._driver = pygame.display.get_driver()
        area = self.placement.area
        if fullscreen:  # without a window manager, nothing would enlarge the window later
            area = screen_of(area, native.screens()) or area
        icon = _COLOR_BARS.repeat(32, axis=0).repeat(8, axis=1) if icon is None else icon
        image = pygame.image.frombytes(icon.tobytes(), icon.shape[1::-1], "RGBA")
        kind = DensePainter if self._driver in _DENSE_DRIVERS else PlainPainter
        self.painter: Painter = kind(title, image, area)
        self._handle: video.Window = self.painter.handle
        self._cover: native.CoverWatch | None = None
        if self._driver == "x11":
            with suppress(OSError):
                self._cover = native.CoverWatch(self._handle.id)
        if fullscreen:
            self.set_fullscreen(True)
        elif self.placement.maximised:
            self._handle.maximize()

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._handle.size
        return width, height

    def is_covered(self) -> bool:
        return self._cover is not None and self._cover.is_covered()

    def notice_changes(self) -> None:
        """Catch up with what the person and the window manager have done to the window."""
        flags, screen, normal = self._flags(), self._screen(), self.placement.area
        maximised = bool(flags & native.MAXIMISED)
        self.fullscreen = asked = bool(flags & native.FULLSCREEN)
        if self._driver == "x11":  # there SDL knows only of the full screen that it asked for
            enlarged_by_desktop = not maximised and self.size != (normal.width, normal.height)
            self.fullscreen = self.size == (screen.width, screen.height) and (asked or enlarged_by_desktop)
        if not (self.fullscreen or asked or flags & native.MINIMISED):
            self.placement = Placement(normal if maximised else self._area(), maximised)

    def set_scale(self, scale: Scale) -> None:
        self.placement = Placement(centred(self._screen(), scale))
        self._place_when_windowed = self.fullscreen
        if not self.fullscreen:
            self._place()

    def set_fullscreen(self, on: bool) -> None:
        if on == self.fullscreen:
            return
        if on == bool(self._flags() & native.FULLSCREEN):
            # The window manager made the last change, and SDL must first be brought to the same state.
            self._switch(not on)
            self._place_when_windowed = True
        self._switch(on)
        self.fullscreen = on
        if self._place_when_windowed and not on:
            self._place_when_windowed = False
            self._place()

    def copy_text(self, text: str) -> bool:
        return native.copy_text(text)

    def close(self) -> None:
        if self._cover:
            self._cover.close()
        self.painter.close()

    def _switch(self, fullscreen: bool) -> None:
        if fullscreen:
            self._handle.set_fullscreen(desktop=True)
        else:
            self._handle.set_windowed()

    def _place(self) -> None:
        area, maximised = self.placement
        if not (maximised and self._flags() & native.MAXIMISED):
            if self._flags() & native.MAXIMISED:
                self._handle.restore()
            if self.size != (area.width, area.height):
                self._handle.size = area.width, area.height
            if self._area() != area:
                left, top = self._frame_known_to_sdl()  # which SDL takes off again
                self._handle.position = area.x + left, area.y + top
            if maximised:
                self._handle.maximize()

    def _flags(self) -> int:
        return native.window_flags(self._handle.id)

    def _screen(self) -> Rect:
        screens = native.screens()
        return screen_of(self._area(), screens) or screens[0]

    def _area(self) -> Rect:
        position = self._handle.position
        assert not isinstance(position, int)
        (x, y), (left, top) = position, self._frame()
        return Rect(x - left, y - top, *self.size)

    def _frame(self) -> tuple[int, int]:
        """X11 opens a window with its frame's corner at the place asked for, so that is the one to keep."""
        # Just after full screen, SDL has not yet heard that the frame is back.
        if any(size := self._frame_known_to_sdl()):
            self._frame_size = size
        return self._frame_size

    def _frame_known_to_sdl(self) -> tuple[int, int]:
        return native.frame_size(self._handle.id) if self._driver == "x11" else (0, 0)


@contextmanager
def opened_window(
    drivers: list[dict[str, str]],
    title: str,
    icon: Bytes | None,
    scale: Scale,
    fullscreen: bool,
    placement: str | None,
) -> Iterator[DesktopWindow]:
    """A window on the first driver that gives one. Afterwards the process is as it was before."""
    if pygame.display.get_surface() or DensePainter.is_open:
        raise HostError("a window is open already, and pygame has only one: close it first")
    for driver in drivers:
        with ExitStack() as resources:
            resources.enter_context(environment_defaults(driver))
            resources.callback(pygame.display.quit)
            try:
                pygame.display.init()
                if pygame.display.get_driver() == "x11":
                    # Through OpenGL, SDL would upload the whole picture for each small change.
                    resources.enter_context(environment_defaults({"SDL_FRAMEBUFFER_ACCELERATION": "0"}))
                window = DesktopWindow(title, icon, scale, fullscreen, placement)
            except RuntimeError as error:  # pygame has two errors of its own, and both are of this kind
                cause = str(error)
                continue
            resources.callback(window.close)
            yield window
            return
    raise HostError(f"cannot open a window on the display: {cause}")
