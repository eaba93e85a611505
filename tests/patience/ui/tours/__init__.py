"""Tours of every screen. test_pictures.py finds the modules of this package by itself.

Each lists its `TOURS`: functions that play on from the welcome screen and yield the name of each stop. The
pictures are not to change when the solver finds another way, so a module's `stand_ins(monkeypatch)` may
replace what it says.
"""

from datetime import date

from patience.solver import Verdict

from ..helpers import context, winning_moves

TODAY = date(1994, 12, 25)


def aside(player):
    """A place where the pointer is in nobody's way."""
    return (380, 660) if context(player).shape.is_tall else (556, 460)


def stand_in_for_the_search(monkeypatch):
    """On every tour, the result screen's solver needs three moves less than the player."""

    def search(game, position):
        yield 0.5
        return Verdict("won", winning_moves(game.name)[:-3])

    monkeypatch.setattr("patience.ui.screens.result.search", search)
