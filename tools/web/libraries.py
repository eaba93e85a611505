"""The Python that the page loads, cut down and compiled: the standard library, numpy, and our own."""

import gzip
import hashlib
import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from .packages import CACHE, PYODIDE, BuildError, Tree, unzipped, without

# numpy's own tests, and what serves only to compile extensions.
_NEVER_USED_IN_NUMPY = """
    */tests numpy/_core/_*_tests numpy/_core/_simd numpy/_core/include numpy/_core/lib numpy/_pyinstaller
    numpy/conftest numpy/doc numpy/f2py numpy/random/_examples numpy/random/lib
"""


def libraries(pyodide: Tree, numpy: Tree, code: dict[str, Tree], unused: dict[str, str]) -> Tree:
    """Packed zip files, by their names on the start-up screen."""
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        trees = {"library": unzipped(archive), "numpy": without(_NEVER_USED_IN_NUMPY, numpy), **code}
    packed = {}
    for name, tree in trees.items():
        cache = CACHE / f"{name}{'-cut' if name in unused else ''}.compiled"
        packed[name] = _compiled(zipped(without(unused.get(name, ""), tree)), pyodide, cache)
    return packed


def pack(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def zipped(tree: Tree) -> bytes:
    """Not compressed, since gzip does better on the whole; and with no dates, so that a build repeats."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(tree):
            archive.writestr(zipfile.ZipInfo(name), tree[name])
    return content.getvalue()


def _compiled(source: bytes, pyodide: Tree, cache: Path) -> bytes:
    """Bytecode differs between versions of Python, so Pyodide itself makes it, with Deno as its browser."""
    script = Path(__file__).with_name("compile.js").read_bytes()
    key = hashlib.sha256(PYODIDE.sha256.encode() + script + source).digest()
    if cache.is_file() and (cached := cache.read_bytes()).startswith(key):
        return cached.removeprefix(key)
    with tempfile.TemporaryDirectory(dir=cache.parent) as scratch:
        archive = Path(scratch, "archive.zip")
        for name, data in (pyodide | {archive.name: source}).items():
            archive.with_name(name).write_bytes(data)
        deno = [
            sys.executable,
            "-m",
            "deno",
            "run",
            "--quiet",
            "--no-config",
            "--allow-read",
            "--allow-write=.",
        ]
        if subprocess.run([*deno, "-", archive.name], input=script, cwd=scratch).returncode:
            raise BuildError("compiling failed; the message above says why")
        packed = pack(archive.read_bytes())
        archive.write_bytes(key + packed)
        archive.replace(cache)
    return packed
