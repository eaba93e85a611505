"""The build of the web site, without a browser."""

import gzip
import hashlib
import io
import json
import re
import zipfile

import pytest

pytest.importorskip("fontTools")

from patience.builder import site as builder
from patience.builder.game import game_page
from patience.builder.packages import BuildError, Pin, fetched
from patience.builder.program import program_page, read_program
from patience.builder.server import Server

PIN = Pin("1", "package.tgz", hashlib.sha256(b"right").hexdigest())


def test_a_download_with_another_hash_is_refused_and_not_kept(tmp_path):
    with pytest.raises(BuildError, match="pinned hash"):
        fetched(PIN, lambda path: path.write_bytes(b"wrong"), tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_cached_file_is_used_only_while_it_has_the_hash(tmp_path):
    def offline(path):
        raise OSError("no route")

    (tmp_path / PIN.file).write_bytes(b"righ")
    with pytest.raises(BuildError, match=r"cannot download package\.tgz: no route"):
        fetched(PIN, offline, tmp_path)
    fetched(PIN, lambda path: path.write_bytes(b"right"), tmp_path)
    assert fetched(PIN, offline, tmp_path).read_bytes() == b"right"


def test_a_new_build_removes_only_the_assets_of_the_old(site, tmp_path):
    others = [tmp_path / "notes.txt", tmp_path / "assets" / "logo.png"]
    builder.write(site, tmp_path)
    for path in others:
        path.touch()
    builder.write({name: content for name, content in site.items() if "/" not in name}, tmp_path)
    assert list((tmp_path / "assets").iterdir()) == others[1:]
    assert others[0].exists()


def test_another_site_is_not_overwritten(site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="another site"):
        builder.write(site, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("target", ["notes", "notes/site"])
def test_a_file_is_no_place_for_the_site(tmp_path, target):
    (tmp_path / "notes").touch()
    with pytest.raises(BuildError, match="notes is a file"):
        builder.check_target(tmp_path / target)


def test_the_site_is_at_most_8_mb_even_if_the_server_compresses_nothing(site):
    assert sum(map(len, site.values())) <= 8_000_000


def test_the_same_sources_give_the_same_site(site, runtime):
    assert builder.build(game_page(), runtime) == site


def test_no_python_is_left_to_compile_and_the_licences_are_there(site):
    archives = [content for name, content in site.items() if re.search("-(library|numpy|patience)-", name)]
    names = [
        name for data in archives for name in zipfile.ZipFile(io.BytesIO(gzip.decompress(data))).namelist()
    ]
    assert {"patience/app.pyc", "numpy/__init__.pyc", "sqlite3/__init__.pyc"} <= set(names)
    assert [name for name in names if name.endswith(".py")] == []
    for holder in b"NumPy Developers", b"Mozilla Public License", b"Dmitry Bolkhovityanov":
        assert holder in site["licenses.txt"]


def test_an_installed_app_opens_the_page_by_its_name_and_turns_freely(site):
    manifest = json.loads(site["manifest.json"])
    assert (manifest["start_url"], manifest["orientation"]) == ("index.html", "any")


def test_a_program_brings_what_it_imports_and_names_and_nothing_private(tmp_path):
    wanted = {
        "main.py": "import os, scipy.fft, helper; open('a/title.pcx'), '.env', '../above', '\\0', 'x' * 9",
        "helper.py": "from parts.ship import Ship; import main",
        "parts/ship.py": f"import pygame; {'x' * 5000!r}",
        "a/title.pcx": "",
        "levels/1.txt": "",
    }
    others = dict.fromkeys([".env", "../above", "notes.txt", "other.py", "levels/.secret"], "")
    folder = tmp_path.resolve() / "game"
    for name, text in (wanted | others).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    program = read_program(folder / "main.py", [folder / "levels"])
    assert program.files == sorted(folder / name for name in wanted)


def page_of(folder, runtime, source, **modules):
    for name, text in {"main": source, **modules}.items():
        path = folder / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return program_page(read_program(folder / "main.py"), runtime)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("import os, scipy.fft\nfrom PIL import Image", "scipy (main.py, line 1), PIL (main.py, line 2)."),
        ("def late():\n    import pygame", "pygame (main.py, line 2)."),
        ("if __name__ == '__main__': import tkinter", "tkinter "),
        ("try: import msvcrt\nexcept KeyError: pass", "msvcrt "),
        ("import imghdr", "imghdr "),  # the page's Python is newer than some that build it
        ("import numpy.f2py", "numpy.f2py "),
        ("from mouse import driver, testing", "mouse.testing "),
        ("from parts import ship", "yaml (parts/hull.py, line 1)."),
    ],
)
def test_a_module_that_the_page_will_lack_is_refused_by_name(tmp_path, runtime, source, named):
    modules = {"parts/ship": "from . import hull", "parts/hull": "import yaml"}
    with pytest.raises(BuildError, match=re.escape(f"cannot import {named}")):
        page_of(tmp_path, runtime, source, **modules)


def test_what_the_page_has_or_the_program_can_do_without_is_accepted(tmp_path, runtime):
    source = """
import collections.abc, contextlib, js, math, numpy.random, os.path, sqlite3, sys, typing, parts.ship
from os import getcwd, path
from patience.rules import GAMES
from vga import VGA, host
try: import pygame
except (OSError, ImportError): pass
with contextlib.suppress(ImportError): import scipy
if typing.TYPE_CHECKING: import PIL
if sys.platform == "win32": import msvcrt
"""
    page = page_of(
        tmp_path, runtime, source, **{"parts/ship": "import main", "parts/test_ship": "import pytest"}
    )
    assert "program/parts/ship.py" in page.sources


@pytest.mark.parametrize(
    ("name", "included", "message"),
    [
        ("none.py", [], "there is no file"),
        ("bad.py", [], r"not valid Python: .*line 2"),
        ("good.py", ["none"], "no file or folder"),
        ("good.py", [".."], "not in the program's folder"),
    ],
)
def test_a_wrong_program_gets_one_message(tmp_path, name, included, message):
    (tmp_path / "bad.py").write_text("\nprint(")
    (tmp_path / "good.py").touch()
    with pytest.raises(BuildError, match=message):
        read_program(tmp_path / name, [tmp_path / path for path in included])


def test_the_server_listens_on_the_loopback_only(tmp_path):
    with Server(tmp_path) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
