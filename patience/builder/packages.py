"""The packages that a site is made from: our own, and Pyodide and numpy, which are pinned by their hashes."""

import hashlib
import os
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import platformdirs

from .trees import Tree, files_in, unzipped, without

#: The folder that holds `vga`, `mouse` and `patience`.
ROOT = Path(__file__).resolve().parents[2]


class BuildError(Exception):
    """A build cannot go on. The message is for the user."""


class Pin(NamedTuple):
    """One exact file of a package registry."""

    version: str
    file: str
    sha256: str


PYODIDE = Pin(
    "314.0.8", "pyodide-314.0.8.tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Pin(
    "2.6.0",
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
_WHEEL_TAGS = (
    "--platform",
    "pyemscripten_2026_0_wasm32",
    "--python-version",
    "3.14",
    "--only-binary",
    ":all:",
)

# WebKit on iOS 18 crashes on the two small wasm-gc modules with which Pyodide speeds itself up. It avoided
# them on every iPhone up to 314.0.7. Our page sets `avoidsWasmGC` on those that are old enough to need that.
_GUARDS = {
    "pyodide.asm.mjs": (b"function getPyEMTrampolinePtr(){", b"if(globalThis.avoidsWasmGC)return 0;"),
    "pyodide.mjs": (b"var ge=async function(){", b"if(globalThis.avoidsWasmGC)return;"),
}


def pyodide(cache: Path) -> Tree:
    """Pyodide's files, with the guards for old iPhones."""
    with tarfile.open(fetched(PYODIDE, _from_npm, cache)) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        tree = {name.removeprefix("package/"): file.read() for name, file in files if file}
    for name, (place, guard) in _GUARDS.items():
        before, after = tree[name].split(place)
        tree[name] = before + place + guard + after
    return tree


def numpy(cache: Path) -> Tree:
    return unzipped(fetched(NUMPY, _from_pypi, cache))


def own_packages(with_game: bool) -> Tree:
    """The installed `vga` and `mouse`, and the game if wanted, without what cannot run in a page."""
    folders = [ROOT / "vga", ROOT / "mouse"]
    if with_game:
        folders += [ROOT / "patience", Path(platformdirs.__file__).parent]
    tree = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in files_in(folder)
    }
    return without("*/testing patience/builder patience/web/page", tree)


def fetched(pin: Pin, download: Callable[[Path], object], folder: Path) -> Path:
    """The pinned file. It is downloaded only if the folder has no good copy."""
    path = folder / pin.file
    if _is_pinned(path, pin):
        return path
    print(f"Downloading {pin.file} ...", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, pin.file)
        try:
            download(draft)
        except OSError as error:
            raise BuildError(f"cannot download {pin.file}: {error}") from None
        if not _is_pinned(draft, pin):
            raise BuildError(f"the download of {pin.file} does not have the pinned hash, so it is not used")
        return draft.replace(path)


def _is_pinned(path: Path, pin: Pin) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin.sha256


def _from_npm(path: Path) -> None:
    variables = (os.environ.get(name) for name in ("NPM_CONFIG_REGISTRY", "npm_config_registry"))
    registry = next(filter(None, variables), "https://registry.npmjs.org").rstrip("/")
    with urllib.request.urlopen(f"{registry}/pyodide/-/{path.name}", timeout=60) as response:
        path.write_bytes(response.read())


def _from_pypi(path: Path) -> None:
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "--no-deps", *_WHEEL_TAGS]
    run = subprocess.run(
        [*pip, "--dest", path.parent, f"numpy=={NUMPY.version}"], capture_output=True, text=True
    )
    if run.returncode:
        raise OSError(run.stderr.strip().rpartition("\n")[2])
