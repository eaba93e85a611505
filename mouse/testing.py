"""A pytest plugin for programs on the card. Opt in with `pytest_plugins = ["mouse.testing"]`.

It needs pytest and Pillow, which the extra `testing` installs.
"""

import faulthandler
import os
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from threading import Timer
from typing import NamedTuple, Protocol

import numpy as np
import pytest
from PIL import Image

from mouse.driver import Mouse
from vga import VGA, Canvas
from vga.checks import Bytes
from vga.drawing.picture_files import read_picture
from vga.host import HeadlessHost

__all__ = ["AssertPicture", "Machine", "assert_picture", "machine"]

_MARK = (255, 0, 255)
_WRITTEN = "picture written"
_MOST_READS_A_FRAME = 2_000_000
_SILENT_SECONDS = 60
_STDERR = pytest.StashKey[int]()


class Machine(NamedTuple):
    card: VGA
    canvas: Canvas
    mouse: Mouse
    host: HeadlessHost


class AssertPicture(Protocol):
    """The type of the fixture `assert_picture`."""

    def __call__(self, actual: VGA | Bytes, path: str | PathLike[str]) -> None: ...


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-pictures", action="store_true", help="write the pictures that assert_picture compares with"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "beam: the card of the fixture `machine` is a VGA(beam=True)")
    config.stash[_STDERR] = stderr = os.dup(2)  # during a test, pytest captures the original
    config.add_cleanup(lambda: os.close(stderr))


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    # The list travels in the tests' reports, since those also come back from the workers of pytest-xdist.
    written = {
        line
        for reports in terminalreporter.stats.values()
        for report in reports
        for name, line in getattr(report, "user_properties", ())
        if name == _WRITTEN
    }
    if written:
        terminalreporter.section("pictures written")
        for line in sorted(written):
            terminalreporter.line(line)


@pytest.fixture
def machine(request: pytest.FixtureRequest) -> Iterator[Machine]:
    """A new card in mode 12h, with a canvas, a mouse driver and a headless host.

    The card has a beam if the test is marked `beam`.
    """
    card = VGA(beam=True) if request.node.get_closest_marker("beam") else _CardWithoutBeam()
    card.set_mode(0x12)
    host = HeadlessHost(card)
    alarm = Timer(_SILENT_SECONDS, _report_hang, (request.node.nodeid, request.config.stash[_STDERR]))
    alarm.start()
    yield Machine(card, Canvas(card), Mouse(card, host), host)
    alarm.cancel()


@pytest.fixture
def assert_picture(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> AssertPicture:
    """`assert_picture(card_or_rgb, "file.png")` compares two pictures at the DAC's six bits."""

    def compare(actual: VGA | Bytes, path: str | PathLike[str]) -> None:
        __tracebackhide__ = True
        picture, file = _as_rgb(actual), _locate(Path(path), request)
        fault = _fault(picture, file)
        if fault and request.config.getoption("update_pictures"):
            _write(picture, file)
            request.node.user_properties.append((_WRITTEN, f"{file} (the stored picture {fault.text})"))
        elif fault:
            folder = tmp_path_factory.mktemp("pictures")
            report = [f"{file} {fault.text}"]
            for name, image in (("actual", picture), ("difference", fault.difference)):
                if image is not None:
                    _write(image, evidence := folder / f"{file.stem}-{name}.png")
                    report.append(f"{name}: {evidence}")
            raise AssertionError(
                "\n".join([*report, "If the new picture is right, run pytest --update-pictures"])
            )

    return compare


class _CardWithoutBeam(VGA):
    """Fails the test whose program waits for the retrace to tick the host, which it never would."""

    _reads = 0

    def inb(self, port: int) -> int:
        self._reads += 1
        if self._reads > _MOST_READS_A_FRAME:
            pytest.fail("the program polls the card and never ticks: mark the test with @pytest.mark.beam")
        return super().inb(port)

    def tick(self) -> None:
        self._reads = 0
        super().tick()


def _report_hang(test: str, stderr: int) -> None:
    advice = "If its program does not end, close the host: host.at(tick, host.close)"
    os.write(stderr, f"\n{test} has run for {_SILENT_SECONDS} s. {advice}\n".encode())
    faulthandler.dump_traceback(stderr)


class _Fault(NamedTuple):
    text: str
    difference: Bytes | None = None


def _locate(path: Path, request: pytest.FixtureRequest) -> Path:
    """Where a picture is, or belongs. A relative path is seen from the test, not the working folder."""
    folders = request.path.parents
    for folder in folders:
        if (folder / path).is_file():
            return folder / path
    for folder in folders:
        if path.parts[:1] == (folder.name,):
            return folder.parent / path
    # Without a configuration file, pytest's root is wherever it was started.
    return (request.config.rootpath if request.config.inipath else folders[0]) / path


def _as_rgb(actual: VGA | Bytes) -> Bytes:
    picture = actual.screen() if isinstance(actual, VGA) else np.asarray(actual)
    if picture.dtype != np.uint8 or picture.shape[2:] != (3,):
        raise TypeError("assert_picture needs a VGA, or a uint8 array of the shape (height, width, 3)")
    return picture


def _fault(picture: Bytes, file: Path) -> _Fault | None:
    try:
        expected = _read(file)
    except FileNotFoundError:
        return _Fault("is missing")
    except OSError as error:
        return _Fault(f"cannot be read: {error}")
    if expected.shape != picture.shape:
        return _Fault(f"is {_size(expected)}, but the picture is {_size(picture)}")
    # Emulators widen the DAC's six bits to eight in different ways.
    differs = (expected >> 2 != picture >> 2).any(axis=2)
    if not differs.any():
        return None
    ys, xs = np.nonzero(differs)
    difference = picture // 4
    difference[differs] = _MARK
    where = f"from ({xs.min()}, {ys.min()}) to ({xs.max()}, {ys.max()})"
    return _Fault(f"differs in {len(xs)} of {differs.size} pixels, {where}", difference)


def _size(picture: Bytes) -> str:
    return f"{picture.shape[1]}x{picture.shape[0]}"


def _read(file: Path) -> Bytes:
    with Image.open(file) as image:
        return read_picture(image).rgba[..., :3]


def _write(picture: Bytes, file: Path) -> None:
    """Save a PNG, with a palette if the picture has few enough colours."""
    image = Image.fromarray(picture)
    codes = picture.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    colors, first, indices = np.unique(codes.ravel(), return_index=True, return_inverse=True)
    if len(colors) <= 256:
        image = Image.fromarray(indices.astype(np.uint8).reshape(codes.shape))
        image.putpalette(picture.reshape(-1, 3)[first].tobytes())
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file, "PNG", optimize=True)
