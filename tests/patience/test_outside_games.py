"""Games from packages of their own: the example that pip installs, and packages with faults."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import patience
from patience.games import load_games

ROOT = Path(patience.__file__).parents[1]
GOLF = ROOT / "docs" / "examples" / "golf"
SOURCES = [path for top in ("patience", "tools", "vga", "mouse") for path in (ROOT / top).rglob("*.py")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, GOLF], check=True)
    return folder


def run_with(site, *arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (site, ROOT)))}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_the_tests_that_hold_for_every_game_pass_on_the_installed_example(site):
    options = ["-q", "-p", "no:cacheprovider", "-k", "golf and not default_strategy"]
    run = run_with(site, "pytest", *options, "tests/patience", "--ignore", "tests/patience/web")
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(run.stdout.split(" passed")[0].split()[-1]) >= 30


@pytest.mark.slow
def test_the_command_knows_the_installed_example_and_names_it_when_it_is_faulty(site, tmp_path):
    assert "golf" in run_with(site, "patience", "--help").stdout
    shutil.copytree(site, tmp_path / "site")
    (tmp_path / "site" / "golf" / "table.toml").unlink()
    run = run_with(tmp_path / "site", "patience", "--help")
    assert (run.returncode, "golf" in run.stdout, "freecell" in run.stdout) == (0, False, True)
    assert run.stderr.count("\n") == 1
    assert str(tmp_path / "site" / "golf" / "table.toml") in run.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("table.toml", None, None, "table.toml is missing"),
        ("table.toml", "[menu]", "[menu", "table.toml is not valid TOML"),
        ("table.toml", "emblem", "picture", "'emblem' is missing"),
        ("table.toml", "5S", "5X", "'5X' is not a card"),
        ("texts/en/labels.toml", None, None, "labels.toml is missing"),
        ("rules.py", "VARIANTS", "GAMES", "no attribute 'VARIANTS'"),
        ("rules.py", "def score", "def points", "abstract method"),
        ("rules.py", "class Golf(Game):", "class Golf(Game)", "expected ':'"),
        ("rules.py", '"golf"', '"Free_Cell"', "already has a game 'freecell'"),
    ],
)
def test_a_faulty_package_is_named_and_the_others_play(tmp_path, monkeypatch, file, old, new, cause):
    folder = shutil.copytree(GOLF / "golf", tmp_path / f"faulty_{tmp_path.name}")
    if old:
        (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")
    else:
        (folder / file).unlink()
    monkeypatch.syspath_prepend(tmp_path)
    games, (problem,) = load_games(["patience.games.freecell", folder.name, "patience.games.klondike"])
    assert list(games) == ["klondike", "klondike_3", "freecell"]
    assert str(folder) in problem
    assert cause in problem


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
