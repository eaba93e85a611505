"""Show saved states of the card on QEMU's VGA, and count the pixels that differ from our picture.

Each state is read out through the card's ports and written into a QEMU whose processor never starts.
Colours are compared at the DAC's six bits. The text cursor is turned off on both sides, because QEMU's
blinks by the wall clock. It needs `qemu-system-i386` and Pillow.

QEMU 7.2 has gaps of its own, which show as differences: it ignores the pel mask, panning and blinking, does
not wrap the display address, and also widens the characters B0h to BFh to nine dots.

The exit status is 0 if all pictures agree, 1 if any differs, and 2 if the check could not be made.
"""

import argparse
import json
import socket
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from vga import VGA, VGAError

PROGRAM = "qemu-system-i386"
TIMEOUT_SECONDS = 60
COMMANDS_A_BATCH = 100  # few enough that their answers never fill the socket

ATTRIBUTE, SEQUENCER, GRAPHICS, CRTC, STATUS = 0x3C0, 0x3C4, 0x3CE, 0x3D4, 0x3DA
WRITE_MISCELLANEOUS, READ_MISCELLANEOUS = 0x3C2, 0x3CC
PEL_MASK, DAC_READ_INDEX, DAC_WRITE_INDEX, DAC_DATA = 0x3C6, 0x3C7, 0x3C8, 0x3C9
REGISTER_COUNTS = {SEQUENCER: 5, GRAPHICS: 9, CRTC: 25}
WINDOW, PLANE_SIZE = 0xA0000, 0x10000
COLOR_PORTS_AND_MEMORY_ON = 0x03

# Word writes that put single planes at A0000h, with nothing between them and the processor.
PLAIN_ACCESS = [(SEQUENCER, 0x0604), *((GRAPHICS, word) for word in (0x0001, 0x0003, 0x0005, 0x0506, 0xFF08))]

Picture = NDArray[np.uint8]


class CheckError(Exception):
    """The comparison could not be made."""


@dataclass
class Dump:
    """All registers and memory of a card."""

    miscellaneous: int
    registers: dict[int, list[int]]
    attribute_index: int
    attributes: list[int]
    pel_mask: int
    dac: list[int]
    planes: list[bytes]


def dump(card: VGA) -> Dump:
    """Read everything out as a DOS program would. This leaves the card's registers in disorder."""

    def register(port: int, index: int) -> int:
        card.inb(STATUS)
        card.outb(port, index)
        return card.inb(port + 1)

    def plane(number: int) -> bytes:
        for port, word in [*PLAIN_ACCESS, (GRAPHICS, number << 8 | 0x04)]:
            card.outw(port, word)
        return card.read(WINDOW, PLANE_SIZE)

    miscellaneous = card.inb(READ_MISCELLANEOUS) | COLOR_PORTS_AND_MEMORY_ON
    card.outb(WRITE_MISCELLANEOUS, miscellaneous)
    card.outb(DAC_READ_INDEX, 0)
    return Dump(
        miscellaneous=miscellaneous,
        registers={
            port: [register(port, n) for n in range(count)] for port, count in REGISTER_COUNTS.items()
        },
        attribute_index=card.inb(ATTRIBUTE),
        attributes=[register(ATTRIBUTE, index) for index in range(21)],
        pel_mask=card.inb(PEL_MASK),
        dac=[card.inb(DAC_DATA) for _ in range(256 * 3)],
        planes=[plane(number) for number in range(4)],
    )


def planes_for_qemu(state: Dump) -> list[bytes]:
    """The planes without the gaps that text and mode 13h leave in them, as QEMU stores them."""
    if not state.registers[GRAPHICS][0x06] & 0x01:
        characters, attributes, *others = state.planes
        return [characters[::2], attributes[::2], *others]
    doubleword = state.registers[CRTC][0x14] & 0x40
    return [plane[::4] for plane in state.planes] if doubleword else state.planes


def load_commands(state: Dump) -> Iterator[str]:
    """The state in QEMU's qtest protocol."""
    yield f"outb {WRITE_MISCELLANEOUS} {state.miscellaneous}"
    yield from (f"outw {port} {word}" for port, word in PLAIN_ACCESS)
    for number, plane in enumerate(planes_for_qemu(state)):
        yield f"outw {SEQUENCER} {0x100 << number | 0x02}"
        yield f"b64write {WINDOW} {len(plane)} {b64encode(plane).decode()}"
    yield f"outw {CRTC} {0x0011}"  # unlocks registers 0 to 7
    for port, values in state.registers.items():
        yield from (f"outw {port} {value << 8 | index}" for index, value in enumerate(values))
    yield f"inb {STATUS}"
    for index, value in enumerate(state.attributes):
        yield from (f"outb {ATTRIBUTE} {index}", f"outb {ATTRIBUTE} {value}")
    yield f"outb {ATTRIBUTE} {state.attribute_index}"
    yield f"outb {PEL_MASK} {state.pel_mask}"
    yield f"outb {DAC_WRITE_INDEX} 0"
    yield from (f"outb {DAC_DATA} {value}" for value in state.dac)


