"""The processor's registers, as a call of INT 10h takes and leaves them."""

from collections.abc import Mapping
from typing import Any, TypedDict

from vga.checks import checked
from vga.errors import VGAError


class Halves(TypedDict, total=False):
    ah: int
    al: int
    bh: int
    bl: int
    ch: int
    cl: int
    dh: int
    dl: int


class _Half:
    """The high or low byte of a register."""

    def __set_name__(self, _owner: type, name: str) -> None:
        self._register = name[0] + "x"
        self._shift = 8 if name[1] == "h" else 0

    def __get__(self, cpu: "CPU", _owner: type) -> int:
        whole: int = getattr(cpu, self._register)
        return whole >> self._shift & 0xFF

    def __set__(self, cpu: "CPU", value: int) -> None:
        other_half = getattr(cpu, self._register) & 0xFF00 >> self._shift
        setattr(cpu, self._register, other_half | value << self._shift)


class CPU:
    """`ax` to `dx` with their halves. `data` is the buffer at ES:DX or ES:BP."""

    __slots__ = ("ax", "bx", "cx", "data", "dx")

    ah, al, bh, bl, ch, cl, dh, dl = (_Half() for _ in range(8))

    def __init__(self, ax: int, bx: int, cx: int, dx: int, data: bytes) -> None:
        self.ax = ax
        self.bx = bx
        self.cx = cx
        self.dx = dx
        self.data = data

    def set_halves(self, halves: Mapping[str, Any]) -> None:
        for name, value in halves.items():
            if name not in Halves.__optional_keys__:
                raise VGAError(
                    f"there is no register {name!r}: use ax to dx, or their halves such as ah and al"
                )
            setattr(self, name, checked(name.upper(), value, 0xFF))

    def __repr__(self) -> str:
        buffer = f" and {len(self.data)} bytes" if self.data else ""
        return f"<AX={self.ax:04X} BX={self.bx:04X} CX={self.cx:04X} DX={self.dx:04X}{buffer}>"
