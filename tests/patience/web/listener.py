"""A blind player. They know only the lines that the game has for a screen reader, and use the keyboard."""

import re

_MOST_KEYS = 200  # to find one card


class Listener:
    """`read` gives the lines, and `press` presses a key by the host's name for it."""

    def __init__(self, read, press):
        self._read, self._press = read, press

    def line(self, pattern):
        return next(filter(None, (re.fullmatch(pattern, line) for line in self._read())), None)

    def follow_arrow(self):
        """Make the move that the table points out."""
        if arrow := self.line("Arrow from (.*) to (.*)"):
            self.go_to(arrow[1])
            self._press("enter")
            assert self.line(f"Lifted: {arrow[1]}"), self._read()
            self.go_to(arrow[2])
            self._press("enter")
        else:
            assert self.line("Framed: Stock.*"), self._read()
            self._press("d")

    def go_to(self, spot):
        """Along each row until it comes round, and then upwards."""
        pile, passed = spot.partition(",")[0], set()
        for _ in range(_MOST_KEYS):
            here = marker[1] if (marker := self.line("Marker: (.*)")) else ""
            if here == spot:
                return
            self._press("up" if here.partition(",")[0] in {pile, *passed} else "right")
            passed.add(here.partition(",")[0] or None)
        raise AssertionError(f"the keys do not lead to {spot}: {self._read()}")