@dataclass
class QEMU:
    """A running QEMU. `bus` speaks the qtest protocol, and `monitor` QMP."""

    bus: TextIO
    monitor: TextIO
    screenshot: Path

    def show(self, state: Dump) -> Picture:
        commands = list(load_commands(state))
        for first in range(0, len(commands), COMMANDS_A_BATCH):
            batch = commands[first : first + COMMANDS_A_BATCH]
            print("\n".join(batch), file=self.bus, flush=True)
            for command in batch:
                if not (answer := _answer(self.bus)).startswith("OK"):
                    raise CheckError(f"QEMU answered {command[:40]!r} with {answer!r}")
        self.execute("screendump", filename=str(self.screenshot))
        with Image.open(self.screenshot) as picture:
            return np.array(picture)

    def execute(self, command: str, **arguments: str) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True)
        answer = json.loads(_answer(self.monitor))
        if "return" not in answer:
            raise CheckError(f"QEMU answered {command} with {answer}")


def _answer(channel: TextIO) -> str:
    if not (line := channel.readline()):
        raise CheckError("QEMU ended unexpectedly")
    return line


@contextmanager
def start_qemu() -> Iterator[QEMU]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        (bus, qemu_bus), (monitor, qemu_monitor) = socket.socketpair(), socket.socketpair()
        channels = []
        for end in (bus, monitor):
            stack.enter_context(end).settimeout(TIMEOUT_SECONDS)
            channels.append(stack.enter_context(end.makefile("rw")))
        with qemu_bus, qemu_monitor:
            options = (
                "-S -nodefaults -nic none -m 16 -vga std -display none -accel tcg"
                f" -chardev socket,id=bus,fd={qemu_bus.fileno()} -object qtest,id=qtest,chardev=bus,log=none"
                f" -chardev socket,id=monitor,fd={qemu_monitor.fileno()} -mon monitor,mode=control"
            )
            try:
                process = subprocess.Popen(
                    [PROGRAM, *options.split()], pass_fds=[qemu_bus.fileno(), qemu_monitor.fileno()]
                )
            except FileNotFoundError:
                raise CheckError(f"{PROGRAM} is not installed; Debian has it in qemu-system-x86") from None
        stack.enter_context(process)
        stack.callback(process.kill)
        qemu = QEMU(channels[0], channels[1], folder / "screen.ppm")
        _answer(qemu.monitor)  # the greeting
        qemu.execute("qmp_capabilities")
        yield qemu


def differing_pixels(ours: Picture, theirs: Picture) -> int:
    """Count the pixels that differ. QEMU's picture may be a whole multiple of ours, as in mode 13h."""
    height, width = len(ours), len(ours[0])
    (tall, extra_lines), (wide, extra_dots) = divmod(len(theirs), height), divmod(theirs.shape[1], width)
    if extra_lines or extra_dots:
        return height * width
    differences = (theirs.reshape(height, tall, width, wide, 3) ^ ours[:, None, :, None]) >> 2
    return int(np.count_nonzero(differences.any(axis=(1, 3, 4)))) if differences.any() else 0


def open_state(path: Path) -> VGA:
    card = VGA()
    try:
        card.load_state(path.read_bytes())
    except VGAError as error:
        raise CheckError(f"{path}: {error}") from None
    card.int10(ax=0x0100, cx=0x2000)
    return card


def compare(path: Path, qemu: QEMU) -> int:
    """The number of pixels in which QEMU's picture of a saved state differs from ours."""
    card = open_state(path)
    return differing_pixels(card.screen(), qemu.show(dump(card)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("states", nargs="+", type=Path, metavar="STATE_FILE", help="holds card.save_state()")
    paths = parser.parse_args().states
    try:
        with start_qemu() as qemu:
            counts = {path: compare(path, qemu) for path in paths}
    except (CheckError, OSError) as error:
        print(f"qemu_check: {error}", file=sys.stderr)
        return 2
    for path in paths:
        print(f"{path}: {counts[path]} pixels differ")
    return 1 if any(counts.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
