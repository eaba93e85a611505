"""The sixteen colours. The greys, LIGHT_BLUE and YELLOW are the VGA's own; the DAC is set for the rest."""

from typing import NamedTuple

BLACK = 0
BLUE = 1
FELT = 2
DARK_GREEN = 3
DARK_RED = 4
PURPLE = 5
BROWN = 6
GREY = 7
DARK_GREY = 8
LIGHT_BLUE = 9
GREEN = 10
GOLD = 11
RED = 12
SKIN = 13
YELLOW = 14
WHITE = 15

# Red, green and blue as the DAC takes them, from 0 to 63.
PALETTE: tuple[tuple[int, int, int], ...] = (
    (0, 0, 0),  # BLACK
    (4, 8, 38),  # BLUE
    (2, 31, 15),  # FELT
    (0, 18, 10),  # DARK_GREEN
    (32, 3, 8),  # DARK_RED
    (28, 11, 35),  # PURPLE
    (41, 21, 6),  # BROWN
    (42, 42, 42),  # GREY
    (21, 21, 21),  # DARK_GREY
    (21, 21, 63),  # LIGHT_BLUE
    (26, 50, 23),  # GREEN
    (56, 38, 17),  # GOLD, which also shades SKIN
    (55, 6, 8),  # RED
    (63, 52, 42),  # SKIN
    (63, 63, 21),  # YELLOW
    (63, 63, 63),  # WHITE
)


class TableColors(NamedTuple):
    """The colours of a table. They come from the fixed sixteen, which the court cards use too."""

    felt: int
    shade: int
    light: int


TABLE_COLORS = {
    "green": TableColors(FELT, DARK_GREEN, GREEN),
    "blue": TableColors(BLUE, BLACK, LIGHT_BLUE),
    "red": TableColors(DARK_RED, BLACK, RED),
    "grey": TableColors(DARK_GREY, BLACK, GREY),
}
