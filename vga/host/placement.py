"""Where a window opens: where it was last time, or else in the middle of the pointer's screen."""

import re
from typing import NamedTuple

from vga.host.viewport import Scale, window_size
from vga.rect import Rect

_TEXT = r"([1-9]\d{1,4})x([1-9]\d{1,4}) at (-?\d{1,6}),(-?\d{1,6}) scale (\w{1,12})( maximised)?"
_TITLE_HEIGHT = 32


class Placement(NamedTuple):
    """The window when it is neither maximised nor full screen."""

    area: Rect
    maximised: bool = False

    def as_text(self, scale: Scale) -> str:
        x, y, width, height = self.area
        return f"{width}x{height} at {x},{y} scale {scale or 'auto'}" + " maximised" * self.maximised


def first_placement(text: object, screens: list[Rect], pointer: tuple[int, int], scale: Scale) -> Placement:
    """Stored text counts if it still fits a screen. Under another scale, only its screen counts."""
    screen = screen_of(Rect(*pointer, 1, 1), screens) or screens[0]
    if isinstance(text, str) and (match := re.fullmatch(_TEXT, text, re.ASCII)):
        width, height, x, y = map(int, match.groups()[:4])
        stored = Placement(Rect(x, y, width, height), bool(match[6]))
        if home := screen_of(stored.area, screens):
            screen = home
            if stored.as_text(scale) == text and width <= home.width and height <= home.height:
                return stored._replace(area=_pushed_into(home, stored.area))
    return Placement(centred(screen, scale))


def centred(screen: Rect, scale: Scale) -> Rect:
    return screen.middle(*window_size((screen.width, screen.height), scale))


def screen_of(area: Rect, screens: list[Rect]) -> Rect | None:
    """The screen that holds most of an area, if any holds some."""

    def shared(screen: Rect) -> int:
        *_, width, height = area.overlap(screen)
        return width * height

    return max(filter(shared, screens), key=shared, default=None)


def _pushed_into(screen: Rect, area: Rect) -> Rect:
    top = area.y if area.y >= screen.y else screen.y + _TITLE_HEIGHT
    return area._replace(
        x=min(max(area.x, screen.x), screen.right - area.width),
        y=min(top, screen.bottom - area.height),
    )
