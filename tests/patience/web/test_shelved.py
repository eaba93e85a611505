"""Tabs and their shelf, with each step of the browser under the test's control."""

import random
from collections import deque
from itertools import count

import pytest

from patience.files import FolderFiles
from patience.web.shelved import ShelvedStore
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
    """Puts wait until `work` is called, and a tab sees the shelf only when `show` is."""

    def __init__(self, folder):
        self.shelf = {}
        self.full = False
        self.asked_to_persist = 0
        self.puts = deque()
        self.downloads = folder / "downloads"
        self._folders = (folder / str(number) for number in count())

    def open(self):
        tab = ShelfOfTab(self)
        tab.folder = next(self._folders)
        tab.store = ShelvedStore(tab.folder, tab, FolderFiles(self.downloads))
        return tab

    def work(self):
        while self.puts:
            tab, key, content, replaced = self.puts.popleft()
            if not self.full:
                self.shelf = {k: v for k, v in self.shelf.items() if k not in replaced} | {key: content}
            tab.hear(key, not self.full)

    def show(self, tab):
        self.work()
        tab.see(copies := tab.copies())
        for _ in range(3 * len(copies)):
            tab.store.shelve()
        self.work()

    def deals(self):
        return sorted(result.deal for result in past(self.open().store))


class ShelfOfTab:
    def __init__(self, browser):
        self.browser = browser
        self.known = set()

    def copies(self):
        """Each is shown once."""
        copies = {key: content for key, content in self.browser.shelf.items() if key not in self.known}
        self.known |= set(copies)
        return copies

    def persist(self):
        self.browser.asked_to_persist += 1

    def put(self, key, content, replaced):
        self.known.add(key)
        self.browser.puts.append((self, key, content, set(replaced)))

    def watch(self, see, hear):
        self.see, self.hear = see, hear

    def give_up(self, deal):
        finish(self.store, begun(deal, moves=1))
        self.store.shelve()


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


def test_each_change_replaces_the_one_copy_and_no_change_puts_none(browser):
    store, saved = browser.open().store, begun()
    for _ in range(3):
        store.save(play(saved))
        store.shelve()
    browser.work()
    store.unfinished()
    store.shelve()
    reopened = browser.open().store
    assert reopened.unfinished().history.moves == saved.history.moves
    assert (len(browser.shelf), len(browser.puts)) == (1, 0)


def test_a_tab_follows_another_without_writing(browser):
    first = browser.open()
    browser.work()
    second = browser.open()
    first.give_up(1)
    browser.work()
    keys = set(browser.shelf)
    browser.show(second)
    assert (len(past(second.store)), set(browser.shelf)) == (1, keys)


def test_tabs_that_write_at_once_and_close_lose_nothing(browser):
    for deal, tab in enumerate([browser.open(), browser.open()], 1):
        tab.give_up(deal)
    browser.work()
    assert len(browser.shelf) == 2
    assert browser.deals() == [1, 2]


@pytest.mark.slow
def test_many_copies_are_put_together_at_the_next_start(browser):
    for deal in range(1, 13):
        browser.open().give_up(deal)
        browser.work()
    assert (len(browser.shelf) < 6, browser.deals()) == (True, list(range(1, 13)))
    assert browser.asked_to_persist == 1


@pytest.mark.slow
def test_what_a_move_writes_does_not_grow_with_the_past(browser):
    tab = browser.open()
    tab.give_up(1)
    fill(tab.folder, 2000)
    browser.shelf, sizes = {"past": (tab.folder / "patience.sqlite3").read_bytes()}, []
    browser.puts.clear()
    store = browser.open().store
    for deal in range(2, 40):
        store.save(saved := begun(deal, moves=1))
        store.shelve()
        finish(store, saved)
        store.shelve()
        sizes += [len(content) for _, _, content, _ in browser.puts]
        browser.work()
    assert max(sizes) < 64_000 < len(browser.shelf["past"]) / 5
    assert len(browser.deals()) == 2038


def test_a_tab_is_overtaken_by_another(browser):
    first = browser.open()
    first.store.save(mine := begun(moves=1))
    first.store.shelve()
    browser.work()
    second = browser.open().store
    second.save(play(second.unfinished()))
    second.shelve()
    browser.show(first)
    assert first.store.as_stored(mine).history.cursor == 2
    assert not first.store.save(play(mine, choice=1))


def test_the_copies_of_the_last_release_open_whole_and_become_one(browser):
    browser.shelf = {path.stem: path.read_bytes() for path in (SAMPLES / "shelf-2").glob("*.sqlite3")}
    for _ in range(2):
        assert_shows(browser.open().store, SAMPLES / "shelf-2")
        browser.work()
        assert len(browser.shelf) == 1


def test_a_file_that_is_merged_reaches_the_shelf(browser):
    store = browser.open().store
    for _ in store.merge((SAMPLES / "folder-1" / "patience.sqlite3").read_bytes()):
        store.shelve()
    browser.work()
    assert_shows(browser.open().store, SAMPLES / "folder-1")


def test_a_change_that_is_not_yet_shelved_survives_the_other_tabs_copy(browser):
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


def test_without_a_shelf_the_game_is_kept_for_as_long_as_the_tab(tmp_path):
    store = ShelvedStore(tmp_path, None, FolderFiles(tmp_path))
    store.save(begun(moves=2))
    store.shelve()
    assert (store.denied, store.unfinished(GALLERY).history.cursor) == (True, 2)


def test_a_damaged_copy_becomes_a_download(browser):
    browser.shelf = {"a": b"rubbish" * 100}
    (warning,) = warnings(browser.open().store)
    assert (warning.kind, warning.path.parent) == ("damaged", browser.downloads)
    assert warning.path.read_bytes() == b"rubbish" * 100


def test_a_copy_of_version_1_is_migrated(browser):
    browser.shelf = {"a": (SAMPLES / "version-1.sqlite3").read_bytes()}
    deals = browser.deals()
    browser.work()
    assert deals
    assert ("a" in browser.shelf, browser.deals()) == (False, deals)


@pytest.mark.parametrize("larger", ["ours", "newer"])
def test_a_newer_releases_copy_stays_and_so_does_ours(browser, larger):
    tab = browser.open()
    tab.give_up(1)
    browser.work()
    (ours,) = browser.shelf.values()
    sql(tab.folder, "PRAGMA user_version = 99")
    newer = (tab.folder / "patience.sqlite3").read_bytes()
    browser.shelf = {"ours": ours, "newer": newer}
    browser.shelf[larger] += bytes(8192)
    newer = browser.shelf["newer"]
    browser.open().give_up(2)
    browser.work()
    assert browser.shelf.pop("newer") == newer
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
