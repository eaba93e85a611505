"""A program that follows a release's docs keeps working: this runs the examples of each release's docs.

`released/VERSION.zip` holds those docs, and is never made anew. After a release, add its own:

    git archive -o tests/released/VERSION.zip TAG README.md 'docs/*.md' docs/examples
"""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from tests.browser import python
from vga import VGA

ROOT = Path(__file__).parents[1]
RELEASES = {path.stem: path for path in sorted((ROOT / "tests" / "released").glob("*.zip"))}
# What was broken on purpose, and what a program has to say in its place. The changelog names both.
UPGRADE_STEPS = {"patience.storage.replay": "patience.replay"}


def files(pattern):
    """The release, name and upgraded text of each file that fits the pattern."""
    for release, path in RELEASES.items():
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if fnmatch(name, pattern):
                    text = archive.read(name).decode()
                    for old, new in UPGRADE_STEPS.items():
                        text = text.replace(old, new)
                    yield release, name, text


def for_each(examples):
    """Parametrize a test by `text`. An example that a later release repeats is run once."""
    ids = {text: f"{release}-{name}" for release, name, text in reversed(list(examples))}
    assert ids
    return pytest.mark.parametrize("text", list(ids), ids=list(ids.values()))


BLOCKS = [
    (release, name, block)
    for release, name, text in files("*.md")
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    if not block.startswith(">>>")
]
# How to tell the code blocks apart, since each kind needs other surroundings.
KINDS = TEST, FRAGMENT, PAGE, GAME, PLUGIN = (
    "def test_",
    "title.pcx",
    "from js ",
    "VARIANTS",
    "pytest_plugins",
)


def for_each_block(kind):
    return for_each(block for block in BLOCKS if kind in block[2])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_no_release_and_no_code_block_is_left_out():
    assert {"1.0", "1.1", "1.2"} <= set(RELEASES)
    assert [block for *_, block in BLOCKS if not any(kind in block for kind in KINDS)] == []


@pytest.mark.parametrize("step", UPGRADE_STEPS.items(), ids=list(UPGRADE_STEPS))
def test_the_changelog_gives_each_upgrade_step(step):
    entries = (ROOT / "docs" / "changelog.md").read_text("utf-8").split("\n- ")
    assert any(all(name in entry for name in step) for entry in entries)


@for_each(page for page in files("*.md") if ">>> " in page[2])
def test_the_sessions_of_a_page_give_the_same_answers(text):
    session = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    assert doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session).failed == 0


@for_each(files("docs/examples/*.py"))
def test_an_example_program_draws_takes_clicks_and_ends_with_escape(text, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    click, escape = {"pos": (100, 100), "button": 1}, {"key": pygame.K_ESCAPE, "mod": 0, "scancode": 41}
    script = {
        3: [(pygame.MOUSEBUTTONDOWN, click), (pygame.MOUSEBUTTONUP, click)],
        10: [(pygame.KEYDOWN, escape | {"unicode": "\x1b"}), (pygame.KEYUP, escape)],
    }
    colors, tick = [], VGA.tick

    def tick_with_input(card):
        tick(card)
        colors.append(len(np.unique(card.scan().pixels[::3, ::3])))
        assert len(colors) < 200, "Escape did not end it"
        for kind, details in script.get(len(colors), []):
            pygame.event.post(pygame.event.Event(kind, details))

    monkeypatch.setattr(VGA, "tick", tick_with_input)
    Path("example.py").write_text(text, "utf-8")
    runpy.run_path("example.py", run_name="__main__")
    assert len(colors) >= 10
    assert max(colors) > 2


@for_each_block(TEST)
def test_an_example_test_passes(text, request, assert_picture, tmp_path):
    def assert_any_picture(card, name):
        """The look of a screen is not promised, so it is compared with itself."""
        Image.fromarray(card.screen()).save(picture := tmp_path / Path(name).name)
        assert_picture(card, picture)
        assert card.screen().any()

    exec(text, names := {})
    [(arguments, test)] = [
        (test.__code__.co_varnames[: test.__code__.co_argcount], test)
        for name, test in names.items()
        if name.startswith("test_")
    ]
    test(*(assert_any_picture if it == "assert_picture" else request.getfixturevalue(it) for it in arguments))


@for_each_block(PLUGIN)
def test_the_plugin_has_the_name_that_the_docs_gave(text, request):
    exec(text, names := {})
    assert all(map(request.config.pluginmanager.has_plugin, names["pytest_plugins"]))


@for_each_block(FRAGMENT)
def test_the_lines_that_load_pictures_draw_them(text, machine):
    title = Image.new("P", (64, 128))
    title.putpalette([0, 0, 255, 255, 0, 0])
    title.save("title.pcx")
    Image.new("RGB", (8, 8), "red").save("ship.png")
    exec(text, {"canvas": machine.canvas})
    assert machine.card.screen()[[89, 90], 40].tolist() == [[0, 0, 255], [255, 0, 0]]


@for_each_block(PAGE)
def test_a_program_with_its_own_browser_host_takes_keys(text, new_profile, url):
    from tests.vga.host.browser_rig import prepare

    page = prepare(new_profile().new_page(), url)
    python(page, text)
    page.focus("canvas")
    page.keyboard.press("b")
    page.wait_for_function("pyodide.runPython('int(card.scan().pixels[0, 0])') == 98 % 16")


PLAY_POCKET = """
from patience.rules import GAMES
from patience.solver import advise, solve
from patience.testing import Player

game = GAMES["pocket"]
start = game.start(game.deck(3))
assert advise(game, start, nodes=50).moves
with Player("data") as player:
    player.start("pocket", 3).play(*solve(game, start, nodes=20_000).moves)
    assert game.won(player.position)
"""


@pytest.mark.slow
@for_each_block(GAME)
def test_a_game_that_was_added_as_a_folder_is_played(text):
    shutil.copytree(ROOT / "patience", "patience")
    with zipfile.ZipFile(RELEASES["1.2"]) as archive:
        archive.extractall()
    folder = Path("tests/patience/tiny_game").rename("patience/games/pocket")
    assert text in (folder / "rules.py").read_text("utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run([sys.executable, "-c", PLAY_POCKET], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
