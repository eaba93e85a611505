"""Set up a private environment in .venv, then do a task there. It needs nothing but Python.

python tools/bootstrap.py play [options of patience-dos]
python tools/bootstrap.py test [options of pytest]  the quick tests; with -m slow, the others
python tools/bootstrap.py web [--out DIR]       the game in a browser; with --program FILE.py, your program
python tools/bootstrap.py bundle [--out DIR]    a download that needs no Python
python tools/bootstrap.py wheel                 the wheel, in dist
python tools/bootstrap.py wine                  the tests and the download, as on Windows
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CACHE = ROOT / "build" / "cache"
OLDEST_PYTHON = (3, 11)

# tests/conftest.py forms the groups. Left in their order, the short ones come last.
SPREAD = "--dist=loadgroup", "--no-loadscope-reorder"
# For each task: what pip installs, and the arguments for Python.
TASKS = {
    "play": (".", ["-m", "patience"]),
    "test": (
        ".[dev]",
        ["-m", "pytest", "-n", "auto", "--maxprocesses", "4", *SPREAD, "-m", "not slow"],
    ),
    "web": (".[web]", ["-m", "patience.builder", "--cache", str(CACHE)]),
    "bundle": (".[bundle]", ["-m", "tools.bundle"]),
    "wheel": (
        ".[bundle]",
        ["-m", "pip", "--quiet", "wheel", "--no-deps", "--wheel-dir", str(ROOT / "dist"), str(ROOT)],
    ),
    "wine": (".[bundle]", ["-m", "tools.wine"]),
}


def works() -> bool:
    """Whether the environment runs. It breaks when the Python that made it is removed or upgraded."""
    probe = [str(PYTHON), "-I", "-c", "import importlib.util as u; exit(not u.find_spec('pip'))"]
    try:
        return subprocess.run(probe, capture_output=True).returncode == 0
    except OSError:
        return False


def install(requirement: str) -> None:
    """Set up the environment, unless that was done for the same requirements, folder and Python."""
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed-{requirement.strip('.[]') or 'game'}"
    usable = works()
    if usable and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    # This may be running in the very environment that is about to be cleared.
    create = [getattr(sys, "_base_executable", sys.executable), "-m", "venv", "--clear", str(ENVIRONMENT)]
    fill = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet", "install", "-e", requirement]
    for command in [fill] if usable else [create, fill]:
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit("Setting up failed; the message above says why.")
    stamp.write_bytes(wanted)


def main() -> int:
    task = sys.argv[1] if len(sys.argv) > 1 else ""
    if task not in TASKS:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("patience-dos needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    try:
        requirement, arguments = TASKS[task]
        install(requirement)
        command = [str(PYTHON), *arguments, *sys.argv[2:]]
        return subprocess.call(command, cwd=ROOT if task == "test" else None)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
