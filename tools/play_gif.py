"""python -m tools.play_gif REPLAY OUT.gif films the program while a pointer plays the replay.

The first and last moves are shown, and the middle of the game is cut.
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
_FIRST_MOVES, _LAST_MOVES = 10, 7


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replay", type=Path)
    parser.add_argument("gif", type=Path)
    arguments = parser.parse_args()
    try:
        replay = read_replay(arguments.replay)
    except ReplayError as error:
        sys.exit(f"{arguments.replay}: {error}")
    if replay.deal is None:
        sys.exit(f"{arguments.replay} must name a deal number")
    history = History.of_deal(replay.game, replay.deal)
    with tempfile.TemporaryDirectory() as folder, Player(folder) as player:
        film = Film(player)
        film.roll(30)
        player.app.start_game(replay.game, replay.deal)
        film.roll(50)
        for number, move in enumerate(replay.moves):
            film.play(history, move, filmed=not _FIRST_MOVES <= number < len(replay.moves) - _LAST_MOVES)
        film.roll(24)
        # Every pixel of the celebration changes in every frame, which a GIF pays for.
        player.host.key("escape")
        film.roll(50)
    film.save(arguments.gif)


if __name__ == "__main__":
    main()
