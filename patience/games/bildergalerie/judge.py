"""Bildergalerie is lost in two ways: no field comes free, or the helper piles lock each other."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from patience.cards import Position
from patience.cards.card import ACE
from patience.cards.moves import STOCK
from patience.search.judge import TraitJudge
from patience.search.model import Memo, Model, State

from .model import CODES, STEP, Table
from .rules import SEQUENCE_LENGTH

_KNEE = 2.0


class BildergalerieJudge(TraitJudge):
    """A card's *level* is its place in its sequence, and its *wait* the number of cards that must go first.

    An *exit* is a crossed card whose sequence has been started, so that it can free its field.
    """

    effort = 55
    weights: ClassVar = {
        "helper cards": (-0.294, -0.371),
        "levels of helper cards": (0.119, 0.063),
        "piles": (0.141, -0.383),
        "heights squared": (0.025, 0.036),
        "cards on early cards": (-0.003, -0.042),
        "cards on earlier cards": (-0.094, -0.026),
        "waits of top cards": (0.002, -0.073),
        "crossed cards": (0.109, 0.140),
        "waits of crossed cards": (-0.121, -0.040),
        "useful free fields": (0.063, 0.090),
        "cards that fit in a deal": (-0.141, 0.387),
        "one field": (0.044, -0.541),
        "one field, but exits": (-0.025, 0.183),
        "no field": (-2.362, -2.329),
        "no field, for each crossed card": (-0.003, -0.030),
        "no field, but exits": (0.449, 0.493),
        "no field, but exits that one dealt card opens": (0.410, 0.894),
    }
    biases = (5.66, 4.93, 5.05, 5.43, 5.91, 6.39, 6.92, 7.43, 7.89, 7.96)

    def __init__(self, model: Model[Any], position: Position) -> None:
        super().__init__(model, position)
        self._unseen = [CODES[card] for card in position[STOCK] if card.rank != ACE]
        self._burials = Memo(_burials)

    def log_odds(self, state: State) -> float:
        """The sum ranks positions well, but is too sure of the bad ones and not sure enough of the good."""
        total = super().log_odds(state)
        return 0.59 * total - 0.12 + 1.02 * max(total - _KNEE, 0)

    def traits(self, state: State) -> Mapping[str, float]:
        table = Table(state)
        home, bag, piles = table.home, table.bag, [pile for pile in table.piles if pile]
        levels, on_early, on_earlier = map(
            sum, zip(*map(self._burials.__getitem__, table.piles), strict=True)
        )
        one_field, no_field = bool(bag) and table.free == 1, bool(bag) and not table.free
        exits = [card for card in set(bag) if home[STEP + card % STEP] > home[card]]
        near_exits = [card for card in exits if _wait(home, card) == 1 and card - STEP in self._unseen]
        return {
            "helper cards": sum(map(len, piles)),
            "levels of helper cards": levels,
            "piles": len(piles),
            "heights squared": sum(len(pile) ** 2 for pile in piles),
            "cards on early cards": on_early,
            "cards on earlier cards": on_earlier,
            "waits of top cards": sum(_wait(home, pile[-1]) for pile in piles),
            "crossed cards": len(bag),
            "waits of crossed cards": sum(_wait(home, card) for card in bag),
            "useful free fields": min(table.free, len(bag)),
            "cards that fit in a deal": sum(home[card - STEP] > home[card] for card in self._unseen)
            / table.deals,
            "one field": one_field,
            "one field, but exits": one_field * math.sqrt(len(exits)),
            "no field": no_field,
            "no field, for each crossed card": no_field * len(bag),
            "no field, but exits": no_field * math.sqrt(len(exits)),
            "no field, but exits that one dealt card opens": no_field * math.sqrt(len(near_exits)),
        }


def _wait(home: bytearray, card: int) -> int:
    return sum(copies <= home[card] for copies in home[STEP + card % STEP : card : STEP])


def _burials(pile: bytes) -> tuple[int, int, int]:
    """The sum of a pile's levels, how deep its early cards lie, and the pairs that lie the wrong way up."""
    levels = [card // STEP - 1 for card in pile]
    depths = sum((SEQUENCE_LENGTH - 1 - level) * depth for depth, level in enumerate(reversed(levels)))
    pairs = sum(below < level for height, level in enumerate(levels) for below in levels[:height])
    return sum(levels), depths, pairs


JUDGE = BildergalerieJudge
