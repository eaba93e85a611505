"""Files held in memory: reading, filtering and packing them."""

import fnmatch
import gzip
import io
import re
import zipfile
from pathlib import Path
from typing import IO

#: The content of files, by their relative paths.
Tree = dict[str, bytes]


def files_in(folder: Path) -> list[Path]:
    """All files below the folder, except caches and hidden files."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [
        folder / name for name in names if not any(p.startswith((".", "__pycache__")) for p in name.parts)
    ]


def without(unused: str, tree: Tree) -> Tree:
    """Drop type stubs, and each module or package that matches one of the patterns in `unused`."""
    patterns = ["*.pyi", "*.pxd", *(name + ending for name in unused.split() for ending in (".*", "/*"))]
    dropped = re.compile("|".join(map(fnmatch.translate, patterns)))
    return {name: data for name, data in tree.items() if not dropped.match(name)}


def module_names(tree: Tree) -> set[str]:
    """The dotted names of the tree's modules and packages."""
    paths = (name.partition(".")[0] for name in tree if name.endswith((".py", ".so")))
    return {path.removesuffix("/__init__").replace("/", ".") for path in paths}


def unzipped(file: Path | IO[bytes]) -> Tree:
    with zipfile.ZipFile(file) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def zipped(tree: Tree) -> bytes:
    """A zip file without dates, so that a build is repeatable. It is left for gzip to compress as a whole."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(tree):
            archive.writestr(zipfile.ZipInfo(name), tree[name])
    return content.getvalue()


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
