import dataclasses
import os
import random
import subprocess
import sys
from datetime import date, timedelta

import pytest

from patience.cards.history import History
from patience.replay import read_replay
from patience.storage import files, totals
from patience.storage.records import SavedGame, Statistics
from patience.storage.store import default_folder

from .playing import (
    DAY,
    GALLERY,
    KOENIGSBERG,
    SAMPLES,
    SEVENS,
    begun,
    contents,
    described,
    fill,
    finish,
    last_played,
    merge,
    past,
    play,
    sql,
    warnings,
    won,
    zero_page,
)


def test_a_new_store_is_empty_and_has_nothing_to_report(store):
    assert store.settings() == {}
    assert store.unfinished() is last_played(store) is None
    assert store.best(GALLERY, aided=False) == []
    assert store.statistics(GALLERY) == Statistics(recent=[])
    assert store.games_in_progress() == past(store) == []
    assert warnings(store) == []


@pytest.mark.slow
def test_any_mix_of_moves_undos_and_redos_between_saves_comes_back(store, open_store):
    chance, saved = random.Random(1), begun()
    history = saved.history
    for _ in range(100):
        for _ in range(chance.randrange(4)):
            if chance.random() < 0.7 and (moves := GALLERY.moves(history.position)):
                history.play(chance.choice(moves))
            else:
                history.cursor = max(0, len(history.moves) - chance.randrange(5))
        saved.seconds += 0.25
        store.save(saved)
        resumed = open_store().unfinished()
        assert described(resumed.history) == described(history)
        assert resumed.seconds == saved.seconds
    store.discard(saved)
    assert store.unfinished() is None


def test_a_save_without_a_change_writes_nothing(store, folder):
    store.save(saved := begun(moves=3))
    before = contents(folder)
    store.save(saved)
    assert contents(folder) == before


def test_each_game_keeps_its_own_deal_and_the_one_played_last_comes_first(store, open_store):
    store.save(begun(1))
    store.save(begun(2, game=SEVENS))
    assert store.unfinished().history.game is SEVENS
    assert store.unfinished(KOENIGSBERG) is None
    store.save(store.unfinished(GALLERY))
    assert open_store().unfinished().history.game is GALLERY
    assert store.games_in_progress() == [GALLERY, SEVENS]


def test_all_that_a_saved_game_knows_comes_back(store, open_store):
    store.save(
        saved := begun(
            moves=12, seconds=7.25, aided=True, daily=DAY, taken_over=2, practice=True, joined={3, 11}
        )
    )
    saved.joined.add(10)
    store.save(saved)
    assert dataclasses.replace(open_store().unfinished(), history=saved.history) == saved


def test_revealed_cards_make_a_game_aided_but_no_earlier_result(store):
    result = finish(store, begun(1))
    store.save(saved := begun(2))
    for deal in (1, 2, 3):
        store.reveal(GALLERY, GALLERY.deck(deal), DAY)
    assert store.has_seen(GALLERY, GALLERY.deck(3))
    assert store.unfinished().aided
    assert finish(store, saved).aided
    assert store.best(GALLERY, aided=False) == [result]


def test_the_aided_mark_survives_a_restart(store, open_store):
    store.save(saved := begun(moves=1))
    saved.aided = True
    store.save(saved)
    result = finish(store, open_store().unfinished())
    assert (store.best(GALLERY, aided=True), store.best(GALLERY, aided=False)) == ([result], [])


def test_a_deck_is_seen_by_its_cards_and_for_its_game_alone(store):
    deck = GALLERY.deck(5)
    assert not store.has_seen(GALLERY, deck)
    store.save(saved := SavedGame(History(GALLERY, deck)))
    store.discard(saved)
    assert store.has_seen(GALLERY, deck)
    assert not store.has_seen(KOENIGSBERG, deck)
    assert not store.has_seen(GALLERY, GALLERY.deck(6))


