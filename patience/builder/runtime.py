"""The Python that a page runs on: Pyodide, its standard library and numpy."""

import hashlib
import io
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from . import packages
from .packages import PYODIDE, BuildError
from .trees import Tree, gzipped, module_names, unzipped, without, zipped

_TASKS = Path(__file__).with_name("in_pyodide")
# numpy's own tests, and what serves only to compile extensions.
_NEVER_USED_IN_NUMPY = """
    */tests numpy/_core/_*_tests numpy/_core/_simd numpy/_core/include numpy/_core/lib numpy/_pyinstaller
    numpy/conftest numpy/doc numpy/f2py numpy/random/_examples numpy/random/lib
"""


class Runtime:
    """Downloads and compiles on first use, and keeps the results in the folder `cache`."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache

    @cached_property
    def pyodide(self) -> Tree:
        return packages.pyodide(self.cache)

    @cached_property
    def libraries(self) -> dict[str, Tree]:
        """The standard library and numpy, by their names on the start-up screen."""
        return {
            "library": unzipped(io.BytesIO(self.pyodide["python_stdlib.zip"])),
            "numpy": without(_NEVER_USED_IN_NUMPY, packages.numpy(self.cache)),
        }

    @cached_property
    def modules(self) -> set[str]:
        """The names of all that a page can import from these libraries."""
        candidates = " ".join(sorted(module_names(self.libraries["library"]))).encode()
        standard = self._run("list_modules.py", candidates, "modules", bytes).decode().split()
        return {"js", "pyodide_js", *standard, *module_names(self.libraries["numpy"])}

    def gzipped(self, file: str) -> bytes:
        """One of Pyodide's own files, compressed."""
        return self._cached(file, self.pyodide[file], lambda: gzipped(self.pyodide[file]))

    def compiled(self, tree: Tree, cache_name: str) -> bytes:
        """The tree as a gzipped zip file, with bytecode in place of its source files."""
        return self._run("compile_zip.py", zipped(tree), cache_name, gzipped)

    def _run(self, task: str, data: bytes, cache_name: str, finish: Callable[[bytes], bytes]) -> bytes:
        """Run a script of `in_pyodide/` under Deno. Bytecode and modules differ from this Python's."""
        script, source = ((_TASKS / name).read_bytes() for name in ("run.js", task))

        def run() -> bytes:
            with tempfile.TemporaryDirectory() as folder:
                for name, content in (self.pyodide | {"task.py": source, "data": data}).items():
                    Path(folder, name).write_bytes(content)
                options = "--quiet", "--no-config", "--allow-read", "--allow-write=."
                deno = [sys.executable, "-m", "deno", "run", *options, "-"]
                if subprocess.run(deno, input=script, cwd=folder).returncode:
                    raise BuildError("Pyodide failed under Deno; the message above says why")
                return finish(Path(folder, "data").read_bytes())

        return self._cached(cache_name, script + source + data, run)

    def _cached(self, name: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
        """The result of `make`, which is called only if the inputs differ from those of the last time."""
        path = self.cache / f"{name}.cached"
        key = hashlib.sha256(PYODIDE.sha256.encode() + inputs).digest()
        if path.is_file() and (cached := path.read_bytes()).startswith(key):
            return cached.removeprefix(key)
        result = make()
        with tempfile.TemporaryDirectory(dir=self.cache) as folder:  # so that no build reads half a file
            (draft := Path(folder, name)).write_bytes(key + result)
            draft.replace(path)
        return result
