"""What the build does to the game's page, seen in Chromium."""

import pytest

from tests.browser import python

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
# Pyodide's two wasm-gc modules are known by what they export.
WATCH_WASM_GC = """
delete WebAssembly.Suspending, delete WebAssembly.promising;
window.wasmGC = [];
const note = (module) => {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (names.length < 5) wasmGC.push(...names.filter((name) => /trampoline_call|JsvError_Check/.test(name)));
  return module;
};
const compile = WebAssembly.compile;
WebAssembly.compile = (bytes) => compile(bytes).then(note);
WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Kind, [bytes]) => note(new Kind(bytes)) });
"""
USE_EVERYTHING = """
import importlib, pkgutil, patience
from patience.rules import GAMES
from patience.solver import advise

for module in pkgutil.walk_packages(patience.__path__, "patience.", onerror=lambda name: None):
    if not module.name.startswith(("patience.cli", "patience.__main__")):
        importlib.import_module(module.name)
for game in GAMES.values():
    advise(game, game.start(game.deck(1)), seconds=0.1)
    tab.app.start_game(game.name, 1)
    tab.app.tick()
list(GAMES)
"""


def started(profile, url):
    from tools.chromium import await_game

    page = profile.new_page()
    page.goto(url)
    await_game(page)
    return page


def test_the_page_has_all_that_any_game_needs(new_profile, url):
    from patience.rules import GAMES

    page = started(new_profile(), url)
    assert python(page, f"from js import tab\n{USE_EVERYTHING}") == list(GAMES)


@pytest.mark.parametrize(("agent", "modules"), [(IPHONE, 0), (None, 2)], ids=["old iPhone", "another"])
def test_an_old_iphone_is_spared_wasm_gc(new_profile, url, agent, modules):
    profile = new_profile(user_agent=agent)
    profile.add_init_script(WATCH_WASM_GC)
    assert len(started(profile, url).evaluate("wasmGC")) == modules
