"""Tabs and their storage, with each step of the browser under the test's control."""

import random
from collections import deque
from functools import partial
from itertools import count

import pytest

from patience.files import FolderFiles
from patience.rules import GAMES
from patience.web.tab_store import TabStore
from tests.patience.storage.playing import (
    GALLERY,
    SAMPLES,
    assert_shows,
    begun,
    fill,
    finish,
    past,
    play,
    sql,
    warnings,
)


class Browser:
    """Puts wait until `work` is called, and a tab sees the storage only when `show` is."""

    def __init__(self, folder):
        self.stored = {}
        self.full = False
        self.unreadable = []
        self.asked_to_persist = 0
        self.puts = deque()
        self.downloads = folder / "downloads"
        self._folders = (folder / str(number) for number in count())

    def open(self):
        tab = StorageOfTab(self)
        tab.folder = next(self._folders)
        tab.store = TabStore(tab.folder, GAMES, tab, partial(FolderFiles(self.downloads).save, ""))
        return tab

    def work(self):
        while self.puts:
            tab, key, content, replaced = self.puts.popleft()
            if not self.full:
                self.stored = {k: v for k, v in self.stored.items() if k not in replaced} | {key: content}
            tab.on_saved(key, not self.full)

    def show(self, tab):
        self.work()
        tab.on_snapshots(copies := tab.snapshots())
        for _ in range(3 * len(copies)):
            tab.store.sync()
        self.work()

    def deals(self):
        return sorted(result.deal for result in past(self.open().store))


class StorageOfTab:
    def __init__(self, browser):
        self.browser = browser
        self.known = set()

    def snapshots(self):
        """Each is shown once."""
        copies = {key: content for key, content in self.browser.stored.items() if key not in self.known}
        self.known |= set(copies)
        return copies

    def unreadable(self):
        return self.browser.unreadable

    def persist(self):
        self.browser.asked_to_persist += 1

    def put(self, key, content, replaced):
        self.known.add(key)
        self.browser.puts.append((self, key, content, set(replaced)))

    def watch(self, on_snapshots, on_saved):
        self.on_snapshots, self.on_saved = on_snapshots, on_saved

    def give_up(self, deal):
        finish(self.store, begun(deal, moves=1))
        self.store.sync()


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


def test_each_change_replaces_the_one_copy_and_no_change_puts_none(browser):
    store, saved = browser.open().store, begun()
    for _ in range(3):
        store.save(play(saved))
        store.sync()
    browser.work()
    store.unfinished()
    store.sync()
    reopened = browser.open().store
    assert reopened.unfinished().history.moves == saved.history.moves
    assert (len(browser.stored), len(browser.puts)) == (1, 0)


def test_a_tab_follows_another_without_writing(browser):
    first = browser.open()
    browser.work()
    second = browser.open()
    first.give_up(1)
    browser.work()
    keys = set(browser.stored)
    browser.show(second)
    assert (len(past(second.store)), set(browser.stored)) == (1, keys)


def test_tabs_that_write_at_once_and_close_lose_nothing(browser):
    for deal, tab in enumerate([browser.open(), browser.open()], 1):
        tab.give_up(deal)
    browser.work()
    assert len(browser.stored) == 2
    assert browser.deals() == [1, 2]


@pytest.mark.slow
def test_many_copies_are_put_together_at_the_next_start(browser):
    for deal in range(1, 13):
        browser.open().give_up(deal)
        browser.work()
    assert (len(browser.stored) < 6, browser.deals()) == (True, list(range(1, 13)))
    assert browser.asked_to_persist == 1


@pytest.mark.slow
def test_what_a_move_writes_does_not_grow_with_the_past(browser):
    tab = browser.open()
    tab.give_up(1)
    fill(tab.folder, 2000)
    browser.stored, sizes = {"past": (tab.folder / "patience.sqlite3").read_bytes()}, []
    browser.puts.clear()
    store = browser.open().store
    for deal in range(2, 40):
        store.save(saved := begun(deal, moves=1))
        store.sync()
        finish(store, saved)
        store.sync()
        sizes += [len(content) for _, _, content, _ in browser.puts]
        browser.work()
    assert max(sizes) < 80_000 < len(browser.stored["past"]) / 5
    assert len(browser.deals()) == 2038


