"""Reads and checks the layouts in a game's `table.toml`.

[wide] is required. [tall] and [sideways] are derived from it unless they are given. Each has the keys of
`_SECTION`, of which only `rows` is required. A rectangle is [x, y, width, height].
Under [win], `cards_bounce` chooses the cascade.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from patience.art.cards import SIZES
from patience.cards import Game
from patience.games import table_of, variants_of
from patience.texts import texts_in

from ..widgets.geometry import SHAPES, WIDE, Rect, Shape
from .derived_layouts import Section, mirrored, sideways_section, tall_section
from .layout import Slot, TableLayout

_SECTION = {
    "rows": list,  # of piles, with the keys of `_ROW`
    "stock": dict,
    "cards": str,  # their size: "full", "medium" or "narrow"
    "floor": int,  # the y that fans stay above
    "grooves": list,  # rectangles of lines that divide the table
    "captions": dict,  # rectangles, by the name of a label under [table]
    **dict.fromkeys(("deal_field", "status", "buttons", "panel"), list),  # a rectangle each
}
_STOCK = {"x": int, "y": int, "spread": int}
_ROW = _STOCK | {"piles": str, "pitch": int, "fan": int, "marks": str}
_TYPE_NAMES = {int: "a whole number", str: "a string", list: "a list", dict: "a table"}
_DEFAULTS: dict[str, Section] = {
    "wide": {
        "cards": "full",
        "floor": 464,
        "status": (560, 4, 78, 160),
        "buttons": (560, 378, 78, 84),
        "panel": (4, 382, 552, 80),
    },
    "tall": {
        "cards": "medium",
        "floor": 668,
        "status": (2, 1, 380, 44),
        "buttons": (2, 672, 380, 44),
        "panel": (2, 528, 380, 140),
    },
    "sideways": {
        "cards": "full",
        "floor": 480,
        "status": (4, 4, 88, 160),
        "buttons": (4, 252, 88, 225),
        "panel": (140, 398, 552, 80),
    },
}


def check_table(game: Game) -> None:
    """Raise a ValueError that names the first fault in the game's layouts, if they have one."""
    known = ["menu", "win", *(shape.name for shape in SHAPES), *(each.name for each in variants_of(game))]
    if unknown := [name for name in table_of(game) if name not in known]:
        raise ValueError(f"table.toml: [{unknown[0]}] is not one of the sections {', '.join(known)}")
    for shape in SHAPES:
        layout_of(game, shape)


@cache
def layout_of(game: Game, shape: Shape = WIDE) -> TableLayout:
    if shape.is_mirrored:
        return mirrored(layout_of(game, shape.mirrored()), game)
    section, name = table_of(game).get(shape.name), f"[{shape.name}]"
    if section is None and shape.is_phone:
        wide, name = layout_of(game), f"{name} is needed, since [wide] does not fit that screen"
        section = tall_section(wide, game) if shape.is_tall else sideways_section(wide)
    try:
        layout = _read(game, shape, _DEFAULTS[shape.name] | _checked(section or {}, _SECTION, "rows"))
        _check_against_rules(game, layout)
    except ValueError as error:
        raise ValueError(f"table.toml: {name}: {error}") from None
    return layout


def _read(game: Game, shape: Shape, section: Section) -> TableLayout:
    floor = section["floor"]
    if section["cards"] not in SIZES:
        raise ValueError(f"cards must be one of {', '.join(SIZES)}")
    slots = [
        each for row in section["rows"] for each in _row(floor, **_checked(row, _ROW, "piles", "x", "y"))
    ]
    if twice := Counter(name for name, _ in slots) - Counter(dict(slots).keys()):
        raise ValueError(f"the pile {next(iter(twice))} is placed twice")
    return TableLayout(
        shape,
        SIZES[section["cards"]],
        dict(slots),
        game.cards_per_deal or 1,
        Slot(floor=floor, **_checked(section["stock"], _STOCK, "x", "y")) if "stock" in section else None,
        _rect(shape, section["deal_field"]) if "deal_field" in section else None,
        _rect(shape, section["status"]),
        _rect(shape, section["buttons"]),
        _rect(shape, section["panel"]),
        tuple(_rect(shape, groove) for groove in section.get("grooves", ())),
        {name: _rect(shape, box) for name, box in section.get("captions", {}).items()},
    )


def _row(
    floor: int, piles: str, x: int, y: int, pitch: int = 0, fan: int = 0, spread: int = 0, marks: str = ""
) -> list[tuple[str, Slot]]:
    """`piles` is one name, or a span such as "t1-t8"."""
    names = [piles]
    if span := re.fullmatch(r"([a-z])(\d\d?)-\1(\d\d?)", piles):
        names = [f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1)]
    if len(names) > 1 and not pitch:
        raise ValueError(f"the row {piles} needs a pitch")
    return [
        (name, Slot(x + at * pitch, y, floor, fan, spread, marks[at : at + 1]))
        for at, name in enumerate(names)
    ]


def _check_against_rules(game: Game, layout: TableLayout) -> None:
    piles, main_area = (*game.places, *game.foundations), layout.shape.main_area
    if unknown := [pile for pile in layout.slots if pile not in piles]:
        raise ValueError(f"the game has no pile {unknown[0]}")
    if missing := [pile for pile in piles if pile not in layout.slots]:
        raise ValueError(f"no row has the pile {missing[0]}")
    for pile, slot in [*layout.slots.items(), ("stock", layout.stock)]:
        if slot and (main_area.overlap(field := layout.field_of(slot)) != field or field.bottom > slot.floor):
            raise ValueError(f"the pile {pile} at x = {slot.x}, y = {slot.y} is off the table")
    if game.cards_per_deal and not (layout.stock or layout.deal_field):
        raise ValueError("a game that deals needs a stock or a deal_field")
    if unnamed := [name for name in layout.captions if not texts_in("en", game).has(f"table.{name}")]:
        raise ValueError(f"the caption {unnamed[0]} needs a text under [table] in labels.toml")


def _checked(values: Any, types: Mapping[str, type], *required: str) -> Section:
    """A TOML table, if it has the required keys, no unknown one, and values of the right types."""
    if not isinstance(values, dict):
        raise ValueError(f"{values!r} must be a table in braces")
    for key, value in values.items():
        if key not in types:
            raise ValueError(f"{key} is not one of the keys {', '.join(types)}")
        if type(value) is not types[key]:
            raise ValueError(f"{key} must be {_TYPE_NAMES[types[key]]}, not {value!r}")
    if missing := [key for key in required if key not in values]:
        raise ValueError(f"the key {missing[0]} is missing")
    return values


def _rect(shape: Shape, numbers: object) -> Rect:
    match numbers:
        case [int(x), int(y), int(width), int(height)] if min(width, height) > 0:
            if shape.main_area.overlap(rect := Rect(x, y, width, height)) == rect:
                return rect
    raise ValueError(f"{numbers} is not a rectangle [x, y, width, height] on the table")
