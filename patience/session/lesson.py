"""A lesson: a prepared deck, and steps that each teach one idea. It has no clock and no score.

A lesson is the file `lesson.toml` in the game's folder, for the first of its variants. Its sentences are
among the game's texts, under [lesson].
"""

import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import Literal, NamedTuple

from patience.cards import Card, Game, Move, Position
from patience.cards.game import folder_of
from patience.cards.history import History
from patience.cards.shortcuts import finishing_moves, safe_moves
from patience.games import variants_of
from patience.search.following import moves_alike, positions_of

from . import playback
from .playback import Change

_Script = list[tuple[int, Move]]  # the moves still to be made, each with the index of its step


class LessonStep(NamedTuple):
    name: str
    moves: list[Move]
    # What is pointed out unasked. The button sends cards home, or in a last step it plays all the rest.
    guide: Literal["arrow", "button", "rest", "none"]


class _Wish(NamedTuple):
    """A move of the script, by what it does to its card."""

    step: int
    move: Move
    before: Position

    def moves_in(self, game: Game, position: Position) -> Iterator[Move]:
        return moves_alike(game, self.before, self.move, position)


def has_lesson(game: Game) -> bool:
    return game is variants_of(game)[0] and (folder_of(game) / "lesson.toml").is_file()


class Lesson:
    """The player may make a step's moves in any order and on any equal place, if the rest still wins.

    The last step takes any move after which it does.
    """

    def __init__(self, game: Game) -> None:
        data = tomllib.loads((folder_of(game) / "lesson.toml").read_text(encoding="utf-8"))
        self.history = History(game, map(Card.parse, data["deck"].split()))
        self.steps = [
            LessonStep(step["name"], list(map(Move.parse, step["moves"].split())), step.get("guide", "arrow"))
            for step in data["step"]
        ]
        self._game = game
        self._finish = lru_cache(maxsize=1)(partial(finishing_moves, game))  # each frame asks
        self.go_on_from("")

    def go_on_from(self, bookmark: str) -> None:
        """From the start, as far as the bookmark fits, for another release may have written it."""
        del self.history.moves[:], self.history.positions[1:]
        self.history.cursor = 0
        self._script = [(index, move) for index, step in enumerate(self.steps) for move in step.moves]
        for word in bookmark.split():
            legal = {str(move): move for move in self._game.moves(self.history.position)}
            if word not in legal or not self.play([legal[word]]):
                break

    @property
    def bookmark(self) -> str:
        """The moves so far. A lesson that has been won begins anew."""
        return "" if self.done else " ".join(map(str, self.history.moves))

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
        return not self.done and any(
            step.guide in ("button", "rest") for step in self.steps[: self.step_number]
        )

    @property
    def may_finish(self) -> bool:
        """In the last step, once the rest is a mere formality."""
        last = self.may_send_home and self.step_number == len(self.steps)
        return last and bool(self._rest())

    @property
    def button_helps(self) -> bool:
        """Whether the step's guide is the button, and the button would do the next move."""
        safe = (move.source for move in safe_moves(self._game, self.history.position))
        return self.step.guide in ("button", "rest") and (self.may_finish or self.next_move.source in safe)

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
        if self.may_finish:
            rest, self._script = self._rest(), []
            return playback.play(self.history, rest)
        change, step = Change(self.history.position, []), self.step
        for move in safe_moves(self._game, self.history.position):
            if self.step is not step or not (made := self.play([move])):
                break
            change.steps.extend(made.steps)
        return change if change.steps else None

    def _rest(self) -> list[Move]:
        if self.step.guide == "rest":
            return [move for _, move in self._script]
        return self._finish(self.history.position)

    def _rest_after(self, position: Position, script: _Script, move: Move) -> _Script | None:
        """The script with which the lesson goes on after this move, if it can."""
        if not script:
            return None
        if script[0][1] == move:
            return script[1:]
        game, step = self._game, script[0][0]
        positions = positions_of(game, position, (planned for _, planned in script))
        wishes = [_Wish(*entry, before) for entry, before in zip(script, positions, strict=False)]
        meant = (wish for wish in wishes if wish.step == step and move in wish.moves_in(game, position))
        if fulfilled := next(meant, None):
            wishes.remove(fulfilled)
        elif step < len(self.steps) - 1:
            return None
        return self._script_for(game.play(position, move), wishes)

    def _script_for(self, position: Position, wishes: list[_Wish]) -> _Script | None:
        """Step by step, a wish waits until it can be fulfilled. None if that does not win."""
        game, script = self._game, []
        while wishes:
            of_this_step = takewhile(lambda wish: wish.step == wishes[0].step, wishes)
            ways = ((wish, move) for wish in of_this_step for move in wish.moves_in(game, position))
            if not (way := next(ways, None)):
                break
            wish, move = way
            wishes.remove(wish)
            script.append((wish.step, move))
            position = game.play(position, move)
            if game.won(position):
                return script
        if wishes and wishes[0].step < len(self.steps) - 1:
            return None
        finish = [(len(self.steps) - 1, move) for move in finishing_moves(game, position)]
        return script + finish if finish or game.won(position) else None
