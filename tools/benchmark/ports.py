"""Programming the card a byte at a time, as the books do, beside bare Python and beside DOSBox."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from vga import VGA

from .drawing import dosbox_time
from .rows import Row, in_turns, milliseconds

_BYTES = 4000
_PAGE = 19_200
_STATUS, _DAC_INDEX, _DAC_DATA, _UNCONNECTED = 0x3DA, 0x3C8, 0x3C9, 0x80
_BARS = [(line % 64, 2 * line % 64, line // 8) for line in range(400)]
_LATCH_COPY = f"""mov dx, 0x3c4
 mov ax, 0x0604
 out dx, ax
 mov dx, 0x3ce
 mov ax, 0x4105
 out dx, ax
 push ds
 push es
 pop ds
 xor si, si
 mov di, {_PAGE}
 mov cx, di
 rep movsb
 pop ds"""


class _BareCard:
    """A stand-in that costs only Python's method calls. Its status register repeats a recorded frame."""

    def __init__(self, statuses: list[int]) -> None:
        self._memory = bytearray(1 << 20)
        self._statuses = cycle(statuses)

    def poke(self, address: int, value: int) -> None:
        self._memory[address] = value

    def peek(self, address: int) -> int:
        return self._memory[address]

    def inb(self, port: int) -> int:
        return next(self._statuses)

    def outb(self, port: int, value: int) -> None:
        pass


def rows(folder: Path) -> Iterator[Row]:
    yield from _byte_rows()
    yield _latch_copy_row(folder)
    yield from _copper_rows()


def _byte_rows() -> Iterator[Row]:
    def pokes(target: VGA | _BareCard, start: int) -> None:
        for address in range(start, start + _BYTES):
            target.poke(address, 7)

    def peeks(target: VGA | _BareCard, start: int) -> None:
        for address in range(start, start + _BYTES):
            target.peek(address)

    bare, cards = _BareCard([]), [VGA() for _ in range(4)]
    linear, text, planar, unchained = cards
    linear.set_mode(0x13)
    planar.set_mode(0x12)
    planar.outw(0x3CE, 0x0205)  # write mode 2 with a bit mask, as for a single pixel
    planar.outw(0x3CE, 0x2008)
    unchained.set_mode_x()
    unchained.outw(0x3C4, 0x0202)  # one plane
    for card, name, start in (
        (linear, "mode 13h", 0xA0000),
        (text, "mode 03h", 0xB8000),
        (planar, "mode 12h with a bit mask", 0xA0000),
        (unchained, "Mode X", 0xA0000),
    ):
        for call, work in ("poke", pokes), ("peek", peeks):
            ours, peer = _cpu_times(partial(work, card, start), partial(work, bare, start))
            yield Row(f"4,000 `{call}`s, {name}", "ms", ours, peer, "a bare method on a `bytearray`")


def _latch_copy_row(folder: Path) -> Row:
    card = VGA()
    card.set_mode_x()
    card.outw(0x3CE, 0x4105)
    copy = partial(card.copy, 0xA0000 + _PAGE, 0xA0000, _PAGE)
    dosbox = partial(dosbox_time, folder, 0x13, _LATCH_COPY, 2000)
    ours, *peers = in_turns(
        3, partial(milliseconds, copy, 200), partial(dosbox, "vgaonly"), partial(dosbox, "svga_s3")
    )
    peer = "DOSBox, the faster of `vgaonly` and `svga_s3`"
    return Row("Latch copy of a Mode X page through `card.copy`", "ms", ours, min(peers), peer)


def _copper_rows() -> Iterator[Row]:
    def polling(card: VGA | _BareCard) -> None:
        while not card.inb(_STATUS) & 8:
            pass
        for red, green, blue in _BARS:
            card.outb(_DAC_INDEX, 0)
            card.outb(_DAC_DATA, red)
            card.outb(_DAC_DATA, green)
            card.outb(_DAC_DATA, blue)
            while card.inb(_STATUS) & 1:
                pass
            while not card.inb(_STATUS) & 1:
                pass

    def counting(status: int, index: int, data: int) -> None:
        """The port calls of `polling` with a fixed count, since an unconnected port never ends a poll."""
        for red, green, blue in _BARS:
            card.outb(index, 0)
            card.outb(data, red)
            card.outb(data, green)
            card.outb(data, blue)
            for _ in range(5):
                card.inb(status)

    card = VGA(beam=True)
    card.set_mode(0x13)
    bare = _BareCard([card.inb(_STATUS) for _ in range(449 * 5)])
    measure = "A frame of copper bars with `beam=True`"
    ours, peer = _cpu_times(
        partial(counting, _STATUS, _DAC_INDEX, _DAC_DATA), partial(counting, *[_UNCONNECTED] * 3)
    )
    yield Row(measure, "ms", ours, peer, "the same calls on a port with nothing behind it")
    ours, peer, scan = _cpu_times(partial(polling, card), partial(polling, bare), card.scan)
    yield Row(measure, "ms", ours, peer, "the same loop on bare methods")
    yield Row(
        "The same, and its picture scanned", "ms", ours + scan, 1000 / card.refresh_rate, "a frame's time"
    )


def _cpu_times(*candidates: Callable[[], object]) -> list[float]:
    """The median CPU milliseconds of each candidate."""

    def cpu_milliseconds(work: Callable[[], object]) -> float:
        start = time.process_time()
        work()
        return (time.process_time() - start) * 1000

    return in_turns(51, *(partial(cpu_milliseconds, candidate) for candidate in candidates))
