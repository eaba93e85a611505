"""What Bildergalerie's value network looks at: whether a field can come free, and the helper piles' order.

A card's *level* is its place in its sequence, and its *wait* the number of cards that must go first. An
*exit* is a crossed card whose sequence has been started, so that it can free its field.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from patience.coach.evaluators.network import Numbers
from patience.search.model import Memo, State

from .model import CODES, COPIES, STEP, Unpacked
from .rules import SEQUENCE_LENGTH

_CARDS = sorted(CODES.values())


def features(states: Sequence[State]) -> Numbers:
    """A row of numbers for each state."""
    return np.array([list(_features(Unpacked(state)).values()) for state in states], float)


def _features(gallery: Unpacked) -> dict[str, float]:
    home, bag, piles = gallery.home, gallery.bag, [pile for pile in gallery.piles if pile]
    levels, on_early, on_earlier, bases, on_own = map(
        sum, zip(*map(_BURIALS.__getitem__, gallery.piles), strict=True)
    )
    in_sight = bag + b"".join(piles)
    unseen = {card: COPIES - home[card] - in_sight.count(card) for card in _CARDS if home[card] < COPIES}
    one_field, no_field = bool(bag) and gallery.free == 1, bool(bag) and not gallery.free
    exits = [card for card in set(bag) if home[STEP + card % STEP] > home[card]]
    needs = [_needs(home, card) for card in exits]
    # Each card that an exit needs must be dealt or dug out, and the fewer there are, the likelier that is.
    ways = [math.prod(0.3 * unseen[card] + 0.1 * in_sight.count(card) for card in cards) for cards in needs]
    way_out = math.log(0.01 + sum(ways))
    keys = sum(unseen[cards[0]] for cards in needs if len(cards) == 1) / gallery.deals
    return {
        "deals": gallery.deals,
        "share of the stock in a deal": 1 / gallery.deals,
        "helper cards": sum(map(len, piles)),
        "levels of helper cards": levels,
        "bases among helper cards": bases,
        "piles": len(piles),
        "heights squared": sum(len(pile) ** 2 for pile in piles),
        "cards on early cards": on_early,
        "cards on earlier cards": on_earlier,
        "cards on their own sequence": on_own,
        "waits of top cards": sum(len(_needs(home, pile[-1])) for pile in piles),
        "due cards in the piles": sum(home[card - STEP] > home[card] for pile in piles for card in pile),
        "crossed cards": len(bag),
        "waits of crossed cards": sum(len(_needs(home, card)) for card in bag),
        "useful free fields": min(gallery.free, len(bag)),
        "exits": len(exits),
        "way out": bool(bag) * way_out,
        "cards that fit in a deal": sum(unseen[card] for card in unseen if home[card - STEP] > home[card])
        / gallery.deals,
        "bases in a deal": sum(unseen.get(card, 0) for card in _CARDS[:STEP]) / gallery.deals,
        "one field": one_field,
        "one field, but exits": one_field * math.sqrt(len(exits)),
        "one field, but a way out": one_field * way_out,
        "no field": no_field,
        "no field, for each crossed card": no_field * len(bag),
        "no field, but exits": no_field * math.sqrt(len(exits)),
        "no field, but a way out": no_field * way_out,
        "no field, but cards in a deal that open an exit": no_field * math.sqrt(keys),
    }


def _needs(home: bytearray, card: int) -> list[int]:
    """The cards that must go home before this one can."""
    return [other for other in range(STEP + card % STEP, card, STEP) if home[other] <= home[card]]


def _burials(pile: bytes) -> tuple[int, ...]:
    """A pile's levels, how deep its early cards lie, its pairs the wrong way up, its bases, and those pairs
    that are of one sequence."""
    levels = [card // STEP - 1 for card in pile]
    depths = sum((SEQUENCE_LENGTH - 1 - level) * depth for depth, level in enumerate(reversed(levels)))
    pairs = [(below, card) for below, card in combinations(pile, 2) if below // STEP < card // STEP]
    own = sum(below % STEP == card % STEP for below, card in pairs)
    return sum(levels), depths, len(pairs), levels.count(0), own


_BURIALS = Memo(_burials)
