"""Games to store, ways to look at a store from outside, and ways to get in its way."""

import json
import random
import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

import pytest

from patience.cards.history import History
from patience.cards.shortcuts import finishing_moves
from patience.rules import GAMES, Move
from patience.storage.records import SavedGame

GALLERY, SEVENS, KOENIGSBERG = (GAMES[name] for name in ("bildergalerie", "sieben_bis_as", "koenigsbergerin"))
SAMPLES = Path(__file__).parent / "samples"
DATABASE, BACKUP = "patience.sqlite3", "patience.backup"
PAGE = 4096
DAY = date(2027, 1, 1)


def play(saved, moves=1, choice=0):
    """The same moves each time. In Bildergalerie's deal 1994 they never run out."""
    history = saved.history
    for _ in range(moves):
        history.play(history.game.moves(history.position)[-1 - choice])
    return saved


def begun(deal=1994, moves=0, game=GALLERY, **fields):
    return play(SavedGame(History.of_deal(game, deal), **{"dealt": DAY} | fields), moves)


def won(seed, **fields):
    """A Königsbergerin whose cards come from the kings down, so that they all go straight home."""
    chance = random.Random(seed)
    deck = sorted(chance.sample(KOENIGSBERG.pack, len(KOENIGSBERG.pack)), key=lambda card: -card.rank)
    for _ in range(8):  # the aces go up by themselves, and their places tell the decks apart
        deck.insert(chance.randrange(20), deck.pop())
    history = History(KOENIGSBERG, deck)
    while history.position["talon"]:
        history.play(Move.parse("deal"))
    for move in finishing_moves(KOENIGSBERG, history.position):
        history.play(move)
    assert KOENIGSBERG.won(history.position)
    return SavedGame(history, **{"dealt": DAY} | fields)


def finish(store, saved, day=DAY):
    outcome = "won" if saved.history.game.won(saved.history.position) else "abandoned"
    return store.finish(saved, outcome, day)


def past(store):
    """The results of all games, the newest first."""
    results = [result for game in GAMES.values() for result in store.past_games(game, limit=9999)]
    stamps = store.read(lambda db: dict(db.execute("SELECT key, stamp FROM games")))
    return sorted(results, key=lambda result: (result.finished, stamps.get(result.key, 0)), reverse=True)


def last_played(store):
    return (result := store.last_result()) and store.history_of(result)


def merge(store, data, **options):
    return list(store.merge(data, **options))[-1]


def described(history):
    return history.game.name, history.deal, history.deck, history.moves, history.cursor, history.position


def warnings(store):
    return list(iter(store.take_warning, None))


def kinds_of_warnings(store):
    return [warning.kind for warning in warnings(store)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sql(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def everything(store):
    """All that the program can learn from a store."""
    shown = {"settings": store.settings(), "in progress": store.games_in_progress()}
    shown["past"] = [(result, store.history_of(result) is None) for result in past(store)]
    for game in GALLERY, SEVENS, KOENIGSBERG:
        saved = store.unfinished(game)
        shown[game.name] = (
            saved and (described(saved.history), saved.seconds, saved.aided, saved.daily, saved.joined),
            store.unfinished_games(game),
            store.statistics(game),
            store.has_seen(game, game.deck(7)),
            store.best(game, aided=False),
            store.best(game, aided=True),
            store.days_won(game),
            store.reviews(game, 99),
            store.attempts(game),
        )
    return shown


def assert_shows(store, sample):
    """All that the release which wrote the sample has shown of it."""
    for name, shown in json.loads((sample / "shown.json").read_bytes()).items():
        game = GAMES[name]
        results = [
            list(result._replace(practice=not result.practice)[2:]) for result in store.past_games(game)
        ]
        assert json.loads(json.dumps(results, default=str)) == shown["results"]
        games = [store.unfinished(game, each.key) for each in store.unfinished_games(game)]
        assert [
            [saved.history.deal, saved.row.moves, saved.history.cursor, saved.seconds, saved.aided]
            for saved in games
        ] == shown["unfinished"]
        assert list(store.statistics(game)[:8]) == shown["statistics"]
        assert sorted(map(str, store.days_won(game))) == shown["days won"]


def assert_playable(store):
    saved = begun(deal=4711, moves=1)
    store.save(saved)
    store.save(play(saved))
    assert described(store.unfinished().history) == described(saved.history)
    store.set_name(finish(store, saved), "Neu")
    assert store.statistics(GALLERY).recent[-1].name == "Neu"
    store.set_setting("scale", "3")
    assert store.settings()["scale"] == "3"


def fill(folder, results):
    """With copies of its one result, whose names can be found in the file's bytes."""
    columns = [name for _, name, *_ in sql(folder, "PRAGMA table_info(games)")]
    own = {"key": "n", "deck": "n", "stamp": "n", "name": "printf('<%d>', n)"}
    sql(
        folder,
        f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < {results - 1})"
        f" INSERT INTO games SELECT {', '.join(own.get(name, name) for name in columns)} FROM numbers, games",
    )


def zero_page(folder, number):
    """Counted from 0. Returns what it held."""
    with (folder / DATABASE).open("r+b") as file:
        file.seek(number * PAGE)
        page = file.read(PAGE)
        file.seek(number * PAGE)
        file.write(bytes(PAGE))
    return page


@contextmanager
def _in_transaction(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)
        yield


def a_reader(folder):
    return _in_transaction(folder / DATABASE, "BEGIN", "PRAGMA user_version")


def a_writer(folder):
    return _in_transaction(folder / DATABASE, "BEGIN EXCLUSIVE")


def a_hanging_copy(folder):
    return _in_transaction(folder / "patience.lock", "PRAGMA journal_mode = OFF", "BEGIN IMMEDIATE")


@contextmanager
def a_full_disk(folder, room=0):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


class Interrupt(KeyboardInterrupt):
    """Not the Ctrl+C of whoever runs the tests."""


@contextmanager
def interrupt_after(lines):
    """Ctrl+C strikes after so many lines of the store's and the session's code, if it gets that far."""

    def trace(frame, event, argument):
        nonlocal lines
        if not frame.f_globals.get("__name__", "").startswith(
            ("patience.storage", "patience.session.game", "patience.session.saving")
        ):
            return None
        if event == "line" and (lines := lines - 1) < 0:
            raise Interrupt
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)


LOCKS = [a_reader, a_writer, a_hanging_copy]
