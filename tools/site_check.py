"""python -m tools.site_check SITE... opens built sites in Chromium, each under a sub-path of a server.

GitHub Pages serves a site in that way. Each must show its picture, ask for nothing outside its own folder,
and start again once the server is gone.
"""

import sys
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page

from patience.builder.server import Server
from tools.chromium import chromium


def check(browser: Browser, site: Path) -> None:
    requests: list[str] = []
    with closing(browser.new_context()) as profile:
        profile.set_default_timeout(120_000)
        profile.on("request", lambda request: requests.append(request.url))
        page = profile.new_page()
        with Server(site.parent) as server:
            url = f"{server.url}{site.name}/"
            _start(page, url.removesuffix("/"))
            page.wait_for_function("navigator.serviceWorker.controller")
        profile.new_cdp_session(page).send("Network.clearBrowserCache")
        _start(page, url)
    if outside := [each for each in requests if not f"{each}/".startswith((url, "blob:", "data:"))]:
        sys.exit(f"FAILED: {site} asks for {', '.join(outside)}")


def _start(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_function("document.querySelector('pre').hidden || !!document.querySelector('pre').onclick")
    if page.is_visible("pre"):
        sys.exit(f"FAILED: {url}\n{page.inner_text('pre')}")


if __name__ == "__main__":
    sites = [Path(name).resolve() for name in sys.argv[1:]]
    if not sites or not all((site / "index.html").is_file() for site in sites):
        sys.exit(__doc__)
    with chromium() as browser:
        for site in sites:
            check(browser, site)
            print(f"ok: {site}")
