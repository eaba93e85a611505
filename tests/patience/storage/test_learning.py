"""Reviews and attempts at puzzles are stored and merged like results."""

from datetime import timedelta

import pytest

from patience.storage.records import StoredFinding, StoredReview

from .playing import DAY, GALLERY, KOENIGSBERG, SEVENS, begun, finish, merge, play, warnings, won

REVIEW = StoredReview(
    1, "play", 0.4, 0.8, True, (StoredFinding(3, 0.25, "deals_early"), StoredFinding(5, 0.15, None))
)


def test_the_last_results_come_with_their_reviews_and_without_practice(store, open_store):
    results = [finish(store, begun(deal, moves=1, practice=deal == 3)) for deal in range(1, 6)]
    unmeasured = StoredReview(1, "unclear", 0, None, None)
    for result, review in zip(results, [REVIEW, REVIEW, REVIEW, unmeasured], strict=False):
        store.save_review(result, review)
    later = open_store()
    assert later.reviews(GALLERY, 3) == [(results[1], REVIEW), (results[3], unmeasured), (results[4], None)]
    assert (later.review_of(results[2]), later.reviews(SEVENS, 3)) == (REVIEW, [])


def test_the_later_reviewers_review_stays_on_both_machines(store, open_store):
    result, there, newer = finish(store, begun()), open_store("there"), REVIEW._replace(version=2, cost=0.1)
    merge(there, store.dump())
    there.save_review(result, newer)
    store.save_review(result, REVIEW)
    merge(there, store.dump())
    merge(store, there.dump())
    store.save_review(result, REVIEW)
    assert store.review_of(result) == there.review_of(result) == newer


def test_a_review_does_not_pass_to_another_ending_of_its_game(store, open_store):
    there, nearly = open_store("there"), won(1)
    nearly.history.cursor -= 1
    there.save(nearly)
    merge(store, there.dump())
    store.save_review(given_up := finish(store, store.unfinished()), REVIEW)
    win = finish(there, play(nearly))
    merge(store, there.dump())
    store.save_review(given_up, REVIEW)
    assert store.reviews(KOENIGSBERG, 9) == [(win, None)]


@pytest.mark.parametrize("wrong", [{"cost": 1.5}, {"chance": float("nan")}, {"findings": [(-1, 0.1, None)]}])
def test_a_review_out_of_range_is_refused_and_is_no_damage(store, wrong):
    result = finish(store, begun())
    with pytest.raises(ValueError, match="out of its range"):
        store.save_review(result, REVIEW._replace(**wrong))
    assert (store.review_of(result), warnings(store)) == (None, [])


def test_the_attempts_of_two_machines_add_up_in_their_order(store, open_store):
    there, tomorrow = open_store("there"), DAY + timedelta(1)
    store.record_attempt(GALLERY, "a", False, DAY)
    there.record_attempt(GALLERY, "a", False, DAY)
    there.record_attempt(SEVENS, "a", True, DAY)
    store.record_attempt(GALLERY, "a", True, tomorrow)
    for _ in range(2):
        merge(store, there.dump())
        merge(there, store.dump())
    attempts = store.attempts(GALLERY)
    assert attempts == there.attempts(GALLERY)
    assert [(each.day, each.solved) for each in attempts["a"]] == [
        (DAY, False),
        (DAY, False),
        (tomorrow, True),
    ]
    assert store.attempts(KOENIGSBERG) == {}
