"""The processor's way into video memory: the window, and the addressing modes."""

from collections.abc import Callable
from operator import index
from typing import Any

import numpy as np

from vga.checks import Bytes
from vga.hardware.layouts import PLANE_SIZE, WHOLE_BYTES, Words
from vga.hardware.memory import VideoMemory
from vga.hardware.pipeline import Pipeline
from vga.hardware.registers import Graphics, RegisterFile, Sequencer, bit

_WINDOWS = ((0xA0000, 0xC0000), (0xA0000, 0xB0000), (0xB0000, 0xB8000), (0xB8000, 0xC0000))
_OPEN_BUS = b"\xff"
_SHORTEST_RUN = 20  # below this many bytes, a loop is quicker than numpy
_MOST_WIRINGS = 512

_Wiring = tuple[Callable[[int], int], Callable[[int, int], None]]

# Chaining lets the low bits of an address choose among the planes. For a chain of each length, these are
# the planes that each remainder reaches.
_CHAINED_PLANES = {1: (0b1111,), 2: (0b0101, 0b1010), 4: (0b0001, 0b0010, 0b0100, 0b1000)}


class Bus:
    """Runs of bytes go through numpy. Single bytes go through `peek` and `poke`.

    Programs call those two by the hundred thousand, so each is made anew for a setting of the registers,
    with all decisions taken beforehand. Outside the window they raise `IndexError`.
    """

    peek: Callable[[int], int]
    poke: Callable[[int, int], None]

    def __init__(self, registers: RegisterFile, memory: VideoMemory) -> None:
        self._registers = registers
        self._memory = memory
        self._wired_words = memory.words
        self._wirings: dict[tuple[bytes, int], _Wiring] = {}
        self.rewire()

    def rewire(self) -> None:
        """Say that the sequencer, the graphics controller or the layout of memory has changed."""
        self.peek, self.poke = self._first_peek, self._first_poke

    def write(self, address: int, data: bytes) -> None:
        for offset, first, end in self._mapped(address, len(data)):
            if end - first < _SHORTEST_RUN or self._drops_bit_0(self._write_chain()):
                for at in range(first, end):
                    self.poke(address + at, data[at])
            else:
                self._write_run(offset, data[first:end])

    def read(self, address: int, count: int) -> bytearray:
        data = bytearray(_OPEN_BUS * count)
        for offset, first, end in self._mapped(address, count):
            if end - first < _SHORTEST_RUN or self._drops_bit_0(self._read_chain()):
                data[first:end] = map(self.peek, range(address + first, address + end))
            else:
                data[first:end] = self._read_run(offset, end - first).tobytes()
        return data

    def copy(self, destination: int, source: int, count: int) -> int:
        """Copy as `rep movsb` does, as far as whole runs can, and return the number of bytes done."""
        (start, stop), pipeline = self._window(), self._pipeline()
        if not (start <= destination < stop and start <= source < stop):
            return 0
        size = min(stop - start, PLANE_SIZE)
        destination, source = (destination - start) % size, (source - start) % size
        # A run must end before it reads what it has itself written. Unless the latches play no part, that
        # includes the other bytes of a word. The last byte is left to the caller, to load the latches.
        reach = 1 if self._is_linear(pipeline) else max(self._read_chain(), self._write_chain())
        count = min(count, size - max(destination, source)) - 1
        run = count if destination + reach <= source + 1 else min(destination - source - reach + 1, count)
        if run < _SHORTEST_RUN or self._drops_bit_0(min(self._read_chain(), self._write_chain())):
            return 0
        for done in range(0, count, run):
            self._copy_run(pipeline, destination + done, source + done, min(run, count - done))
        return count

    # What the registers say

    def _window(self) -> tuple[int, int]:
        if not bit(self._registers.miscellaneous, 1):
            return 0, 0
        return _WINDOWS[self._registers.graphics[Graphics.MISCELLANEOUS] >> 2 & 3]

    def _mapped(self, address: int, count: int) -> list[tuple[int, int, int]]:
        """Each part of a transfer that reaches the card: its offset in memory, its first byte and end."""
        start, stop = self._window()
        runs = []
        for base in range(start, stop, PLANE_SIZE):  # the 128 KB window shows memory twice
            first, end = max(base - address, 0), min(base + PLANE_SIZE, stop, address + count) - address
            if first < end:
                runs.append((address + first - base, first, end))
        return runs

    def _pipeline(self) -> Pipeline:
        return Pipeline(self._registers.graphics, self._memory.packing)

    def _read_chain(self) -> int:
        if self._registers.sequencer[Sequencer.MEMORY_MODE] & 0x08:
            return 4
        return 2 if self._registers.graphics[Graphics.MODE] & 0x10 else 1

    def _write_chain(self) -> int:
        memory_mode = self._registers.sequencer[Sequencer.MEMORY_MODE]
        return 4 if memory_mode & 0x08 else 1 if memory_mode & 0x04 else 2

    def _drops_bit_0(self, chain: int) -> bool:
        """Whether "chain odd/even" is on without a chain, so that an odd address reaches the even one."""
        return chain == 1 and bool(self._registers.graphics[Graphics.MISCELLANEOUS] & 0x02)

    def _is_linear(self, pipeline: Pipeline) -> bool:
        """Whether addresses simply name the bytes of `memory.flat`, as in mode 13h."""
        return self._is_plain(pipeline, 4) and self._registers.sequencer[Sequencer.MAP_MASK] == 0x0F

    def _is_plain(self, pipeline: Pipeline, chain: int) -> bool:
        """Whether bytes pass unchanged both ways, through a chain that memory is laid out for."""
        layout = self._memory.layout
        return (
            pipeline.transparent
            and not pipeline.compares
            and layout.packing is WHOLE_BYTES
            and layout.banks == 1
            and self._read_chain() == self._write_chain() == chain == 1 << layout.shift
        )

    # Single bytes

    def _first_peek(self, address: int) -> int:
        self._wire()
        return self.peek(address)

    def _first_poke(self, address: int, value: int) -> None:
        self._wire()
        self.poke(address, value)

    def _wire(self) -> None:
        """Planar drawing changes a register for each pixel, but keeps coming back to the same settings."""
        registers = self._registers
        if self._wired_words is not self._memory.words or len(self._wirings) > _MOST_WIRINGS:
            self._wired_words, self._wirings = self._memory.words, {}
        setting = bytes(registers.graphics + registers.sequencer), registers.miscellaneous
        if setting not in self._wirings:
            pipeline = self._pipeline()
            self._wirings[setting] = self._make_peek(pipeline), self._make_poke(pipeline)
        self.peek, self.poke = self._wirings[setting]

    def _plain_lanes(self, pipeline: Pipeline, chain: int) -> list[memoryview]:
        """If a chain of two or four is plain, the bytes that each remainder reaches within the window."""
        start, stop = self._window()
        if chain == 1 or stop - start > PLANE_SIZE or not self._is_plain(pipeline, chain):
            return []
        return [self._memory.flat.data[plane::4][: (stop - start) // chain] for plane in range(chain)]

    def _make_peek(self, pipeline: Pipeline) -> Callable[[int], int]:
        (start, stop), memory, chain = self._window(), self._memory, self._read_chain()
        slot, read, plane = memory.layout.slot, pipeline.read_one, pipeline.read_plane & -chain
        words, lanes, shift = memory.words.data, self._plain_lanes(pipeline, chain), chain // 2
        address_mask = PLANE_SIZE - (2 if self._drops_bit_0(chain) else chain)

        def plain_peek(address: int) -> int:
            if address < start:
                raise IndexError
            at = address - start >> shift
            value = lanes[address % chain][at]
            memory.latches = words[at]
            return value

        def any_peek(address: int) -> int:
            if not start <= address < stop:
                raise IndexError
            lane = address % chain
            memory.latches = word = words[slot(index(address) - start & address_mask)]
            return read(word, plane + lane)

        return plain_peek if lanes and not plane else any_peek

    def _make_poke(self, pipeline: Pipeline) -> Callable[[int, int], None]:
        (start, stop), memory, chain = self._window(), self._memory, self._write_chain()
        words, lanes, shift = memory.words.data, self._plain_lanes(pipeline, chain), chain // 2
        map_mask, layout = self._registers.sequencer[Sequencer.MAP_MASK], memory.layout
        enabled = [memory.packing.fill_ints[map_mask & planes] for planes in _CHAINED_PLANES[chain]]
        sources, write, transparent = pipeline.source_words().data, pipeline.write, pipeline.transparent
        step = 2 if self._drops_bit_0(chain) else chain
        scattered = step > 1 or layout.shift or layout.banks > 1

        def plain_poke(address: int, value: int) -> None:
            if address < start:
                raise IndexError
            lanes[address % chain][address - start >> shift] = value

        def any_poke(address: int, value: int) -> None:
            if value < 0 or not start <= address < stop:
                raise IndexError
            at = (address - start) % PLANE_SIZE
            if scattered:
                at = layout.slot(index(at) & -step)
            word = sources[value] if transparent else write(sources[value], memory.latches)
            if scattered or map_mask != 0x0F:
                old = words[at]
                word = old ^ (old ^ word) & enabled[address % chain]
            words[at] = word

        return plain_poke if lanes and map_mask == (1 << chain) - 1 else any_poke

    # Runs

    def _write_run(self, offset: int, data: bytes) -> None:
        memory, pipeline = self._memory, self._pipeline()
        values = np.frombuffer(data, np.uint8)
        if self._is_linear(pipeline):
            memory.flat[offset : offset + len(data)] = values
            return
        # The latches stand still during a write, so 256 results say what becomes of any byte.
        results = pipeline.source_words()
        if not pipeline.transparent:
            results = pipeline.write(results, np.full_like(results, memory.latches))
        self._store(offset, len(data), lambda lane, out: results.take(values[lane], out=out, mode="clip"))

    def _copy_run(self, pipeline: Pipeline, destination: int, source: int, count: int) -> None:
        memory = self._memory
        if self._is_linear(pipeline):
            memory.flat[destination : destination + count] = memory.flat[source : source + count]
            return
        words = latches = self._load(source, count)
        if pipeline.write_mode != 1:
            values = self._read_words(pipeline, source, latches)
            words = pipeline.write(pipeline.source_words().take(values), latches)
        self._store(destination, count, lambda lane, _: words[lane])

    def _store(self, offset: int, count: int, produce: Callable[[slice, Words | None], Words]) -> None:
        """Write a run. `produce` gives the words for a part of it, if it likes in the array offered."""
        memory, chain = self._memory, self._write_chain()
        map_mask = self._registers.sequencer[Sequencer.MAP_MASK]
        for first in range(min(chain, count)):
            lane = slice(first, count, chain)
            slots = memory.layout.slots(offset + first & -chain, chain, len(range(count)[lane]))
            planes = map_mask & _CHAINED_PLANES[chain][(offset + first) % chain]
            old = memory.words[slots]
            if planes == 0x0F:
                memory.words[slots] = produce(lane, old)
            else:
                memory.words[slots] = old ^ (old ^ produce(lane, None)) & memory.packing.fill[planes]

    def _read_run(self, offset: int, count: int) -> Bytes:
        memory, pipeline = self._memory, self._pipeline()
        memory.latches = memory.words.item(memory.layout.slot(offset + count - 1 & -self._read_chain()))
        if self._is_plain(pipeline, 4):
            return memory.flat[offset : offset + count]
        return self._read_words(pipeline, offset, self._load(offset, count))

    def _load(self, offset: int, count: int) -> Words:
        """A copy of the word that each byte of a run loads into the latches."""
        memory, chain = self._memory, self._read_chain()
        if chain == 1:
            return memory.words[memory.layout.slots(offset, 1, count)].copy()
        return memory.load(np.arange(offset, offset + count) & -chain)

    def _read_words(self, pipeline: Pipeline, offset: int, words: Words) -> Bytes:
        planes: Any = pipeline.read_plane
        if (chain := self._read_chain()) > 1:
            planes = planes & -chain | np.arange(offset, offset + len(words)) % chain
        return pipeline.read(words, planes)
