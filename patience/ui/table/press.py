"""The state machine that turns presses of a mouse button or a finger into clicks and drags.

    up ──press──► down ──18 pixels of motion──► dragging
                   │ release                       │ release
                   ▼                               ▼
                 Click                           Drop

What a press means is fixed where it begins. Nothing is decided before the release, since any press may
still become a drag.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..widgets.geometry import Point
from ..widgets.screen import DOUBLE_CLICK_SECONDS
from .layout import Spot

DRAG_PIXELS = 18  # less is a shaky click


class Click(NamedTuple):
    """`spot` is None on bare felt."""

    spot: Spot | None
    point: Point
    time: float

    def follows(self, first: "Click") -> bool:
        """Whether it comes soon enough to be the second half of a double click."""
        return self.time - first.time <= DOUBLE_CLICK_SECONDS

    def is_near(self, other: "Click") -> bool:
        return max(map(abs, _offset(other.point, self.point))) < DRAG_PIXELS


class Drop(NamedTuple):
    """The end of a drag: the card that was gripped, how far it has moved, and where the pointer is."""

    card: Spot
    offset: Point
    point: Point


@dataclass
class HeldButton:
    """A button or finger that is down. In the state "up" there is none."""

    click: Click  # what it means unless it becomes a drag
    grip: Spot | None  # the card that a drag takes
    offset: Point = (0, 0)
    is_drag: bool = False  # stays true even if the pointer comes back

    @property
    def distance(self) -> int:
        return max(map(abs, self.offset))

    def move(self, point: Point) -> None:
        self.offset = _offset(self.click.point, point)
        self.is_drag |= self.distance >= DRAG_PIXELS

    def release(self, point: Point, pile: str | None) -> Click | Drop | None:
        """Return what the press has meant. `pile` is the one under the pointer."""
        if not self.is_drag:
            return self.click
        if self.grip:
            return Drop(self.grip, self.offset, point)
        # A hurried click on a space slides, too. It counts if it stays on that pile.
        return self.click if self.click.spot and self.click.spot.pile == pile else None


def _offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]
