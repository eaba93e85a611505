"""From registers and memory to a picture. The mode number plays no part."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vga.checks import Bytes
from vga.display.character_generator import draw_text
from vga.display.colors import BLANK, BORDER, colored, palettes
from vga.display.frame import Frame
from vga.display.raster import Raster
from vga.hardware.board import Hardware
from vga.hardware.timing import Timing


def scan(hardware: Hardware, border: bool = False) -> Frame:
    raster, timing = Raster(hardware), Timing(hardware.registers)
    draw = draw_text if hardware.surface.is_text else _draw_graphics
    pixels = _blanked(draw(hardware, raster), raster, timing)
    tables = palettes(hardware, raster.snapshots)
    if border:
        # The border is what is neither picture nor blanked, and the monitor puts the picture in its middle.
        clocks = max(timing.clocks - len(timing.blanked_clocks) - raster.columns, 0) // 2
        lines = max(timing.lines - len(timing.blanked_lines) - raster.lines.stop, 0) // 2
        side, top = clocks * pixels.shape[1] // raster.columns, lines // raster.lines.step
        pixels = np.pad(pixels.astype(np.uint16), ((top, top), (side, side)), constant_values=BORDER)
        if len(tables) > 1:
            tables = np.pad(tables, ((top, top), (0, 0), (0, 0)), mode="edge")
    return colored(pixels, tables)


def _draw_graphics(hardware: Hardware, raster: Raster) -> Bytes:
    surface = hardware.surface
    if raster.is_one_block():
        height, width = len(raster.lines), raster.columns * surface.per_clock
        return (
            surface.flat[raster.start * surface.per_clock :][: height * width].reshape(height, width).copy()
        )
    starts, row_scans = raster.starts_and_row_scans
    words = hardware.memory.load(raster.addresses(raster.counters(starts), row_scans[:, None]))
    return raster.panned(words.view(np.uint8))


def _blanked(pixels: Bytes, raster: Raster, timing: Timing) -> NDArray[Any]:
    """Blanking may begin before the picture has ended."""
    clocks, lines, step = timing.blanked_clocks, timing.blanked_lines, raster.lines.step
    if clocks.start >= raster.columns and lines.start >= raster.lines.stop:
        return pixels
    values, per_clock = pixels.astype(np.uint16), pixels.shape[1] // raster.columns
    values[:, clocks.start * per_clock : clocks.stop * per_clock] = BLANK
    values[-(-lines.start // step) : -(-lines.stop // step)] = BLANK
    return values
