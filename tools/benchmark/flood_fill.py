"""Flood fill beside pygame-ce's. It has its own process, since pygame-ce cannot live beside pygame."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from vga import VGA, Canvas

from .rows import Row, in_turns, milliseconds

_WALL, _PAINT = 15, 4


def rows(folder: Path) -> Iterator[str]:
    run = partial(subprocess.run, check=True, stdout=subprocess.PIPE, text=True)
    run([sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder), "pygame-ce>=2.5.6,<3"])
    environment = os.environ | {"PYTHONPATH": str(folder), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    yield from run([sys.executable, "-m", __name__], env=environment).stdout.splitlines()


def _circles(canvas: Canvas) -> None:
    for x, y, radius in np.random.default_rng(1).integers((50, 50, 5), (640, 480, 40), (100, 3)).tolist():
        canvas.circle(x, y, radius, _WALL)


def _winding_path(canvas: Canvas) -> None:
    for x in range(7, 640, 8):
        canvas.fill_rect(x, x // 8 % 2 * 8, 1, 472, _WALL)


def _dither(canvas: Canvas) -> None:
    canvas.fill_pattern(0, 0, 640, 480, b"\x00\x55" * 4, _WALL)


def _row(name: str, draw: Callable[[Canvas], None]) -> Row:
    import pygame

    card = VGA()
    card.set_mode(0x12)
    canvas = Canvas(card)
    draw(canvas)
    scene = canvas.get_image(0, 0, 640, 480)
    screen = pygame.Surface((640, 480), depth=8)
    flood_fill = vars(pygame.draw)["flood_fill"]  # pygame's type stubs do not have it

    def ours() -> float:
        canvas.put_image(0, 0, scene)
        return milliseconds(partial(canvas.flood_fill, 0, 0, _PAINT))

    def theirs() -> float:
        screen.get_buffer().write(scene.tobytes())
        return milliseconds(partial(flood_fill, screen, _PAINT, (0, 0)))

    our_time, their_time = in_turns(31, ours, theirs)
    assert canvas.get_image(0, 0, 640, 480).tobytes() == screen.get_buffer().raw, "the pictures differ"
    return Row(f"Flood fill of mode 12h, {name}", "ms", our_time, their_time, "pygame-ce")


if __name__ == "__main__":
    print(_row("empty", Canvas.clear))
    print(_row("round 100 circles", _circles))
    print(_row("along a winding path", _winding_path))
    print(_row("through a dither", _dither))
