"""Run raster effects on our beam and on DOSBox's `vgaonly` machine, and count the pixels that differ.

Both sides get the same mode, the same memory and the same port writes after each scan line. DOSBox draws
in 5-6-5 bits, so colours are compared at that depth. It needs `dosbox`, `nasm`, `Xvfb` and Pillow.
DOSBox 0.74 does not show a change of panning in mid-frame, so nothing checks ours.

The exit status is 0 if all pictures agree, 1 if any differs, and 2 if the check could not be made.
"""

import argparse
import math
import os
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageGrab

from tools.xvfb import running, x_server
from vga import VGA

TIMEOUT_SECONDS = 60
STATUS, ATTRIBUTE, DAC_INDEX, DAC_DATA, CRTC = 0x3DA, 0x3C0, 0x3C8, 0x3C9, 0x3D4
LOST_BITS = np.array((3, 2, 3), np.uint8)

Picture = NDArray[np.uint8]
Writes = list[tuple[int, int]]


class Effect(NamedTuple):
    mode: int
    lines: int
    #: The port writes that come before a scan line: in the retrace for the first, else after the one above.
    before_line: Callable[[int], Writes]


def copper_bars(line: int) -> Writes:
    shades = (round(31.5 + 31.5 * math.sin(line / period)) for period in (9, 14, 23))
    return [(DAC_INDEX, 0), *((DAC_DATA, shade) for shade in shades)]


def palette_bars(line: int) -> Writes:
    return [(ATTRIBUTE, 0x00), (ATTRIBUTE, line // 3 % 64), (ATTRIBUTE, 0x20)]


def wobble(line: int) -> Writes:
    """Changes the row offset on some lines, which shifts all rows below them sideways."""
    return [(CRTC, 0x13), (CRTC + 1, 40 + (line % 8 == 4) * (1 if line // 48 % 2 else -1) * (line > 48))]


def temporary_start_address(line: int) -> Writes:
    """Changes the start address and resets it before the retrace, so the change must never show."""
    return [(CRTC, 0x0D), (CRTC + 1, 3 if 100 < line < 200 else 0)]


EFFECTS = {
    "copper bars in mode 12h": Effect(0x12, 480, copper_bars),
    "copper bars in mode 13h": Effect(0x13, 400, copper_bars),
    "palette bars in mode 12h": Effect(0x12, 480, palette_bars),
    "a wobble in mode 12h": Effect(0x12, 480, wobble),
    "a wobble in mode 13h": Effect(0x13, 400, wobble),
    "a start address in mid-frame": Effect(0x12, 480, temporary_start_address),
}

#: Each of its bytes is written to video memory, over and over. Its length divides a row in both modes.
STRIPES = bytes((0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 12, 3, 60, 255, 129))

PROGRAM = f"""org 0x100
        mov ax, MODE
        int 0x10
        push 0xa000
        pop es
        xor di, di
fill:   mov si, stripes
        mov cx, {len(STRIPES)}
        rep movsb
        test di, di
        jnz fill
        cli
%macro await 2
        mov dx, {STATUS}
%%poll: in al, dx
        test al, %1
        j%-2 %%poll
%endmacro
frame:  await 8, z
        await 8, nz
        mov si, script
        mov bx, LINES
line:   lodsw
        mov cx, ax
write:  lodsw
        mov dx, ax
        lodsb
        out dx, al
        loop write
        await 1, z
        await 1, nz
        dec bx
        jnz line
        jmp frame
stripes: db {", ".join(map(str, STRIPES))}
script: incbin "script.bin"
"""
SETTINGS = """[sdl]
output=surface
[dosbox]
machine=vgaonly
[render]
aspect=false
scaler=none
[cpu]
core=normal
cycles=fixed 20000
[mixer]
nosound=true
[autoexec]
mount c .
c:
echo > STARTED
EFFECT.COM
"""


def our_picture(effect: Effect) -> Picture:
    """Our card's picture after one frame of the port writes that `PROGRAM` makes."""

    def wait(bit: int, value: int) -> None:
        while card.inb(STATUS) & bit != value:
            pass

    card = VGA(beam=True)
    card.set_mode(effect.mode)
    card.write(0xA0000, STRIPES * (0x10000 // len(STRIPES)))
    wait(8, 0)
    wait(8, 8)
    for line in range(effect.lines):
        for port, value in effect.before_line(line):
            card.outb(port, value)
        wait(1, 0)
        wait(1, 1)
    return card.screen()


def dosbox_picture(effect: Effect, display: str, folder: Path) -> Picture:
    """DOSBox's window, once the effect runs and the picture stands still."""
    with (folder / "script.bin").open("wb") as script:
        for writes in map(effect.before_line, range(effect.lines)):
            script.write(
                struct.pack("<H", len(writes)) + b"".join(struct.pack("<HB", *write) for write in writes)
            )
    (folder / "effect.asm").write_text(PROGRAM)
    (folder / "dosbox.conf").write_text(SETTINGS)
    assemble = f"nasm -DMODE={effect.mode} -DLINES={effect.lines} -o EFFECT.COM effect.asm"
    subprocess.run(assemble.split(), cwd=folder, check=True)
    private = {
        "DISPLAY": display,
        "HOME": str(folder),
        "SDL_VIDEODRIVER": "x11",
        "SDL_VIDEO_WINDOW_POS": "0,0",
    }
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with running(["dosbox", "-conf", "dosbox.conf"], cwd=folder, env=os.environ | private, **quiet):
        deadline, seen = time.monotonic() + TIMEOUT_SECONDS, []
        while time.monotonic() < deadline:
            time.sleep(0.2)
            picture = np.asarray(ImageGrab.grab((0, 0, 640, effect.lines), xdisplay=display))
            if (folder / "STARTED").exists() and picture[-16:].any():  # DOS's own text does not reach so far
                seen.append(picture)
            if len(seen) >= 3 and (picture == seen[-3:]).all():
                return picture
    raise TimeoutError("DOSBox showed no steady picture")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write each pair of pictures there")
    keep, counts = parser.parse_args().keep, []
    try:
        with x_server(800, 600) as display:
            for name, effect in EFFECTS.items():
                with TemporaryDirectory() as folder:
                    ours, theirs = our_picture(effect), dosbox_picture(effect, display, Path(folder))
                step = len(theirs) // len(ours)  # a pixel of mode 13h is the first of four
                theirs = theirs[::step, ::step]
                counts.append(np.count_nonzero(((ours ^ theirs) >> LOST_BITS).any(axis=2)))
                print(f"{name}: {counts[-1]} pixels differ", flush=True)
                if keep:
                    Image.fromarray(np.hstack((ours, theirs))).save(keep / f"{name}.png")
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"beam_check: {error}", file=sys.stderr)
        return 2
    return 1 if any(counts) else 0


if __name__ == "__main__":
    sys.exit(main())
