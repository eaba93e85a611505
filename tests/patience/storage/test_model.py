"""Copies of the program play, idle and close, while they are interrupted and meet locks and bad disks.

A plain model notes what each player was shown, and says what the store must hold in the end.
STORE_MODEL_RUNS=400 makes a long run.
"""

import gc
import os
import random
import sqlite3
from collections import Counter
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache

import pytest

from patience.cards.history import History
from patience.rules import GAMES
from patience.session import Lobby, Options
from patience.session.clock import Sight
from patience.session.game_session import Session
from patience.storage import retrying
from patience.storage.records import SavedGame
from patience.storage.store import Store

from .playing import (
    DATABASE,
    DAY,
    KOENIGSBERG,
    LOCKS,
    PAGE,
    Interrupt,
    a_full_disk,
    interrupt_after,
    kinds_of_warnings,
    past,
    won,
    zero_page,
)

SEEDS = range(int(os.environ.get("STORE_MODEL_RUNS", "12")))
STEPS = 80


@cache
def winning_line(number):
    return won(number).history


@dataclass
class Game:
    line: History
    stops: set[tuple[int, int]] = field(default_factory=set)  # revision and cursor, as a copy has stored them
    results: list = field(default_factory=list)  # as they were shown; several only if copies were cut off
    helped: bool = False
    discarded: bool = False


class Copy:
    def __init__(self, folder, classic):
        self.store = Store(folder, GAMES)
        self.options = Options(self.store, classic=classic)
        self.lobby = Lobby(self.store, self.options, 0, lambda: DAY)
        self.session = self.game = None


class World:
    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.bad_pages = seed % 3 == 0
        self.games = {}
        self.lock = ExitStack()
        self.disk_full = False
        self.now = 0.0
        self.copies = [self.start_copy() for _ in range(2 + seed % 2)]

    def start_copy(self):
        return Copy(self.folder, classic=self.chance.random() < 0.6)

    def step(self):
        if self.chance.random() < 0.15:
            self.change_circumstances()
        copy = self.chance.choice(self.copies)
        if copy.session is None:
            action = self.chance.choice([self.begin, self.resume, self.resume])
        else:
            actions = {
                self.play: 8,
                self.idle: 4,
                self.give_up: 2,
                self.leave: 2,
                self.close: 1,
                self.undo: 1,
            }
            (action,) = self.chance.choices(list(actions), actions.values())
        try:
            with a_full_disk(self.folder) if self.disk_full else nullcontext():
                action(copy)
                self.now += 0.3
                copy.store.retry(self.now)
            return
        except Interrupt:  # by now the disk has room again
            self.disk_full = False
        gc.collect()  # in place of the process's end, which frees a lock that the interrupt has left taken
        self.close(copy)

    def change_circumstances(self):
        self.lock.close()
        self.disk_full = False
        match self.chance.randrange(6):
            case 0 | 1:
                with suppress(sqlite3.DatabaseError):  # a file without its first page cannot be locked
                    self.lock.enter_context(self.chance.choice(LOCKS)(self.folder))
            case 2:
                self.disk_full = True
            case 3 if self.bad_pages:
                zero_page(self.folder, self.chance.randrange((self.folder / DATABASE).stat().st_size // PAGE))

    # What a player does

    def begin(self, copy):
        again = self.games and self.chance.random() < 0.3
        line = winning_line(self.chance.randrange(len(self.games)) if again else len(self.games))
        saved = SavedGame(
            History(KOENIGSBERG, line.deck), aided=copy.store.has_seen(KOENIGSBERG, line.deck), dealt=DAY
        )
        self.games[saved.row.key] = Game(line, helped=saved.aided)
        self.sit_down(copy, Session(saved, copy.store, copy.options, lambda: DAY))

    def resume(self, copy):
        if session := copy.lobby.resume(KOENIGSBERG):
            self.sit_down(copy, session)

    def sit_down(self, copy, session):
        copy.session, copy.game = session, self.games[session.key]
        session.start_clock()
        self.catch_up(copy)

    def play(self, copy):
        cursor = copy.session.history.cursor
        for move in copy.game.line.moves[cursor : cursor + self.chance.choice([1, 1, 2, 3, 40, 200])]:
            copy.session.play([move])
        self.catch_up(copy)

    def undo(self, copy):
        copy.session.undo()
        self.catch_up(copy)

    def idle(self, copy):
        copy.session.pass_time(self.chance.uniform(1, 60), Sight.CLEAR)
        self.catch_up(copy)

    def catch_up(self, copy):
        risky = self.chance.random() < 0.2
        with interrupt_after(self.chance.randrange(600)) if risky else nullcontext():
            copy.session.catch_up()
        if copy.session.outdated:
            copy.session.follow()
        self.note(copy)

    def give_up(self, copy):
        copy.game.discarded |= not copy.session.begun
        copy.session.give_up()
        self.note(copy)

    def leave(self, copy):
        copy.session.leave()
        self.note(copy)
        copy.session = None

    def close(self, copy):
        """With no room at all on the disk, nothing could be saved; and a lock keeps rows from the backup."""
        if self.disk_full:
            return
        if self.bad_pages:
            self.lock.close()
        if copy.session:
            self.leave(copy)
        copy.store.close()
        spells = [kind for kind in kinds_of_warnings(copy.store) if kind != "damaged" or not self.bad_pages]
        assert spells == (["unwritable", "resumed"] * len(spells))[: len(spells)]
        self.copies[self.copies.index(copy)] = self.start_copy()

    def note(self, copy):
        session = copy.session
        if session.result:
            copy.game.results.append(session.result)
            copy.lobby.sign(session.result, "Ada")
        if session.over:
            copy.session = None
        elif not session.outdated:
            copy.game.stops.add((session._saved.row.revision, session.history.cursor))

    # What must come of it

    def end(self):
        self.lock.close()
        self.disk_full = False
        for copy in list(self.copies):
            copy.store.retry(self.now + 1)
            assert not copy.store.pending
            self.close(copy)
        store = self.copies[0].store
        store.dump()  # finds any damage that is left
        assert not list(self.folder.glob("*unsaved*"))
        results = {result.key: result for result in past(store)}
        assert set(results) == {key for key, game in self.games.items() if game.results}
        assert store.statistics(KOENIGSBERG).played == len(results)
        unaided = Counter(self.games[key].line.deck for key, result in results.items() if not result.aided)
        assert set(unaided.values()) <= {1}
        for key, game in self.games.items():
            self.check(game, results.get(key), store.unfinished(key=key))

    def check(self, game, result, saved):
        if result:
            assert (result.name, saved) == ("Ada", None)
            assert result.won == any(shown.won for shown in game.results)
            assert any(shown.moves == result.moves and shown.aided <= result.aided for shown in game.results)
            assert result.aided >= game.helped
        elif saved:
            assert saved.history.moves == game.line.moves[: len(saved.history.moves)]
            assert (max(game.stops)[0], saved.history.cursor) in game.stops
        else:
            assert game.discarded


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_no_result_is_lost_doubled_or_wrongly_marked(folder, monkeypatch, seed):
    monkeypatch.setattr(retrying, "LOCK_TIMEOUT", 0)
    world = World(folder, seed)
    with world.lock:
        for _ in range(STEPS):
            world.step()
        world.end()
