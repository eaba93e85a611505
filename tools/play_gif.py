"""python -m tools.play_gif REPLAY ... OUT.gif films the program while a pointer plays the replays.

The first game is shown without its middle, and of each other one a few moves. After the first come the
review of a careless game and its puzzle. A comment in the README has the command for its picture.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from PIL import Image

from patience.cards.history import History
from patience.games import DEFAULT_GAME
from patience.replay import ReplayError, read_replay
from patience.rules import Move
from patience.testing import Player, clicks_for
from patience.ui.table.puzzle_table import PuzzleTable
from patience.ui.widgets.geometry import WIDE, Point
from tools.surveys.players import careless_game

_TICKS_PER_FRAME = 3
_FRAME_MILLISECONDS = 50
_FRAMES_TO_TARGET = 5
_FIRST_MOVES, _LAST_MOVES = 8, 5
_EXCERPT = range(20, 24)  # the moves of a further game that are shown
_CARELESS_GAME = DEFAULT_GAME, 12  # a deal that the careless player loses by one move


class Film:
    """Collects the frames of the GIF while it plays the game."""

    def __init__(self, player: Player) -> None:
        self._host = player.host
        self._app = player.app
        self._pointer = WIDE.screen.center
        self._frames: list[Image.Image] = []

    def record(self, frames: int) -> None:
        """Let the game run for this many frames, and keep them."""
        for _ in range(frames):
            for _ in range(_TICKS_PER_FRAME):
                self._app.tick()
            picture = Image.fromarray(self._host.frame()).resize(WIDE.screen[2:], Image.Resampling.NEAREST)
            self._frames.append(picture.quantize(dither=Image.Dither.NONE))

    def click(self, point: Point) -> None:
        """Move the pointer to the point, slowing down, and click."""
        (x, y), self._pointer = self._pointer, point
        for frame in range(1, _FRAMES_TO_TARGET + 1):
            share = 1 - (1 - frame / _FRAMES_TO_TARGET) ** 2
            self._host.move(round(x + (point[0] - x) * share), round(y + (point[1] - y) * share))
            self.record(1)
        self._host.click(*point)
        self.record(2)

    def press(self, label: str, frames: int) -> None:
        """Click a button, and film what follows."""
        self.click(next(each.rect.center for each in self._app.shell.controls() if each.label == label))
        self.record(frames)

    def play(self, history: History, move: Move, filmed: bool) -> None:
        points = clicks_for(history, move)
        for point in points:
            if filmed:
                self.click(point)
            else:
                self._host.click(*point)
                self._host.advance(1)  # or two clicks would be a double click
                self._app.tick()
        while filmed and len(points) == 1 and self._app.shell.busy:
            self.record(1)
        history.play(move)

    def save(self, path: Path) -> None:
        first, *rest = self._frames
        first.save(path, save_all=True, append_images=rest, duration=_FRAME_MILLISECONDS, loop=0)


def _record_games(film: Film, player: Player, replays: list[History]) -> None:
    film.record(30)
    for replay in replays:
        is_first, length = replay is replays[0], len(replay.moves)
        shown = {*range(_FIRST_MOVES), *range(length - _LAST_MOVES, length)} if is_first else set(_EXCERPT)
        history = replay.copy(0)
        player.app.start_game(replay.game, replay.deal)
        film.record(50 if is_first else 36)
        for number, move in enumerate(replay.moves[: max(shown) + 1]):
            film.play(history, move, filmed=number in shown)
        film.record(10)  # it stops before the celebration, which would make the GIF large
        if is_first:
            _record_review_and_puzzle(film, player)


def _record_review_and_puzzle(film: Film, player: Player) -> None:
    game, deal = _CARELESS_GAME
    context, history = player.start(game, deal).app.shell.context, History.of_deal(game, deal)
    for move in careless_game(game, deal).moves:
        film.play(history, move, filmed=False)
    player.settle()
    player.press("Give up")
    player.type("Ada\n")
    player.settle()
    player.wait_until(lambda: not context.lobby.reviewer.waiting)
    film.record(16)
    film.press("Review", 50)
    film.press("Next", 70)
    context.stack.go_home()
    film.press("Practice", 44)
    if isinstance(table := context.stack.top, PuzzleTable):
        for point in clicks_for(table.history, table.puzzle.better[0], table.layout):
            film.click(point)
    film.record(70)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path, nargs="+")
    parser.add_argument("gif", type=Path)
    arguments = parser.parse_args()
    try:
        replays = list(map(read_replay, arguments.replays))
    except ReplayError as error:
        sys.exit(str(error))
    if any(replay.deal is None for replay in replays):
        sys.exit("each replay must name a deal number")
    with tempfile.TemporaryDirectory() as folder, Player(folder) as player:
        _record_games(film := Film(player), player, replays)
    film.save(arguments.gif)


if __name__ == "__main__":
    main()
