"""Derives the tall and the sideways layout from the wide one, and the mirror image of any."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from string import digits
from typing import Any

from patience.art.cards import SIZES
from patience.cards import Game

from ..widgets.geometry import SIDEWAYS, TALL, Rect
from .layout import Slot, TableLayout

Section = dict[str, Any]  # as in `table.toml`

_TALL_TOP = 50  # beneath the status
_TALL_FAN = 28  # wide enough for a finger


def sideways_section(wide: TableLayout) -> Section:
    """The wide table as it is, centred between the sidebar and the key bar."""
    slots = filter(None, [*wide.slots.values(), wide.stock])
    extent = _span([*map(wide.field_of, slots), wide.panel, *filter(None, [wide.deal_field])])
    dx = SIDEWAYS.play_area.middle(extent.width, 0).x - extent.x
    panel_is_lowest = all(slot.y < wide.panel.y for slot in wide.slots.values())
    section = _placed(wide, lambda rect: rect.moved(dx, 0)) | {
        "cards": next(name for name, size in SIZES.items() if size == wide.card),
        "panel": list(wide.panel.moved(dx, wide.shape.key_bar.height if panel_is_lowest else 0)),
    }
    return section | ({"deal_field": list(wide.deal_field.moved(dx, 0))} if wide.deal_field else {})


def tall_section(wide: TableLayout, game: Game) -> Section:
    """The wide table shrunk to the tall screen's width, with the larger cards if they do not overlap more.

    A stock that lies apart from the piles gives way to the deal field, which lies under the thumb.
    """
    wide = wide if wide.stock_is_among_piles else replace(wide, stock=None)
    slots = list(filter(None, [*wide.slots.values(), wide.stock]))
    extent, top = _span(_footprint(wide, slot, game) for slot in slots), min(slot.y for slot in slots)
    lefts = sorted((slot.y, slot.x) for slot in slots)
    gaps = [x - left_x for (left_y, left_x), (y, x) in pairwise(lefts) if y == left_y]
    pitch = min((gap for gap in gaps if gap >= wide.card.width), default=extent.width)
    travel = max(extent.width - wide.card.width, 1)
    scales = {
        name: min((TALL.screen.width - 2 - SIZES[name].width) / travel, 1) for name in ("medium", "narrow")
    }
    cards = "medium" if pitch * scales["medium"] >= SIZES["medium"].width else "narrow"
    card, scale = SIZES[cards], scales[cards]
    left = (TALL.screen.width - card.width - round(travel * scale)) // 2
    top = min([top, *(box.y for box in wide.captions.values())])

    def shrink(rect: Rect) -> Rect:
        x = max(left + round((rect.x - extent.x) * scale), 0)
        y = _TALL_TOP + round((rect.y - top) * (card.height + 4) / wide.card.height)
        return Rect(x, y, min(round(rect.width * scale), TALL.screen.width - x), rect.height)

    section: Section = _placed(wide, shrink) | {"cards": cards}
    for row in section["rows"]:
        # A waste keeps its spread as far as there is room, since its cards must stay legible.
        at_right = (each["x"] for each in section["rows"] if each["y"] == row["y"] and each["x"] > row["x"])
        room = max(min(at_right, default=TALL.screen.width) - row["x"] - card.width - 2, 0)
        row["spread"] = min(row["spread"], room // max(wide.cards_per_deal - 1, 1))
        row["fan"] = row["fan"] and _TALL_FAN
    if wide.stock:
        section["stock"]["spread"] = int(wide.stock.spread * scale)
    if game.cards_per_deal:
        section |= {"deal_field": [290, 672, 92, 44], "buttons": [2, 672, 285, 44]}
    return section


def mirrored(layout: TableLayout, game: Game) -> TableLayout:
    """The layout for the other hand.

    Piles with one letter change sides as a block and keep their order, since rules speak of left and right.
    """
    flip = layout.shape.flip

    def flip_slot(slot: Slot, block: Iterable[Slot]) -> Slot:
        extent = _span(_footprint(layout, each, game) for each in block)
        return slot._replace(x=slot.x + flip(extent).x - extent.x)

    blocks: dict[str, list[Slot]] = {}
    for pile, slot in layout.slots.items():
        blocks.setdefault(pile.rstrip(digits), []).append(slot)
    return replace(
        layout,
        shape=layout.shape.mirrored(),
        slots={pile: flip_slot(slot, blocks[pile.rstrip(digits)]) for pile, slot in layout.slots.items()},
        stock=layout.stock and flip_slot(layout.stock, [layout.stock]),
        deal_field=layout.deal_field and flip(layout.deal_field),
        status=flip(layout.status),
        buttons=flip(layout.buttons),
        panel=flip(layout.panel),
        grooves=tuple(map(flip, layout.grooves)),
        captions={name: flip(box) for name, box in layout.captions.items()},
    )


def _placed(layout: TableLayout, place: Callable[[Rect], Rect]) -> Section:
    """The piles, grooves and captions of a layout, each at its new place."""

    def keys_of(slot: Slot) -> Section:
        x, y, _, _ = place(layout.field_of(slot))
        return {"x": x, "y": y, "spread": slot.spread}

    return {
        "rows": [
            keys_of(slot) | {"piles": pile, "fan": slot.fan, "marks": slot.mark}
            for pile, slot in layout.slots.items()
        ],
        "grooves": list(map(place, layout.grooves)),
        "captions": {name: place(box) for name, box in layout.captions.items()},
    } | ({"stock": keys_of(layout.stock)} if layout.stock else {})


def _footprint(layout: TableLayout, slot: Slot, game: Game) -> Rect:
    """The slot's field, with as much to its right as its cards can spread."""
    count = layout.cards_per_deal
    if slot is layout.stock and slot.spread:
        count = game.deals_left(game.start(game.pack))
    return layout.field_of(slot)._replace(width=layout.card.width + slot.spread * (count - 1))


def _span(rects: Iterable[Rect]) -> Rect:
    """A rectangle with no height that reaches from the leftmost edge to the rightmost."""
    edges = [edge for rect in rects for edge in (rect.x, rect.right)]
    return Rect(min(edges), 0, max(edges) - min(edges), 0)
