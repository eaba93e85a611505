"""Finds the modules that a program needs and its page will lack."""

import ast
import importlib.util
import re
from collections.abc import Iterator, Set
from pathlib import Path

from .packages import BuildError

_CATCHES_IMPORT_ERROR = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception|BaseException)\b")
_DEPENDS_ON_THE_SYSTEM = re.compile(r"\b(TYPE_CHECKING|platform|version_info|os\.name)\b")


def parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), path)
    except (SyntaxError, ValueError) as error:
        raise BuildError(f"{path} is not valid Python: {error}") from None


def check_imports(file: Path, available: Set[str]) -> None:
    """Refuse a program that, itself or through the modules in its folder, imports what is not available."""
    folder, lacking = file.parent, dict[str, str]()
    modules = [file]
    for path in modules:  # it grows
        for line, name, members in _required(parsed(path), path.parent.relative_to(folder).parts):
            submodules = [f"{name}.{member}".lstrip(".") for member in members]
            top = name.partition(".")[0]
            if _own_files(top, folder) or (top not in available and any((folder / top).rglob("*.py"))):
                own = {each for module in (name, *submodules) for each in _own_files(module, folder)}
                modules += sorted(own.difference(modules))
                continue
            needed = filter(_is_submodule, submodules) if name in available else [name]
            for module in needed:
                if module not in available:
                    place = f"{path.relative_to(folder).as_posix()}, line {line}"
                    lacking.setdefault(module if top in available else top, place)
    if lacking:
        names = ", ".join(f"{name} ({place})" for name, place in lacking.items())
        raise BuildError(
            f"the page cannot import {names}. It has numpy and most of the standard library. "
            "Copy a pure Python module into the program's folder, or catch the ImportError."
        )


def _required(node: ast.AST, package: tuple[str, ...]) -> Iterator[tuple[int, str, list[str]]]:
    """The line, the module and the imported members of each import that is not optional."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name, []) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parent = package[: len(package) + 1 - node.level] if node.level else ()
        name = ".".join(filter(None, [*parent, node.module]))
        yield node.lineno, name, [alias.name for alias in node.names]
    elif not _makes_optional(node):
        for child in ast.iter_child_nodes(node):
            yield from _required(child, package)


def _makes_optional(node: ast.AST) -> bool:
    """Whether the statement catches a failed import, or chooses its imports by the system."""
    match node:
        case ast.Try(handlers=handlers):
            return any(not it.type or _CATCHES_IMPORT_ERROR.search(ast.unparse(it.type)) for it in handlers)
        case ast.With(items=items):
            return any(_CATCHES_IMPORT_ERROR.search(ast.unparse(item)) for item in items)
        case ast.If(test=test):
            return bool(_DEPENDS_ON_THE_SYSTEM.search(ast.unparse(test)))
    return False


def _own_files(name: str, folder: Path) -> list[Path]:
    """The files in the program's folder that run when this module is imported."""
    parts = name.split(".")
    stems = [folder.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
    return [path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file()]


def _is_submodule(name: str) -> bool:
    """Whether `from a import b` names a module, going by this machine's copy of the package."""
    try:
        return importlib.util.find_spec(name) is not None
    except (ImportError, ValueError):
        return False
