"""The backup never loses a game, and the file is used as SQLite's documentation asks."""

import random
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from patience.rules import GAMES
from patience.storage import contents, database, retrying
from patience.storage.rows import GameRow

from .playing import BACKUP, DATABASE, GALLERY, begun, finish, kinds_of_warnings, past, play, sql


def backed_up(folder):
    """The number of moves of each game in the backup."""
    rows = contents.of_file(folder / BACKUP, GAMES)
    return {row.key: len(row.moves.split()) for row in rows if isinstance(row, GameRow)}


def test_an_older_database_that_is_put_back_does_not_empty_the_backup(folder, open_store):
    store = open_store()
    older = (folder / DATABASE).read_bytes()
    for deal in range(1, 6):
        finish(store, begun(deal, moves=1))
    store.close()
    (folder / DATABASE).write_bytes(older)
    finish(store := open_store(), begun(6, moves=1))
    store.close()
    (folder / DATABASE).unlink()
    assert [result.deal for result in past(open_store())] == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("mishap", ["older file", "folder deleted"])
def test_a_mishap_just_before_the_exit_costs_nothing(folder, open_store, mishap):
    first = open_store()
    results = [finish(first, begun(1))]
    first.close()
    store, older = open_store(), (folder / DATABASE).read_bytes()
    results.append(finish(store, begun(2)))
    (folder / DATABASE).write_bytes(older) if mishap == "older file" else shutil.rmtree(folder)
    store.close()
    assert set(backed_up(folder)) == {result.key for result in results}


@pytest.mark.parametrize("wrong", ["ddal", "dfal"])
@pytest.mark.parametrize("then", ["closed", "finished", "played on and killed"])
def test_a_changed_move_is_restored_from_the_backup(folder, open_store, wrong, then):
    store, saved = open_store(), begun(moves=40)
    finish(store, saved) if then == "finished" else store.save(saved)
    store.close()
    if then == "played on and killed":
        open_store(keeps_backup=False).save(play(saved, 2))
    sql(folder, f"UPDATE games SET moves = replace(moves, 'deal', '{wrong}')")
    store = open_store()
    history = store.history_of(store.last_result()) if then == "finished" else store.unfinished().history
    assert history.moves == saved.history.moves[:40]
    store.close()
    assert (kinds_of_warnings(store), list(backed_up(folder).values())) == (["damaged"], [40])


@pytest.mark.parametrize("seed", range(4))
def test_no_backup_loses_a_game_or_a_move_however_copies_start_and_end(folder, open_store, seed):
    chance, copies = random.Random(seed), [open_store(), open_store()]
    files, kept = [(folder / DATABASE).read_bytes()], {}
    for step in range(1, 40):
        store = copies[number := chance.randrange(2)]
        match chance.randrange(8):
            case 0 | 1:
                store.close()
                files.append((folder / DATABASE).read_bytes())
                assert all(result.key in backed_up(folder) for result in past(store))
                copies[number] = open_store()
            case 2:  # killed
                copies[number] = open_store()
            case 3:
                (folder / DATABASE).write_bytes(chance.choice(files)[: chance.choice([None, None, 9000])])
            case 4:
                finish(store, begun(step, moves=1))
            case _:
                store.save(play(store.unfinished(GALLERY) or begun()))
        before, kept = kept, backed_up(folder)
        assert all(kept.get(key, -1) >= moves for key, moves in before.items())
    assert len(kept) > 1


def test_a_game_that_does_not_replay_stops_neither_the_exit_nor_the_backup(store, folder, open_store):
    """As rules with a fault may write it."""
    result, saved = finish(store, begun(1)), begun(moves=3)
    saved.history.moves.reverse()
    store.save(saved)
    store.close()
    assert (backed_up(folder).keys(), kinds_of_warnings(store)) == ({result.key, saved.row.key}, [])
    later = open_store()
    assert later.unfinished().history.cursor < 3
    later.close()
    assert kinds_of_warnings(later) == ["damaged"]


def test_a_database_and_a_backup_without_their_headers_are_both_kept_untouched(folder, open_store):
    finish(store := open_store(), begun(1))
    store.close()
    for name in DATABASE, BACKUP:
        (folder / name).write_bytes(bytes(512) + (folder / name).read_bytes()[512:])
    damaged = {(folder / name).suffix: (folder / name).read_bytes() for name in (DATABASE, BACKUP)}
    for _ in range(2):
        open_store().close()
    assert sorted((path.suffix, path.read_bytes()) for path in folder.glob("*-damaged-*")) == sorted(
        damaged.items()
    )


def test_a_later_releases_backup_stays(folder, open_store):
    open_store().close()
    with closing(sqlite3.connect(folder / BACKUP)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (folder / BACKUP).read_bytes()
    finish(store := open_store(), begun())
    store.close()
    assert (folder / BACKUP).read_bytes() == before


def test_a_writer_waits_for_another_programs_lock(store, folder, monkeypatch):
    monkeypatch.setattr(retrying, "LOCK_TIMEOUT", 60)
    other = sqlite3.connect(folder / DATABASE, isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    (release := threading.Timer(0.1, other.close)).start()
    store.save(begun())
    release.join()
    assert not store.pending


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="the open files cannot be listed")
def test_no_open_file_is_replaced_where_the_system_forbids_that(sample, folder, open_store, monkeypatch):
    replace = Path.replace

    def as_on_windows(draft, path):
        held = set()
        for descriptor in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                held.add(descriptor.readlink())
        assert not held & {draft.resolve(), path.resolve()}
        replace(draft, path)

    monkeypatch.setattr(database, "_OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    first, second = open_store(), open_store()
    results = past(first)
    sample.write_bytes(b"garbage")
    assert past(second) == results
    first.close()
