"""A seeded monkey at the whole program. For a long run:

python -m tests.patience.ui.monkey EVENTS [SEED]
"""

import random
import sys
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path

import numpy as np

from patience.cards.moves import DEAL
from patience.rules import GAMES
from patience.testing import Player
from patience.ui.table.board import Board
from vga import Canvas

from .helpers import (
    WINS,
    context,
    history_after,
    restart,
    screen,
    sit_at,
    table,
    top,
)

KEYS = [
    *"abcdeghjklmnopqrstvwyBDHx1907 äß日Ł",
    *["enter", "escape", "ctrl+z", "up", "down", "left", "right"] * 3,
    *[
        "tab",
        "shift+tab",
        "backspace",
        "ctrl+y",
        "ctrl+shift+z",
        "home",
        "end",
        "pageup",
        "pagedown",
        "f1",
        "f2",
        "pause",
    ],
]


class Monkey:
    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.player = Player(folder, "de", seed, date(2027, 1, 20))
        self.events = 0
        self.screens = Counter()

    def run(self, events, screens=frozenset()):
        """It goes on, for up to four times as long, until it has come across all of `screens`."""
        antics = {
            self.click_anywhere: 20,
            self.click_something: 15,
            self.make_a_move: 25,
            self.half_a_click: 8,
            self.move_pointer: 10,
            self.press_key: 20,
            self.jump_clock: 2,
            self.turn_wheel: 1,
            self.resize: 1,
            self.drop_file: 0.2,
            self.almost_win: 0.15,
            self.start_demo: 0.1,
            self.take_screenshot: 0.05,
        }
        while self.events < events * (4 if screens - set(self.screens) else 1):
            for antic in self.chance.choices(
                list(antics), list(antics.values()), k=self.chance.choice((0, 1, 1, 3, 9))
            ):
                self.events += antic() or 1
            self.player.app.tick()
            self.screens[screen(self.player)] += 1
            self.check()
            if self.player.host.closed or self.chance.random() < 0.004:
                self.start_again()
        self.player.close()

    def check(self):
        player = self.player
        for board in (each for each in context(player).stack.screens if isinstance(each, Board)):
            lying = board.animation.position() if board.animation else board.history.position
            flying = board.animation.in_the_air() if board.animation else []
            seen = [card for pile in lying for card in lying[pile][lying.hidden(pile) :]]
            seen += [card for cards, _, facing in flying if facing > -1 for card in cards]
            face_down = lying.hidden() + sum(len(cards) for cards, _, facing in flying if facing == -1)
            assert Counter(seen) <= Counter(board.game.pack)
            assert len(seen) + face_down == len(board.game.pack)
        if player.host.closed:
            return
        shown, monitor = player.host.card.scan(), player.app.shell.monitor
        with monitor.driver.hidden():
            Canvas(player.host.card).clear(self.events % 16)
        monitor.painter.cache.clear()
        top(player).redraw()
        player.app.shell.draw()
        fresh = player.host.card.scan()
        assert np.array_equal(shown.pixels, fresh.pixels), f"stale pixels at {screen(player)}"
        assert np.array_equal(shown.palette, fresh.palette), f"stale colours at {screen(player)}"

    def start_again(self):
        lang, classic = self.chance.choice(("de", "en")), self.chance.random() < 0.15
        seed = self.chance.randrange(1000)
        self.player = restart(self.player, lang, classic=classic, seed=seed, today=date(2027, 1, 20))

    def anywhere(self):
        _, _, width, height = context(self.player).shape.screen
        return self.chance.randrange(-8, width + 8), self.chance.randrange(-8, height + 8)

    def click_anywhere(self):
        point, button = self.anywhere(), self.chance.choice(["left"] * 8 + ["right", "middle"])
        for _ in range(clicks := self.chance.choice((1, 1, 1, 2, 3))):
            self.player.host.click(*point, button)
        return clicks

    def click_something(self):
        rects = [control.rect for control in self.player.app.shell.controls()]
        self.player.host.click(*(self.chance.choice(rects).center if rects else (self.anywhere()[0], 470)))

    def make_a_move(self):
        player, host = self.player, self.player.host
        if not isinstance(top(player), Board) or not (moves := table(player).game.moves(player.position)):
            return self.click_something()
        if (move := self.chance.choice(moves)) == DEAL:
            return host.click(*player.center("talon"))
        first, second = self.chance.choice([(host.click, host.click), (host.press, host.release)])
        first(*player.center(move.source, move.size))
        second(*player.center(move.target))
        return 2

    def half_a_click(self):
        host = self.player.host
        self.chance.choice((host.press, host.release))(
            *self.anywhere(), self.chance.choice(("left", "left", "right"))
        )

    def move_pointer(self):
        self.player.host.move(*self.anywhere())

    def press_key(self):
        self.player.host.key(self.chance.choice(KEYS))

    def jump_clock(self):
        self.player.host.advance(self.chance.choice((0.1, 0.5, 1.9, 60, 1e6)))

    def turn_wheel(self):
        self.player.host.wheel(self.chance.choice((-3, -1, 1, 3)))

    def resize(self):
        self.player.host.set_scale(self.chance.choice((None, 1, 3, "fit")))
        self.player.host.visible = self.chance.random() < 0.9
        self.player.host.focused = self.chance.random() < 0.8
        self.player.host.room = self.chance.choices([(390, 844), (844, 390), (640, 480)], [3, 2, 5])[0]
        self.player.host.touch = self.chance.random() < 0.3

    def drop_file(self):
        self.player.host.drop(
            self.chance.choice([*sorted(WINS.iterdir()), WINS, WINS / "missing", Path(__file__)])
        )

    def almost_win(self):
        sit_at(self.player, history_after(self.chance.choice(list(GAMES)), -2))
        self.player.key("a")
        self.player.wait(self.chance.random() * 2)
        return 2

    def start_demo(self):
        self.player.key("v", "enter")
        self.screens[screen(self.player)] += 1
        self.player.wait(0.6)
        return 2

    def take_screenshot(self):
        self.player.host.key("f12")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(Path(folder), seed=int(sys.argv[2]) if len(sys.argv) > 2 else 1)
        try:
            monkey.run(int(sys.argv[1]))
        finally:
            print(f"{monkey.events} events; frames by screen: {dict(monkey.screens)}")
