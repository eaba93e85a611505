"""Lists of deals that have been proved winnable. tools/list_deals.py writes them."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from patience.cards import Game
from patience.cards.game import folder_of

GRADES = ("easy", "medium", "hard")
_FIRST_DAY = date(2026, 1, 1)


def daily_deals(game: Game) -> Sequence[int]:
    """The daily deals in the order of their days. Empty for a game that has no list."""
    return _listed(game, "daily")


def winnable_deals(game: Game) -> Sequence[int]:
    """The listed winnable deals in rising order. Empty for a game that has no list."""
    return _listed(game, "winnable")


def graded_deals(game: Game, grade: str) -> Sequence[int]:
    """Winnable deals that a simple player wins often, sometimes or seldom. In rising order."""
    if grade not in GRADES:
        raise ValueError(f"{grade!r} is not one of the grades: {', '.join(GRADES)}")
    return _listed(game, grade)


def daily_deal(game: Game, day: date) -> int:
    """The day's deal, which is winnable and the same in every release. So its list may never change."""
    if not (deals := daily_deals(game)):
        raise ValueError(f"{game.name} has no daily deals")
    return deals[(day.toordinal() - _FIRST_DAY.toordinal()) % len(deals)]


def deals_folder(game: Game) -> Path:
    return folder_of(game) / "deals" / game.name


@cache
def _listed(game: Game, name: str) -> tuple[int, ...]:
    return read_deals(deals_folder(game) / f"{name}.txt")


def read_deals(listing: Path) -> tuple[int, ...]:
    """Reads a list of single numbers and spans such as 7-12. A missing file is an empty list."""
    if not listing.is_file():
        return ()
    lines = listing.read_text(encoding="ascii").splitlines()
    spans = [word.split("-") for line in lines if not line.startswith("#") for word in line.split()]
    return tuple(deal for span in spans for deal in range(int(span[0]), int(span[-1]) + 1))
