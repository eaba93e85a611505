"""The parts of the screen."""

from typing import NamedTuple, TypeVar

from vga import Rect

__all__ = ["TALL", "WIDE", "Point", "Rect", "Shape"]

Point = tuple[int, int]
Value = TypeVar("Value")


class Shape(NamedTuple):
    """The screen of a monitor, or that of an upright phone."""

    screen: Rect
    key_bar: Rect
    button_height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.screen.width, self.screen.height

    @property
    def is_tall(self) -> bool:
        return self.screen.height > self.screen.width

    @property
    def stage(self) -> Rect:
        """All but the key bar."""
        return self.screen.row(0, self.key_bar.y)

    @property
    def play_area(self) -> Rect:
        """Where a message may lie: on the wide screen, clear of the status and the deal field."""
        return self.stage if self.is_tall else self.stage.column(0, 560)

    def pick(self, wide: Value, tall: Value) -> Value:
        return tall if self.is_tall else wide


WIDE = Shape(Rect(0, 0, 640, 480), Rect(0, 464, 640, 16), button_height=28)
TALL = Shape(Rect(0, 0, 384, 768), Rect(0, 720, 384, 48), button_height=44)
