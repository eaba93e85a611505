"""Fixtures for tests in a real Chromium, on a site that is built once."""

import base64
import importlib.util
import io
import os
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock
from PIL import Image

from tests.programs import require
from tools.bootstrap import CACHE

ROOT = Path(__file__).parent.parent


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def runtime():
    """Pyodide and numpy, downloaded."""
    for module in "deno", "fontTools":
        if not importlib.util.find_spec(module):
            _unavailable(f"not installed: {module}")
    from patience.builder.packages import BuildError
    from patience.builder.runtime import Runtime

    runtime = Runtime(CACHE)
    try:
        with one_build_at_a_time():
            assert runtime.libraries
    except BuildError as error:
        _unavailable(str(error))
    return runtime


def one_build_at_a_time():
    """A lock between pytest's workers, so that the second finds the first one's work in the cache."""
    return FileLock(CACHE / "lock")


def built(page, runtime):
    """The files of the page's site."""
    from patience.builder.site import build

    with one_build_at_a_time():
        return build(page, runtime)


@pytest.fixture(scope="session")
def site(runtime):
    """The files of the game's site."""
    from patience.builder.game import game_page

    return built(game_page(), runtime)


@pytest.fixture(scope="module")
def chromium():
    require("chromium")
    if not importlib.util.find_spec("playwright"):
        _unavailable("not installed: playwright")
    from tools.chromium import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def url(site, tmp_path_factory):
    """Of the site, in a subfolder of a server."""
    from patience.builder.server import Server
    from patience.builder.site import write

    folder = tmp_path_factory.mktemp("server")
    write(site, folder / "card games")
    with Server(folder) as server:
        yield f"{server.url}card%20games/"


@pytest.fixture
def new_profile(chromium):
    """Makes a browser profile with Playwright's options. An error on any of its pages fails the test."""
    errors = []
    with ExitStack() as profiles:

        def make(**options):
            options = {"viewport": {"width": 640, "height": 480}, "locale": "en-US", **options}
            profile = profiles.enter_context(closing(chromium.new_context(**options)))
            profile.set_default_timeout(120_000)  # Python is slow to start on a busy machine
            profile.on("weberror", lambda error: errors.append(error.error))
            return profile

        yield make
    assert errors == []


def python(page, code):
    """Run code in the page's Python, and return its last expression."""
    convert = "value?.toJs?.({dict_converter: Object.fromEntries}) ?? value"
    return page.evaluate(f"code => {{ const value = pyodide.runPython(code); return {convert} }}", code)


def install(page, *paths):
    """Give the page's Python these files of the repository, which the site leaves out."""
    for path in paths:
        folder = Path(path).parent.as_posix()
        page.evaluate(
            "([folder, path, text]) => { pyodide.FS.mkdirTree(folder); pyodide.FS.writeFile(path, text) }",
            [f"/home/pyodide/{folder}", path, (ROOT / path).read_text(encoding="utf-8")],
        )
    python(page, "import sys; sys.path_importer_cache.clear()")


def forbid_long_presses(page):
    """On a busy machine, half a second may pass between a finger's landing and its first motion."""
    python(page, "import vga.host.browser.finger; vga.host.browser.finger.LONG_PRESS_SECONDS = 1e9")


def seen(devtools):
    """The window in RGB, pixel for pixel of the device."""
    png = base64.b64decode(devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
