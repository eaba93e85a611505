"""Locks, full disks, missing folders and newer files, and the read-only store."""

import itertools
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from unittest.mock import Mock

import pytest

from patience.storage import files, retrying
from patience.storage.records import StoreWarning
from patience.storage.schema import VERSION

from .playing import (
    BACKUP,
    DATABASE,
    LOCKS,
    SEVENS,
    Interrupt,
    a_full_disk,
    a_hanging_copy,
    a_reader,
    assert_playable,
    begun,
    contents,
    everything,
    finish,
    interrupt_after,
    kinds_of_warnings,
    past,
    play,
    sql,
    warnings,
    won,
)


@contextmanager
def a_file_for_a_folder(folder):
    away = folder.rename(folder.with_name("away"))
    folder.write_text("mine")
    yield
    assert folder.read_text() == "mine"
    folder.unlink()
    away.rename(folder)


@contextmanager
def an_unwritable_folder(folder):
    (lock := folder / "patience.lock").unlink(missing_ok=True)
    lock.mkdir()  # unlike permissions, this stops an administrator too
    yield
    lock.rmdir()


OBSTACLES = [*LOCKS, an_unwritable_folder, a_full_disk, partial(a_full_disk, room=30_000)]


def pass_time(store, start, end):
    for tick in range(start * 10, end * 10):
        store.retry(tick / 10)


def play_a_little(store):
    store.save(play(store.unfinished() or begun(), 2))
    store.set_name(finish(store, won(5)), "Ada")
    store.set_setting("scale", "3")


@pytest.mark.slow
@pytest.mark.parametrize("from_the_start", [False, True])
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_what_was_missed_is_shown_at_once_and_stored_later(
    sample, folder, open_store, obstacle, from_the_start
):
    store = None if from_the_start else open_store()
    with obstacle(folder):
        store = store or open_store()
        play_a_little(store)
        pass_time(store, 0, 2)
        shown = everything(store)
        assert store.pending
        assert store.best(SEVENS, aided=False)[0].name == "Jürgen"
        assert (past(store)[0].name, store.unfinished().history.cursor) == ("Ada", 5)
    pass_time(store, 2, 3)
    assert not store.pending
    store.close()
    assert sorted(contents(folder)) == [BACKUP, "patience.lock", DATABASE]
    assert everything(open_store(read_only=True)) == shown
    assert warnings(store) == []


@pytest.mark.parametrize("obstacle", [a_reader, a_full_disk, a_file_for_a_folder])
def test_each_long_spell_is_reported_once_and_so_is_its_end(store, folder, obstacle):
    for start in (0, 100):
        with obstacle(folder):
            finish(store, begun(1 + start))
            pass_time(store, start, start + 2)
            assert warnings(store) == []
            pass_time(store, start + 2, start + 9)
            assert warnings(store) == [StoreWarning("unwritable", folder)]
        pass_time(store, start + 9, start + 12)
        assert warnings(store) == [StoreWarning("resumed", folder)]
    assert sql(folder, "SELECT deal FROM games ORDER BY deal") == [(1,), (101,)]


def test_what_is_done_without_sight_of_the_file_still_comes_last(folder, open_store, monkeypatch):
    monkeypatch.setattr(time, "time_ns", itertools.count(2 * 10**18, 10**9).__next__)
    earlier = open_store()
    for deal in (1, 2):
        earlier.set_setting("scale", str(deal))
        earlier.save(begun(deal))
        finish(earlier, won(deal))
    with a_file_for_a_folder(folder):
        store = open_store()
        store.set_setting("scale", "0")
        store.save(begun(game=SEVENS))
        again = finish(store, won(2))
    store.retry(0)
    assert (store.settings(), store.games_in_progress()[0]) == ({"scale": "0"}, SEVENS)
    assert past(store)[0] == again._replace(aided=True)


def test_a_folder_that_goes_away_and_comes_back_gets_what_it_missed(store, folder, open_store):
    finish(store, begun(1))
    away = folder.rename(folder.with_name("away"))
    finish(store, begun(2))
    shutil.rmtree(folder)
    away.rename(folder)
    store.close()
    assert [result.deal for result in past(open_store())] == [2, 1]


def test_retrying_is_free_without_need_and_pauses_otherwise(store, folder, monkeypatch):
    monkeypatch.setattr(files, "locked", tries := Mock(wraps=files.locked))
    pass_time(store, 0, 5)
    assert tries.call_count == 0
    with a_reader(folder):
        store.save(begun())
        tries.reset_mock()
        pass_time(store, 5, 10)
    assert tries.call_count == 10


