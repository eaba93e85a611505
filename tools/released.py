"""python -m tools.released COMMIT freezes that release's public names in tests/released/COMMIT.txt.

A line is an option of the command, or `module:Name` or `module:Name.member` with its parameters, if it has
any. After a class, "needs" lists what a subclass has to write.
"""

import argparse
import ast
import enum
import importlib
import inspect
import io
import re
import subprocess
import sys
import tarfile
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("vga", "mouse", "patience")
_MODULE = r"(?:vga|mouse|patience)\b[\w.]*"


def members(owner: type) -> set[str]:
    """The public names that our classes give to it and to its instances."""
    names: set[str] = set()
    for base in owner.__mro__:
        if base.__module__.partition(".")[0] in _PACKAGES:
            names |= {*vars(base), *inspect.get_annotations(base)}
            for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(base)))):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        names.add(name)
    return {name for name in names if not name.startswith("_") or name in ("__call__", "__enter__")}


def signature(thing: object) -> inspect.Signature | None:
    """Without annotations, and with `...` for a default that is no literal."""
    if isinstance(thing, enum.EnumType) or not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return None
    if hasattr(thing, "_fixture_function"):  # a fixture's parameters concern only pytest
        return None
    with suppress(TypeError, ValueError):  # a property of some kind, or a constructor written in C
        parameters = inspect.signature(thing).parameters.values()
        return inspect.Signature(
            [each.replace(annotation=each.empty, default=_literal(each.default)) for each in parameters]
        )
    return None


def options() -> list[str]:
    command = [sys.executable, "-m", "patience", "--help"]
    return sorted(set(re.findall(r"--[a-z][\w-]*", subprocess.check_output(command, text=True))))


def _literal(default: object) -> object:
    is_literal = type(default) in (bool, bytes, float, int, str) or default in (None, inspect.Parameter.empty)
    return default if is_literal else ...


def _public_names() -> set[tuple[str, str]]:
    """The modules that docs/architecture.md lists, and all that any page imports."""
    architecture = Path("docs/architecture.md").read_text(encoding="utf-8")
    promise = architecture.partition("## The public interface")[2].partition("All else")[0]
    modules = re.findall(rf"`({_MODULE})`", promise)
    names = {(module, name) for module in modules for name in importlib.import_module(module).__all__}
    for page in Path("README.md"), *Path("docs").rglob("*.md"), *Path("docs").rglob("*.py"):
        for module, imported in re.findall(rf"from ({_MODULE}) import ([\w, ]+)", page.read_text("utf-8")):
            shown = getattr(importlib.import_module(module), "__all__", [])
            names |= {(module, name) for name in [*imported.replace(",", " ").split(), *shown]}
    return names


def _lines() -> Iterator[str]:
    for module, name in sorted(_public_names()):
        thing: Any = getattr(importlib.import_module(module), name)
        parts = (
            {f"{name}.{each}": getattr(thing, each, None) for each in members(thing)}
            if inspect.isclass(thing)
            else {}
        )
        for path, part in sorted(({name: thing} | parts).items()):
            duties = " ".join(sorted(getattr(part, "__abstractmethods__", ())))
            line = f"{module}:{path}{signature(part) or ''}".replace("Ellipsis", "...")
            yield f"{line} needs {duties}" if duties else line
    yield from options()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", help="without one, print the names of the working folder")
    commit = parser.parse_args().commit
    if not commit:
        sys.path.insert(0, "")
        print(*_lines(), sep="\n")
        return
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(
            fileobj=io.BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))
        ) as tar:
            tar.extractall(folder, filter="data")
        listing = subprocess.check_output([sys.executable, __file__], cwd=folder)
    (ROOT / "tests" / "released" / f"{commit}.txt").write_bytes(listing)


if __name__ == "__main__":
    main()
