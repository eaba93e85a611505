"""From a game's `table.toml` to its layout.

[wide] and [tall] each have `rows` of piles, and may have a `stock`, a `deal_field`, `grooves`, `captions` and
any key of `_DEFAULTS`. A rectangle is [x, y, width, height]. Under [win], `cards_bounce` chooses the cascade.
"""

from functools import cache
from typing import Any

from patience.art.cards import FULL, MEDIUM, NARROW
from patience.cards import Game
from patience.games import table_of

from ..widgets.geometry import TALL, WIDE, Rect, Shape
from .layout import Slot, TableLayout

_CARD_SIZES = {"full": FULL, "medium": MEDIUM, "narrow": NARROW}
_DEFAULTS: dict[Shape, dict[str, Any]] = {
    WIDE: {
        "cards": "full",
        "floor": WIDE.stage.bottom,
        "status": (560, 4, 78, 120),
        "buttons": (560, 378, 78, 84),
        "panel": (4, 382, 552, 80),
    },
    TALL: {
        "cards": "medium",
        "floor": 668,
        "status": (2, 1, 380, 44),
        "buttons": (2, 672, 380, 44),
        "panel": (2, 528, 380, 140),
    },
}


@cache
def layout_of(game: Game, shape: Shape = WIDE) -> TableLayout:
    data = _DEFAULTS[shape] | table_of(game)["tall" if shape.is_tall else "wide"]
    floor = data["floor"]
    return TableLayout(
        shape,
        _CARD_SIZES[data["cards"]],
        {name: slot for row in data["rows"] for name, slot in _row(floor, **row).items()},
        game.cards_per_deal or 1,
        Slot(floor=floor, **data["stock"]) if "stock" in data else None,
        Rect(*data["deal_field"]) if "deal_field" in data else None,
        Rect(*data["status"]),
        Rect(*data["buttons"]),
        Rect(*data["panel"]),
        tuple(Rect(*groove) for groove in data.get("grooves", ())),
        {name: Rect(*box) for name, box in data.get("captions", {}).items()},
    )


def _row(
    floor: int, piles: str, x: int, y: int, pitch: int = 0, fan: int = 0, spread: int = 0, marks: str = ""
) -> dict[str, Slot]:
    """`piles` is one name, or a span such as "t1-t8"."""
    first, _, last = piles.partition("-")
    names = [f"{first[0]}{n}" for n in range(int(first[1:]), int(last[1:]) + 1)] if last else [first]
    return {
        name: Slot(x + at * pitch, y, floor, fan, spread, marks[at : at + 1]) for at, name in enumerate(names)
    }