def test_a_discarded_sitting_leaves_no_result_and_time_does_not_bring_it_back(store):
    store.save(saved := begun())
    store.discard(saved)
    saved.seconds += 1
    store.save(saved)
    assert store.unfinished() is last_played(store) is None
    assert store.statistics(GALLERY).played == 0


def test_win_undo_and_win_again_is_one_entry(store):
    saved = won(1, seconds=9.5)
    result = finish(store, saved)
    assert (result.name, result.score, result.seconds, result.deal) == ("", 2400, 9.5, None)
    assert (result.won, result.aided) == (True, False)
    saved.history.cursor -= 1
    store.save(saved)
    assert store.unfinished() is None
    assert finish(store, play(saved)) == result
    assert store.statistics(KOENIGSBERG) == Statistics(1, 1, 1, 1, 1, 9.5, 0, 0, 9.5, result.moves, [result])


def test_an_abandoned_game_counts_where_its_cursor_stands(store):
    finish(store, begun(moves=2))
    saved = won(1)
    saved.history.cursor -= 2
    result = finish(store, saved)
    assert (result.won, result.score) == (False, 2350)
    kept = store.history_of(result)
    assert (kept.moves, kept.position) == (saved.history.moves[:-2], saved.history.position)
    assert result.moves == kept.cursor == saved.history.cursor


def test_a_deck_gives_one_unaided_result_at_most(store):
    assert [finish(store, begun()).aided for _ in range(2)] == [False, True]


def test_the_best_five_go_by_score_then_time_then_age(store):
    lower = won(0, seconds=1)
    lower.history.cursor -= 1
    last = finish(store, lower)
    results = [finish(store, won(seed, seconds=time)) for seed, time in enumerate([30, 20.5, 30, 20], 1)]
    ranked = [results[i] for i in (3, 1, 0, 2)]
    assert store.best(KOENIGSBERG, aided=False) == [*ranked, last]
    slowest = finish(store, won(9, seconds=99))
    assert store.best(KOENIGSBERG, aided=False) == [*ranked, slowest]
    assert store.best(GALLERY, aided=False) == []


def test_statistics(store):
    losses = [begun(deal, game=KOENIGSBERG) for deal in range(1, 19)]
    wins = [won(1, seconds=50), won(2, seconds=10, aided=True), won(3, seconds=40)]
    results = [finish(store, saved) for saved in [*wins, *losses, won(4, seconds=60)]]
    assert store.statistics(KOENIGSBERG) == Statistics(22, 4, 3, 1, 3, 40.0, 0, 18, 40.0, 105, results[2:])


