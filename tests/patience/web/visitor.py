"""A person at the game's page. They look through Python's eyes, and act through the browser's own input."""

import time

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.rules import GAMES
from patience.ui.widgets.screen import DOUBLE_CLICK_SECONDS
from tests.browser import python

_PHONE = {"device_scale_factor": 3, "has_touch": True, "is_mobile": True}
UPRIGHT = {"viewport": {"width": 390, "height": 844}, **_PHONE}
SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **_PHONE}
TOP = "shell.context.stack.top"
_ON_PAGE = """([x, y]) => {
    const box = document.querySelector("canvas").getBoundingClientRect();
    const { width, height } = tab.app.shell.context.shape.screen;
    return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height];
}"""


class Visitor:
    """With `touch` they use a finger. `history` follows the moves that they make."""

    def __init__(self, profile, url, touch=False):
        self.page = profile.new_page()
        self.devtools = profile.new_cdp_session(self.page)
        self.touch = touch
        self.history = None
        self._last_click = (0, 0), 0.0
        self.go(url)

    @classmethod
    def at_table(cls, profile, url, game="bildergalerie", deal=2, **options):
        visitor = cls(profile, f"{url}?game={game}&deal={deal}", **options)
        visitor.history = History.of_deal(GAMES[game], deal)
        return visitor

    def go(self, url):
        self.page.goto(url)
        self.arrive()

    def reload(self):
        self.page.reload()
        self.arrive()

    def ask(self, code):
        """Python, with the page's `tab` and its `shell` at hand."""
        return python(self.page, code)

    def until(self, condition):
        self.page.wait_for_function("code => pyodide.runPython(code)", arg=f"bool({condition})")

    def text(self):
        """All that is written on the screen, once it has come to rest."""
        self.settle()
        return self.ask("' '.join(drawn.text for drawn in shell.monitor.painter.texts)")

    def moves_stored(self):
        return self.ask("[str(move) for move in tab.store.unfinished().history.moves]")

    def settle(self):
        self.frame()
        self.until("not shell.busy")

    def frame(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def click(self, point):
        """Never the half of a double click."""
        last, then = self._last_click
        if max(abs(a - b) for a, b in zip(last, point, strict=True)) < 40:
            time.sleep(max(then + DOUBLE_CLICK_SECONDS - time.monotonic(), 0))
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self._on_page(point))
        self.frame()
        self._last_click = point, time.monotonic()

    def finger(self, kind, *points):
        places = [dict(zip("xy", self._on_page(point), strict=True)) for point in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": places})

    def clicks(self, move):
        """On the table as it lies now."""
        return self.ask(
            "from patience.cards import Move; from patience.ui.table.clicks import clicks_of\n"
            f"board = {TOP}\n"
            f"list(map(list, clicks_of(board.game, board.layout, board.view, Move.parse('{move}'))))"
        )

    def play(self, *moves):
        for move in moves:
            for point in self.clicks(move):
                self.click(point)
            self._note(move)

    def slide(self, move):
        """Drag with a finger."""
        if move == DEAL:
            return self.play(move)
        start, end = self.clicks(move)
        self.finger("Start", start)
        self.finger("Move", end)
        self.finger("End")
        self.frame()
        return self._note(move)

    def press(self, *labels):
        """Buttons, menu lines or fields of the key bar."""
        for label in labels:
            self.click(self.control(label))

    def control(self, label):
        self.settle()
        return self.ask("{control.label: list(control.rect.center) for control in shell.controls()}")[label]

    def arrive(self):
        from tools.chromium import await_game

        await_game(self.page)
        self.ask("from js import tab; shell = tab.app.shell")
        self.settle()

    def top(self):
        """The name of the screen on top."""
        self.frame()
        return self.ask(f"type({TOP}).__name__")

    def _note(self, move):
        if self.history:
            self.history.play(move)

    def _on_page(self, point):
        return self.page.evaluate(_ON_PAGE, list(point))
