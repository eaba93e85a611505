"""Replay the VGA recordings with a real video BIOS in place of ours.

SeaVGABIOS runs on the Unicorn processor emulator. Its port and memory accesses go to our card, so the
check shows that the hardware alone is enough for software that was written for the real thing. Pictures
and the answers of ports and memory must be those of the recordings, wherever QEMU, which has this ROM,
gave the recorded answer. It needs `unicorn` and Pillow from PyPI, and Debian's `seabios`.

The exit status is 0 if all agree, 1 if any differs, and 2 if the check could not be made.
"""

import argparse
import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from unicorn import UC_ARCH_X86, UC_HOOK_INSN, UC_HOOK_INTR, UC_MODE_16, Uc, UcError, x86_const

from vga import VGA

ROM = Path("/usr/share/seabios/vgabios-isavga.bin")
RECORDINGS = Path(__file__).parents[1] / "tests" / "vga" / "recordings"
SAME_ROM = "qemu-7.2"

VIDEO_MEMORY, ROM_ADDRESS, MEMORY_END = 0xA0000, 0xC0000, 0x100000
CALLER, STACK, BUFFERS = 0x1000, 0x7000, 0x10000
REGISTERS = {name: getattr(x86_const, f"UC_X86_REG_{name.upper()}") for name in ("ax", "bx", "cx", "dx")}

Step = dict[str, Any]


class PC:
    """A processor and memory that run a video ROM on our card."""

    def __init__(self, card: VGA, rom: bytes) -> None:
        self.card = card
        self._cpu = Uc(UC_ARCH_X86, UC_MODE_16)
        self._free = BUFFERS
        cpu = self._cpu
        cpu.mem_map(0, VIDEO_MEMORY)
        cpu.mmio_map(
            VIDEO_MEMORY, ROM_ADDRESS - VIDEO_MEMORY, self._read_video, None, self._write_video, None
        )
        cpu.mem_map(ROM_ADDRESS, MEMORY_END - ROM_ADDRESS)
        cpu.mem_write(ROM_ADDRESS, rom)
        cpu.hook_add(UC_HOOK_INSN, self._read_port, None, 1, 0, x86_const.UC_X86_INS_IN)
        cpu.hook_add(UC_HOOK_INSN, self._write_port, None, 1, 0, x86_const.UC_X86_INS_OUT)
        cpu.hook_add(UC_HOOK_INTR, lambda *_: None)  # no other BIOS is there to answer
        self._run(bytes.fromhex("9a 0300 00c0"))  # call far C000:0003, where a ROM sets itself up

    def int10(self, registers: dict[str, int], data: bytes) -> tuple[dict[str, int], bytes]:
        """Call the ROM's INT 10h. Each call's data gets new memory, as the ROM keeps pointers to fonts."""
        cpu, buffer = self._cpu, self._free
        self._free += len(data) + 15 & ~15
        cpu.mem_write(buffer, data)
        cpu.reg_write(x86_const.UC_X86_REG_ES, buffer >> 4)
        cpu.reg_write(x86_const.UC_X86_REG_BP, 0)
        for name, register in REGISTERS.items():
            cpu.reg_write(register, registers.get(name, 0))
        self._run(bytes.fromhex("9c 2e ff1e 4000"))  # pushf; call far [cs:40h], the vector of INT 10h
        answers = {name: cpu.reg_read(register) for name, register in REGISTERS.items()}
        for name in REGISTERS:
            answers[f"{name[0]}h"], answers[f"{name[0]}l"] = divmod(answers[name], 0x100)
        return answers, bytes(cpu.mem_read(buffer, len(data)))

    def read(self, address: int, count: int) -> bytes:
        """Read memory. The BIOS data area is the one that the ROM writes, not our card's."""
        return (
            bytes(self._cpu.mem_read(address, count))
            if address < VIDEO_MEMORY
            else self.card.read(address, count)
        )

    def _run(self, code: bytes) -> None:
        cpu, start = self._cpu, CALLER + 16 * len(code)  # the emulator would not notice new code at one place
        cpu.mem_write(start, code)
        for segment in (x86_const.UC_X86_REG_CS, x86_const.UC_X86_REG_DS, x86_const.UC_X86_REG_SS):
            cpu.reg_write(segment, 0)
        cpu.reg_write(x86_const.UC_X86_REG_ESP, STACK)
        cpu.emu_start(start, start + len(code))

    def _read_video(self, _cpu: object, offset: int, size: int, _: object) -> int:
        return int.from_bytes(self.card.read(VIDEO_MEMORY + offset, size), "little")

    def _write_video(self, _cpu: object, offset: int, size: int, value: int, _: object) -> None:
        self.card.write(VIDEO_MEMORY + offset, (value % (1 << 8 * size)).to_bytes(size, "little"))

    def _read_port(self, _cpu: object, port: int, size: int, _: object) -> int:
        return sum(self.card.inb(port + byte) << 8 * byte for byte in range(size))

    def _write_port(self, _cpu: object, port: int, size: int, value: int, _: object) -> None:
        for byte in range(size):
            self.card.outb(port + byte, value >> 8 * byte & 0xFF)


def run_step(pc: PC, step: Step) -> tuple[object, object]:
    """Take one step, and return what came back beside what was recorded."""
    match step["op"]:
        case "outb":
            pc.card.outb(step["port"], step["value"])
        case "outw":
            pc.card.outw(step["port"], step["value"])
        case "write":
            pc.card.write(step["addr"], bytes.fromhex(step["data"]))
        case "inb":
            return pc.card.inb(step["port"]) & step.get("mask", 0xFF), step["expect"]
        case "read":
            return pc.read(step["addr"], len(step["expect"]) // 2).hex(), step["expect"]
        case "int10":
            wanted = step.get("out_data", "")
            registers, data = pc.int10(step["in"], bytes.fromhex(step.get("data", "0" * len(wanted))))
            return ({name: registers[name] for name in step["out"]}, data.hex()[: len(wanted)]), (
                step["out"],
                wanted,
            )
    return None, None


def differences(path: Path, rom: bytes) -> Iterator[str]:
    """Replay one recording, and describe each way in which the result differs from it."""
    text = path.read_bytes()
    case = json.loads(gzip.decompress(text) if path.suffix == ".gz" else text)
    pc = PC(VGA(), rom)
    for number, step in enumerate(case["steps"]):
        got, recorded = run_step(pc, step)
        if got != recorded and SAME_ROM not in step.get("dissent", ()):
            yield f"step {number} gave {got}, not {recorded}"
    if SAME_ROM in case.get("screen_agreed_by", ()):
        with Image.open(path.parent / case["screen"]) as picture:
            expected = np.asarray(picture.convert("RGB"))
        screen = pc.card.screen()
        if not np.array_equal(screen, expected.repeat(max(len(screen) // len(expected), 1), axis=0)):
            yield "the picture differs"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "traces", nargs="*", type=Path, metavar="TRACE", help="default: all that the tests have"
    )
    parser.add_argument("--rom", type=Path, default=ROM, help="default: %(default)s, from Debian's seabios")
    arguments = parser.parse_args()
    paths, failed = arguments.traces or sorted(RECORDINGS.glob("*.json*")), 0
    try:
        rom = arguments.rom.read_bytes()
        for path in paths:
            if first := next(differences(path, rom), None):
                print(f"{path.name}: {first}", flush=True)
                failed += 1
    except (OSError, ValueError, UcError) as error:
        print(f"rom_check: {error}", file=sys.stderr)
        return 2
    print(f"{len(paths) - failed} of {len(paths)} traces agree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
