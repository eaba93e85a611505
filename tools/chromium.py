"""The system's Chromium under Playwright, for the tests and the benchmark."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

PROGRAM = "chromium"


@contextmanager
def chromium() -> Iterator[Browser]:
    """Run a headless Chromium until the block ends."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which(PROGRAM), args=["--disable-quic"])
        with closing(browser):
            yield browser


def await_game(page: Page) -> None:
    """Wait for the game's first frame. If the start fails, raise an error with the page's message."""
    page.wait_for_function(
        "Boolean(window.tab || document.querySelector('pre')?.onclick)", timeout=120_000, polling=50
    )
    if not page.evaluate("Boolean(window.tab)"):
        raise RuntimeError(page.inner_text("pre"))
