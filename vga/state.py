"""The card's whole state as bytes.

A state is the signature, a version byte, and a zlib stream. That holds the numbers of `_numbers` as
little-endian words, then the blocks of `_blocks`, the latches, and the four planes one after another.
Version 1 ends with the BIOS's graphics font. In version 2, that font and the beam each follow their length,
and the rest of what the BIOS holds lies between them. A later version must still read both.
"""

import struct
import zlib
from io import BytesIO

import numpy as np

from vga.bios.data import BIOS
from vga.bios.mode_set import describe_mode
from vga.bios.modes import find_mode
from vga.checks import checked, checked_bytes
from vga.display.blinking import BLINK_PERIOD
from vga.errors import VGAError
from vga.font import Font
from vga.hardware.beam import MINIATURE_PATH, SNAPSHOT_SIZE, Beam, ScanningBeam
from vga.hardware.board import Hardware
from vga.hardware.dac import BRIGHTEST
from vga.hardware.layouts import PLANE_SIZE
from vga.hardware.memory import GLYPH_STRIDE
from vga.hardware.surface import TEXT_PAGES, layout_of

_SIGNATURE = b"VGA state\x1a"
_VERSION = 2
_LARGEST = 18 * PLANE_SIZE  # more than any state, so that a wrong file cannot fill the memory
_BEAM = struct.Struct("<HHH?H")  # the next line, two start addresses, `polled`, and the reads ahead


class _Contents(BytesIO):
    def take(self, count: int) -> bytes:
        return checked_bytes("a part of it", self.read(count), count)

    def number(self, size: int = 2) -> int:
        return int.from_bytes(self.take(size), "little")


def save(bios: BIOS) -> bytes:
    memory, beam = bios.hardware.memory, _save_beam(bios.hardware.beam)
    numbers = [getattr(part, name) for part, name, _ in _numbers(bios)]
    contents = (
        struct.pack(f"<{len(numbers)}H", *numbers),
        *(block.tobytes() for block in _blocks(bios)),
        memory.latched_bytes().tobytes(),
        memory.planes().T.tobytes(),
        struct.pack("<H", len(bios.glyphs)) + bios.glyphs,
        bios.variables() + bios.upper_glyphs + struct.pack("<H", bios.displays),
        struct.pack("<I", len(beam)) + beam,
    )
    return _SIGNATURE + bytes([_VERSION]) + zlib.compress(b"".join(contents), level=1)


def load(bios: BIOS, state: bytes) -> None:
    version, contents = _unwrap(state)
    rehearsal = Hardware()  # so that a fault halfway changes nothing
    rehearsal.beam = ScanningBeam(rehearsal.registers, rehearsal.dac, lambda: None)
    try:
        _fill(BIOS(rehearsal), version, _Contents(contents))
    except VGAError as error:
        raise VGAError(f"the saved state is damaged: {error}") from None
    _fill(bios, version, _Contents(contents))


def _unwrap(state: bytes) -> tuple[int, bytes]:
    header = len(_SIGNATURE) + 1
    if len(state) < header or not state.startswith(_SIGNATURE):
        raise VGAError("this is not a saved state of the card")
    if not 1 <= (version := state[header - 1]) <= _VERSION:
        raise VGAError(f"the saved state has version {version}, but this release reads only 1 to {_VERSION}")
    stream = zlib.decompressobj()
    try:
        contents = stream.decompress(state[header:], _LARGEST)
    except zlib.error as error:
        raise VGAError(f"the saved state is damaged: {error}") from None
    if not stream.eof or stream.unused_data:
        raise VGAError("the saved state is damaged: it is cut short or too long")
    return version, contents


