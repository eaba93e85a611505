"""The examples, each on a page of its own in Chromium: how often they tick, and what a tick costs."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page

from patience.builder import site
from patience.builder.program import program_page, read_program
from patience.builder.runtime import Runtime
from patience.builder.server import Server
from tools.bootstrap import CACHE, ROOT
from tools.chromium import chromium

from .rows import Row

_COUNT_TICKS = """
import vga
ticks, tick = [], vga.VGA.tick
vga.VGA.tick = lambda card: (ticks.append(1), tick(card))
"""
_WARM_UP_MILLISECONDS, _MILLISECONDS = 3000, 4000


def rows(folder: Path) -> Iterator[Row]:
    runtime = Runtime(CACHE)
    with Server(folder) as server, chromium() as browser:
        for example in sorted((ROOT / "docs" / "examples").glob("*.py")):
            site.write(site.build(program_page(read_program(example), runtime), runtime), folder)
            with closing(browser.new_page(viewport={"width": 1280, "height": 960})) as page:
                page.goto(server.url)
                page.wait_for_selector("pre", state="hidden", timeout=120_000)
                ticks, seconds, busy = _measure(page)
            name = f"Browser: {example.name} at 2x"
            yield Row(name, "frames/s", ticks / seconds, 60, "the screen")
            yield Row(f"{name}, CPU for a frame", "ms", 1000 * busy / ticks, 1000 / 60, "a frame")


def _measure(page: Page) -> list[float]:
    """Watch the page for a while. Return its ticks, the seconds, and its thread's CPU seconds."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate("code => { pyodide.runPython(code) }", _COUNT_TICKS)

    def after(milliseconds: int) -> tuple[float, float, float]:
        page.wait_for_timeout(milliseconds)
        metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
        return *page.evaluate("[pyodide.runPython('len(ticks)'), performance.now() / 1000]"), metrics[
            "ThreadTime"
        ]

    start, end = after(_WARM_UP_MILLISECONDS), after(_MILLISECONDS)
    return [last - first for first, last in zip(start, end, strict=True)]
