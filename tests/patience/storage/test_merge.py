"""Scores that are taken from one machine to another."""

import itertools
import random
import sqlite3
from contextlib import closing, suppress
from functools import partial

import pytest

from patience.storage import merge as merging
from patience.storage.files import bytes_of
from patience.storage.records import MergeError, MergeReport
from patience.storage.schema import VERSION

from .playing import (
    DATABASE,
    DAY,
    GALLERY,
    KOENIGSBERG,
    PAGE,
    SAMPLES,
    a_reader,
    begun,
    contents,
    described,
    everything,
    fill,
    finish,
    merge,
    past,
    play,
    warnings,
    won,
)


@pytest.fixture
def pair(open_store):
    """Two machines that have one unfinished game in common."""
    here, there = open_store(), open_store("there")
    here.save(begun(moves=2))
    merge(there, here.dump())
    return here, there


def exchange(here, there):
    ours, theirs = here.dump(), there.dump()
    merge(here, theirs)
    merge(there, ours)
    assert everything(here) == everything(there)


def test_a_dump_is_a_database_file_with_what_is_still_pending(store, folder, open_store):
    with a_reader(folder):
        finish(store, won(1))
        data = store.dump()
    folder.with_name("there").mkdir()
    (folder.with_name("there") / DATABASE).write_bytes(data)
    there = open_store("there")
    assert everything(there) == everything(store)
    assert warnings(there) == []


def test_a_file_of_any_version_is_merged_whole_and_once(sample, open_store, folder):
    data, there = sample.read_bytes(), open_store("there")
    assert merge(there, data) == MergeReport(1.0, len(past(open_store())), new_games=2)
    assert everything(there) == everything(open_store())
    before = contents(folder)
    assert merge(open_store(), data) == MergeReport(1.0)
    assert contents(folder) == before


def test_an_old_backup_brings_back_no_game_that_has_ended_since(sample, store, version):
    finish(store, play(store.unfinished(GALLERY)))
    store.discard(store.unfinished(KOENIGSBERG))
    before = everything(store)
    merge(store, (SAMPLES / f"version-{version}.sqlite3").read_bytes())
    assert everything(store) == before


def test_settings_can_be_left_out(sample, open_store):
    there = open_store("there")
    merge(there, sample.read_bytes(), with_settings=False)
    assert there.settings() == {}


def test_a_game_that_was_played_further_supersedes_the_other(pair):
    here, there = pair
    for _ in range(2):
        there.save(further := play(there.unfinished()))
    exchange(here, there)
    assert described(here.unfinished().history) == described(further.history)
    finish(here, here.unfinished())
    exchange(here, there)
    assert there.unfinished() is None


def test_a_game_that_both_have_played_on_stays_one_and_a_win_beats_giving_up(pair):
    here, there = pair
    for store, moves in zip(pair, (1, 2), strict=True):
        for _ in range(moves):
            store.save(play(store.unfinished()))
    assert merge(here, there.dump()) == MergeReport(1.0, changed_games=1)
    assert [game.moves for game in here.unfinished_games(GALLERY)] == [4]
    nearly = won(1)
    nearly.history.cursor -= 1
    here.save(nearly)
    exchange(here, there)
    finish(there, there.unfinished(), DAY.replace(day=9))
    win = finish(here, play(nearly))
    exchange(here, there)
    assert past(there) == [win]


def test_unfinished_games_of_one_kind_are_all_kept(pair):
    here, there = pair
    there.save(begun(7, moves=1))
    assert merge(here, there.dump()) == MergeReport(1.0, new_games=1)
    listed = here.unfinished_games(GALLERY)
    assert [here.unfinished(GALLERY, game.key).history.deal for game in listed] == [7, 1994]


def test_of_two_wins_with_one_deck_the_earlier_stays_unaided_whatever_the_clock_once_said(pair):
    here, there = pair
    finish(there, begun(5), DAY.replace(year=2062))
    early, late = finish(there, won(1)), finish(here, won(1), DAY.replace(day=9))
    assert merge(here, there.dump()) == MergeReport(1.0, new_results=2, now_aided=1)
    exchange(here, there)
    assert here.past_games(KOENIGSBERG) == [late._replace(aided=True), early]
    assert here.statistics(KOENIGSBERG)[:3] == (2, 2, 1)


def test_a_game_whose_cards_were_shown_there_is_reported_as_aided(pair):
    here, there = pair
    there.reveal(GALLERY, GALLERY.deck(1994), DAY)
    assert merge(here, there.dump()) == MergeReport(1.0, now_aided=1)
    assert here.unfinished().aided


