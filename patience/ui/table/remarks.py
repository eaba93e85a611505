"""Puts the coach's remarks and chances into words."""

import re
from collections.abc import Iterable

from patience.session.hints import Remark, SeenCard
from patience.texts import Texts

from ..widgets.painter import percent


def sentence(text: Texts, remarks: Iterable[Remark]) -> str:
    """Join the texts of the remarks, with the cards that they name filled in."""

    def words(kind: str, cards: tuple[SeenCard, ...], number: int, _: str) -> str:
        names = dict(zip(("card", "other"), (text.card(seen.card) for seen in cards), strict=False))
        return text(kind, number=number, **names)

    return re.sub(r" (?=[,.])", "", " ".join(words(*remark) for remark in remarks))


def chance_in_words(text: Texts, chance: float) -> str:
    return text("chance.number" if chance in (0, 1) else "chance.estimate", percent=percent(chance))