def test_a_lock_is_waited_for_briefly_and_only_once(store, folder, monkeypatch):
    monkeypatch.setattr(files, "locked", tries := Mock(wraps=files.locked))
    with a_hanging_copy(folder):
        assert_playable(store)
    assert 0 < sum(call.args[1] for call in tries.call_args_list) < 0.05


def test_a_copy_that_only_read_during_a_lock_sees_the_others_again(store, folder, open_store):
    with a_hanging_copy(folder):
        assert past(store) == []
    result = finish(open_store(), begun())
    assert past(store) == [result]


@pytest.mark.parametrize("end", ["closed", "killed"])
@pytest.mark.parametrize("lock", LOCKS)
def test_a_lock_that_outlasts_the_run_costs_nothing(store, folder, open_store, lock, end):
    with lock(folder):
        play_a_little(store)
        shown = everything(store)
        store.close() if end == "closed" else store.retry(0)
        second = open_store()
        assert everything(second) == shown
        second.close()
    assert everything(open_store()) == shown
    assert sorted(contents(folder)) == [BACKUP, "patience.lock", DATABASE]


@pytest.mark.slow
def test_an_interrupt_anywhere_during_a_lock_costs_no_move(store, folder, open_store, monkeypatch):
    monkeypatch.setattr(retrying, "LOCK_TIMEOUT", 0)
    saved = begun()
    with a_hanging_copy(folder):
        for lines in itertools.count():
            store.save(saved)
            saved.taken_over += 1
            with suppress(Interrupt), interrupt_after(lines):
                store.save(saved)
                break
    store.close()
    assert open_store().unfinished().taken_over == saved.taken_over > 100


def test_a_disk_with_a_little_room_still_keeps_the_last_win(store, folder, open_store):
    with a_full_disk(folder, room=4096):
        result = finish(store, won(1))
        store.close()
    assert past(open_store()) == [result]


@pytest.mark.parametrize("in_mid_run", [False, True])
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_file_is_left_untouched(sample, folder, open_store, in_mid_run, journal):
    running = open_store() if in_mid_run else None
    sql(folder, f"PRAGMA journal_mode = {journal}")
    sql(folder, f"PRAGMA user_version = {VERSION + 1}")
    before = contents(folder)
    store = running or open_store()
    assert_playable(store)
    pass_time(store, 0, 9)
    store.close()
    assert warnings(store) == [StoreWarning("newer", sample)]
    assert contents(folder) == before


def test_a_version_that_is_still_in_a_write_ahead_log_counts(sample, open_store):
    with closing(sqlite3.connect(sample)) as later_release:
        later_release.execute("PRAGMA journal_mode = WAL")
        later_release.execute(f"PRAGMA user_version = {VERSION + 1}")
        before = sample.read_bytes()
        assert kinds_of_warnings(open_store()) == ["newer"]
        assert sample.read_bytes() == before


def test_a_file_that_another_program_has_given_a_write_ahead_log_is_still_ours(sample, open_store):
    with closing(sqlite3.connect(sample, isolation_level=None)) as browser:
        browser.execute("PRAGMA journal_mode = WAL")
        browser.execute("UPDATE settings SET value = 'en'")
        assert_playable(store := open_store())
    store.close()
    assert open_store().settings() == {"language": "en", "scale": "3"}
    assert warnings(store) == []


def test_a_read_only_store_creates_no_folder(folder, open_store):
    assert_playable(store := open_store(read_only=True))
    pass_time(store, 0, 9)
    store.close()
    assert warnings(store) == []
    assert not folder.exists()


@pytest.mark.parametrize("state", ["sound", "damaged", "killed while writing"])
def test_a_read_only_store_shows_what_is_stored_and_changes_nothing(sample, folder, open_store, state):
    if state == "damaged":
        sql(folder, "DROP TABLE settings")
    elif state == "killed while writing":
        with closing(sqlite3.connect(sample)) as db:
            db.execute("PRAGMA synchronous = OFF")  # makes the journal valid from its first byte
            db.execute("DELETE FROM settings")
            left_behind = contents(folder)
        for name, data in left_behind.items():
            (folder / name).write_bytes(data)
    before = contents(folder)
    store = open_store(read_only=True)
    assert store.unfinished().seconds == 61.25
    assert store.statistics(SEVENS).won == 1
    assert_playable(store)
    store.close()
    assert warnings(store) == []
    assert contents(folder) == before