def test_a_long_merge_comes_in_slices_and_may_stop_halfway(store, folder, open_store):
    finish(store, begun())
    fill(folder, 1000)
    there, data = open_store("there"), store.dump()
    next(there.merge(data))
    assert 0 < (some := there.count_past_games(GALLERY)) < 500
    reports = list(there.merge(data))
    shares = [report.share for report in reports]
    assert shares == sorted(set(shares))
    assert (len(shares) > 3, shares[-1], some + reports[-1].new_results) == (True, 1, 1000)


def test_saving_and_merging_need_no_serialize(store, open_store, monkeypatch):
    class Plain(sqlite3.Connection):
        serialize = deserialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Plain))
    finish(store, begun())
    assert merge(open_store("there"), store.dump()).new_results == 1


def test_streaks_are_counted_anew_by_day(pair):
    here, there = pair
    for day in (1, 2, 4):
        finish(here, won(day), DAY.replace(day=day))
    finish(there, begun(game=KOENIGSBERG), DAY.replace(day=3))
    exchange(here, there)
    assert here.statistics(KOENIGSBERG)[:5] == (4, 3, 3, 1, 2)


def test_a_name_from_either_side_is_kept(pair):
    here, there = pair
    result = finish(here, won(1))
    exchange(here, there)
    there.set_name(result, "Ada")
    exchange(here, there)
    assert past(here)[0].name == "Ada"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_merging_does_not_matter(open_store, seed):
    chance, machines = random.Random(seed), [open_store(f"machine {n}") for n in range(3)]
    for step in range(40):
        store = chance.choice(machines)
        saved = store.unfinished() or begun(chance.randint(1, 4), moves=1)
        saved.seconds += chance.randrange(9)
        match chance.randrange(8):
            case 0 | 1:
                merge(store, chance.choice(machines).dump())
            case 2 | 3:
                store.set_name(finish(store, saved, DAY.replace(day=1 + step // 9)), chance.choice("AB"))
            case 4:
                store.set_setting("scale", str(step))
            case 5:
                store.reveal(GALLERY, GALLERY.deck(chance.randint(1, 9)), DAY)
            case _:
                saved.history.cursor = 1 - saved.history.cursor
                store.save(saved)
    outcomes = []
    for dumps in itertools.permutations([store.dump() for store in machines]):
        store = open_store("nowhere", read_only=True)
        for data in dumps * 2:
            merge(store, data)
        outcomes.append(everything(store))
    assert outcomes[0]["past"]
    assert outcomes == outcomes[:1] * 6


def test_a_file_without_its_header_is_refused_as_scores_and_not_as_a_replay(sample, open_store):
    there = open_store("there")
    data = bytes(512) + sample.read_bytes()[512:]
    assert merging.may_be_scores(data[:PAGE])
    assert not merging.may_be_scores((SAMPLES / "version-1.txt").read_bytes())
    with pytest.raises(MergeError, match="not_a_database"):
        merge(there, data)


def test_a_damaged_file_gives_what_can_be_read_and_says_so(sample, version, open_store):
    there, data = open_store("there"), bytearray(sample.read_bytes())
    data[60] = 1  # the version's highest byte
    assert merge(there, bytes(data)).damaged
    assert everything(there) == everything(open_store())


def foreign_database(version):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(
            "CREATE TABLE settings (name PRIMARY KEY, value) WITHOUT ROWID;"
            f"INSERT INTO settings VALUES ('scale', '4'); PRAGMA user_version = {version}"
        )
        return bytes_of(db)


SAMPLE = (SAMPLES / "version-1.sqlite3").read_bytes()
REFUSED = {
    "empty": (b"", "not_a_database"),
    "a replay": ((SAMPLES / "version-1.txt").read_bytes(), "not_a_database"),
    "only a header": (SAMPLE[:100], "not_a_database"),
    **{f"another program's, version {n}": (foreign_database(n), "not_a_database") for n in (0, 1, 2, 77)},
    "newer": (SAMPLE[:60] + (VERSION + 1).to_bytes(4) + SAMPLE[64:], "newer"),
    "too large": (SAMPLE * 9, "too_large"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_is_refused_changes_nothing(store, folder, monkeypatch, case):
    monkeypatch.setattr(merging, "MAX_BYTES_TO_MERGE", 2 * len(SAMPLE))
    (data, cause), before = REFUSED[case], contents(folder)
    with pytest.raises(MergeError) as caught:
        merge(store, data)
    assert caught.value.cause == cause
    assert contents(folder) == before


@pytest.mark.slow
def test_a_garbled_file_never_damages_ours(sample, open_store):
    chance, sound = random.Random(1), sample.read_bytes()
    in_use = [offset for offset, byte in enumerate(sound) if byte and offset >= 100]
    for attempt in range(30):
        data, store = bytearray(sound), open_store(f"machine {attempt}")
        for offset in chance.sample(in_use, chance.choice([1, 5, 20])):
            data[offset] = chance.randrange(256)
        with suppress(MergeError):
            merge(store, bytes(data))
        everything(store)
        assert warnings(store) == []
