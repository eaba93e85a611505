"""Several copies of the program on one folder, and copies that are killed."""

import itertools
import multiprocessing
import os
import random
import time
from functools import partial

import pytest

from patience.rules import GAMES
from patience.storage import retrying
from patience.storage.store import Store

from .playing import (
    DATABASE,
    DAY,
    GALLERY,
    SEVENS,
    Interrupt,
    a_reader,
    begun,
    contents,
    described,
    everything,
    finish,
    interrupt_after,
    last_played,
    past,
    play,
    sql,
    warnings,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture
def two_copies(open_store):
    """Two copies that show the same table."""
    first, second = open_store(), open_store()
    first.save(saved := begun(moves=1))
    return first, saved, second, second.unfinished()


@pytest.mark.parametrize("step", ["move", "give up", "discard", "wait"])
def test_a_copy_that_is_outdated_changes_no_byte_and_can_follow(two_copies, folder, step):
    first, mine, second, yours = two_copies
    assert not second.is_outdated(yours)
    first.save(play(mine, 3))
    before, yours.seconds = contents(folder), 999
    steps = {"give up": partial(finish, second), "discard": second.discard}
    assert not steps.get(step, second.save)(play(yours, step == "move", choice=1))
    assert contents(folder) == before
    assert second.is_outdated(yours)
    yours = second.as_stored(yours)
    assert described(yours.history) == described(mine.history)
    assert second.save(play(yours))
    assert first.is_outdated(mine)
    assert len(first.unfinished_games(GALLERY)) == 1


def test_copies_that_make_the_same_move_agree(two_copies):
    first, mine, second, yours = two_copies
    assert first.save(play(mine))
    assert second.save(play(yours))
    assert first.save(play(mine))


def test_of_two_copies_that_could_not_see_each_other_the_one_that_got_further_goes_on(two_copies, folder):
    first, mine, second, yours = two_copies
    with a_reader(folder):
        first.save(play(mine))
        for _ in range(2):
            second.save(play(yours, choice=1))
    for store in second, first:
        store.retry(0)
    assert (first.is_outdated(mine), second.is_outdated(yours)) == (True, False)
    assert described(first.unfinished().history) == described(yours.history)


def test_an_idle_copy_neither_forks_nor_resurrects_a_game(two_copies):
    first, mine, second, idle = two_copies
    for step in (first.save, first.save, partial(finish, first)):
        idle.seconds += 1
        second.save(idle)
        step(play(mine))
    idle.seconds += 1
    second.save(idle)
    assert second.unfinished() is None
    assert described(last_played(second)) == described(mine.history)


def test_an_idle_copy_does_not_push_its_game_to_the_front(two_copies):
    first, _, second, idle = two_copies
    second.save(idle)
    first.save(begun(game=SEVENS))
    idle.seconds += 1
    second.save(idle)
    assert first.unfinished().history.game is SEVENS


def test_a_game_that_was_finished_elsewhere_cannot_go_on(two_copies):
    first, mine, second, yours = two_copies
    result = finish(first, mine)
    assert not second.save(play(yours))
    assert finish(second, yours) is None
    assert second.as_stored(yours).row.state == "abandoned"
    assert (past(second), second.unfinished()) == ([result], None)


def test_a_game_that_both_end_at_the_same_move_counts_once(two_copies):
    first, mine, second, yours = two_copies
    assert finish(first, mine) == finish(second, yours)
    assert first.statistics(GALLERY).played == 1


def test_a_hint_in_one_copy_marks_the_game_in_the_other(two_copies):
    first, mine, second, yours = two_copies
    yours.aided = True
    second.save(yours)
    assert finish(first, play(mine)).aided


def test_an_idle_copy_enters_no_result_for_a_discarded_game(two_copies):
    first, mine, second, idle = two_copies
    first.discard(mine)
    assert finish(second, idle) is None


@pytest.mark.parametrize("moves", [0, 1])
def test_stored_time_never_falls(two_copies, moves):
    first, mine, second, yours = two_copies
    mine.seconds, yours.seconds = 120, 2.65
    first.save(mine)
    second.save(play(yours, moves))
    assert first.unfinished().seconds == yours.seconds == 120


@pytest.mark.parametrize(("moves", "aided"), [(0, False), (1, True)])
def test_a_move_in_a_second_game_with_the_same_cards_marks_the_first(two_copies, moves, aided):
    first, mine, second, _ = two_copies
    second.save(begun(moves=moves, aided=True))
    assert finish(first, play(mine)).aided == aided


def test_the_file_may_be_swapped_under_a_running_copy(store, folder, open_store):
    mine, other = finish(store, begun(1)), open_store("other")
    theirs = finish(other, begun(2), DAY.replace(day=2))
    (folder / "new").write_bytes(other.dump())
    (folder / "new").replace(folder / DATABASE)
    assert past(store) == [theirs, mine]
    assert everything(open_store()) == everything(store)


@pytest.mark.slow
@pytest.mark.parametrize(("call", "at_close"), [("save", "save"), ("finish", "finish"), ("finish", "save")])
def test_wherever_an_interrupt_strikes_there_is_one_game_or_one_result(open_store, call, at_close):
    """STORE_INTERRUPT_STEP=1 interrupts at every line."""
    calls = {"save": Store.save, "finish": finish}
    for lines in itertools.count(step=int(os.environ.get("STORE_INTERRUPT_STEP", "19"))):
        store = open_store(f"run {lines}")
        store.save(begun(moves=1, game=SEVENS))
        saved = play(store.unfinished())
        try:
            with interrupt_after(lines):
                calls[call](store, saved)
            break
        except Interrupt:
            calls[at_close](store, saved)
            store.close()
        later = open_store(f"run {lines}")
        kept = [result.moves for result in later.best(SEVENS, aided=False)]
        assert len(kept) == len(past(later)) in {call == "finish", at_close == "finish"}
        while unfinished := later.unfinished():
            kept.append(unfinished.history.cursor)
            later.discard(unfinished)
        assert kept == [2]
    assert lines > 100


def play_ten_deals(folder, first_deal, start, reports):
    start.wait()
    store = Store(folder, GAMES)
    for deal in range(first_deal, first_deal + 10):
        store.save(saved := begun(deal))
        store.save(play(saved))
        store.set_name(finish(store, saved), str(deal))
    store.save(begun(first_deal + 10, moves=1))
    retrying.LOCK_TIMEOUT_AT_CLOSE = 60  # however busy the machine is
    store.close()
    reports.put([warning.kind for warning in warnings(store)])


@pytest.mark.slow
@pytest.mark.parametrize("damaged", [False, True])
def test_processes_that_start_at_once_lose_no_score_and_no_game(folder, damaged):
    if damaged:
        folder.mkdir()
        (folder / DATABASE).write_bytes(b"garbage")
    context = multiprocessing.get_context("spawn")
    start, reports, first_deals = context.Barrier(3), context.Queue(), (100, 200, 300)
    copies = [context.Process(target=play_ten_deals, args=(folder, n, start, reports)) for n in first_deals]
    for copy in copies:
        copy.start()
    told = [kind for _ in copies for kind in reports.get(timeout=60)]
    for copy in copies:
        copy.join()
    assert told == (["damaged"] if damaged else [])
    deals = [first + n for first in first_deals for n in range(10)]
    assert sql(folder, "SELECT deal, name FROM games WHERE finished ORDER BY deal") == [
        (n, str(n)) for n in deals
    ]
    assert sql(folder, "SELECT deal FROM games WHERE NOT finished ORDER BY deal") == [(110,), (210,), (310,)]
    assert Store(folder, GAMES).statistics(GALLERY).played == 30


STEPS_PER_GAME = 4  # three moves, then its end


def play_for_ever(folder, acknowledgements):
    store = Store(folder, GAMES)
    while True:
        saved = store.unfinished() or begun()
        if saved.history.cursor < STEPS_PER_GAME - 1:
            store.save(play(saved))
        else:
            finish(store, saved)
        acknowledgements.send_bytes(b"")


def steps_stored(store):
    saved = store.unfinished()
    return STEPS_PER_GAME * store.statistics(GALLERY).played + (saved.history.cursor if saved else 0)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="200 fresh interpreters would take minutes")
def test_200_kills_at_random_moments_lose_nothing_that_was_saved(tmp_path):
    context, chance = multiprocessing.get_context("fork"), random.Random(1)
    for series in range(20):
        folder, steps = tmp_path / str(series), 0
        for kill in range(10):
            receiver, sender = context.Pipe(duplex=False)
            victim = context.Process(target=play_for_ever, args=(folder, sender))
            victim.start()
            if kill:  # the first strikes at the store's creation, the others in play, however slow the disk
                assert receiver.poll(60)
            time.sleep(chance.uniform(0, 0.015))
            victim.kill()
            victim.join()
            while receiver.poll():
                receiver.recv_bytes()
                steps += 1
            store = Store(folder, GAMES)
            acknowledged, steps = steps, steps_stored(store)
            assert steps - acknowledged in (0, 1)
            assert warnings(store) == []
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
