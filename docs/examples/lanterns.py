"""Mode 13h: two PCX files share the palette, which fades and cycles. A click lights a lantern. Esc ends."""

import math
from pathlib import Path

from mouse.driver import Mouse
from vga import VGA, Canvas
from vga.host import Host, WindowHost

FOLDER = Path(__file__).parent
WATERFALL, MOONLIGHT = 96, 104  # in lake.pcx, the first of eight colours each


def run(host: Host) -> None:
    card = host.card
    card.set_mode(0x13)
    canvas, mouse = Canvas(card), Mouse(card, host)
    lake, _ = canvas.load_picture(FOLDER / "lake.pcx", own_palette=True)
    lantern, mask = canvas.load_picture(FOLDER / "lantern.pcx", add_colors=True, color_key=0)
    card.palette.cycle(WATERFALL, 8, speed=0.25)
    card.palette.cycle(MOONLIGHT, 8, speed=0.1)
    card.palette.fade(0)
    card.palette.fade(1, frames=40)
    mouse.show()

    lanterns: list[tuple[float, float]] = [(150, 120), (175, 160)]
    while not host.closed and (card.palette.brightness > 0 or card.palette.fading):
        if host.read_key() == "escape":
            card.palette.fade(0, frames=20)
        while press := mouse.read_press():
            lanterns.append((press.x, press.y))
        wind = (mouse.pixel[0] - 160) / 800
        lanterns = [(x + wind + math.sin(y / 9) / 12, y - 0.25) for x, y in lanterns if y > -10]
        with mouse.hidden():
            canvas.put_image(0, 0, lake)
            for x, y in lanterns:
                canvas.put_image(round(x) - 7, round(y) - 8, lantern, mask)
        host.tick()


if __name__ == "__main__":
    with WindowHost(VGA(), title="Lanterns") as window:
        run(window)
