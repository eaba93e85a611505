"""On random routes through the program, each counted win was played from its deal by the player, once.

COUNTING_RUNS=100 makes a long run.
"""

import os
import random
from collections import defaultdict
from datetime import date

import pytest

from patience.cards.history import History
from patience.cards.shortcuts import finishing_moves
from patience.links import link_to, read_link
from patience.rules import GAMES
from patience.solver import solve
from patience.testing import Player
from patience.ui.table.board import Board
from patience.ui.table.game_table import GameTable

from .helpers import WON_DEAL, context, drop, history_after, screen, set_options, top

GAME, TODAY = GAMES["sieben_bis_as"], date(2027, 1, 1)
SEEDS = range(int(os.environ.get("COUNTING_RUNS", "3")))


class Routes:
    """Two windows on one data folder, and a third on another machine."""

    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.players = [Player(folder / name, seed=seed, today=TODAY) for name in ("a", "a", "b")]
        self.by_hand = defaultdict(
            set
        )  # for each game's key, the lines that ended with a move of the player's
        self.shown_wins = set()  # the keys of all wins that have counted anywhere
        self.helped = set()  # of data folders and keys
        self.ways_on = {}  # a winning move for each position
        for player in self.players:
            set_options(player, animation="off", warn_of_aid="off")

    def walk(self, steps):
        routes = [self.start, self.replay, self.link, self.past_game, self.review, self.demo, self.merge]
        for _ in range(steps):
            player = self.chance.choice(self.players)
            self.chance.choice(routes)(player)
            for _ in range(self.chance.randrange(3)):
                self.chance.choice([self.play, self.play, self.play, self.undo, self.give_up])(player)

    # Ways to a table

    def start(self, player):
        player.start(GAME, self.chance.choice([WON_DEAL, 20]))

    def replay(self, player):
        self.view(player, history_after(GAME.name, None))

    def link(self, player):
        link = link_to(
            "https://example.org/", history_after(GAME.name, self.chance.randrange(60)), with_moves=True
        )
        self.view(player, read_link(link, TODAY).replay)

    def view(self, player, history):
        player.app.open_replay(history)
        self.agree(player)
        self.take_over(player)

    def past_game(self, player):
        if results := context(player).store.past_games(GAME):
            context(player).stack.go_home()
            player.app.shell.menu.playing.viewing.open_past_game(self.chance.choice(results))
            self.agree(player)
            player.key("end")
            self.take_over(player)

    def review(self, player):
        player.app.open_replay(history_after(GAME.name, self.chance.randrange(1, 60)))
        self.agree(player)
        player.key("r")
        self.take_over(player)

    def demo(self, player):
        if not isinstance(top(player), GameTable):
            self.start(player)
        session = top(player).session
        player.key("v")
        self.agree(player)
        if screen(player) == "DemoTable":
            self.helped.add((player.data_dir, session.key))
            player.wait(self.chance.random())
            self.chance.choice([self.take_over, lambda player: player.key("escape")])(player)

    def merge(self, player):
        (file := self.folder / "scores").write_bytes(context(self.chance.choice(self.players)).store.dump())
        context(player).stack.go_home()
        drop(player, file)
        player.wait(0.1)

    def take_over(self, player):
        player.key(*self.chance.choice([["home"], ["left"], ["pageup"], ["left"] * 3]), "p")
        self.agree(player)

    def agree(self, player):
        if screen(player) == "Dialog":
            player.key("enter")

    # At a table

    def play(self, player):
        player.wait(0.05)
        for _ in range(self.chance.choice([1, 20, 99, 99])):
            board = top(player)
            if not isinstance(board, Board) or not (move := self.way_on(board.history)):
                break
            line = (*board.history.moves[: board.history.cursor], move)
            board.play([move])
            if isinstance(board := top(player), GameTable):
                self.by_hand[board.session.key].add(line)
        player.wait(0.05)
        if isinstance(board, GameTable) and (result := board.session.result) and not result.practice:
            self.shown_wins |= {result.key} if result.won else set()
            assert result.aided or (player.data_dir, result.key) not in self.helped

    def undo(self, player):
        if isinstance(table := top(player), GameTable) and table.history.cursor:
            self.helped.add((player.data_dir, table.session.key))
            player.key("ctrl+z", *self.chance.choice([[], ["ctrl+y"]]))

    def give_up(self, player):
        if isinstance(top(player), GameTable):
            player.key("n")
            self.agree(player)

    def way_on(self, history):
        position = history.position
        if position not in self.ways_on:
            line = History(GAME, history.deck)
            line.positions = [position]
            self.ways_on[position] = None
            for move in solve(GAME, position, nodes=3000).moves:
                self.ways_on[line.position] = move
                line.play(move)
        return self.ways_on[position]

    # What must come of it

    def check(self):
        stores = [context(player).store for player in self.players]
        for player in self.players:
            context(player).stack.go_home()
        for store in stores:
            for other in stores:
                list(store.merge(other.dump()))
        results = stores[0].past_games(GAME, limit=999)
        wins = [result for result in results if result.won and not result.practice]
        assert {win.key for win in wins} >= self.shown_wins
        assert [store.statistics(GAME).won for store in stores] == [len(wins)] * 3
        unaided = [result.deal for result in results if not result.aided]
        assert len(unaided) == len(set(unaided))
        for win in wins:
            history = stores[0].history_of(win)
            for count, position in enumerate(history.positions[:-1], 1):
                if finishing_moves(GAME, position):  # giving up plays it too
                    break
                assert tuple(history.moves[:count]) in self.by_hand[win.key]
        return len(wins), sum(result.won and result.practice for result in results)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_each_counted_win_was_played_from_its_deal_by_the_player_once(tmp_path, seed):
    routes = Routes(tmp_path, seed)
    routes.walk(40)
    counted, practice = routes.check()
    assert counted + practice > 0, "the walk has won nothing"
    for player in routes.players:
        player.close()
