"""Where the card's picture goes and input comes from: a window, a script, or a host of your own."""

import sys

from vga.errors import HostError
from vga.host.base import FRAME_SECONDS, Host
from vga.host.events import Button, ButtonName, Cancel, Key, Motion, Pointer, Travel, Typed, Wheel
from vga.host.headless import HeadlessHost

if sys.platform == "emscripten":
    from vga.host.browser.window import WindowHost
else:
    from vga.host.window import WindowHost

__all__ = [
    "FRAME_SECONDS",
    "Button",
    "ButtonName",
    "Cancel",
    "HeadlessHost",
    "Host",
    "HostError",
    "Key",
    "Motion",
    "Pointer",
    "Travel",
    "Typed",
    "Wheel",
    "WindowHost",
]
