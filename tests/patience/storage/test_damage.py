"""Damaged files: all that can be read is kept, and nothing else is taken for damage."""

import random
import re
import shutil
import sqlite3
from functools import partial
from unittest.mock import Mock

import pytest

from patience.storage import schema

from .playing import (
    BACKUP,
    DATABASE,
    GALLERY,
    KOENIGSBERG,
    PAGE,
    a_full_disk,
    assert_playable,
    begun,
    contents,
    described,
    everything,
    fill,
    finish,
    kinds_of_warnings,
    merge,
    past,
    play,
    sql,
    warnings,
    won,
    zero_page,
)

RUINS = {
    "empty": lambda data: b"",
    "one byte": lambda data: data[:1],
    "header only": lambda data: data[:100],
    "header zeroed": lambda data: bytes(512) + data[512:],
    "first page zeroed": lambda data: bytes(PAGE) + data[PAGE:],
    "half": lambda data: data[: len(data) // 2],
    "last page missing": lambda data: data[:-PAGE],
    "last sector missing": lambda data: data[:-512],
    "last byte missing": lambda data: data[:-1],
    "random": lambda data: random.Random(1).randbytes(len(data)),
    "random after the header": lambda data: data[:100] + random.Random(1).randbytes(len(data) - 100),
    "zeros after the first page": lambda data: data[:PAGE].ljust(len(data), b"\0"),
    "unknown kind of journal": lambda data: data[:18] + b"\x09" + data[19:],
}
WRONG_IN_ANY_VERSION = [
    "PRAGMA user_version = 0",
    "PRAGMA user_version = -1",
    f"PRAGMA user_version = {2**30 + 3}",
    "DROP TABLE settings",
    "ALTER TABLE {results} DROP COLUMN name",
    "UPDATE settings SET value = NULL",
    "UPDATE settings SET value = CAST(x'ff' AS TEXT)",
    "UPDATE {games} SET deck = 'AS AS'",
    "UPDATE {games} SET deal = deal + 1",
    "UPDATE {games} SET deal = 'x'",
    "UPDATE {games} SET cursor = -1",
    "UPDATE {games} SET cursor = 999",
    "UPDATE {games} SET seconds = 1e999",
    "UPDATE {games} SET revision = 9223372036854775807",
    "UPDATE {results} SET score = 'many'",
    "UPDATE {results} SET seconds = -1",
    "UPDATE {results} SET deal = 0",
    "UPDATE {results} SET name = x'00'",
    "UPDATE {results} SET finished = 'yesterday'",
]
WRONG_VALUES = [
    *((1, statement.format(games="sittings", results="results")) for statement in WRONG_IN_ANY_VERSION),
    *((2, statement.format(games="games", results="results")) for statement in WRONG_IN_ANY_VERSION),
    *((3, statement.format(games="games", results="games")) for statement in WRONG_IN_ANY_VERSION),
    *((4, statement.format(games="games", results="games")) for statement in WRONG_IN_ANY_VERSION),
    (1, "PRAGMA user_version = 2"),
    (1, "UPDATE moves SET move = 'nonsense'"),
    (1, "UPDATE moves SET move = NULL"),
    (1, "DELETE FROM moves WHERE number = 1"),
    (1, "UPDATE sittings SET ended = 2"),
    (1, "UPDATE results SET won = 2"),
    (2, "PRAGMA user_version = 3"),
    (2, "UPDATE results SET outcome = 'drawn'"),
    (3, "PRAGMA user_version = 1"),
    (3, "UPDATE games SET moves = 'nonsense'"),
    (3, "UPDATE games SET joined = '99 x'"),
    (3, "UPDATE games SET daily = 'Monday'"),
    (3, "UPDATE games SET state = 'drawn'"),
    (4, "PRAGMA user_version = 3"),
    (4, "DROP TABLE cached_totals"),
    (4, "INSERT INTO cached_totals VALUES ('bildergalerie', '2000-01-01', 0, '[1, 2')"),
    (4, "UPDATE games SET moves = moves || ' deal' WHERE state = 'won'"),
    (4, "UPDATE games SET dealt = ''"),
    (4, "UPDATE decks SET revealed = 'once'"),
    (4, "UPDATE reviews SET findings = '[[1, 2, 3]]'"),
    (4, "UPDATE reviews SET cost = 7"),
    (4, "UPDATE attempts SET day = 'Monday'"),
]
ILLEGAL_THIRD_MOVE = {
    1: "UPDATE moves SET move = 'a1-a1' WHERE number = 3 AND move = 'h7-h8'",
    2: "UPDATE games SET moves = replace(moves, 'deal h8-h7 h7-h8', 'deal h8-h7 a1-a1')",
}
ILLEGAL_THIRD_MOVE[3] = ILLEGAL_THIRD_MOVE[4] = ILLEGAL_THIRD_MOVE[2]


def assert_set_aside_once(open_store, sample):
    damaged = sample.read_bytes()
    store = open_store()
    everything(store)
    assert_playable(store)
    (warning,) = warnings(store)
    assert warning.kind == "damaged"
    assert warning.path.read_bytes() == damaged
    later = open_store()
    everything(later)
    assert later.settings()["scale"] == "3"
    assert warnings(later) == []


@pytest.mark.slow
@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_file_is_set_aside(sample, open_store, ruin):
    sample.write_bytes(RUINS[ruin](sample.read_bytes()))
    assert_set_aside_once(open_store, sample)


@pytest.mark.slow
@pytest.mark.parametrize(("version", "statement"), WRONG_VALUES)
def test_a_file_with_wrong_values_is_set_aside(sample, folder, open_store, statement):
    sql(folder, statement)
    assert_set_aside_once(open_store, sample)


def test_an_illegal_move_costs_only_the_moves_from_there_on(sample, version, folder, open_store):
    before = everything(open_store(read_only=True))
    sql(folder, ILLEGAL_THIRD_MOVE[version])
    store = open_store()
    assert described(store.unfinished().history) == described(begun(moves=2).history)
    after = everything(store)
    assert after.pop(GALLERY.name)[2:] == before.pop(GALLERY.name)[2:]
    assert after == before


@pytest.mark.parametrize("defensive", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("ruin", ["version flipped", "last byte added"])
def test_without_its_version_or_its_length_a_file_still_gives_all(
    sample, version, folder, open_store, monkeypatch, ruin, defensive
):
    before = everything(open_store(read_only=True))
    if ruin == "version flipped":
        sql(folder, f"PRAGMA user_version = {2**24 + version}")
    else:
        sample.write_bytes(sample.read_bytes() + b"?")
    if defensive:
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Defensive))
    store = open_store()
    assert everything(store) == before
    assert kinds_of_warnings(store) == ["damaged"]


