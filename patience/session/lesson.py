"""A lesson: a prepared deck, and steps that each teach one idea. It has no clock and stores nothing.

A lesson is the file `lesson.toml` in the game's folder, for the first of its variants. Its sentences are
among the game's texts, under [lesson].
"""

import tomllib
from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

from patience.cards import Card, Game, IllegalMove, Move, Position
from patience.cards.game import folder_of
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.shortcuts import finishing_moves, safe_moves
from patience.games import variants_of

from . import playback
from .playback import Change

_Script = list[tuple[int, Move]]  # the moves still to be made, each with the index of its step


class LessonStep(NamedTuple):
    name: str
    moves: list[Move]
    guide: Literal["arrow", "button", "none"]  # what is pointed out unasked; the button sends cards home


def has_lesson(game: Game) -> bool:
    return game is variants_of(game)[0] and (folder_of(game) / "lesson.toml").is_file()


class Lesson:
    """The player may make a step's moves in any order and on any equal place, if the rest still wins."""

    def __init__(self, game: Game) -> None:
        data = tomllib.loads((folder_of(game) / "lesson.toml").read_text(encoding="utf-8"))
        self.history = History(game, map(Card.parse, data["deck"].split()))
        self.steps = [
            LessonStep(step["name"], list(map(Move.parse, step["moves"].split())), step.get("guide", "arrow"))
            for step in data["step"]
        ]
        self._game = game
        self._script: _Script = [
            (index, move) for index, step in enumerate(self.steps) for move in step.moves
        ]

    @property
    def done(self) -> bool:
        return not self._script

    @property
    def step_number(self) -> int:
        """From 1."""
        return self._script[0][0] + 1 if self._script else len(self.steps)

    @property
    def step(self) -> LessonStep:
        return self.steps[self.step_number - 1]

    @property
    def next_move(self) -> Move:
        return self._script[0][1]

    @property
    def may_send_home(self) -> bool:
        """Not before the step that teaches it."""
        return not self.done and any(step.guide == "button" for step in self.steps[: self.step_number])

    @property
    def may_finish(self) -> bool:
        """In the last step, once its deals are made."""
        last = not self.done and self.step_number == len(self.steps)
        return last and self.may_send_home and all(move != DEAL for _, move in self._script)

    def play(self, moves: Sequence[Move]) -> Change | None:
        """None if these legal moves are not what the step is about. Then nothing has changed."""
        position, script = self.history.position, self._script
        for move in moves:
            if (rest := self._rest_after(position, script, move)) is None:
                return None
            position, script = self._game.play(position, move), rest
        self._script = script
        return playback.play(self.history, moves)

    def send_home(self) -> Change | None:
        """The finish, or the safe cards as far as they belong to this step."""
        if self.may_finish and (finish := finishing_moves(self._game, self.history.position)):
            self._script = []
            return playback.play(self.history, finish)
        change, step = Change(self.history.position, []), self.step
        for move in safe_moves(self._game, self.history.position):
            if self.step is not step or not (made := self.play([move])):
                break
            change.steps.extend(made.steps)
        return change if change.steps else None

    def _rest_after(self, position: Position, script: _Script, move: Move) -> _Script | None:
        if script and script[0][1] == move:
            return script[1:]
        after = self._game.play(position, move)
        for at, (index, planned) in enumerate(script):
            if index != script[0][0] or planned == DEAL:
                break
            if (planned.source, planned.size) == (move.source, move.size):
                rest = script[:at] + script[at + 1 :]
                for variant in rest, _swapped(rest, planned.target, move.target):
                    if self._wins(after, variant):
                        return variant
                break
        return None

    def _wins(self, position: Position, script: _Script) -> bool:
        try:
            return self._game.won(reduce(self._game.play, (move for _, move in script), position))
        except IllegalMove:
            return False


def _swapped(script: _Script, one: str, other: str) -> _Script:
    names = {one: other, other: one}
    return [
        (index, Move(names.get(move.source, move.source), names.get(move.target, move.target), move.size))
        for index, move in script
    ]
