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
from patience.search.line import equivalent_moves, positions_of
from patience.search.work import Task

from . import playback
from .playback import Change
from .proofs import search

_Script = list[tuple[int, Move]]  # the moves still to be made, each with the index of its step


class LessonStep(NamedTuple):
    name: str
    moves: list[Move]
    # What is pointed out: the next move, the button that plays cards up, or nothing. With "rest", the player
    # may make any move, and the button plays the rest of the game.
    guide: Literal["arrow", "button", "rest", "none"]


class _Goal(NamedTuple):
    """A move of the script. Any move that takes the same card to an equal place meets it."""

    step: int
    move: Move
    before: Position

    def moves_in(self, game: Game, position: Position) -> Iterator[Move]:
        return equivalent_moves(game, self.before, self.move, position)


def has_lesson(game: Game) -> bool:
    return game is variants_of(game)[0] and (folder_of(game) / "lesson.toml").is_file()


@lru_cache(maxsize=16)
def progress_of(game: Game, bookmark: str) -> tuple[int, int]:
    """Return the step that a bookmark leads to, from 1, and the number of steps."""
    lesson = Lesson(game)
    lesson.go_on_from(bookmark)
    return lesson.step_number, len(lesson.steps)


def bookmark_name(game: Game) -> str:
    """Return the name under which the options remember the moves of the game's lesson."""
    return f"lesson_moves_{variants_of(game)[0].name}"


class Lesson:
    """Follows the player through a script of moves that wins.

    A step's moves may be made in any order and on any equal place. Once playing up has been taught, any card
    may go up, and a step without an arrow takes any move. All that holds only if the script still wins
    afterwards, except in a step whose guide is "rest".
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
        self._script: _Script = []
        self.go_on_from("")

    def go_on_from(self, bookmark: str) -> None:
        """Start again and make the bookmark's moves, as far as they fit: it may be another release's."""
        self._go_back(0, [(index, move) for index, step in enumerate(self.steps) for move in step.moves])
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
        return self._game.won(self.history.position)

    @property
    def has_script(self) -> bool:
        """Whether a way to win is known. If not, there is no `next_move` before `find_script` has run."""
        return bool(self._script)

    @property
    def step_number(self) -> int:
        """The number of the current step, from 1."""
        return self._script[0][0] + 1 if self._script else len(self.steps)

    @property
    def step(self) -> LessonStep:
        return self.steps[self.step_number - 1]

    @property
    def next_move(self) -> Move:
        return self._script[0][1]

    @property
    def may_send_home(self) -> bool:
        """Whether the button "Play up" has been taught."""
        return not self.done and any(
            step.guide in ("button", "rest") for step in self.steps[: self.step_number]
        )

    @property
    def may_finish(self) -> bool:
        """Whether the button is "Finish"."""
        last = self.may_send_home and self.step_number == len(self.steps)
        return last and (self.step.guide == "rest" or bool(self._rest()))

    @property
    def button_helps(self) -> bool:
        """Whether the step's guide is the button, and the button would do the next move."""
        safe = (move.source for move in safe_moves(self._game, self.history.position))
        return self.step.guide in ("button", "rest") and (self.may_finish or self.next_move.source in safe)

    def play(self, moves: Sequence[Move]) -> Change | None:
        """Make these legal moves. If the step does not take them, change nothing and return None."""
        position, script = self.history.position, self._script
        for move in moves:
            if (rest := self._rest_after(position, script, move)) is None:
                return None
            position, script = self._game.play(position, move), rest
        if self._script:
            self._last_script = self.history.cursor, self._script
        self._script = script
        return playback.play(self.history, moves)

    def find_script(self) -> Task[int]:
        """Solve the position, or else go back to the last one with a script. Return the moves taken back."""
        verdict, cursor = (yield from search(self._game, self.history.position)), self.history.cursor
        if verdict.outcome == "won":
            self._script = [(len(self.steps) - 1, move) for move in verdict.moves]
        else:
            self._go_back(*self._last_script)
        return cursor - self.history.cursor

    def send_home(self) -> Change | None:
        """Play the finish, or the safe cards as far as they belong to this step."""
        if self.may_finish:
            rest, self._script = self._rest(), []
            return playback.play(self.history, rest)
        change, step = Change(self.history.position, []), self.step
        for move in safe_moves(self._game, self.history.position):
            if self.step is not step or not (made := self.play([move])):
                break
            change.steps.extend(made.steps)
        return change if change.steps else None

    def _go_back(self, cursor: int, script: _Script) -> None:
        del self.history.moves[cursor:], self.history.positions[cursor + 1 :]
        self.history.cursor, self._script = self._last_script = cursor, script

    def _rest(self) -> list[Move]:
        if self.step.guide == "rest":
            return [move for _, move in self._script]
        return self._finish(self.history.position)

    def _rest_after(self, position: Position, script: _Script, move: Move) -> _Script | None:
        """Return the script with which the lesson goes on after this move, or None if it cannot."""
        if script and script[0][1] == move:
            return script[1:]
        if self.step.guide == "rest":
            return []
        if not script:
            return None
        game, step = self._game, script[0][0]
        positions = positions_of(game, position, (planned for _, planned in script))
        goals = [_Goal(*entry, before) for entry, before in zip(script, positions, strict=False)]
        met = next((goal for goal in goals if move in goal.moves_in(game, position)), None)
        if met and met.step == step:
            goals.remove(met)
        elif self.steps[step].guide == "arrow" and not (step and game.is_homeward(position, move)):
            return None
        elif met and self.steps[met.step].guide in ("button", "rest"):  # the others' texts name their cards
            goals.remove(met)
        return self._script_for(game.play(position, move), goals)

    def _script_for(self, position: Position, goals: list[_Goal]) -> _Script | None:
        """Return moves that meet the goals step by step and then win, or None if there are none."""
        game, script = self._game, []
        while goals:
            of_this_step = takewhile(lambda goal: goal.step == goals[0].step, goals)
            ways = ((goal, move) for goal in of_this_step for move in goal.moves_in(game, position))
            if not (way := next(ways, None)):
                break
            goal, move = way
            goals.remove(goal)
            script.append((goal.step, move))
            position = game.play(position, move)
            if game.won(position):
                return script
        if goals and goals[0].step < len(self.steps) - 1:
            return None
        finish = [(len(self.steps) - 1, move) for move in finishing_moves(game, position)]
        return script + finish if finish or game.won(position) else None
