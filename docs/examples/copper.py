"""Mode 13h and the beam: the bars are not in memory. Colour 0 changes on every scan line. Esc ends."""

import math
from itertools import count

import numpy as np
from numpy.typing import NDArray

from vga import FONT_8X8, VGA, Canvas
from vga.host import Host, WindowHost

DAC_INDEX, DAC_DATA, STATUS = 0x3C8, 0x3C9, 0x3DA
BLANK, RETRACE = 1, 8  # bits of the status: the beam is off the picture; it is on its way back to the top
LINES, BAR_LINES, FADE_FRAMES = 400, 36, 70
BARS = [(63, 8, 8), (63, 34, 4), (60, 58, 8), (10, 58, 16), (6, 46, 63), (22, 16, 63), (54, 12, 60)]
SHADOW, CHROME = 1, 2  # CHROME is the first of 64 colours, one for each row of the letters


def draw_logo(canvas: Canvas) -> None:
    canvas.text(64, 64, "COPPER", CHROME, scale=4)
    letters = canvas.get_image(64, 64, 192, 64) != 0
    canvas.text(66, 66, "COPPER", SHADOW, scale=4)
    canvas.put_image(64, 64, CHROME + np.indices(letters.shape)[0], letters)
    for offset, color in (1, SHADOW), (0, CHROME + 24):
        canvas.text(44 + offset, 124 + offset, "one colour, 400 times a frame", color, font=FONT_8X8)


def logo_colors() -> NDArray[np.float64]:
    """The shadow, and then a sky above a desert, as chrome mirrors them."""
    sky, desert = np.linspace((0, 4, 40), (63, 63, 63), 29), np.linspace((22, 10, 2), (63, 60, 40), 20)
    return np.vstack([(0, 0, 0), sky, desert, np.zeros((15, 3))])


def line_colors(frame: int) -> NDArray[np.float64]:
    """A colour for each scan line. The bars go round a drum, and the farthest is painted first."""
    lines = np.linspace((0, 0, 2), (4, 0, 14), LINES)
    roundness = np.sin(np.linspace(0.1, math.pi - 0.1, BAR_LINES))[:, None]
    angles = [frame / 35 - 0.42 * number for number in range(len(BARS))]
    for angle, color in sorted(zip(angles, BARS, strict=True), key=lambda bar: math.cos(bar[0])):
        top = round((LINES - BAR_LINES) / 2 + 165 * math.sin(angle))
        shine = np.minimum(roundness * color + 30 * roundness**24, 63)
        lines[top : top + BAR_LINES] = shine * (0.7 + 0.3 * math.cos(angle))
    return lines


def wait_for(card: VGA, bit: int) -> None:
    """Wait until this bit of the status goes on."""
    while card.inb(STATUS) & bit:
        pass
    while not card.inb(STATUS) & bit:
        pass


def run(host: Host) -> None:
    """No call of `host.tick` is needed: each vertical retrace shows the picture and brings the keys."""
    card, palette = host.card, host.card.palette
    card.set_mode(0x13)
    card.set_dac(SHADOW, logo_colors().astype(int))
    palette.fade(0)
    draw_logo(Canvas(card))
    palette.fade(1, FADE_FRAMES)
    for frame in count():
        if host.read_key() == "escape":
            palette.fade(0, FADE_FRAMES)
        if host.closed or not (palette.brightness or palette.fading):
            return
        wait_for(card, RETRACE)
        for color in (line_colors(frame) * palette.brightness).astype(int).tolist():
            card.outb(DAC_INDEX, 0)
            for level in color:
                card.outb(DAC_DATA, level)
            wait_for(card, BLANK)


if __name__ == "__main__":
    with WindowHost(VGA(beam=True), title="Copper") as window:
        run(window)
