import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tools import bootstrap

ROOT = Path(__file__).parent.parent
# A project that pip can install with no index: its build backend writes a wheel that only names the folder.
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.pth", os.getcwd())
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""


@pytest.mark.skipif(os.name == "nt", reason="the damage is acted out on the layout of POSIX")
@pytest.mark.slow
def test_an_environment_is_set_up_once_and_anew_when_its_python_is_gone(tmp_path, monkeypatch):
    project = tmp_path / "project"
    (project / "tools").mkdir(parents=True)
    shutil.copy(ROOT / "tools/bootstrap.py", project / "tools")
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "backend.py").write_text(BACKEND)
    (project / "patience.py").write_text("print('playing')")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def sets_up():
        command = [sys.executable, project / "tools/bootstrap.py", "play"]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.stdout == "playing\n", done.stderr
        return "Setting up" in done.stderr

    python = project / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "a Python that was removed")
    assert [sets_up(), sets_up()] == [True, False]

    monkeypatch.setattr(bootstrap, "PYTHON", python)
    assert bootstrap.works()
    # After an upgrade in place, the new version looks for its packages in a folder of its own.
    [packages] = project.glob(".venv/lib/python*")
    packages.rename(packages.with_name("python3.0"))
    assert not bootstrap.works()


@pytest.mark.parametrize(
    ("python", "machine", "library"),
    [
        ("3.13", "AMD64", "pygame"),
        ("3.13", "ARM64", "pygame-ce"),
        ("3.13", "arm64", "pygame"),
        ("3.14", "x86_64", "pygame-ce"),
        ("3.14", "ARM64", "pygame-ce"),
    ],
)
def test_each_platform_gets_the_one_pygame_that_has_a_wheel(python, machine, library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    platform = {"python_version": python, "platform_machine": machine}
    candidates = [Requirement(line) for line in project["dependencies"] if line.startswith("pygame")]
    assert [each.name for each in candidates if each.marker.evaluate(platform)] == [library]
