"""The settings that SDL reads as it starts."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vga.errors import HostError

_HINTS = {
    # SDL's own filter for focusing clicks also eats real ones; `InputReader` has a better one.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    # Otherwise a hidden pointer is locked in place from the first full screen on.
    "SDL_VIDEO_WAYLAND_EMULATE_MOUSE_WARP": "0",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}


def hints() -> dict[str, str]:
    # Task bars show the window's class. pygame would call it "__main__.py", and leave the variable behind.
    program = Path(sys.argv[0])
    name = program.parent.name if program.name == "__main__.py" else program.name
    return _HINTS | {"SDL_VIDEO_X11_WMCLASS": name}


def video_drivers() -> list[dict[str, str]]:
    """The settings to try in turn. Left alone, SDL falls back on a window that nobody can see."""
    if sys.platform in ("win32", "darwin") or os.environ.get("SDL_VIDEODRIVER"):
        return [{}]
    # X11 comes first: on GNOME and weston, a Wayland window has no title bar without libdecor and a plugin.
    servers = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
    drivers = [{"SDL_VIDEODRIVER": driver} for driver, server in servers.items() if os.environ.get(server)]
    if not drivers:
        raise HostError("cannot open a window: there is no display (DISPLAY and WAYLAND_DISPLAY are not set)")
    return drivers


@contextmanager
def environment_defaults(defaults: dict[str, str]) -> Iterator[None]:
    """SDL reads its settings from the environment. What the user has set there wins."""
    before = {name: os.environ.get(name) for name in defaults if not os.environ.get(name)}
    os.environ.update({name: defaults[name] for name in before})
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
