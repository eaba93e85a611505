"""The contract's rig for the browser host, which runs in Chromium on a page of its own."""

import json
from functools import partial

from tests.browser import install, python, seen
from tests.vga.host.rigs import Rig

BORDER = 80
_KEYS = {"ctrl": "Control", "left": "ArrowLeft", "up": "ArrowUp", " ": "Space"}


def prepare(page, url):
    """The game's page with the game gone, since it has the Python that a host needs."""
    from tools.chromium import await_game

    page.set_viewport_size({"width": 640 + 2 * BORDER, "height": 480})
    page.context.grant_permissions(["clipboard-read"])
    page.goto(url)
    await_game(page)
    page.evaluate("tab.host.close()")
    page.wait_for_selector("pre")
    page.evaluate("onkeydown = null; document.querySelectorAll('pre, aside').forEach(text => text.remove())")
    install(page, "tests/vga/host/probe.py")
    return page


class _RemoteProbe:
    def __init__(self, page):
        self._page = page

    def __getattr__(self, name):
        return partial(self._call, name)

    def _call(self, name, *arguments):
        return json.loads(python(self._page, f"json.dumps(probe.{name}(*{arguments!r}))"))


class BrowserRig(Rig):
    def __init__(self, page):
        self.page, self.probe = page, _RemoteProbe(page)
        self.devtools = page.context.new_cdp_session(page)
        self._place = 0, 0
        self._ctrl = False
        python(
            page,
            "import js, json, vga, vga.host.browser, tests.vga.host.probe\n"
            "host = vga.host.browser.BrowserHost(vga.VGA(), js.document.querySelector('canvas'))\n"
            "probe = tests.vga.host.probe.Probe(host)",
        )
        self.tick()

    def close(self):
        self.probe.call("close")

    def move(self, x, y):
        self._place = x, y
        self.page.mouse.move(BORDER + x, y)

    def button(self, name, down):
        (self.page.mouse.down if down else self.page.mouse.up)(button=name)

    def key(self, name, down):
        key = f"Key{name.upper()}" if name.isalpha() and len(name) == 1 else _KEYS.get(name, name.title())
        (self.page.keyboard.down if down else self.page.keyboard.up)(key)
        self._ctrl = down if name == "ctrl" else self._ctrl

    def wheel(self, notches):
        self.page.mouse.wheel(0, 100 * notches)
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def push(self, dx, dy):
        self.move(self._place[0] + dx, self._place[1] + dy)

    def tap_russian(self, letter, place):
        key = {"key": letter, "code": f"Key{place.upper()}", "modifiers": 2 * self._ctrl}
        for kind in "keyDown", "keyUp":
            self.devtools.send("Input.dispatchKeyEvent", {"type": kind, **key})

    def focus(self, on):
        """A headless browser has no other window, but a frame takes the focus as well."""
        if on:
            self.page.evaluate("focus(); document.querySelector('iframe').remove()")
        else:
            self.page.evaluate(
                "document.body.appendChild(document.createElement('iframe')).contentWindow.focus()"
            )

    def pixels(self):
        return seen(self.devtools)[:, BORDER:-BORDER]

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")
