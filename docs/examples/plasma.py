"""Mode 13h: a plasma that is drawn once. Only the palette moves. Esc ends it."""

import numpy as np

from vga import VGA, Canvas
from vga.host import Host, WindowHost


def run(host: Host) -> None:
    host.card.set_mode(0x13)
    y, x = np.mgrid[:200, :320]
    waves = np.sin(x / 37) + np.sin(y / 23) + np.sin((x + y) / 51) + np.sin(np.hypot(x - 210, y - 70) / 19)
    Canvas(host.card).put_image(0, 0, (waves * 56 % 256).astype(np.uint8))

    # Red, green and blue each go once round the circle, a little apart, from 0 to the DAC's 63.
    angles = np.linspace(0, 2 * np.pi, 256, endpoint=False)[:, None] + (0.0, 0.9, 2.1)
    host.card.set_palette((31.5 + 31.5 * np.sin(angles)).round().astype(np.uint8))
    host.card.palette.cycle(0, 256)

    while not host.closed and host.read_key() != "escape":
        host.tick()


if __name__ == "__main__":
    with WindowHost(VGA(), title="Plasma") as window:
        run(window)
