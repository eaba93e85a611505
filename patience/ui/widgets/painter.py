"""Draws the look of 1994 on a canvas: bevels, frames, hard shadows and text in the ROM font."""

import textwrap
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from patience.art.cards import mask_of
from patience.art.grid import Image
from patience.art.palette import BLACK, BLUE, DARK_GREY, GREY, RED, WHITE, TableColors
from patience.texts.letters import drawable
from vga import Canvas

from .geometry import Rect

Align = Literal["left", "center", "right"]

CHAR_WIDTH, CHAR_HEIGHT = 8, 16
LINE_HEIGHT = 18
TITLE_HEIGHT = 26  # of a window's frame and title together
_LONGEST_PATH = 4  # lines
_LONGEST_PARAGRAPH = 400  # characters; none of our own is so long

CHEQUER = bytes([0xAA, 0x55] * 4)
_TRELLIS = bytes([0x80, 0x41, 0x22, 0x14, 0x08, 0x14, 0x22, 0x41])


def text_width(text: str) -> int:
    return CHAR_WIDTH * len(text)


@lru_cache(maxsize=64)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    """Break the text into lines of at most `columns` characters, keeping its own line breaks."""
    paragraphs = (textwrap.wrap(part, columns, break_on_hyphens=False) or [""] for part in text.split("\n"))
    return tuple(line for lines in paragraphs for line in lines)


def wrap_evenly(text: str, columns: int) -> tuple[str, ...]:
    """Wrap into as few lines as `wrap` does, but of about equal length. A very long part loses its middle."""
    return tuple(line for part in text.split("\n") for line in _wrap_paragraph_evenly(part, columns))


