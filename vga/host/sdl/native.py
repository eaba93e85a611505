"""What pygame cannot tell or do, asked of the libraries that it has loaded."""

import ctypes
import sys
from ctypes import CDLL, Structure, byref, c_int, c_long, c_ubyte, c_ulong, c_void_p
from functools import cache

import pygame

from vga.rect import Rect

# SDL_WindowFlags
FULLSCREEN, MINIMISED, MAXIMISED, ALLOW_HIGH_DPI = 0x01, 0x40, 0x80, 0x2000


@cache
def _sdl() -> CDLL:
    if sys.platform == "win32":
        # Loaded by its name, it could be a second copy, which knows nothing of pygame's window.
        loaded_library = ctypes.WinDLL("kernel32").GetModuleHandleW
        loaded_library.restype = c_void_p
        sdl = CDLL("SDL2.dll", handle=loaded_library("SDL2.dll"))
    else:
        sdl = CDLL(pygame.base.__file__)  # a library also answers for those that it is linked with
    sdl.SDL_GetWindowFromID.restype = c_void_p
    return sdl


def _window(window_id: int) -> c_void_p:
    return c_void_p(_sdl().SDL_GetWindowFromID(window_id))


def screens() -> list[Rect]:
    """Each monitor's place on the desktop."""
    found = []
    for number in range(_sdl().SDL_GetNumVideoDisplays()):
        _sdl().SDL_GetDisplayBounds(number, bounds := (c_int * 4)())
        found.append(Rect(*bounds))
    return found


def desktop_pointer() -> tuple[int, int]:
    x, y = c_int(), c_int()
    _sdl().SDL_GetGlobalMouseState(byref(x), byref(y))
    return x.value, y.value


def window_flags(window_id: int) -> int:
    return int(_sdl().SDL_GetWindowFlags(_window(window_id)))


def frame_size(window_id: int) -> tuple[int, int]:
    """The frame's width at the left and its height at the top."""
    top, left = c_int(), c_int()
    _sdl().SDL_GetWindowBordersSize(_window(window_id), byref(top), byref(left), None, None)
    return left.value, top.value


def set_relative_pointer(on: bool) -> None:
    _sdl().SDL_SetRelativeMouseMode(on)


def copy_text(text: str) -> bool:
    return bool(_sdl().SDL_SetClipboardText(text.encode(errors="replace")) == 0)


class _X11Info(Structure):
    """SDL_SysWMinfo. pygame's `get_wm_info` reads members that X11 leaves unset, and can crash on them."""

    _fields_ = (
        ("version", c_ubyte * 3),
        ("subsystem", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("rest", c_ubyte * 64),
    )


class CoverWatch:
    """Whether other windows hide all of ours. X11 tells that to those who ask, and SDL does not ask."""

    _VISIBILITY_MASK, _VISIBILITY_EVENT, _FULLY_OBSCURED = 1 << 16, 15, 2

    def __init__(self, window_id: int) -> None:
        info = _X11Info(pygame.get_sdl_version())
        if not _sdl().SDL_GetWindowWMInfo(_window(window_id), byref(info)):
            raise OSError("SDL does not name its X window")
        self._covered = False
        self._xlib = xlib = CDLL("libX11.so.6" if sys.platform == "linux" else "libX11.so")
        xlib.XOpenDisplay.restype = c_void_p
        self._display = c_void_p(xlib.XOpenDisplay(None))
        if not self._display:
            raise OSError("the X server takes no further connection")
        xlib.XSelectInput(self._display, c_ulong(info.window), c_long(self._VISIBILITY_MASK))
        xlib.XSync(self._display, 0)
        self._event = (c_long * 24)()  # an XEvent; in an XVisibilityEvent, an int follows five longs
        self._state = c_int.from_buffer(self._event, 5 * memoryview(self._event).itemsize)

    def is_covered(self) -> bool:
        while self._xlib.XCheckTypedEvent(self._display, self._VISIBILITY_EVENT, self._event):
            self._covered = self._state.value == self._FULLY_OBSCURED
        return self._covered

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._display)
