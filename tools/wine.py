"""Run the tests, then build and play the download, all as Windows programs under Wine.

Further arguments go to pytest. It needs Debian's wine, wine64, git, xvfb, openbox and xdotool, and
micromamba, which fetches a Python for Windows. The download is left in build/wine/project/dist.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path
from typing import Any

from tools.bundle.check import check
from tools.xvfb import x_server

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build/wine"

_PROGRAMS = "wine", "micromamba", "git", "Xvfb", "openbox", "xdotool"
_PYTHON = "3.11"  # 3.12 needs a newer Wine than Debian 12 has
# pip chooses dependencies for the system that it runs on, so it would miss those of Windows.
_ALSO_NEEDED = "hatchling", "editables", "ansicon", "colorama", "pefile", "pywin32-ctypes", "tzdata"


class Windows:
    """Sets up a Wine prefix with Python, and a copy of the project with its own .venv."""

    def __init__(self, display: str) -> None:
        self.project = WORK / "project"
        python = WORK / "python"
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON", "SDL_", "WAYLAND_"))
        }
        inherited.pop("CI", None)  # there are no X11 tools inside, and their tests must skip
        self.environment = inherited | {
            "DISPLAY": display,
            "WINEPREFIX": str(WORK / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",  # numpy needs the native DLL
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"Z:{WORK / 'wheels'}",
        }
        self._python_path = {"WINEPATH": f"Z:{python};Z:{python / 'Library/bin'}"}
        self._python = python / "python.exe"
        self._copy_project()
        self._fetch_wheels()
        if not self._python.exists():
            channel = "--platform", "win-64", "--channel", "conda-forge"
            subprocess.run(
                ["micromamba", "create", "-qy", "-p", python, *channel, f"python={_PYTHON}"], check=True
            )
            shutil.rmtree(python / "lib", ignore_errors=True)  # on Windows it would hide Lib
        if not (WORK / "prefix").exists():
            self._run("wineboot", "--init")
            self._run("winecfg", "-v", "win10")
            # The download takes this from the system, where Wine's own lacks functions.
            shutil.copy(python / "ucrtbase.dll", WORK / "prefix/drive_c/windows/system32")

    def bootstrap(self, *arguments: str) -> bool:
        """Run tools/bootstrap.py under Wine, and say whether it succeeded."""
        return self._run(str(self._python), "tools/bootstrap.py", *arguments)

    def _run(self, *command: str) -> bool:
        # Python under Wine can write to a pipe, but not to a file.
        pipes: dict[str, Any] = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        environment = self.environment | self._python_path
        with subprocess.Popen(["wine", *command], cwd=self.project, env=environment, **pipes) as program:
            while program.stdout and (output := os.read(program.stdout.fileno(), 4096)):
                os.write(sys.stdout.fileno(), output)
        return not program.returncode

    def _copy_project(self) -> None:
        for old in self.project.glob("*"):
            if old.name != ".venv":
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        listing = "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.project / name)

    def _fetch_wheels(self) -> None:
        """Download Windows wheels of all requirements, so that pip under Wine needs no network."""
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        extras = project["optional-dependencies"]
        listed = chain(project["dependencies"], *extras.values(), _ALSO_NEEDED, ["pygame"])
        # An extra may name the project itself, which must never be looked for on PyPI.
        wanted = [requirement for requirement in listed if not requirement.startswith(project["name"])]
        target = "--platform", "win_amd64", "--python-version", _PYTHON, "--only-binary", ":all:"
        pip = sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"
        subprocess.run([*pip, "download", "--dest", WORK / "wheels", *target, *wanted], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bootstrap.py wine", description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=("tests", "bundle"))
    options, for_pytest = parser.parse_known_args()
    if missing := [program for program in _PROGRAMS if not shutil.which(program)]:
        sys.exit(f"install these first: {', '.join(missing)}")
    with x_server(640, 480, window_manager=True) as display:
        windows = Windows(display)
        passed = options.only == "bundle" or windows.bootstrap("test", *for_pytest)
        if options.only != "tests":
            if not windows.bootstrap("bundle"):
                sys.exit("The download could not be built.")
            [archive] = windows.project.glob("dist/*.zip")
            check(archive, ["wine"], windows.environment)
            print(archive)
    if not passed:
        sys.exit("Some tests failed under Wine.")


if __name__ == "__main__":
    main()