def test_a_tab_is_overtaken_by_another(browser):
    first = browser.open()
    first.store.save(mine := begun(moves=1))
    first.store.sync()
    browser.work()
    second = browser.open().store
    second.save(play(second.unfinished()))
    second.sync()
    browser.show(first)
    assert first.store.as_stored(mine).history.cursor == 2
    assert not first.store.save(play(mine, choice=1))


def test_the_player_is_told_once_of_each_snapshot_that_cannot_be_read(browser):
    told = []
    for browser.unreadable in ["a"], ["a"], ["a", "b"]:
        told.append([warning.kind for warning in warnings(browser.open().store)])
        browser.work()
    assert told == [["unreadable"], [], ["unreadable"]]


@pytest.mark.parametrize("sample", ["shelf-2", "shelf-3"])
def test_the_copies_of_earlier_releases_open_whole_and_become_one(browser, sample):
    browser.stored = {path.stem: path.read_bytes() for path in (SAMPLES / sample).glob("*.sqlite3")}
    for _ in range(2):
        assert_shows(browser.open().store, SAMPLES / sample)
        browser.work()
        assert len(browser.stored) == 1


def test_a_file_that_is_merged_reaches_the_storage(browser):
    store = browser.open().store
    for _ in store.merge((SAMPLES / "folder-1" / "patience.sqlite3").read_bytes()):
        store.sync()
    browser.work()
    assert_shows(browser.open().store, SAMPLES / "folder-1")


def test_a_change_that_is_not_yet_saved_survives_the_other_tabs_copy(browser):
    first = browser.open()
    browser.work()
    browser.open().give_up(1)
    finish(first.store, begun(2, moves=1))
    browser.show(first)
    assert browser.deals() == [1, 2]


@pytest.mark.parametrize("refused", [1, 12])
def test_a_refused_copy_is_reported_and_made_up_for(browser, refused):
    first, second, browser.full = browser.open(), browser.open(), True
    for deal in range(1, refused + 1):
        first.give_up(deal)
    browser.work()
    assert (first.store.denied, second.store.denied) == (True, False)
    browser.full = False
    second.give_up(refused + 1)
    first.give_up(refused + 2)
    browser.work()
    assert browser.deals() == list(range(1, refused + 3))


def test_without_storage_the_game_is_kept_for_as_long_as_the_tab(tmp_path):
    store = TabStore(tmp_path, GAMES, None, FolderFiles(tmp_path))
    store.save(begun(moves=2))
    store.sync()
    assert (store.denied, store.unfinished(GALLERY).history.cursor) == (True, 2)


def test_a_damaged_copy_becomes_a_download(browser):
    browser.stored = {"a": b"rubbish" * 100}
    (warning,) = warnings(browser.open().store)
    assert (warning.kind, warning.path.parent) == ("damaged", browser.downloads)
    assert warning.path.read_bytes() == b"rubbish" * 100


def test_a_copy_of_version_1_is_migrated(browser):
    browser.stored = {"a": (SAMPLES / "version-1.sqlite3").read_bytes()}
    deals = browser.deals()
    browser.work()
    assert deals
    assert ("a" in browser.stored, browser.deals()) == (False, deals)


@pytest.mark.parametrize("larger", ["ours", "newer"])
def test_a_newer_releases_copy_stays_and_so_does_ours(browser, larger):
    tab = browser.open()
    tab.give_up(1)
    browser.work()
    (ours,) = browser.stored.values()
    sql(tab.folder, "PRAGMA user_version = 99")
    newer = (tab.folder / "patience.sqlite3").read_bytes()
    browser.stored = {"ours": ours, "newer": newer}
    browser.stored[larger] += bytes(8192)
    newer = browser.stored["newer"]
    browser.open().give_up(2)
    browser.work()
    assert browser.stored.pop("newer") == newer
    assert 1 in browser.deals()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_events_loses_or_doubles_a_result(browser, seed):
    chance, tabs, deals = random.Random(seed), [browser.open() for _ in range(3)], []
    for deal in range(1, 40):
        number = chance.randrange(3)
        match chance.randrange(5):
            case 0:
                browser.work()
            case 1:
                browser.show(tabs[number])
            case 2:
                tabs[number] = browser.open()
            case _:
                tabs[number].give_up(deal)
                deals.append(deal)
    browser.show(tabs[0])
    assert browser.deals() == deals
