"""Moves, their notation, and the steps by which they are carried out."""

import re
from typing import NamedTuple

STOCK = "talon"  # as positions spell it
FOUNDATION = "f"  # as a target: whichever foundation takes the card

_NOTATION = r"([a-z][0-9]{0,2})-([a-z][0-9]{0,2})(?:\*([1-9][0-9]{0,2}))?"


class Move(NamedTuple):
    """The top `size` cards of one pile go onto another. To or from the stock, they are turned as a packet."""

    source: str
    target: str
    size: int = 1

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read "b4-c7", "t1-t2*3" or "deal". Raises ValueError for anything that is no move."""
        word = text.strip().lower()
        if word == "deal":
            return DEAL
        if not (match := re.fullmatch(_NOTATION, word)):
            raise ValueError(f"{text!r} is not a move")
        return cls(match[1], match[2], int(match[3] or 1))

    def __str__(self) -> str:
        if self == DEAL:
            return "deal"
        return f"{self.source}-{self.target}" + (f"*{self.size}" if self.size > 1 else "")


DEAL = Move(STOCK, "")


class FaceDown(Move):
    """A step of the opening whose card stays hidden."""


def turn(pile: str) -> Move:
    """The step that turns a pile's top card over."""
    return Move(pile, pile)