class Defensive(sqlite3.Connection):
    """Apple's SQLite passes over the pragmas that could harm a file."""

    def execute(self, statement, *parameters):
        harmful = "writable_schema" in statement or "journal_mode = OFF" in statement
        return super().execute("SELECT 1" if harmful else statement, *parameters)


@pytest.fixture
def large_file(store, folder):
    finish(store, begun(1))
    store.close()
    fill(folder, 3000)
    return folder / DATABASE


def names_in(data):
    return {name.decode() for name in re.findall(rb"<\d+>", data)}


@pytest.mark.slow
def test_without_a_backup_a_bad_page_costs_its_own_results_and_no_others(large_file, folder, open_store):
    (folder / BACKUP).unlink()
    data = large_file.read_bytes()
    lost = names_in(zero_page(folder, data.index(b"<1000>") // PAGE))
    missing = names_in(data) - {result.name for result in past(open_store())}
    assert 10 < len(lost) < 100
    assert len(missing - lost) <= 2  # Python's sqlite3 drops the row before an error


@pytest.mark.slow
@pytest.mark.parametrize("end", ["closed", "killed"])
@pytest.mark.parametrize("pages", ["two of results", "the first and the table's root"])
def test_after_one_run_two_zeroed_pages_cost_none_of_3000_results(large_file, folder, open_store, pages, end):
    running = open_store()
    if end == "closed":
        running.close()
    data, ((root,),) = (
        large_file.read_bytes(),
        sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'games'"),
    )
    for page in (
        [data.index(b"<100>") // PAGE, data.index(b"<2900>") // PAGE] if "two" in pages else [0, root - 1]
    ):
        zero_page(folder, page)
    store = open_store()
    assert len(past(store)) == 3000
    assert kinds_of_warnings(store) == ["damaged"]


def test_without_its_first_page_a_file_is_kept_aside_and_the_backup_gives_all(sample, folder, open_store):
    before = everything(store := open_store())
    store.close()
    zero_page(folder, 0)
    damaged, store = sample.read_bytes(), open_store()
    assert everything(store) == before
    assert [warning.path.read_bytes() for warning in warnings(store)] == [damaged]


@pytest.mark.parametrize("added", [1, 1500])
def test_the_backup_holds_what_the_last_run_has_stored(store, folder, open_store, added):
    there = open_store("there")
    finish(there, begun(1))
    if added > 1:
        fill(folder.with_name("there"), added)
    merge(store, there.dump())
    store.save(begun(moves=2))
    store.close()
    (folder / DATABASE).write_bytes(b"")
    later = open_store()
    assert (later.count_past_games(GALLERY), later.unfinished().history.cursor) == (added, 2)


def test_a_damaged_backup_is_made_anew(store, folder, open_store):
    results = [finish(store, begun(1))]
    (folder / BACKUP).write_bytes(b"garbage")
    store.close()
    open_store().close()
    (folder / DATABASE).unlink()
    later = open_store()
    assert (past(later), kinds_of_warnings(later)) == (results, ["restored"])


@pytest.mark.parametrize("noticed", ["at the start", "in the list"])
def test_an_index_page_that_is_overwritten_with_its_sibling_is_damage(store, folder, open_store, noticed):
    finish(store, begun(1))
    fill(folder, 300)
    path = folder / DATABASE
    data = bytearray(path.read_bytes())
    ((root,),) = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'results_by_age'")
    start = (root - 1) * PAGE
    cells = [start + int.from_bytes(data[at : at + 2]) for at in (start + 12, start + 14)]
    first, second = ((int.from_bytes(data[cell : cell + 4]) - 1) * PAGE for cell in cells)  # its children
    data[first : first + PAGE] = data[second : second + PAGE]
    path.write_bytes(data)
    if noticed == "at the start":
        store = open_store()
        assert kinds_of_warnings(store) == ["damaged"]
    assert len({result.key for result in store.past_games(GALLERY, limit=999)}) == 300


@pytest.mark.parametrize("as_on_windows", [False, True])
def test_a_folder_that_is_deleted_in_mid_run_is_written_back_whole(
    sample, folder, open_store, monkeypatch, as_on_windows
):
    if as_on_windows:
        monkeypatch.setattr("patience.storage.database._OPEN_FILES_ARE_LOCKED", True)
    before = everything(store := open_store())
    shutil.rmtree(folder)
    assert everything(store) == before
    assert kinds_of_warnings(store) == ["restored"]
    assert everything(open_store()) == before


@pytest.mark.slow
def test_whichever_page_is_zeroed_a_deck_gives_one_unaided_win(open_store, folder):
    first = open_store()
    finish(first, won(1))
    first.close()
    sound = (folder / DATABASE).read_bytes()
    for page in range(len(sound) // PAGE):
        (folder / DATABASE).write_bytes(sound)
        zero_page(folder, page)
        store, again = open_store(), won(1)
        assert store.has_seen(KOENIGSBERG, again.history.deck)
        finish(store, again)
        assert len(store.best(KOENIGSBERG, aided=False)) == 1
        store.close()


@pytest.mark.slow
def test_whichever_page_is_zeroed_a_running_copy_loses_nothing_of_its_own(open_store, folder):
    store = open_store()
    assert_playable(store)
    store.save(begun(moves=3))
    before = everything(store)
    for page in range((folder / DATABASE).stat().st_size // PAGE):
        zero_page(folder, page)
        store.dump()
        assert everything(open_store(read_only=True)) == before


@pytest.mark.parametrize("finished", [False, True])
def test_a_bad_page_at_the_end_of_a_long_game_costs_only_moves(open_store, folder, finished):
    first, saved = open_store(), begun(moves=4)
    for move in saved.history.moves[-2:] * 998:
        saved.history.play(move)
    finish(first, saved) if finished else first.save(saved)
    first.close()
    (folder / BACKUP).unlink()
    zero_page(folder, (folder / DATABASE).stat().st_size // PAGE - 1)
    store = open_store()
    if finished:
        assert [(result.deal, result.moves) for result in past(store)] == [(1994, None)]
    else:
        moves = store.unfinished().history.moves
        assert 1000 < len(moves) < 2000
        assert moves == saved.history.moves[: len(moves)]


@pytest.mark.parametrize("error", [ValueError(), KeyError(), sqlite3.OperationalError("no such column")])
def test_a_mistake_of_ours_is_no_damage(store, folder, monkeypatch, error):
    finish(store, begun())
    before = contents(folder)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "_update_aided", Mock(side_effect=error))
        with pytest.raises(type(error)):
            finish(store, begun(2))
    assert contents(folder) == before
    assert len(past(store)) == 1
    assert warnings(store) == []


def test_a_repair_that_fails_at_first_sets_the_file_aside_once(sample, folder, open_store):
    sample.write_bytes(b"garbage")
    with a_full_disk(folder, room=1000):
        assert_playable(store := open_store())
        store.retry(0)
        store.retry(1)
    store.retry(2)
    assert kinds_of_warnings(store) == ["damaged"]
    assert len(list(folder.glob("*damaged*"))) == 1
    assert open_store().settings() == {"scale": "3"}


def test_earlier_damaged_files_are_kept(sample, open_store):
    kept = []
    for data in (b"first", b"second"):
        sample.write_bytes(data)
        kept.append(open_store().take_warning().path)
    assert [path.read_bytes() for path in kept] == [b"first", b"second"]


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize("mishap", ["garbage", "illegal move", "folder deleted"])
def test_the_game_on_the_table_outlives_a_mishap_in_mid_run(store, open_store, folder, mishap, moves):
    store.save(saved := begun(moves=6))
    if mishap == "garbage":
        (folder / DATABASE).write_bytes(b"garbage")
    elif mishap == "illegal move":
        sql(folder, ILLEGAL_THIRD_MOVE[2])
        store.unfinished()
    else:
        shutil.rmtree(folder)
    store.save(play(saved, moves))
    assert kinds_of_warnings(store) == ["restored" if mishap == "folder deleted" else "damaged"]
    assert described(open_store().unfinished().history) == described(saved.history)
    assert sql(folder, "SELECT count(*) FROM games") == [(1,)]


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [False, True])
def test_no_error_escapes_whichever_bytes_are_changed(sample, open_store, read_only):
    chance, sound = random.Random(read_only), sample.read_bytes()
    in_use = [offset for offset, byte in enumerate(sound) if byte and offset >= 100]
    for _ in range(25):
        data = bytearray(sound)
        for offset in chance.sample(in_use, chance.choice([1, 5, 50])):
            data[offset] = chance.randrange(256)
        sample.write_bytes(data)
        store = open_store(read_only=read_only)
        everything(store)
        finish(store, begun(moves=2))
        assert kinds_of_warnings(store) in ([], ["damaged"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        BACKUP,
        "patience.lock",
        "patience.draft",
        f"{DATABASE}-journal",
        f"{DATABASE}-wal",
        "patience-unsaved-1.json",
    ],
)
@pytest.mark.parametrize("size", [0, 5000])
def test_garbage_in_a_side_file_does_no_harm(sample, folder, open_store, name, size):
    (folder / name).write_bytes(random.Random(1).randbytes(size))
    store = open_store()
    assert_playable(store)
    assert warnings(store) == []
    assert open_store().settings() == {"language": "de", "scale": "3"}
