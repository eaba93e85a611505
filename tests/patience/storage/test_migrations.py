"""The frozen sample of each version opens whole."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from patience.replay import read_replay
from patience.rules import GAMES
from patience.storage import schema
from patience.storage.contents import blank
from patience.storage.records import Statistics, StoredReview
from patience.storage.rows import GameRow

from .playing import (
    DATABASE,
    GALLERY,
    KOENIGSBERG,
    SAMPLES,
    SEVENS,
    assert_playable,
    assert_shows,
    begun,
    described,
    everything,
    finish,
    merge,
    past,
    sql,
    warnings,
)

only_version_1 = pytest.mark.parametrize("version", [1])


def test_what_all_samples_hold(sample, folder, store):
    assert store.settings() == {"language": "de"}
    saved = store.unfinished()
    assert (saved.history.deal, saved.seconds, saved.aided) == (1994, 61.25, True)
    assert " ".join(map(str, saved.history.moves)) == "deal h8-h7 h7-h8 h8-h7 h7-h8"
    assert saved.history.cursor == 3
    assert store.games_in_progress() == [GALLERY, KOENIGSBERG]
    assert store.unfinished(KOENIGSBERG).history.deal == 3
    replay, (win,) = read_replay(SAMPLES / "version-1.txt"), store.past_games(SEVENS)
    assert win[1:] == (
        SEVENS,
        "Jürgen",
        2400,
        83.5,
        "won",
        False,
        False,
        replay.deal,
        None,
        date(2026, 12, 25),
        replay.cursor,
    )
    assert described(store.history_of(win)) == described(replay)
    assert store.statistics(SEVENS) == Statistics(1, 1, 1, 1, 1, 83.5, 0, 0, 83.5, replay.cursor, [win])
    (loss,) = store.best(GALLERY, aided=True)
    assert (loss.name, loss.deal, loss.outcome, loss.moves) == ("Zoë", 7, "abandoned", None)
    assert store.history_of(loss) is None
    assert store.has_seen(GALLERY, GALLERY.deck(7))
    assert finish(store, begun(replay.deal, game=SEVENS)).aided
    assert_playable(store)
    assert warnings(store) == []
    assert sql(folder, "PRAGMA user_version") == [(schema.VERSION,)]


@pytest.mark.parametrize("version", range(2, schema.VERSION + 1))
def test_what_version_2_has_added(sample, store):
    saved = store.unfinished(KOENIGSBERG)
    assert (saved.daily, saved.practice, saved.joined) == (date(2027, 1, 2), True, {2})
    demo, lost, daily = store.past_games(KOENIGSBERG)
    assert (demo.won, demo.practice, lost.outcome, lost.moves, daily.name) == (True, True, "lost", 2, "Ada")
    assert KOENIGSBERG.won(store.history_of(daily).position)
    assert store.days_won(KOENIGSBERG) == {date(2026, 12, 31)}
    assert store.statistics(KOENIGSBERG) == Statistics(2, 1, 1, 0, 1, 200.0, 1, 0, 200.0, 105, [daily, lost])


def columns_and_indexes(db):
    columns = "SELECT t.name, c.name, c.type, c.pk FROM sqlite_master t, pragma_table_info(t.name) c"
    indexes = "SELECT i.name, c.name FROM sqlite_master i, pragma_index_info(i.name) c"
    return db.execute(columns).fetchall(), db.execute(indexes).fetchall()


@pytest.mark.parametrize("version", [schema.VERSION])
def test_the_tables_cannot_change_without_a_new_version(sample):
    with closing(sqlite3.connect(sample)) as frozen, closing(blank()) as fresh:
        assert columns_and_indexes(fresh) == columns_and_indexes(frozen)


@pytest.mark.parametrize("version", range(3, schema.VERSION + 1))
def test_what_version_3_has_added(sample, store):
    (result,) = store.past_games(GAMES["freecell"])
    row = store.read(lambda db: schema.find(db, GameRow, result.key))
    assert (result.deal, row.mistakes, store.history_of(result).cursor) == (1, 2, 3)
    assert store.unfinished(GALLERY).practice  # it had moves of the demo


@pytest.mark.parametrize("version", range(4, schema.VERSION + 1))
def test_what_version_4_has_added(sample, store):
    freecell, klondike = GAMES["freecell"], GAMES["klondike"]
    review = StoredReview(1, "play", 0.5, 1.0, True, ((0, 0.125, None), (2, 0.375, "fills_cells")))
    assert [each for _, each in store.reviews(freecell, 5)] == [review]
    assert [(each.day.day, each.solved) for each in store.attempts(freecell)["cells-1"]] == [
        (2, False),
        (3, True),
    ]
    assert [(result.practice, result.moves) for result in store.past_games(klondike)] == [(True, 2)]
    seen = [store.has_seen(GAMES["klondike_3"], klondike.deck(5), date(2027, month, 9)) for month in (6, 7)]
    assert seen == [True, False]


def test_the_definitions_are_those_of_the_release(sample, version):
    query = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND t.name NOT IN ('tallies', 'bookmarks') ORDER BY t.name, c.cid"""
    with closing(sqlite3.connect(sample)) as frozen, closing(blank(version)) as fresh:
        assert fresh.execute(query).fetchall() == frozen.execute(query).fetchall()


