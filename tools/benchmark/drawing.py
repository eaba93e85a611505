"""Drawing through the card, beside pygame's own blits and beside DOSBox."""

import os
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from patience.art.cards import CARD_MASK, DeckStyle, face
from patience.games import DEFAULT_GAME
from vga import VGA, Canvas

from .rows import Row, in_turns, milliseconds

_FILL = "mov al, cl\n xor di, di\n mov cx, {size}\n rep stosb"
_PUT_PIXELS = """mov si, 10000
 pixel: mov ax, si
 mov ah, 0x0c
 and al, 15
 mov cx, si
 and cx, 511
 mov dx, si
 shr dx, 9
 xor bx, bx
 int 0x10
 dec si
 jnz pixel"""
_DOS_PROGRAM = """org 0x100
 mov ax, {mode}
 int 0x10
 push 0xa000
 pop es
 mov cx, {repeats}
 again: push cx
 {work}
 pop cx
 loop again
 ret"""
_DOSBOX_SETTINGS = """[dosbox]
machine={machine}
[cpu]
cycles=max
[mixer]
nosound=true
[autoexec]
mount c .
c:
WORK.COM
exit
"""


def rows(folder: Path) -> Iterator[Row]:
    yield _table_row()
    card = VGA()
    for mode, size in (0x12, 38_400), (0x13, 64_000):
        card.set_mode(mode)
        fill = partial(card.write, 0xA0000, b"\x5a" * size)
        dosbox = partial(dosbox_time, folder, mode, _FILL.format(size=size), 1000)
        ours, *peers = in_turns(
            3, partial(milliseconds, fill, 200), partial(dosbox, "vgaonly"), partial(dosbox, "svga_s3")
        )
        measure = f"Full-screen fill through `card.write`, mode {mode:X}h"
        yield Row(measure, "ms", ours, min(peers), "DOSBox, the faster of `vgaonly` and `svga_s3`")

    def put_pixels() -> None:
        for number in range(10_000):
            card.int10(ax=0x0C00 | number & 15, cx=number & 511, dx=number >> 9)

    card.set_mode(0x12)
    dosbox = partial(dosbox_time, folder, 0x12, _PUT_PIXELS, 20, "svga_s3")
    ours, peer = in_turns(3, partial(milliseconds, put_pixels, 5), dosbox)
    yield Row("10,000 INT 10h put-pixels", "ms", ours, peer, "DOSBox's default machine")


def _table_row() -> Row:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    card = VGA()
    card.set_mode(0x12)
    canvas, felt, transparent = Canvas(card), 2, 255
    faces = [face(playing_card, DeckStyle()) for playing_card in DEFAULT_GAME.deck(1)]
    places = [(13 + 68 * (number % 8), 4 + 30 * (number // 8)) for number in range(len(faces))]
    greys = [(index,) * 3 for index in range(256)]
    screen = pygame.Surface((640, 480), depth=8)
    screen.set_palette(greys)
    sprites = []
    for image in faces:
        sprite = pygame.image.frombytes(
            np.where(CARD_MASK, image, transparent).tobytes(), image.shape[::-1], "P"
        )
        sprite.set_palette(greys)
        sprite.set_colorkey(transparent, pygame.RLEACCEL)
        sprites.append(sprite)

    def draw_ours() -> None:
        canvas.clear(felt)
        for image, (x, y) in zip(faces, places, strict=True):
            canvas.put_image(x, y, image, CARD_MASK)

    def draw_theirs() -> None:
        screen.fill(felt)
        for sprite, place in zip(sprites, places, strict=True):
            screen.blit(sprite, place)

    ours, peer = in_turns(31, partial(milliseconds, draw_ours, 20), partial(milliseconds, draw_theirs, 20))
    assert canvas.get_image(0, 0, 640, 480).tobytes() == pygame.image.tobytes(screen, "P"), (
        "the pictures differ"
    )
    return Row("Clear and 104 masked cards through `Canvas`", "ms", ours, peer, "pygame's 8-bit RLE blits")


def dosbox_time(folder: Path, mode: int, work: str, repeats: int, machine: str) -> float:
    """DOSBox's milliseconds for the assembly code `work`: a long run less a short one, per repeat."""

    def run(repeats: int) -> float:
        (folder / "work.asm").write_text(_DOS_PROGRAM.format(mode=mode, repeats=repeats, work=work))
        (folder / "dosbox.conf").write_text(_DOSBOX_SETTINGS.format(machine=machine))
        call = partial(subprocess.run, cwd=folder, check=True, capture_output=True, timeout=300)
        call(["nasm", "-o", "WORK.COM", "work.asm"])
        environment = os.environ | {"HOME": str(folder), "SDL_VIDEODRIVER": "dummy"}
        return milliseconds(partial(call, ["dosbox", "-conf", "dosbox.conf"], env=environment))

    return (run(4 * repeats) - run(repeats)) / (3 * repeats)
