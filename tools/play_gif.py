"""python -m tools.play_gif REPLAY ... OUT.gif films the program while a pointer plays the replays.

The first game is shown without its middle, and of each other one a few moves.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from PIL import Image

from patience.cards.history import History
from patience.replay import ReplayError, read_replay
from patience.rules import Move
from patience.testing import Player, clicks_for
from patience.ui.widgets.geometry import WIDE, Point

_TICKS_PER_FRAME = 3
_FRAME_MILLISECONDS = 50
_FRAMES_PER_REACH = 5
_FIRST_MOVES, _LAST_MOVES = 8, 5
_GLIMPSE = range(20, 24)  # the moves of a further game that are shown


class Film:
    def __init__(self, player: Player) -> None:
        self._host = player.host
        self._app = player.app
        self._pointer = WIDE.screen.center
        self._frames: list[Image.Image] = []

    def roll(self, frames: int) -> None:
        for _ in range(frames):
            for _ in range(_TICKS_PER_FRAME):
                self._app.tick()
            picture = Image.fromarray(self._host.frame()).resize(WIDE.screen[2:], Image.Resampling.NEAREST)
            self._frames.append(picture.quantize(dither=Image.Dither.NONE))

    def click(self, point: Point) -> None:
        (x, y), self._pointer = self._pointer, point
        for frame in range(1, _FRAMES_PER_REACH + 1):
            way = 1 - (1 - frame / _FRAMES_PER_REACH) ** 2
            self._host.move(round(x + (point[0] - x) * way), round(y + (point[1] - y) * way))
            self.roll(1)
        self._host.click(*point)
        self.roll(2)

    def play(self, history: History, move: Move, filmed: bool) -> None:
        points = clicks_for(history, move)
        for point in points:
            if filmed:
                self.click(point)
            else:
                self._host.click(*point)
                self._host.advance(1)  # a moment's thought
                self._app.tick()
        while filmed and len(points) == 1 and self._app.shell.busy:
            self.roll(1)
        history.play(move)

    def save(self, path: Path) -> None:
        first, *rest = self._frames
        first.save(path, save_all=True, append_images=rest, duration=_FRAME_MILLISECONDS, loop=0)


def _film(film: Film, player: Player, replays: list[History]) -> None:
    film.roll(30)
    for replay in replays:
        is_first, length = replay is replays[0], len(replay.moves)
        shown = {*range(_FIRST_MOVES), *range(length - _LAST_MOVES, length)} if is_first else set(_GLIMPSE)
        history = replay.copy(0)
        player.app.start_game(replay.game, replay.deal)
        film.roll(50 if is_first else 36)
        for number, move in enumerate(replay.moves[: max(shown) + 1]):
            film.play(history, move, filmed=number in shown)
        film.roll(10)  # not the celebration, in which every pixel changes, which a GIF pays for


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
        _film(film := Film(player), player, replays)
    film.save(arguments.gif)


if __name__ == "__main__":
    main()