@pytest.mark.parametrize("name", ["folder-1", "folder-2", "folder-3"])
@pytest.mark.parametrize("read_only", [False, True])
def test_a_folder_with_forked_games_shows_what_its_release_showed(folder, open_store, name, read_only):
    shutil.copytree(SAMPLES / name, folder)
    store = open_store(read_only=read_only)
    assert_shows(store, SAMPLES / name)
    merge(store, (SAMPLES / name / DATABASE).read_bytes())
    assert_shows(store, SAMPLES / name)
    assert warnings(store) == []
    assert read_only or not list(folder.glob("*unsaved*"))


def test_an_old_result_that_gained_nothing_has_no_place(folder, open_store):
    shutil.copytree(SAMPLES / "folder-2", folder)
    store = open_store()
    assert [len(store.best(SEVENS, False, gained_only)) for gained_only in (False, True)] == [3, 1]


def test_a_schema_in_other_words_is_the_same_schema(sample, folder, open_store):
    before = everything(open_store(read_only=True))
    with closing(sqlite3.connect(sample, isolation_level=None)) as db:
        db.execute("PRAGMA writable_schema = ON")
        db.execute(
            "UPDATE sqlite_master SET sql = replace(replace(upper(sql), ',', ' , '), 'TEXT', 'text')"
            " WHERE type = 'table'"
        )
    sql(folder, "ALTER TABLE settings ADD COLUMN remark")
    sql(folder, "DROP INDEX results_by_rank")
    store = open_store()
    assert everything(store) == before
    assert_playable(store)
    assert warnings(store) == []


@only_version_1
def test_old_results_keep_their_number(sample, folder, open_store):
    for deal, day in [("NULL", "2026-12-01"), ("NULL", "2026-11-01"), (8, "2027-01-01")]:
        values = f"NULL, '{day}', 2400, 9, 1, 0, {deal}, '{day}', 'koenigsbergerin', 'x', 0"
        sql(folder, f"INSERT INTO results VALUES ({values})")
    store = open_store()
    assert [result.name for result in store.past_games(KOENIGSBERG)] == [
        "2027-01-01",
        "2026-12-01",
        "2026-11-01",
    ]
    assert store.statistics(KOENIGSBERG)[:6] == (3, 3, 3, 3, 3, 9.0)


@only_version_1
def test_a_migration_that_is_cut_short_leaves_the_old_file(sample, open_store, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    before = sample.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", interrupt)
        with pytest.raises(KeyboardInterrupt):
            open_store()
    assert sample.read_bytes() == before
    assert len(past(open_store())) == 2


@only_version_1
@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_link_to_a_private_file_stays_that(sample, tmp_path, open_store):
    sample.chmod(0o600)
    sample.symlink_to(sample.rename(tmp_path / "synced.sqlite3"))
    assert_playable(open_store())
    assert sample.is_symlink()
    assert sample.stat().st_mode & 0o777 == 0o600
