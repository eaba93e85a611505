"""Moves through a history, and lists the steps that the table animates for it."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from patience.cards import Move, Position
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import View, view_of


class Change(NamedTuple):
    """The position that was on the table, and the steps by which cards have left it. A jump has none."""

    before: Position
    steps: list[Move]

    def views(self) -> list[View]:
        """The views before the steps, and after each."""
        positions = accumulate(self.steps, lambda position, step: position.after([step]), initial=self.before)
        return list(map(view_of, positions))


def opening(history: History) -> Change:
    """The opening deal, from an empty table."""
    undealt = history.game.undealt(history.deck)
    return Change(undealt, history.game.opening_steps(undealt))


def play(history: History, moves: Iterable[Move]) -> Change:
    """Add the moves to the history. Raises IllegalMove."""
    change = Change(history.position, [])
    for move in moves:
        position = history.position
        history.play(move)
        change.steps.extend(history.game.steps(position, move))
    return change


def go_to(history: History, cursor: int, with_steps: bool) -> Change:
    """Move the history's cursor. Without steps, the table jumps there."""
    change, old = Change(history.position, []), history.cursor
    history.cursor = cursor
    between = range(min(old, cursor), max(old, cursor)) if with_steps else range(0)
    steps = [step for at in between for step in history.game.steps(history.positions[at], history.moves[at])]
    if cursor > old:
        change.steps.extend(steps)
    elif all(history.moves[at] != DEAL for at in between):  # a deal is taken back in one go
        change.steps.extend(Move(step.target, step.source, step.size) for step in reversed(steps))
    return change


class Playback:
    """A game that is only looked at, from its move `first` on. Going through it stores nothing."""

    def __init__(self, history: History, first: int = 0) -> None:
        self.history = history
        self.first = first
        self.length = len(history.moves)

    def go_to(self, cursor: int) -> Change:
        """Go to that move, or to the nearer end if there is none."""
        cursor = min(max(cursor, self.first), self.length)
        return go_to(self.history, cursor, with_steps=abs(cursor - self.history.cursor) == 1)

    def step(self, moves: int) -> Change:
        return self.go_to(self.history.cursor + moves)
