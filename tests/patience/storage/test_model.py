"""Copies of the program play, idle and close, while they are interrupted and meet locks and bad disks.

A plain model notes what the players did, and says what the store must hold in the end. Each deck has one
winning line, and each stop on it is made once only, so a deck and a number of moves name a stop for good.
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
from patience.session import Lobby, Options
from patience.session.game_session import Session, Sight
from patience.storage import backlog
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

SEEDS = range(int(os.environ.get("STORE_MODEL_RUNS", "18")))
STEPS = 80


@cache
def winning_line(number):
    return won(number).history


@dataclass
class Stop:
    """A place in a game at which a copy has stored it."""

    seconds: float = 0.0
    continued: bool = False
    ended: bool = False
    counts: bool = False  # it was ended after a move, and so not discarded
    given_up_by_mover: bool = False
    entered_for_good: bool = False  # given up by a copy that had moved, before anyone played on


@dataclass
class Deck:
    line: History
    stops: dict[int, Stop] = field(default_factory=dict)
    wins: list[bool] = field(default_factory=list)  # whether each had help
    helped: bool = False
    names: dict[str, str] = field(default_factory=dict)
    on_bad_page: bool = False


class Copy:
    def __init__(self, folder, classic):
        self.store = Store(folder)
        self.options = Options(self.store, classic=classic)
        self.lobby = Lobby(self.store, self.options, 0, lambda: DAY)
        self.session = self.deck = None
        self.moved = self.helped = False

    @property
    def stop(self):
        return self.deck.stops[self.session.history.cursor]


class World:
    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.bad_pages = seed % 3 == 0
        self.decks = []
        self.lock = ExitStack()
        self.locked = self.disk_full = False
        self.damaged = self.fates_lost = False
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
        except Interrupt:  # by now the disk has room again
            self.close(copy, interrupted=True)
        else:
            return
        gc.collect()  # in place of the process's end, which frees a lock that the interrupt has left taken

    def change_circumstances(self):
        self.lock.close()
        self.locked = self.disk_full = False
        match self.chance.randrange(6):
            case 0 | 1:
                with suppress(sqlite3.DatabaseError):  # a file without its first page cannot be locked
                    self.lock.enter_context(self.chance.choice(LOCKS)(self.folder))
                    self.locked = True
            case 2:
                self.disk_full = True
            case 3 if self.bad_pages:
                self.zero_a_page()

    def zero_a_page(self):
        pages = (self.folder / DATABASE).stat().st_size // PAGE
        page = zero_page(self.folder, self.chance.randrange(pages))
        self.damaged = True
        if page[0] == 13:  # it held rows, which only a copy that is still running can give back
            for deck in self.decks:
                deck.on_bad_page |= " ".join(map(str, deck.line.deck)).encode() in page
            self.fates_lost |= b"koenigsbergerin" not in page

    def at_risk(self):
        """Of Ctrl+C."""
        risky = self.chance.random() < 0.2
        return (
            interrupt_after(self.chance.randrange(self.chance.choice([100, 1000])))
            if risky
            else nullcontext()
        )

    # What a player does

    def begin(self, copy):
        again = self.decks and self.chance.random() < 0.3
        if not again:
            self.decks.append(Deck(winning_line(len(self.decks))))
        deck = self.chance.choice(self.decks) if again else self.decks[-1]
        seen = copy.store.has_seen(KOENIGSBERG, deck.line.deck)
        saved = SavedGame(History(KOENIGSBERG, deck.line.deck), aided=seen)
        self.sit_down(copy, Session(saved, copy.store, copy.options, lambda: DAY), deck)
        if again:
            deck.helped = True  # whichever game ends first, the other may be marked
            self.play(copy, begins=True)
        else:
            deck.stops[0] = Stop()
            self.catch_up(copy)

    def resume(self, copy):
        if session := copy.lobby.resume(KOENIGSBERG):
            deck = next(deck for deck in self.decks if deck.line.deck == session.history.deck)
            self.sit_down(copy, session, deck)
            self.catch_up(copy)

    def sit_down(self, copy, session, deck):
        copy.session, copy.deck, copy.moved, copy.helped = session, deck, False, session.aided
        session.start_clock()

    def play(self, copy, begins=False):
        line, cursor = copy.deck.line, copy.session.history.cursor
        target = min(cursor + self.chance.choice([1, 1, 2, 3, 40, 200]), line.cursor)
        while target in copy.deck.stops:
            target += 1
        if not begins:
            copy.stop.continued = True
        for move in line.moves[cursor:target]:
            copy.session.play([move])
        self.arrive(copy)

    def undo(self, copy):
        cursor = copy.session.history.cursor
        if cursor and cursor - 1 not in copy.deck.stops:
            copy.stop.continued = copy.helped = copy.deck.helped = True
            copy.session.undo()
            self.arrive(copy)

    def arrive(self, copy):
        copy.moved = True
        if copy.session.won:
            copy.deck.wins.append(copy.helped)
        else:
            copy.deck.stops[copy.session.history.cursor] = Stop()
        self.catch_up(copy)

    def idle(self, copy):
        copy.session.pass_time(self.chance.uniform(1, 60), Sight.CLEAR)
        self.catch_up(copy)

    def catch_up(self, copy):
        if not copy.session.won:
            copy.stop.seconds = max(copy.stop.seconds, copy.session.seconds)
        with self.at_risk():
            copy.session.catch_up()
        self.sign(copy)

    def give_up(self, copy):
        """Not interrupted here, since the model could not tell whether it had counted: see test_copies.py."""
        stop, begun = copy.stop, copy.session.begun
        well_informed = not (self.locked or self.damaged or any(each.store.pending for each in self.copies))
        well_informed &= not any(self.folder.glob("*unsaved*"))
        copy.session.give_up()
        if copy.session.won:  # the rest was a formality
            assert not ((stop.continued or stop.ended) and well_informed)
            stop.continued = True
            copy.deck.wins.append(copy.helped)
        else:
            stop.ended = True
            stop.counts = begun
            stop.given_up_by_mover |= copy.moved
            stop.entered_for_good |= copy.moved and not stop.continued
        self.sign(copy)

    def sign(self, copy):
        if result := copy.session.result:
            name = copy.deck.names.setdefault(result.key, f"name {self.now}")
            copy.lobby.sign(result, name)
        if copy.session.over:
            copy.session = None

    def leave(self, copy):
        with self.at_risk():
            copy.session.leave()
        copy.session = None

    def close(self, copy, interrupted=False):
        """A lock may outlast the run. With no room at all on the disk, nothing could be saved."""
        if self.disk_full and not interrupted:
            return
        if copy.session:
            copy.session.leave()
        copy.lobby.close()
        self.check_warnings(copy)
        self.copies[self.copies.index(copy)] = self.start_copy()

    # What must come of it

    def check_warnings(self, copy):
        kinds = kinds_of_warnings(copy.store)
        spells = [kind for kind in kinds if kind != "damaged" or not self.damaged]
        assert spells == (["unwritable", "resumed"] * len(spells))[: len(spells)]

    def end(self):
        self.lock.close()
        self.disk_full = False
        for copy in list(self.copies):
            copy.store.retry(self.now + 1)
            assert not copy.store.pending
            self.close(copy)
        store = self.copies[0].store
        store.dump()  # finds any damage that is left
        self.check_store(store)
        assert not list(self.folder.glob("*unsaved*"))

    def check_store(self, store):
        results = past(store)
        figures = store.statistics(KOENIGSBERG)
        assert (figures.played, figures.won) == (len(results), sum(result.won for result in results))
        assert figures.won_unaided == sum(result.won and not result.aided for result in results)
        games = []
        for saved in iter(store.unfinished, None):
            games.append(saved)
            store.discard(saved)
        decks_of = {result: store.history_of(result).deck for result in results}
        for deck in self.decks:
            self.check_results(deck, [result for result in results if decks_of[result] == deck.line.deck])
            self.check_games(deck, [saved for saved in games if saved.history.deck == deck.line.deck])

    def check_results(self, deck, results):
        wins = [result for result in results if result.won]
        losses = Counter(result.moves for result in results if not result.won)
        unaided = [result for result in results if not result.aided]
        assert len(wins) <= len(deck.wins)
        assert set(losses.values()) <= {1}
        assert len(unaided) <= 1
        assert not (all(deck.wins) and any(result.won for result in unaided))
        for moves in losses:
            stop = deck.stops[moves]
            assert stop.ended
            assert stop.given_up_by_mover or not stop.continued or self.fates_lost
        if deck.on_bad_page:
            return
        assert len(wins) == len(deck.wins)
        for moves, stop in deck.stops.items():
            if stop.ended and stop.counts and (stop.entered_for_good or not stop.continued):
                assert moves in losses
        assert unaided or deck.helped or not results
        assert all(result.name == deck.names.get(result.key, result.name) for result in results)

    def check_games(self, deck, games):
        stored = Counter(saved.history.cursor for saved in games)
        expected = Counter(moves for moves, stop in deck.stops.items() if not (stop.continued or stop.ended))
        assert stored <= expected or self.fates_lost or deck.on_bad_page
        assert stored >= expected or deck.on_bad_page
        for saved in games:
            assert saved.history.moves == deck.line.moves[: len(saved.history.moves)]
            if saved.history.cursor in expected and not deck.on_bad_page:
                assert saved.seconds >= deck.stops[saved.history.cursor].seconds


@pytest.mark.parametrize("seed", SEEDS)
def test_no_result_is_lost_doubled_or_wrongly_marked(folder, monkeypatch, seed):
    monkeypatch.setattr(backlog, "LOCK_TIMEOUT", 0)
    world = World(folder, seed)
    with world.lock:
        for _ in range(STEPS):
            world.step()
        world.end()
