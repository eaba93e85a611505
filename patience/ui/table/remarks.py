"""What the coach has to say, as words and as marks on the table."""

import re
from collections.abc import Iterable

from patience.art.palette import LIGHT_BLUE
from patience.cards import View
from patience.session.hints import Remark, SeenCard
from patience.texts import Texts

from ..widgets.painter import percent
from .layout import Spot, TableLayout
from .marks import Mark


def sentence(text: Texts, remarks: Iterable[Remark]) -> str:
    """The remarks in words."""

    def words(kind: str, cards: tuple[SeenCard, ...], number: int, _: str) -> str:
        names = dict(zip(("card", "other"), (text.card(seen.card) for seen in cards), strict=False))
        return text(kind, number=number, **names)

    return re.sub(r" (?=[,.])", "", " ".join(words(*remark) for remark in remarks))


def chance_in_words(text: Texts, chance: float) -> str:
    return text("chance.number" if chance in (0, 1) else "chance.estimate", percent=percent(chance))


def card_marks(layout: TableLayout, view: View, remarks: Iterable[Remark], beside: list[Mark]) -> list[Mark]:
    """A frame round what shows of each card that is named, unless another mark has it already."""
    taken = {spot for mark in beside for spot in mark.spots}
    marks = []
    for _, pile, height in dict.fromkeys(seen for remark in remarks for seen in remark.cards):
        spot = Spot(pile, len(view[pile]) - height)
        if pile in layout.slots and spot not in taken:
            rect, *above = layout.card_rects(view, pile)[height:]
            if above and above[0].y > rect.y:
                rect = rect.row(0, above[0].y - rect.y)
            elif above:
                rect = rect.column(0, above[0].x - rect.x)
            marks += [] if rect.empty else [Mark([rect], LIGHT_BLUE, spots=(spot,))]
    return marks