def _fill(bios: BIOS, version: int, contents: _Contents) -> None:
    hardware = bios.hardware
    bios.power_on()
    for part, name, allowed in _numbers(bios):
        setattr(part, name, checked(name, contents.number(), allowed[-1], allowed[0]))
    for block in _blocks(bios):
        block[:] = contents.take(len(block))
    checked("a DAC value", max(*hardware.dac.channels, *hardware.dac.pending), BRIGHTEST)
    latches = np.frombuffer(contents.take(4), np.uint8).reshape(1, 4)
    planes = np.frombuffer(contents.take(4 * PLANE_SIZE), np.uint8).reshape(4, PLANE_SIZE).T
    hardware.reshape()
    hardware.memory.restore(layout_of(hardware.registers), planes, latches)
    hardware.beam.restart()
    if version == 1:
        _finish_version_1(bios, contents.read())
        return
    bios.glyphs = Font(contents.take(contents.number())).data
    bios.set_variables(contents.take(len(bios.variables())))
    bios.upper_glyphs, bios.displays = contents.take(len(bios.upper_glyphs)), contents.number()
    _load_beam(hardware.beam, contents.take(contents.number(4)))
    checked_bytes("what follows its end", contents.read(), 0)


def _finish_version_1(bios: BIOS, glyphs: bytes) -> None:
    """That version knew modes 03h, 12h and 13h, and kept none of the variables that follow from the mode."""
    font, is_text = find_mode(bios.mode).font, bios.mode == 0x03
    bios.glyphs = checked_bytes("its font", glyphs, 256 * (font.height if is_text else bios.character_height))
    describe_mode(bios)
    bios.columns = 40 if bios.mode == 0x13 else 80  # even if the program has changed the registers
    if is_text:
        bios.page_size = bios.text_page_size
        bios.page_start = bios.page * bios.page_size


def _save_beam(beam: Beam) -> bytes:
    if not isinstance(beam, ScanningBeam):
        return b""
    ahead = bytes(beam.ahead)
    beam.ahead = iter(ahead)
    numbers = _BEAM.pack(beam.next_line, beam.shown_start, beam.latched_start, beam.polled, len(ahead))
    return numbers + ahead + b"".join(beam.drawn)


def _load_beam(beam: Beam, saved: bytes) -> None:
    """A card without a beam has no use for this, and a state without one leaves it above the picture."""
    if not (saved and isinstance(beam, ScanningBeam)):
        return
    contents = _Contents(saved)
    beam.next_line, beam.shown_start, beam.latched_start, beam.polled, reads = _BEAM.unpack(
        contents.take(_BEAM.size)
    )
    beam.ahead = iter(contents.take(reads))
    while contents.tell() < len(saved):
        beam.drawn.append(bytearray(contents.take(SNAPSHOT_SIZE)))


def _numbers(bios: BIOS) -> list[tuple[object, str, range]]:
    """Each number's owner, name and possible values."""
    hardware = bios.hardware
    registers, dac = hardware.registers, hardware.dac
    miniature = Beam(registers, dac) if isinstance(hardware.beam, ScanningBeam) else hardware.beam
    return [
        (bios, "mode", range(0x100)),
        (registers, "miscellaneous", range(0x100)),
        (registers, "feature_control", range(0x100)),
        (registers, "sequencer_index", range(0x08)),
        (registers, "graphics_index", range(0x10)),
        (registers, "crtc_index", range(0x100)),
        (registers, "attribute_index", range(0x40)),
        (registers, "attribute_awaits_data", range(2)),
        (dac, "pel_mask", range(0x100)),
        (dac, "reading", range(2)),
        (dac, "read_position", range(dac.colors.size)),
        (dac, "write_position", range(dac.colors.size)),
        (miniature, "step", range(len(MINIATURE_PATH))),
        (hardware, "frame", range(BLINK_PERIOD)),
        (bios, "kept_memory", range(2)),
        (bios, "character_height", range(1, GLYPH_STRIDE + 1)),
        (bios, "rows", range(1, 0x100)),
        (bios, "page", range(TEXT_PAGES)),
        (bios, "cursor_shape", range(0x10000)),
    ]


def _blocks(bios: BIOS) -> list[memoryview]:
    registers, dac = bios.hardware.registers, bios.hardware.dac
    arrays = (
        registers.sequencer,
        registers.graphics,
        registers.crtc,
        registers.attribute,
        dac.pending,
        bios.cursors,
        dac.channels,
    )
    return [memoryview(array) for array in arrays]
