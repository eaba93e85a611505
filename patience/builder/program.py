"""The page of any program for the card. It has the whole standard library, and all of numpy."""

import ast
import io
import os
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from vga import FONT_8X16, VGAError
from vga.drawing.picture_files import DECODED_SUFFIX, read_picture

from .game import page_texts
from .imports import check_imports, parsed
from .packages import BuildError, own_packages
from .runtime import Runtime
from .site import TEMPLATES, Page
from .trees import Tree, files_in, module_names

_IN_THE_PAGE = sys.stdlib_module_names | {"js", "mouse", "numpy", "patience", "pyodide", "vga"}
_PICTURE_FORMATS = {"BMP", "GIF", "JPEG", "PCX", "PNG", "TGA"}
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
        nodes = list(ast.walk(parsed(path))) if path == file or path.suffix == ".py" else []
        texts = {
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        }
        subfolders = [each.name for each in folder.iterdir() if each.name in texts]  # as in ART / "ship.pcx"
        waiting += [
            each for text in texts for sub in ("", *subfolders) for each in _named(Path(sub, text), folder)
        ]
        for node in nodes:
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
        sources=_sources(program),
        program=f"program/{file.name}",
    )


def _sources(program: Program) -> Tree:
    """The program's files, and if it calls `load_picture`, a decoded copy of each picture."""
    contents = {path: path.read_bytes() for path in program.files}
    if any(
        b"load_picture" in contents[path] for path in contents if path == program.file or path.suffix == ".py"
    ):
        contents |= {Path(f"{path}{DECODED_SUFFIX}"): data for path in contents if (data := _decoded(path))}
    return {
        f"program/{path.relative_to(program.file.parent).as_posix()}": contents[path] for path in contents
    }


def _decoded(path: Path) -> bytes | None:
    """What the page reads in place of a picture, since it has no Pillow. Other files give None."""
    try:
        picture = read_picture(path)
    except VGAError as error:
        if Image.registered_extensions().get(path.suffix.lower()) in _PICTURE_FORMATS:
            raise BuildError(str(error)) from None
        return None
    np.savez_compressed(buffer := io.BytesIO(), **picture._asdict())
    return buffer.getvalue()


def _included(path: Path, folder: Path) -> list[Path]:
    if not path.exists():
        raise BuildError(f"there is no file or folder {path}")
    if not (path := path.resolve()).is_relative_to(folder):
        raise BuildError(f"{path} is not in the program's folder, {folder}")
    return files_in(path) if path.is_dir() else [path]


def _named(name: Path, folder: Path) -> list[Path]:
    """The file that a string names, if any. Hidden files and those outside the folder stay private."""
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
