"""Mode X: sprites on two pages that take turns. The fish are curious, and a click feeds them. Esc ends."""

import math
import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mouse.driver import Mouse
from vga import FONT_8X8, VGA, Canvas
from vga.host import Host, WindowHost

Image = NDArray[np.uint8]

FLOOR = 208
BLACK, WHITE = 0, 15
WATER, SAND, WEED, FOOD, SCALES = 32, 64, 68, 70, 72  # the first colour of each
WATER_COLORS = np.linspace((70, 180, 220), (5, 30, 90), 32).astype(int).tolist()
GROUND_COLORS = [(200, 176, 120), (176, 150, 100), (140, 116, 80), (90, 84, 96), (20, 110, 70), (50, 160, 80)]
FISH_COLORS = [(255, 130, 30), (200, 70, 10), (255, 220, 60), (210, 150, 20), (240, 90, 140), (160, 40, 110)]
FISH = """
............FFFF........
..........FFFFFFF.......
FF.......BBBBBwwBBB.....
FFF....BwBBBBBwwBBBBB...
.FFF..BwwBBBBBBwwBBwwB..
.FFFFBBwwBBBBBBwwBBwkBB.
..FFFBBwwBBBFFBwwBBBBBBB
.FFFFBBwwBBFFFBwwBBBBFF.
.FFF..FwwBFFFBBwwBBBBBB.
FFF....FwFBBBBwwBBBFF...
FF.......FFFFFwwFFF.....
..........FFF...........
"""


def fish_sprites(kind: int) -> list[Image]:
    """A fish with its tail spread and with it folded. Colour 0 is the water round it."""
    colors = {".": 0, "k": SAND + 3, "w": WHITE, "B": SCALES + 2 * kind, "F": SCALES + 2 * kind + 1}
    spread = np.array([[colors[character] for character in row] for row in FISH.split()], np.uint8)
    folded = spread.copy()
    folded[:, :2] = 0
    return [spread, folded]


@dataclass
class Fish:
    sprites: list[Image]
    x: float
    y: float
    dx: float
    dy: float = 0

    def swim(self, pointer: complex, food: list[complex]) -> None:
        """Places are complex numbers here, which makes distances and directions short to write."""
        here = complex(self.x, self.y)
        goal = min(food, key=lambda crumb: abs(crumb - here), default=pointer)
        distance = abs(goal - here)
        if food and distance < 6:
            food.remove(goal)
        elif food or 20 < distance < 70:
            pull = (goal - here) / distance * (0.05 if food else 0.015)
            self.dx, self.dy = self.dx + pull.real, self.dy + pull.imag
        self.dx += 0.03 * ((self.x < 20) - (self.x > 300))
        self.dy += 0.03 * ((self.y < 24) - (self.y > FLOOR - 12))
        self.dx += (math.copysign(0.5, self.dx) - self.dx) / 50  # back to a stroll
        self.dy *= 0.97
        self.x, self.y = self.x + self.dx, self.y + self.dy

    def draw(self, canvas: Canvas) -> None:
        image = self.sprites[int(self.x / 5) % 2][:, :: 1 if self.dx > 0 else -1]
        canvas.put_image(round(self.x) - 12, round(self.y) - 6, image, mask=image != 0)


def draw_tank(canvas: Canvas, chance: random.Random) -> None:
    for shade in range(32):
        canvas.fill_rect(0, 7 * shade, 320, 7, WATER + shade)
        canvas.fill_pattern(0, 7 * shade + 4, 320, 3, b"\xaa\x55" * 4, WATER + min(shade + 1, 31))
    for x, rx, ry in (58, 30, 24), (92, 18, 13), (250, 24, 17):
        canvas.fill_ellipse(x, FLOOR + 4, rx, ry, SAND + 3)
        canvas.arc(x, FLOOR + 4, rx - 3, ry - 3, 95, 160, SAND + 2)
    dunes = [(x, FLOOR + round(4 * math.sin(x / 30))) for x in range(0, 321, 8)]
    canvas.fill_polygon([*dunes, (320, 240), (0, 240)], SAND)
    for _ in range(500):
        canvas.put_pixel(
            chance.randrange(320), chance.randrange(FLOOR + 5, 240), SAND + chance.choice([1, 1, 2])
        )
    canvas.text(80, 228, "Click to feed the fish", SAND + 3, font=FONT_8X8)


def draw_weed_and_bubbles(canvas: Canvas, frame: int) -> None:
    for number, (root, height) in enumerate([(14, 70), (22, 96), (30, 54), (280, 84), (290, 110), (300, 62)]):
        for up in range(0, height, 2):
            sway = round(math.sin(frame / 40 - up / 14 + number) * up / 16)
            canvas.fill_rect(root + sway, FLOOR + 8 - up, 4 - 3 * up // height, 2, WEED + number % 2)
    for bubble in range(7):
        up = (frame * 2 // 3 + bubble * 29) % 200
        canvas.circle(250 + round(3 * math.sin(up / 9)), 192 - up, 1 + up // 70, WATER)


def run(host: Host) -> None:
    card, chance = host.card, random.Random(1991)
    card.set_mode_x()
    card.set_dac(WATER, [*WATER_COLORS, *GROUND_COLORS, (150, 70, 30), (0, 0, 0), *FISH_COLORS], bits=8)
    canvas, mouse = Canvas(card, page=1), Mouse(card, host)
    draw_tank(canvas, chance)
    tank = canvas.get_image(0, 0, 320, 240)
    school = [
        Fish(fish_sprites(n % 3), chance.uniform(20, 300), 30 + 18 * n, chance.uniform(-1, 1))
        for n in range(9)
    ]

    food: list[complex] = []
    crumbs = (-7 + 2j, -2 - 4j, 3 + 3j, 8 - 1j)
    mouse.show()

    frame = 0
    while not host.closed and host.read_key() != "escape":
        frame += 1
        while press := mouse.read_press():
            food += [complex(press.x, press.y) + crumb for crumb in crumbs]
        food[:] = [complex(crumb.real, min(crumb.imag + 0.25, FLOOR - 6)) for crumb in food]
        canvas.put_image(0, 0, tank)
        for crumb in food:
            canvas.fill_rect(round(crumb.real), round(crumb.imag), 2, 2, FOOD)
        for fish in school:
            fish.swim(complex(*mouse.pixel), food)
            fish.draw(canvas)
        draw_weed_and_bubbles(canvas, frame)
        mouse.set_page(canvas.page)  # the cursor moves over to the finished page
        canvas.flip()
        host.tick()


if __name__ == "__main__":
    with WindowHost(VGA(), title="Aquarium") as window:
        run(window)
