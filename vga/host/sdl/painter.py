"""The pixels in the window."""

import warnings
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
import pygame
from pygame._sdl2 import video

from vga import Frame
from vga.host.picture import Enlarger
from vga.host.sdl import native
from vga.host.sdl.settings import environment_defaults
from vga.host.viewport import Scale, Size, Viewport
from vga.rect import Rect


class Painter(ABC):
    """Paints frames on a surface that has the screen's own pixels."""

    handle: video.Window
    viewport: Viewport
    needs_repaint: bool

    def __init__(self) -> None:
        self._scale: Scale = None
        self._crt = False
        self._lay_out((640, 480))

    def restyle(self, scale: Scale, crt: bool) -> None:
        self._scale, self._crt = scale, crt
        self.refresh()

    def refresh(self) -> None:
        """Follow a new size at once, since the next event may be a click, and paint it all next time."""
        self._lay_out(self.viewport.picture)

    def show(self, frame: Frame, areas: list[Rect]) -> None:
        surface = self._surface()
        height, width = frame.pixels.shape
        if ((width, height), surface.get_size()) != (self.viewport.picture, self.viewport.surface):
            self._lay_out((width, height))
        if self.needs_repaint:
            self.needs_repaint = False
            if self.viewport.area[2:] != surface.get_size():
                surface.fill("black")
            self._paint(surface, frame, [Rect(0, 0, width, height)])
            self._update([Rect(0, 0, *surface.get_size())])
        else:
            self._update(self._paint(surface, frame, areas))

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _surface(self) -> pygame.Surface: ...

    @abstractmethod
    def _update(self, places: list[Rect]) -> None: ...

    def _lay_out(self, picture: Size) -> None:
        self.viewport = Viewport(picture, self._surface().get_size(), self._scale)
        self._enlarger: Enlarger | None = None
        self.needs_repaint = True

    def _paint(self, surface: pygame.Surface, frame: Frame, parts: list[Rect]) -> list[Rect]:
        # Palette changes during a frame can give it more colours than pygame's palette holds.
        if self.viewport.is_whole_multiple and not self._crt and len(frame.palette) <= 256:
            palette = frame.palette.tolist()
            return [self._multiply(surface, frame, palette, part) for part in parts]
        self._enlarger = self._enlarger or Enlarger(self.viewport, self._crt)
        places = []
        for part in parts:
            for place, pixels in self._enlarger.draw(frame, part):
                surface.blit(pygame.image.frombuffer(pixels.data, place[2:], "RGBX"), place)
                places.append(place)
        return places

    def _multiply(self, surface: pygame.Surface, frame: Frame, palette: list[list[int]], part: Rect) -> Rect:
        """At a whole factor pygame is faster than the enlarger. At others it rounds each part its own way."""
        area, (columns, rows) = self.viewport.area, self.viewport.picture
        across, down = area.width // columns, area.height // rows
        x, y, width, height = part
        place = Rect(area.x + x * across, area.y + y * down, width * across, height * down)
        indices = np.ascontiguousarray(frame.pixels[y : y + height, x : x + width])
        patch = pygame.image.frombuffer(indices.data, (width, height), "P")
        patch.set_palette(palette)
        pygame.transform.scale(patch.convert(surface), place[2:], surface.subsurface(place))
        return place


class PlainPainter(Painter):
    """pygame's display surface, which can send a small change alone."""

    def __init__(self, title: str, icon: pygame.Surface, area: Rect) -> None:
        pygame.display.set_caption(title)
        pygame.display.set_icon(icon)
        with environment_defaults({"SDL_VIDEO_WINDOW_POS": f"{area.x},{area.y}"}):
            pygame.display.set_mode(area[2:], pygame.RESIZABLE)
        # pygame-ce would rather have us use its own class, which cannot update a part of the window.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self.handle = video.Window.from_display_module()
        super().__init__()

    def close(self) -> None:
        """The window goes with the display."""

    def _surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def _update(self, places: list[Rect]) -> None:
        pygame.display.update(places)


class DensePainter(Painter):
    """A texture as large as the window's true pixels, which the display surface never asks for."""

    is_open: ClassVar[bool] = False

    def __init__(self, title: str, icon: pygame.Surface, area: Rect) -> None:
        dense = {"allow_high_dpi" if getattr(pygame, "IS_CE", False) else "allow_highdpi": True}
        if "allow_highdpi" in dense:  # pygame 2.6 documents this option, but was built with 0 for its flag
            getattr(video.Window, "_kwarg_to_flag", {})["allow_highdpi"] = native.ALLOW_HIGH_DPI
        self.handle = video.Window(title, area[2:], area[:2], resizable=True, **dense)
        self.handle.set_icon(icon)
        self._renderer = video.Renderer(self.handle)
        self._pixels = pygame.Surface((0, 0))
        DensePainter.is_open = True
        super().__init__()

    def close(self) -> None:
        DensePainter.is_open = False
        # Each must go before the one that it belongs to, and all before the display.
        del self._texture, self._renderer
        self.handle.destroy()

    def _surface(self) -> pygame.Surface:
        self._renderer.set_viewport(None)
        size = self._renderer.get_viewport().size
        if size != self._pixels.get_size():
            self._pixels = pygame.Surface(size, depth=32)
            self._texture = video.Texture(self._renderer, size, streaming=True)
            self._texture.blend_mode = 0
        return self._pixels

    def _update(self, places: list[Rect]) -> None:
        for place in places:
            self._texture.update(self._pixels.subsurface(place), place)
        self._texture.draw()
        self._renderer.present()
