"""The page in a second browser: Debian's Firefox, under Mozilla's Marionette driver."""

import shutil
import socket

import pytest

from patience.cards import Move
from patience.cards.history import History
from patience.rules import GAMES
from patience.testing import clicks_for
from tests.programs import require

PROGRAM = "firefox-esr"
TABLE = "tab.app.shell.context.stack.top"


class Firefox:
    """The tab in front, as a player with a mouse uses it."""

    def __init__(self, driver):
        self.driver = driver

    def run(self, script):
        return self.driver.execute_script(f"return {script}", sandbox=None)

    def until(self, condition):
        """Wait for a condition in the page's Python. Fail with the page's message if the game has stopped."""
        from marionette_driver import Wait

        def holds(_driver):
            assert not self.run("Boolean(document.querySelector('pre').onclick)"), self.run(
                "document.body.innerText"
            )
            return self.run(f"window.tab && pyodide.runPython(`from js import tab; bool({condition})`)")

        Wait(self.driver, timeout=120).until(holds, message=condition)

    def shows(self, moves):
        made = f"' '.join(map(str, {TABLE}.history.moves))"
        self.until(f"not tab.app.shell.busy and {made} == '{moves}'")

    def mouse_at(self, point):
        """Return a sequence of actions that begins at a pixel of the picture."""
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(*self.on_page(point))

    def on_page(self, point):
        box = self.run("document.querySelector('canvas').getBoundingClientRect().toJSON()")
        x, y = ((at + 0.5) * box["height"] / 480 for at in point)
        return int(box["x"] + x), int(box["y"] + y)


@pytest.fixture
def firefox(tmp_path):
    require(PROGRAM)
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=shutil.which(PROGRAM),
        port=port,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=900, height=800)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_firefox_drags_double_clicks_and_finds_the_game_after_a_reload_and_in_a_second_tab(firefox, url):
    driver, history = firefox.driver, History.of_deal(GAMES["bildergalerie"], 2)
    first_tab = driver.current_window_handle
    driver.navigate(f"{url}?game=bildergalerie&deal=2")
    firefox.shows("")
    card, space = clicks_for(history, Move.parse("a1-a2"))
    firefox.mouse_at(card).pointer_down().pointer_move(*firefox.on_page(space)).pointer_up().perform()
    firefox.shows("a1-a2")
    card, _ = clicks_for(history, Move.parse("b6-a2"))
    firefox.mouse_at(card).click().click().perform()
    firefox.shows("a1-a2 b6-a1")
    driver.refresh()
    firefox.shows("a1-a2 b6-a1")

    driver.switch_to_window(driver.open("tab", focus=True)["handle"])
    driver.navigate(f"{url}?game=bildergalerie")
    firefox.shows("a1-a2 b6-a1")
    firefox.mouse_at(*clicks_for(history, Move.parse("deal"))).click().perform()
    firefox.shows("a1-a2 b6-a1 deal")
    driver.switch_to_window(first_tab)
    firefox.shows("a1-a2 b6-a1 deal")