def _wrap_paragraph_evenly(part: str, columns: int) -> tuple[str, ...]:
    most = _LONGEST_PATH * columns if "/" in part or "\\" in part else _LONGEST_PARAGRAPH
    if len(part) > most:
        part = f"{part[: most // 2]}...{part[-most // 2 :]}"
    fewest = len(wrap(part, columns))
    if fewest == 1:
        return wrap(part, columns)
    longest_word = min(max(map(len, part.split())), columns)
    widths = [*range(max(len(part) // fewest - 1, longest_word), columns), columns]
    return wrap(part, widths[bisect_left(widths, True, key=lambda width: len(wrap(part, width)) <= fewest)])


def percent(chance: float) -> str:
    """The chance in per cent, rounded to five since it is an estimate. Only a certainty is 0 or 100."""
    return str(round(100 * chance) if chance in (0, 1) else min(max(5 * round(20 * chance), 1), 99))


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


class DrawnText(NamedTuple):
    text: str
    rect: Rect
    box: Rect  # the space that it was given


class Painter:
    """Draws on a canvas, and keeps a list of the texts that it has drawn."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.texts: list[DrawnText] = []  # all that was drawn, for tests; the caller empties it
        self.cache: dict[Rect, tuple[object, Image, list[DrawnText]]] = {}

    @property
    def screen(self) -> Rect:
        return Rect(0, 0, self.canvas.width, self.canvas.height)

    def cached(self, rect: Rect, state: object, draw: Callable[[], None]) -> None:
        """Call `draw` for `rect`, or restore the last result if `state` has not changed since."""
        if rect in self.cache and self.cache[rect][0] == state:
            _, image, texts = self.cache[rect]
            self.canvas.put_image(rect.x, rect.y, image)
            self.texts += texts
        else:
            earlier = len(self.texts)
            draw()
            self.cache[rect] = state, self.canvas.get_image(*rect), self.texts[earlier:]

    def fill(self, rect: Rect, color: int) -> None:
        self.canvas.fill_rect(*rect, color)

    def frame(self, rect: Rect, color: int, thickness: int = 1) -> None:
        for ring in range(thickness):
            self.canvas.rect(*rect.inset(ring), color)

    def bevel(self, rect: Rect, upper_left: int, lower_right: int) -> None:
        x, y, width, height = rect
        self.canvas.fill_rect(x, y, width - 1, 1, upper_left)
        self.canvas.fill_rect(x, y, 1, height - 1, upper_left)
        self.canvas.fill_rect(x + 1, y + height - 1, width - 1, 1, lower_right)
        self.canvas.fill_rect(x + width - 1, y + 1, 1, height - 1, lower_right)

    def raised(self, rect: Rect, color: int = GREY, shade: int = DARK_GREY) -> None:
        self.fill(rect, BLACK)
        self.fill(rect.inset(1), color)
        self.bevel(rect.inset(1), WHITE, shade)

    def sunken(self, rect: Rect, color: int) -> None:
        self.fill(rect, color)
        self.bevel(rect, DARK_GREY, WHITE)

    def shadow(self, rect: Rect, depth: int = 6) -> None:
        self.canvas.fill_pattern(*rect.moved(depth, depth), CHEQUER, BLACK)

    def dim(self) -> None:
        """Darken the whole screen with a chequer pattern."""
        self.canvas.fill_pattern(*self.screen, CHEQUER, BLACK)

    def backdrop(self, colors: TableColors) -> None:
        """Fill the screen with the patterned felt that lies behind windows."""
        self.canvas.fill_pattern(*self.screen, _TRELLIS, colors.shade, colors.felt)

    def window(self, rect: Rect, title: str) -> None:
        self.shadow(rect)
        self.raised(rect)
        bar = rect.inset(4).row(0, TITLE_HEIGHT - 4)
        self.sunken(bar, BLUE)
        self.text(bar.inset(4, 0), title, WHITE, "center")

    def card(self, place: Rect, picture: Image) -> None:
        self.canvas.put_image(place.x, place.y, picture, mask_of(picture))

    def cards(self, area: Rect, pictures: list[Image], gap: int) -> None:
        """Draw the cards side by side, centred at the top of the area."""
        places = area.side_by_side([picture.shape[1] for picture in pictures], gap)
        for place, picture in zip(places, pictures, strict=True):
            self.card(place, picture)

    def text(
        self,
        box: Rect,
        text: str,
        color: int = BLACK,
        align: Align = "left",
        *,
        shadow: int | None = None,
        initial: int | None = None,
        scale: int = 1,
    ) -> None:
        """Draw one line, vertically centred in its box. `initial` is a colour for the first letter."""
        text = drawable(text)
        spare = box.width - text_width(text) * scale
        x = box.x + {"left": 0, "center": spare // 2, "right": spare}[align]
        y = box.y + (box.height - CHAR_HEIGHT * scale + 1) // 2
        if shadow is not None:
            self.canvas.text(x + scale, y + scale, text, shadow, scale=scale)
        self.canvas.text(x, y, text, color, scale=scale)
        if color == BLACK and not text.isascii():  # the small signs of the suits are hard to tell apart
            for at in (at for at, sign in enumerate(text) if sign in "♥♦"):
                self.canvas.text(x + at * CHAR_WIDTH * scale, y, text[at], RED, scale=scale)
        if initial is not None:
            self.canvas.text(x, y, text[:1], initial, scale=scale)
        if text:
            self.texts.append(DrawnText(text, Rect(x, y, text_width(text) * scale, CHAR_HEIGHT * scale), box))

    def label(self, box: Rect, text: str, color: int = BLACK, align: Align = "center") -> None:
        """Draw the text on as many lines as it needs, vertically centred in its box."""
        lines = wrap_evenly(text, box.width // CHAR_WIDTH)
        self.lines(box.middle(box.width, len(lines) * LINE_HEIGHT), lines, color, align)

    def paragraph(self, box: Rect, text: str, color: int = BLACK) -> None:
        """Draw the text from the top of the box down, wrapped to its width."""
        self.lines(box, wrap(text, box.width // CHAR_WIDTH), color)

    def lines(self, box: Rect, lines: tuple[str, ...], color: int = BLACK, align: Align = "left") -> None:
        """Draw the lines from the top of the box down."""
        for number, line in enumerate(lines):
            self.text(box.row(number * LINE_HEIGHT, LINE_HEIGHT), line, color, align)
