"""A game is one folder: a copy of the program that is given `tiny_game/` plays it, with no other edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import patience

ROOT = Path(patience.__file__).parents[1]
SOURCES = [path for top in ("patience", "tools", "vga", "mouse") for path in (ROOT / top).rglob("*.py")]


@pytest.mark.slow
def test_the_tiny_game_has_all_that_a_game_needs(tmp_path):
    here = Path(__file__).parent
    shutil.copytree(ROOT / "patience", tmp_path / "patience")
    shutil.copytree(here / "tiny_game", tmp_path / "patience" / "games" / "pocket")
    shutil.copy(here / "tiny_game_checks.py", tmp_path / "test_pocket.py")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "test_pocket.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_outside_its_folder_only_the_default_and_the_migrations_name_a_game():
    games = ROOT / "patience" / "games"
    names = [path.parent.name for path in games.glob("*/rules.py")]
    spellings = [spelling for name in names for spelling in (name, name.replace("_", " ").replace("oe", "ö"))]
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in SOURCES
        if games not in path.parents[1:]
        and any(word in path.read_text("utf-8").lower() for word in spellings)
    }
    assert {path for path in naming if "migration" not in path} == {"patience/games/__init__.py"}
