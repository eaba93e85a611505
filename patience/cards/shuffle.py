"""Deal numbers. A number stands for the same cards for ever, so nothing here may change."""

from collections.abc import Iterator
from numbers import Integral

from .card import Cards

DEAL_NUMBERS = range(1, 1_000_000_000)
_64_BITS = 2**64 - 1


def parse_deal_number(text: str) -> int:
    """Read a deal number as people write it: "1994", "#1994", "1.234.567" or "1,234,567"."""
    first, *groups = text.strip().removeprefix("#").translate(str.maketrans(".,'_", "    ")).split() or [""]
    digits = first + "".join(groups)
    well_grouped = not groups or (len(first) <= 3 and all(len(group) == 3 for group in groups))
    if well_grouped and digits.isascii() and digits.isdigit() and len(digits) < 20:
        number = int(digits)
        if number in DEAL_NUMBERS:
            return number
    raise _no_deal_number(text)


def deal_number(number: object) -> int:
    """Any whole number in range, numpy's too, as a plain one. Raises ValueError."""
    if not isinstance(number, Integral) or int(number) not in DEAL_NUMBERS:
        raise _no_deal_number(number)
    return int(number)


def shuffled(pack: Cards, number: int) -> Cards:
    """Fisher-Yates from the last card down, on SplitMix64 seeded with the deal number."""
    cards = list(pack)
    for last, random in zip(range(len(cards) - 1, 0, -1), _split_mix_64(deal_number(number)), strict=False):
        chosen = random % (last + 1)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return tuple(cards)


def _split_mix_64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _64_BITS
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _64_BITS
        yield mixed ^ mixed >> 31


def _no_deal_number(value: object) -> ValueError:
    return ValueError(f"{value!r} is not a deal number from 1 to {DEAL_NUMBERS[-1]:,}")