@pytest.mark.parametrize("seed", range(3))
def test_totals_from_the_cache_are_those_of_a_count_from_the_start(open_store, monkeypatch, seed):
    chance, store, lines = random.Random(seed), open_store(read_only=True), [won(n).history for n in range(6)]
    monkeypatch.setattr(totals, "_LONG_COUNT", 2)
    for step in range(40):
        saved = SavedGame(chance.choice(lines), seconds=chance.randrange(99), aided=chance.random() < 0.3)
        saved.practice = chance.random() < 0.1
        day = DAY + timedelta(step // 3 + chance.choice([0, 0, 0, -3, 9]))
        store.finish(saved, chance.choice(["won", "won", "lost", "abandoned"]), day)
        today = DAY + timedelta(step // 3 - (chance.random() < 0.2))
        figures = store.statistics(KOENIGSBERG, today)
        counted = [each for each in past(store) if not each.practice]
        so_far = "".join(each.outcome[0] for each in counted if each.finished <= today)
        times = [each.seconds for each in counted if each.won and not each.aided]
        assert (figures.played, figures.won_unaided) == (len(counted), len(times))
        assert (figures.best_time, figures.streak) == (
            min(times, default=None),
            len(so_far) - len(so_far.lstrip("w")),
        )
        wins = [each.seconds for each in counted if each.won]
        assert figures.average_time == (sum(wins) / len(wins) if wins else None)
        assert figures.lost == sum(each.outcome == "lost" for each in counted)
        assert "w" * figures.best_streak in "".join(each.outcome[0] for each in counted)
    assert store.read(lambda db: db.execute("SELECT * FROM cached_totals").fetchall())


def test_only_positive_scores_on_request(store):
    store.save(nearly := won(1))
    nearly.history.cursor -= 1
    good, poor = finish(store, nearly), finish(store, begun(moves=1))
    assert good.score > 0 >= poor.score
    assert store.best(KOENIGSBERG, False, gained_only=True) == [good]
    assert (store.best(GALLERY, False), store.best(GALLERY, False, gained_only=True)) == ([poor], [])


def test_a_practice_win_is_kept_and_counts_nowhere(store):
    mine = finish(store, won(1))
    before = store.statistics(KOENIGSBERG)
    practice = finish(store, won(2, daily=DAY, practice=True))
    assert (practice.won, practice.practice, practice.aided) == (True, True, True)
    assert past(store) == [practice, mine]
    assert store.statistics(KOENIGSBERG) == before
    assert store.best(KOENIGSBERG, aided=True) == []
    assert store.days_won(KOENIGSBERG) == set()


def test_a_practice_loss_ends_no_streak(store):
    win = finish(store, won(1))
    store.finish(begun(game=KOENIGSBERG, practice=True), "lost", DAY)
    assert store.statistics(KOENIGSBERG) == Statistics(1, 1, 1, 1, 1, 0.0, 0, 0, 0.0, 105, [win])
    assert store.best(KOENIGSBERG, aided=True) == []


def test_the_days_won_are_those_of_the_deals(store):
    first, second, third = (date(2026, 12, day) for day in (1, 2, 3))
    finish(store, won(1, daily=first))
    finish(store, won(2, daily=second, aided=True))
    finish(store, begun(game=KOENIGSBERG, daily=third))
    assert (store.days_won(KOENIGSBERG), store.days_won(GALLERY)) == ({first, second}, set())


def test_past_games_come_in_pages_and_in_the_order_of_their_days(store):
    for deal, day in enumerate([5, 5, 1, 9, 2], 1):
        finish(store, begun(deal, game=SEVENS if deal == 4 else GALLERY), date(2027, 1, day))
    assert [result.deal for result in store.past_games(GALLERY, offset=1, limit=2)] == [1, 5]
    assert (store.last_result().deal, store.count_past_games(GALLERY)) == (4, 4)


@pytest.mark.parametrize("year", [1980, 2062])
def test_a_wrong_clock_spoils_neither_the_list_nor_the_streak(store, year):
    first = finish(store, won(1))
    wrong = finish(store, begun(game=KOENIGSBERG), then := DAY.replace(year=year))
    assert store.last_result(then) == wrong
    second = finish(store, won(2))
    assert store.past_games(KOENIGSBERG, today=DAY) == [second, first, wrong]
    assert (store.last_result(DAY), store.statistics(KOENIGSBERG, DAY).streak) == (second, 2)


def test_only_a_score_above_the_openings_is_gained(store):
    histories = [begun(deal, moves=1, game=SEVENS) for deal in range(4, 14)]
    idle = [saved for saved in histories if len({*map(SEVENS.score, saved.history.positions)}) == 1]
    assert len([finish(store, saved) for saved in idle]) > 5
    real = SavedGame(read_replay(SAMPLES / "version-1.txt"))
    real.history.cursor = [*map(SEVENS.score, real.history.positions)].index(
        SEVENS.score(real.history.positions[0]) + 75
    )
    result = finish(store, real)
    assert store.best(SEVENS, aided=False, gained_only=True) == [result]
    assert len(store.best(SEVENS, aided=False)) == 5


class Outsider(type(KOENIGSBERG)):
    """A game from another package."""

    name = "outsider"


def test_a_game_from_outside_is_kept_like_any_other_even_while_it_is_uninstalled(folder, open_store):
    game = Outsider()
    store = open_store(games={game.name: game})
    result = finish(store, begun(1, moves=1, game=game))
    store.save(saved := begun(2, moves=1, game=game))
    store.close()
    without, there = open_store(), open_store("there")
    assert not merge(there, without.dump()).damaged
    for each in without, there:
        assert (each.last_result(), each.unfinished(), each.games_in_progress()) == (None, None, [])
        each.close()
        assert warnings(each) == []
    zero_page(folder, 0)
    open_store().close()  # repairs it
    for elsewhere in "", "there":
        again = open_store(elsewhere, games={game.name: game})
        assert (again.last_result(), again.history_of(result).cursor) == (result, 1)
        assert described(again.unfinished().history) == described(saved.history)
        assert warnings(again) == []


def test_each_transaction_reaches_the_disk_before_it_counts(store):
    pragmas = "SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_journal_mode"
    assert store.read(lambda db: db.execute(pragmas).fetchone()) == (2, 1, "delete")


def test_a_name_can_be_changed_and_taken_back(store):
    result = finish(store, begun())
    for name in ("Zoë", "Ada", ""):
        store.set_name(result, name)
        assert past(store) == [result._replace(name=name)]


@pytest.mark.parametrize("text", ["", "007", "1e3", "ÄÖÜäöüßé 日本 🂡", "O'Neil\"); --", "a\0b\n"])
def test_any_text_stays_text(store, open_store, text):
    store.set_name(finish(store, begun()), text)
    store.set_setting(text, "old")
    store.set_setting(text, text)
    assert open_store().best(GALLERY, aided=False)[0].name == text
    assert open_store().settings() == {text: text}


@pytest.mark.parametrize(("seconds", "stored"), [(-1, 0), (float("nan"), 0), (float("inf"), 1e9)])
def test_values_that_cannot_be_stored_do_no_damage(store, seconds, stored):
    store.set_name(finish(store, begun(seconds=seconds)), "a\udcffb")
    assert [(result.name, result.seconds) for result in store.best(GALLERY, False)] == [("a?b", stored)]
    assert warnings(store) == []


def test_the_default_folder_is_named_after_the_program():
    assert default_folder().name == "patience-dos"


def test_a_folder_with_umlauts_works_in_an_ascii_locale(folder, open_store):
    program = (
        "import sys; from patience.storage.store import Store;"
        "store = Store(sys.argv[1], {}); store.set_setting('name', '\\xfc'); assert not store.take_warning()"
    )
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", program, folder], env=os.environ | ascii_only, check=True)
    assert open_store().settings() == {"name": "ü"}


@pytest.fixture
def work_of(monkeypatch):
    """Counts the instructions that SQLite runs for a call: unlike a time, they are the same everywhere."""
    instructions, connect = [], files.connect

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: instructions.append(None), 1)
        return db

    def work_of(call):
        instructions.clear()
        with monkeypatch.context() as patch:
            patch.setattr(files, "connect", counting)
            call()
        return len(instructions)

    return work_of


def test_move_5000_takes_no_more_work_than_move_5(store, work_of):
    store.save(saved := begun(moves=4))
    early = work_of(lambda: store.save(play(saved)))
    for move in saved.history.moves[-2:] * 2497:
        saved.history.play(move)
    store.save(saved)
    assert 0 < work_of(lambda: store.save(play(saved))) <= early


def test_more_finished_games_take_no_more_work(store, folder, open_store, work_of):
    def evening(deal):
        store = open_store(keeps_backup=False)
        store.has_seen(GALLERY, GALLERY.deck(deal))
        store.save(saved := begun(deal, moves=1))
        store.set_name(finish(store, saved), "Ada")
        store.best(GALLERY, aided=False), store.best(GALLERY, aided=False, gained_only=True)
        store.statistics(GALLERY), store.last_result(), store.games_in_progress(), store.days_won(GALLERY)

    finish(store, begun(1))
    fill(folder, 2000)
    evening(4)
    many = work_of(lambda: evening(2))
    sql(folder, "DELETE FROM games WHERE rowid > 20 AND deal = 1")
    open_store().close()
    assert 0 < many <= work_of(lambda: evening(3)) + 100
