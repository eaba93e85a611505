"""Draw the two PCX files of docs/examples/lanterns.py. Each has a palette of its own, as DOS art does."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
WIDTH, HEIGHT, SHORE = 320, 200, 146
MOON, RIDGE, WATER, WATERFALL, MOONLIGHT = 40, 41, 48, 96, 104  # colours; 0 to 39 are the sky

LANTERN = """
....112211....
..1122332211..
.112233332211.
11222333322211
11223333332211
11223344332211
11233444433211
.123344443321.
.123445544321.
.123455554321.
..2345555432..
..2345665432..
...24566542...
...11777711...
......66......
"""
LANTERN_COLORS = [(255, 0, 255), (176, 48, 16), (224, 88, 16), (248, 140, 32), (255, 188, 64)]
LANTERN_COLORS += [(255, 228, 128), (255, 252, 216), (96, 36, 16)]


def skyline(random: np.random.Generator, base: int, height: int) -> NDArray[np.float64]:
    """The top row of a ridge in each column: random peaks, with smaller and smaller ones on them."""
    tops = np.full(WIDTH, float(base))
    for step in (80, 40, 16, 8, 4):
        peaks = random.uniform(-1, 1, WIDTH // step) * height * step / 80
        tops += np.interp(range(WIDTH), range(0, WIDTH, step), peaks, period=WIDTH)
    return tops


def lake() -> NDArray[np.int64]:
    random, (y, x) = np.random.default_rng(1994), np.mgrid[:SHORE, :WIDTH]
    land = np.minimum((y + (x + y) % 2 * 1.5) * 39 / 118, 39).astype(np.int64)
    land[random.integers(0, 70, 60), random.integers(0, WIDTH, 60)] = MOON
    land[np.hypot(x - 236, (y - 44) * 1.2) < 17] = MOON
    for color, (base, height) in enumerate([(100, 20), (118, 17), (134, 10)], RIDGE):
        land[y >= skyline(random, base, height)] = color
    land[y >= skyline(random, 58, 8) + np.maximum(x - 62, 0) ** 1.5 / 4] = RIDGE + 3
    falls = (abs(x - 46) < 4 + (y - 64) / 14) & (land == RIDGE + 3)
    land[falls] = WATERFALL + (y // 2 + random.integers(0, 8, WIDTH))[falls] % 8

    depth, x = np.mgrid[: HEIGHT - SHORE, :WIDTH]
    ripples = (np.sin(depth / 1.1) * (1 + depth / 16)).astype(int)
    mirrored = land[SHORE - 1 - depth * 3 // 2, (x + ripples).clip(0, WIDTH - 1)]
    water = np.where(mirrored >= WATERFALL, 21, mirrored) + WATER
    widths, phases = random.uniform(0.2, 1, (len(depth), 1)), random.integers(0, 8, (len(depth), 1))
    lit = (abs(x - 236 + 2 * ripples) < widths * (12 + depth / 2)) & (depth % 2 == 0) & (depth > 8)
    water[lit] = MOONLIGHT + (x // 4 + phases)[lit] % 8
    foam = np.hypot((x - 46) / 18, depth / 4) < random.uniform(0.5, 1, x.shape)
    water[foam] = WATERFALL + random.integers(0, 8, foam.sum())
    return np.vstack([land, water])


def lake_colors() -> NDArray[np.float64]:
    sky = np.vstack(
        [np.linspace((4, 4, 28), (28, 32, 92), 22), np.linspace((32, 34, 96), (150, 84, 120), 18)]
    )
    ridges = [(68, 52, 104), (44, 38, 84), (26, 26, 60), (12, 14, 34)]
    land = np.vstack([sky, (240, 240, 220), ridges, np.zeros((3, 3))])
    wave = (1 + np.cos(np.arange(8) * np.pi / 4))[:, None] / 2
    falls, moonlight = (52, 72, 132) + wave * (108, 116, 96), (44, 48, 96) + wave * (160, 156, 100)
    return np.vstack([land, land * (0.6, 0.65, 0.7) + (0, 4, 12), falls, moonlight])


def save(name: str, numbers: ArrayLike, colors: ArrayLike) -> None:
    image = Image.fromarray(np.array(numbers, np.uint8))
    image.putpalette(np.array(colors).astype(np.uint8).tobytes().ljust(768, b"\0"))
    image.save(EXAMPLES / name)


if __name__ == "__main__":
    save("lake.pcx", lake(), lake_colors())
    save("lantern.pcx", [list(map(int, row)) for row in LANTERN.replace(".", "0").split()], LANTERN_COLORS)
