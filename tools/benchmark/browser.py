"""The page in Chromium: its size, its start beside a bare Pyodide's, and the length of its frames."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from patience.builder import site
from patience.builder.game import game_page
from patience.builder.runtime import Runtime
from patience.builder.server import Server
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.games import DEFAULT_GAME, variants_of
from patience.replay import format_replay
from patience.rules import GAMES, Game
from patience.testing import clicks_for
from patience.texts import Texts
from patience.ui.table.layout_file import layout_of
from patience.ui.widgets.geometry import TALL, WIDE, Shape
from tools.bootstrap import CACHE
from tools.chromium import await_game, chromium
from tools.surveys.players import careless_game

from .rows import Row, in_turns

_BARE_PAGE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
window.tab = await loadPyodide();
performance.mark("first frame");
</script>"""

# Gives the milliseconds between animation frames.
_FRAMES = """async count => {
  const times = [];
  while (times.length <= count) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
    window.eachFrame?.(times.length);
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""
# Presses a key, and gives the milliseconds between animation frames until the program has done.
_FRAMES_UNTIL_IDLE = """async key => {
  await new Promise(requestAnimationFrame);
  const times = [performance.now()];
  ["keydown", "keyup"].forEach(type => dispatchEvent(new KeyboardEvent(type, { key })));
  while (times.length < 4 || tab.app.shell.busy) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""
_DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.txt"));
  document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
# The mouse moves in each frame, as a real one does.
_CIRCLE = """() => { window.eachFrame = step => document.querySelector("main").dispatchEvent(
  new PointerEvent("pointermove", {
    pointerType: "mouse", button: -1, buttons: 1,
    clientX: innerWidth / 2 + 300 * Math.cos(step / 12), clientY: innerHeight / 2 + 300 * Math.sin(step / 12),
  })) }"""

_TITLES = Texts("en")
_DRAG_DEAL = 2  # it begins with a card to move
_THINKING_DEAL = 1995
_DRAG_FRAMES = 300


def rows(folder: Path) -> Iterator[Row]:
    runtime = Runtime(CACHE)
    files = site.build(game_page(), runtime)
    site.write(files, folder)
    (bare := folder / "bare").mkdir()
    for name, content in (runtime.pyodide | {"index.html": _BARE_PAGE.encode()}).items():
        (bare / name).write_bytes(content)
    sizes = (sum(map(len, each.values())) / 1e6 for each in (files, runtime.pyodide))
    yield Row("Browser: the whole site", "MB", next(sizes), next(sizes), "a bare Pyodide")
    with Server(folder) as server, chromium() as browser:
        starts = (partial(_start_seconds, browser, server.url + path) for path in ("", "bare/"))
        ours, theirs = in_turns(7, *starts)
        yield Row("Browser: first visit to first frame", "s", ours, theirs, "a bare Pyodide's start")
        for shape, crt in (WIDE, False), (WIDE, True), (TALL, False):
            with closing(_table(browser, server.url, DEFAULT_GAME, _DRAG_DEAL, shape)) as page:
                yield _drag_row(page, shape, crt)
        yield from thinking_rows(browser, server.url)


def thinking_rows(browser: Browser, url: str) -> Iterator[Row]:
    """For the last variant of each game, at full speed and with the CPU slowed to that of a phone."""
    for game in (game for game in GAMES.values() if game is variants_of(game)[-1]):
        for slowdown, most_ms, most_seconds in (1, 50, 1), (4, 100, 3):
            with closing(_table(browser, url, game, _THINKING_DEAL)) as page:
                page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                frames = _thinking_frames(page, game)
            case = _TITLES.of(game)("game.title") + f", CPU slowed {slowdown}x" * (slowdown > 1)
            longest = max(max(each) for each in frames.values())
            yield Row(
                f"Browser: longest frame while thinking, {case}", "ms", longest, most_ms, f"{most_ms} ms"
            )
            for key, answer, most in ("h", "a hint", most_seconds), ("r", "a whole review", 5):
                yield Row(f"Browser: {answer}, {case}", "s", sum(frames[key]) / 1000, most, f"{most} s")


def _start_seconds(browser: Browser, url: str) -> float:
    with closing(browser.new_page()) as page:
        page.goto(url)
        await_game(page)
        return float(page.evaluate("performance.getEntriesByName('first frame')[0].startTime / 1000"))


def _table(browser: Browser, url: str, game: Game, deal: int, shape: Shape = WIDE) -> Page:
    page = browser.new_page(viewport={"width": 2 * shape.screen.width, "height": 2 * shape.screen.height})
    page.goto(f"{url}?game={game.name}&deal={deal}")
    await_game(page)
    page.wait_for_function("navigator.serviceWorker.controller && !tab.app.shell.busy")
    return page


def _drag_row(page: Page, shape: Shape, crt: bool) -> Row:
    page.evaluate("crt => tab.host.set_crt(crt)", crt)
    history = History.of_deal(game := DEFAULT_GAME, _DRAG_DEAL)
    move = next(move for move in game.moves(history.position) if move != DEAL)
    (x, y), _ = clicks_for(history, move, layout_of(game, shape))
    page.mouse.move(2 * x, 2 * y)
    page.mouse.down()
    page.evaluate(_CIRCLE)
    page.evaluate(_FRAMES, 30)
    before = page.evaluate("tab.host.presented")
    seconds = sum(page.evaluate(_FRAMES, _DRAG_FRAMES)) / 1000
    shown = min(page.evaluate("tab.host.presented") - before, _DRAG_FRAMES)
    measure = "Browser: a frame of a drag at 2x" + ", with the CRT look" * crt + ", tall" * shape.is_tall
    return Row(measure, "ms", 1000 / round(shown / seconds), 1000 / 60, "60 frames a second")


def _thinking_frames(page: Page, game: Game) -> dict[str, list[float]]:
    """The frames from its key to its answer for a hint, a verdict and the review of a careless game."""
    page.evaluate("tab.app.shell.context.options.set('warn_of_aid', 'off')")
    frames = {}
    for key in "hwr":
        if key == "r":
            page.evaluate(_DROP, format_replay(careless_game(game, _THINKING_DEAL)))
        page.wait_for_timeout(500)
        frames[key] = page.evaluate(_FRAMES_UNTIL_IDLE, key)
        page.evaluate("name => tab.app.start_game(name)", game.name)
    return frames
