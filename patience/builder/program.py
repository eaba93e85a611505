"""The page of any program for the card. It has the whole standard library, and all of numpy."""

import ast
import os
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vga import FONT_8X16

from .game import page_texts
from .imports import check_imports, parsed
from .packages import BuildError, own_packages
from .runtime import Runtime
from .site import TEMPLATES, Page
from .trees import files_in, module_names

_IN_THE_PAGE = sys.stdlib_module_names | {"js", "mouse", "numpy", "patience", "pyodide", "vga"}
_BLUE, _YELLOW = (0, 0, 170), (255, 255, 85)


class Program(NamedTuple):
    """A main file, with what it needs."""

    file: Path
    #: All files to publish, the main file among them.
    files: list[Path]
    #: The packages that it imports and does not bring along.
    imports: set[str]


def read_program(file: Path, included: Iterable[Path] = ()) -> Program:
    """Collect the modules in the file's folder that it imports, and the files there that its strings name."""
    if not file.is_file():
        raise BuildError(f"there is no file {file}")
    file = file.resolve()
    folder, found, imports = file.parent, set[Path](), set[str]()
    waiting = [file, *(each for path in included for each in _included(path, folder))]
    while waiting:
        if (path := waiting.pop()) in found:
            continue
        found.add(path)
        for node in ast.walk(parsed(path)) if path == file or path.suffix == ".py" else ():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                waiting += _named(node.value, folder)
            for name in _imported(node):
                if module := _module(name, folder):
                    waiting += module
                else:
                    imports.add(name)
    return Program(file, sorted(found), imports)


def program_page(program: Program, runtime: Runtime) -> Page:
    """The page that runs the program. A module that it would lack is a `BuildError`."""
    file = program.file
    own_texts = tomllib.loads((TEMPLATES / "program.toml").read_text(encoding="utf-8"))
    ours = own_packages(with_game="patience" in program.imports)
    check_imports(file, runtime.modules | module_names(ours))
    letters = FONT_8X16.render(file.stem.title().ljust(2)[:2]).repeat(2, axis=0).repeat(2, axis=1)
    return Page(
        title=file.stem,
        description=(ast.get_docstring(parsed(file)) or "").partition("\n")[0],
        icon=np.where(letters[..., None], (*_YELLOW, 255), (*_BLUE, 255)).astype(np.uint8),
        icon_background=_BLUE,
        texts={language: page_texts()[language] | texts for language, texts in own_texts.items()},
        main=TEMPLATES / "program.js",
        code={"vga": ours | {"launcher.py": (TEMPLATES / "launcher.py").read_bytes()}},
        sources={f"program/{p.relative_to(file.parent).as_posix()}": p.read_bytes() for p in program.files},
        program=f"program/{file.name}",
    )


def _included(path: Path, folder: Path) -> list[Path]:
    if not path.exists():
        raise BuildError(f"there is no file or folder {path}")
    if not (path := path.resolve()).is_relative_to(folder):
        raise BuildError(f"{path} is not in the program's folder, {folder}")
    return files_in(path) if path.is_dir() else [path]


def _named(text: str, folder: Path) -> list[Path]:
    """The file that a string names, if any. Hidden files and those outside the folder stay private."""
    name = Path(text)
    is_public = not name.anchor and not any(part.startswith(".") for part in name.parts)
    return [folder / name] if is_public and os.path.isfile(folder / name) else []  # noqa: PTH113 (any text)


def _imported(node: ast.AST) -> Iterator[str]:
    """The top-level packages that a statement imports."""
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module.partition(".")[0]


def _module(name: str, folder: Path) -> list[Path]:
    """The files of the module or package of this name in the folder."""
    if (file := folder / f"{name}.py").is_file():
        return [file]
    is_package = (folder / name / "__init__.py").is_file()
    return [] if name in _IN_THE_PAGE and not is_package else files_in(folder / name)
