"""The game in a real window, driven by xdotool."""

import random
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.rules import GAMES
from patience.storage.store import Store
from patience.testing import Player, clicks_for
from tests.programs import require
from tests.xvfb import Desktop, wait_until

from .ui.helpers import point_at, winning_moves

pytestmark = pytest.mark.slow

GAME = GAMES["bildergalerie"]
CARDS = np.s_[:420, :556]  # a remark on the score may stand beneath them


@pytest.fixture
def desktop():
    with Desktop(1400, 1100, window_manager=True) as desktop:
        yield desktop


def heed_ctrl_c():
    """A suite that is started in the background ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Running:
    def __init__(self, desktop, folder, *arguments):
        self.folder = folder
        command = [sys.executable, "-m", "patience", "--data-dir", folder, "--lang", "de", *arguments]
        self.process = desktop.start(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=heed_ctrl_c
        )
        self.window = desktop.window("PATIENCE")
        wait_until(lambda: self.window.pixels().any(), "the first picture")

    def stored(self, read):
        store = Store(self.folder, GAMES, read_only=True)
        try:
            return read(store)
        finally:
            store.close()

    def wait_for_moves(self, count):
        def moves(store):
            return (saved := store.unfinished()) and saved.history.cursor

        wait_until(lambda: self.stored(moves) == count, f"move {count}")
        # A store that only reads goes past locks, so it can see a move that a kill would still take back.
        wait_until(lambda: not any(self.folder.glob("*-journal")), "the commit")

    def wait_for_picture(self, expected, scale, area=CARDS):
        """Each pixel must be a sharp square."""
        enlarged = expected[area].repeat(scale, axis=0).repeat(scale, axis=1)
        height, width, _ = enlarged.shape
        wait_until(
            lambda: np.array_equal(self.window.pixels()[:height, :width], enlarged), "the expected picture"
        )


def table_after(folder, *moves):
    player = Player(folder, "de").start("bildergalerie", 2)
    player.play(*moves)
    point_at(player, (620, 420))
    player.settle()
    player.close()
    return player.host.frame()


def test_a_whole_game_by_taps_and_a_name_on_a_german_keyboard(tmp_path):
    require("setxkbmap")
    with Desktop(1400, 1100) as desktop:
        desktop.run("setxkbmap", "de")
        game = Running(desktop, tmp_path, "--deal", "2", "--classic", "--scale", "2")
        game.window.focus()
        history = History.of_deal(GAME, 2)
        for move in winning_moves(GAME.name):
            if move == DEAL and history.moves[-1:] == [DEAL]:
                time.sleep(0.6)  # or the two would be a double click
            for x, y in clicks_for(history, move):
                game.window.click(2 * x, 2 * y)
            history.play(move)
        wait_until(lambda: game.stored(lambda store: store.statistics(GAME).won), "the win")
        wait_until(lambda: (game.window.pixels()[560:600, 500:800] == 170).any(), "the question for the name")
        game.window.key("J", "odiaeresis", "ssharp", "x", "BackSpace", "dead_acute", "e", "Return")
        wait_until(lambda: game.stored(lambda store: store.best(GAME, False))[0].name == "Jößé", "the name")


def test_after_kill_9_enter_leads_back_to_the_same_pixels(desktop, tmp_path):
    game = Running(desktop, tmp_path, "--deal", "2")
    assert game.window.size == (1280, 960)
    desktop.xdotool("mousemove", "--window", game.window.id, 80, 80, "mousedown", 1, "sleep", 0.1)
    desktop.xdotool("mousemove", "--window", game.window.id, 220, 90, "sleep", 0.1, "mouseup", 1)
    game.wait_for_moves(1)
    game.window.click(1200, 600)
    game.wait_for_moves(2)
    game.process.kill()
    game.process.wait()

    game = Running(desktop, tmp_path)
    game.window.move(1240, 840)
    game.window.key("Return")
    game.wait_for_picture(table_after(tmp_path / "headless", "a1-a2", "deal"), scale=2)
    game.window.close()
    assert game.process.communicate(timeout=20) == ("", None)
    assert game.process.returncode == 0


def test_shortcuts_survive_lock_keys_and_a_german_layout_and_ctrl_c_is_quiet(desktop, tmp_path):
    require("setxkbmap")
    desktop.run("setxkbmap", "de")
    game = Running(desktop, tmp_path, "--deal", "2")
    game.window.key("Caps_Lock", "Num_Lock", "d", "d")
    game.wait_for_moves(2)
    game.window.key("ctrl+z", "KP_Enter")
    game.wait_for_moves(1)
    game.window.key("ctrl+y")
    game.wait_for_moves(2)
    game.process.send_signal(signal.SIGINT)
    assert game.process.communicate(timeout=20) == ("", None)
    assert game.process.returncode == 130


def test_a_lifted_card_stays_lifted_through_full_screen_and_resizes(desktop, tmp_path):
    game = Running(desktop, tmp_path, "--deal", "2", "--scale", "1")
    window, chance = game.window, random.Random(1994)
    window.key("Right", "Return")
    for key, size in ("F11", desktop.size), ("alt+Return", (640, 480)):
        window.key(key)
        wait_until(lambda size=size: window.size == size, f"the size {size}")
    for _ in range(20):
        window.resize(chance.randrange(640, 1300), chance.randrange(480, 1000))
        window.move(chance.randrange(640), chance.randrange(480))
    window.resize(640, 480)
    window.key("Right", "Return")
    game.wait_for_moves(1)
    window.click(600, 140)  # on the felt, which hides the marker
    game.wait_for_picture(table_after(tmp_path / "headless", "a1-a2"), scale=1)
