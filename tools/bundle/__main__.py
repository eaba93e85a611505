"""Build a folder and an archive of the game that run on this platform without Python, and try them."""

import argparse
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from PIL import Image

from patience import __version__
from patience.art.icon import icon

from .check import check

ROOT = Path(__file__).resolve().parents[2]
NAME = "patience-dos"

_PACKAGES = "vga", "mouse", "patience"
_NOT_FOR_THE_DESKTOP = {"__pycache__", "__main__", "testing", "browser", "web", "builder"}
# Our libraries would use these if they were there, but the game never asks for that.
_UNUSED = "PIL", "pytest", "setuptools", "pkg_resources", "tkinter", "ssl", "_hashlib", "readline", "yaml"
# Graphics drivers and window frames need the system's own copies, which may be newer than ours.
_SYSTEM_LIBRARIES = (
    "libstdc++.so*",
    "libgcc_s.so*",
    "libX*.so*",
    "libxcb.so*",
    "libglib-2.0.so*",
    "libgthread-2.0.so*",
)
_READ_ME = """\
PATIENCE {version}: the 1994 DOS card collection on an emulated VGA card.

Start {program} in this folder. F1 lists the keys, and F11 gives full screen.
Nothing is installed. Scores and saved games go to your user's data folder, so you can delete this one.
The terms of the game and of the libraries that it holds are in the folder "licenses".
"""


def build(out: Path) -> tuple[Path, Path]:
    """Build the folder and its archive in `out`, and return both."""
    program = NAME + {"darwin": ".app", "win32": ".exe"}.get(sys.platform, "")
    system = platform.system().replace("Darwin", "macOS")
    folder = out / f"{NAME}-{__version__}-{system}-{platform.machine()}".lower()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _run_pyinstaller([str(Path(__file__).with_name("launcher.py")), *_options(work)])
        built = work / "dist" / NAME
        if sys.platform == "darwin":  # the application is complete without the plain folder beside it
            shutil.rmtree(built)
            built.mkdir()
            (work / "dist" / program).rename(built / program)
        for pattern in _SYSTEM_LIBRARIES:
            for library in built.glob(f"_internal/{pattern}"):
                library.unlink()
        if sys.platform == "linux":
            shutil.copy(work / "icon.png", built / f"{NAME}.png")  # its programs hold no icon
        (built / "README.txt").write_text(_READ_ME.format(version=__version__, program=program))
        _copy_licenses(built / "licenses")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(built, folder, symlinks=True)
    kind = "zip" if sys.platform == "win32" else "gztar"
    return folder, Path(shutil.make_archive(str(folder), kind, out, folder.name))


def _run_pyinstaller(arguments: list[str]) -> None:
    from PyInstaller.__main__ import run  # the tests do without it

    run(arguments)


def _options(work: Path) -> Iterator[str]:
    """PyInstaller's options. The icons are written to the folder `work` on the way."""
    yield from (f"--name={NAME}", "--log-level=WARN", "--noupx", f"--paths={ROOT}")
    yield from (f"--distpath={work / 'dist'}", f"--workpath={work}", f"--specpath={work}")
    yield from (f"--exclude-module={module}" for module in _UNUSED)
    # All of our files go in, so that a module which loads late, or a new picture, cannot be forgotten.
    for path in sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.*")):
        inside = path.relative_to(ROOT)
        parts = inside.with_suffix("").parts
        if _NOT_FOR_THE_DESKTOP.isdisjoint(parts):
            module = ".".join(parts).removesuffix(".__init__")
            yield (
                f"--hidden-import={module}" if path.suffix == ".py" else f"--add-data={path}:{inside.parent}"
            )
    small = Image.fromarray(icon())
    sizes = [small.resize((size, size), Image.Resampling.NEAREST) for size in (256, 128, 64, 32)]
    sizes[0].save(work / "icon.png")
    if sys.platform == "win32":
        sizes[0].save(work / "icon.ico", sizes=[image.size for image in sizes], append_images=sizes[1:])
        yield from ("--windowed", f"--icon={work / 'icon.ico'}")
    if sys.platform == "darwin":
        small.resize((1024, 1024), Image.Resampling.NEAREST).save(work / "icon.icns")
        yield from ("--windowed", f"--icon={work / 'icon.icns'}")


def _copy_licenses(folder: Path) -> None:
    texts = {NAME: [ROOT / "LICENSE", ROOT / "vga/fonts/NOTICE.md", *ROOT.glob("vga/fonts/*.LICENSE")]}
    python = Path(sys.base_prefix)
    texts["python"] = [*python.glob("LICENSE*.txt"), *python.glob("lib/python3*/LICENSE.txt")]
    for library in "numpy", "platformdirs", *metadata.packages_distributions()["pygame"]:
        files = metadata.files(library) or []
        named = [file for file in files if file.name.upper().startswith(("LICENSE", "LGPL", "COPYING"))]
        texts[library] = [Path(str(file.locate())) for file in named]
    folder.mkdir()
    for owner, paths in texts.items():
        (folder / f"{owner}.txt").write_bytes(b"\n\n".join(path.read_bytes() for path in paths))


def main() -> None:
    parser = argparse.ArgumentParser(prog="bootstrap.py bundle", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="default: dist")
    out = parser.parse_args().out.resolve()
    try:
        out.mkdir(parents=True, exist_ok=True)
        folder, archive = build(out)
    except OSError as error:
        sys.exit(f"cannot build in {out}: {error}")
    check(archive)
    print(folder, archive, sep="\n")


if __name__ == "__main__":
    main()
