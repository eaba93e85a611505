"""The three shapes of the screen, and the parts of each."""

from typing import Literal, NamedTuple, TypeVar

from vga import Rect

__all__ = ["SHAPES", "SIDEWAYS", "TALL", "WIDE", "Point", "Rect", "Shape", "shape_for"]

Point = tuple[int, int]
Value = TypeVar("Value")


class Shape(NamedTuple):
    """The screen of a monitor ("wide"), of an upright phone ("tall") or of one that is held "sideways"."""

    name: Literal["wide", "tall", "sideways"]
    screen: Rect
    key_bar: Rect
    main_area: Rect  # all but the key bar
    play_area: Rect  # the main area without the sidebar
    button_height: int
    is_mirrored: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.screen.width, self.screen.height

    @property
    def is_tall(self) -> bool:
        return self.name == "tall"

    @property
    def is_sideways(self) -> bool:
        return self.name == "sideways"

    @property
    def is_phone(self) -> bool:
        return self.name != "wide"

    def pick(self, wide: Value, tall: Value, sideways: Value | None = None) -> Value:
        """The value for this shape. The sideways one is the wide one unless it is given."""
        if self.is_sideways and sideways is not None:
            return sideways
        return tall if self.is_tall else wide

    def flip(self, rect: Rect) -> Rect:
        """The same place, measured from the other edge of the screen."""
        return rect._replace(x=self.screen.width - rect.right)

    def mirrored(self) -> "Shape":
        """The shape for the other hand."""
        key_bar, main_area, play_area = map(self.flip, (self.key_bar, self.main_area, self.play_area))
        return self._replace(
            key_bar=key_bar, main_area=main_area, play_area=play_area, is_mirrored=not self.is_mirrored
        )


WIDE = Shape(
    "wide",
    screen=Rect(0, 0, 640, 480),
    key_bar=Rect(0, 464, 640, 16),
    main_area=Rect(0, 0, 640, 464),
    play_area=Rect(0, 0, 560, 464),
    button_height=28,
)
TALL = Shape(
    "tall",
    screen=Rect(0, 0, 384, 768),
    key_bar=Rect(0, 720, 384, 48),
    main_area=Rect(0, 0, 384, 720),
    play_area=Rect(0, 0, 384, 720),
    button_height=44,
)
SIDEWAYS = Shape(
    "sideways",
    screen=Rect(0, 0, 848, 480),
    key_bar=Rect(736, 0, 112, 480),
    main_area=Rect(0, 0, 736, 480),
    play_area=Rect(96, 0, 640, 480),
    button_height=52,  # 36 CSS pixels on a page that is 333 high
)
SHAPES = WIDE, TALL, SIDEWAYS


def shape_for(room: tuple[int, int], is_touch_device: bool = False) -> Shape:
    """The shape for a host's room. A tablet, or a room too low for the wide screen, gets the sideways one."""
    width, height = room
    if height > width:
        return TALL
    is_low = height < WIDE.screen.height and 2 * width >= 3 * height
    return SIDEWAYS if is_low or (is_touch_device and width >= SIDEWAYS.screen.width) else WIDE
