"""Games are reviewed by themselves, their costly moves become puzzles, and the statistics follow them."""

from datetime import date, timedelta

import pytest

from patience.cards import Move
from patience.coach import review
from patience.coach.puzzles import shipped_puzzles
from patience.games import strategy_of
from patience.session.practice import Practice, due_on
from patience.session.progress import Series
from patience.session.reviews import VERSION
from patience.storage.records import Attempt, SavedGame, StoredFinding, StoredReview
from patience.testing import clicks_for

from .helpers import (
    GALLERY,
    ROOMS,
    abandon,
    choose,
    context,
    give_shape,
    history_after,
    overflowing,
    restart,
    says,
    screen,
    sit_at,
    statistics,
    table,
    top,
)
from .test_reviewing import SEVEN, stranding

TODAY = date(2027, 1, 20)


def stored_reviews(player, game=SEVEN):
    return [each for _, each in context(player).store.reviews(game, 20)]


def finish(player, history, *findings):
    """Store a lost game, and its review if it has findings."""
    store = context(player).store
    result = store.finish(SavedGame(history), "lost", TODAY)
    if findings:
        found = tuple(StoredFinding(*finding) for finding in findings)
        store.save_review(result, StoredReview(VERSION, "play", 1.0, 1.0, True, found))
    return result


def open_puzzles(player):
    player.key("enter")
    choose(player, "command.practice")
    player.settle()
    return top(player)


def answer(player, move):
    board = table(player)
    for point in clicks_for(board.history, move, board.layout):
        player.click(point)


def test_a_finished_game_is_reviewed_once_and_only_while_the_player_rests(player, monkeypatch):
    runs, run = [], review.Review.run
    monkeypatch.setattr(review.Review, "run", lambda self: runs.append(self) or run(self))
    sit_at(player, history := stranding())
    abandon(player)
    player.settle()
    for x in range(30):
        player.host.move(x, 0)
        player.app.tick()
    assert not runs
    player.wait_until(lambda: stored_reviews(player)[0])
    (stored,) = stored_reviews(player)
    assert (stored.verdict, stored.coach_won, stored.findings[0].move) == ("play", True, history.cursor - 1)
    choose(player, "answer.review")
    player.wait(0.1)
    assert says(player, "verdict.play")
    assert len(runs) == 1


def test_a_review_that_was_cut_off_is_made_at_the_next_start(player):
    sit_at(player, stranding())
    abandon(player)
    with restart(player, today=TODAY) as player:
        assert stored_reviews(player) == [None]
        player.key("enter")
        player.wait_until(lambda: stored_reviews(player)[0])


def test_a_review_that_ends_the_program_does_not_end_every_later_run(player):
    finish(player, stranding())
    for waiting in 1, 0:
        with restart(player, today=TODAY) as player:
            player.key("enter")
            assert len(context(player).lobby.reviewer.waiting) == waiting


def test_the_classic_program_reviews_nothing(player):
    finish(player, stranding())
    with restart(player, classic=True) as player:
        player.key("enter")
        player.wait(1)
        assert (stored_reviews(player), context(player).lobby.reviewer.waiting) == ([None], [])


def test_old_games_are_reviewed_on_request_and_lead_to_their_puzzles(player):
    player.key("enter")
    finish(player, history := stranding())
    player.key("s")
    assert says(player, "statistics.none_reviewed")
    choose(player, "title.progress")
    assert says(player, "progress.unreviewed_1")
    choose(player, "progress.review")
    player.settle()
    habit, text = stored_reviews(player)[0].findings[0].habit, context(player).text.of(SEVEN)
    assert text(f"habit.{habit}.advice") in player.app.description[-2]
    choose(player, "command.practice")
    player.settle()
    assert (player.position, top(player).puzzle.mistake) == (history.positions[-2], history.moves[-1])
    player.key("escape", "escape")
    assert f"{text('statistics.costs')}: 100" in player.app.description


def test_a_stored_finding_that_is_no_mistake_or_no_move_makes_no_puzzle(player):
    finish(player, history_after("sieben_bis_as", 5), (2, 1.0, "forgotten"), (77, 1.0, None))
    assert open_puzzles(player).practice.exercise.result is None


def test_the_costliest_habit_comes_first(player):
    habits = list(dict.fromkeys(each.habit for each in open_puzzles(player).practice._exercises))
    player.key("escape")
    finish(player, history_after("bildergalerie", 5), (9, 0.1, habits[0]), (9, 0.5, habits[-1]))
    player.key("p")
    player.settle()
    assert top(player).practice.exercise.habit == habits[-1] != habits[0]


def test_the_habits_of_the_player_take_turns_before_any_other(player):
    first, second, *_ = strategy_of(GALLERY).habits
    finish(player, history_after("bildergalerie", 5), *((move, 0.2, second.name) for move in range(3)))
    finish(player, history_after("bildergalerie", 5), (1, 0.1, first.name))
    habits = [each.habit for each in Practice(context(player).lobby, GALLERY)._exercises]
    assert habits[:10] == [second.name] * 3 + [first.name] * 3 + [second.name] * 3 + [first.name]


@pytest.mark.parametrize("shape", ROOMS)
def test_a_missed_puzzle_shows_both_lines_and_touches_no_score(player, shape):
    give_shape(player, shape)
    player.host.touch = shape != "wide"
    board = open_puzzles(player)
    position, puzzle = player.position, board.puzzle
    assert says(player, "puzzle.question")
    answer(player, puzzle.mistake)
    assert (player.position, board.describe()[0].startswith(board.text("puzzle.wrong"))) == (position, True)
    assert not overflowing(player)
    for button, move in ("green_line", puzzle.better[0]), ("red_line", puzzle.mistake):
        choose(player, f"button.{button}")
        player.settle()
        assert (screen(player), top(player)._line[0]) == ("LineTable", move)
        player.key("end")
        assert player.position.hidden() == position.hidden()
        player.key("escape")
    answer(player, puzzle.better[0])  # a second try is judged, but does not count
    assert board.describe()[0].startswith(board.text("puzzle.right"))
    store = context(player).store
    assert [[each.solved for each in tries] for tries in store.attempts(GALLERY).values()] == [[False]]
    assert (statistics(player).played, store.games_in_progress()) == (0, [])
    assert store.has_seen(GALLERY, puzzle.history.deck, TODAY)


def test_a_move_that_is_as_good_solves_it(player):
    finish(player, history := stranding(), (history.cursor - 1, 1.0, None))
    board = open_puzzles(player)
    others = set(SEVEN.moves(board.view)) - {*board.puzzle.wrong, board.puzzle.better[0]}
    answer(player, min(others))
    assert says(player, "puzzle.as_good")
    assert board.practice.solved == 1


def test_a_missed_puzzle_returns_on_a_later_day_and_a_solved_one_does_not(player):
    missed = open_puzzles(player).puzzle
    player.key("h", "enter")
    player.settle()
    while screen(player) == "PuzzleTable":
        answer(player, top(player).puzzle.better[0])
        player.key("enter")
        player.settle()
    count = len(shipped_puzzles(GALLERY))
    assert says(player, "puzzle.tally", solved=count - 1, count=count)
    assert says(player, "puzzle.returns", day="21. Jan")
    with restart(player, today=TODAY + timedelta(1)) as player:
        assert open_puzzles(player).history.position == missed.history.position
        assert says(player, "puzzle.again")
        answer(player, missed.better[0])
        player.key("n")
        player.settle()
        assert says(player, "puzzle.tally", solved=1, count=1)


def test_a_puzzle_never_shows_the_cards_of_an_unaided_game(player):
    first = open_puzzles(player).history
    with restart(player, today=TODAY + timedelta(400)) as player:
        player.start(GALLERY, first.deal).play(Move.parse("deal"))
        player.key("q", "p")
        player.settle()
        assert top(player).history.deal != first.deal
        assert context(player).store.has_unaided_game(first)


def test_the_puzzles_of_another_game_can_be_chosen(player):
    open_puzzles(player)
    choose(player, "command.all_games", "game.sieben_bis_as")
    player.settle()
    assert top(player).game is SEVEN
    player.key("escape")
    assert screen(player) == "MainMenu"


def test_the_intervals_grow():
    missed = Attempt(TODAY, 0, False)
    assert [(due_on([missed] * count) - TODAY).days for count in range(1, 7)] == [1, 3, 7, 14, 30, 30]


@pytest.mark.parametrize(
    ("values", "trend"),
    [
        ([1] * 4 + [0] * 5, None),
        ([1] * 5 + [0] * 5, "down"),
        ([0, 0, 1, 0, 0, 1, 1, 0, 1, 0], "level"),
        ([0.3] * 12, "level"),
        ([0.1, 0.2] * 3 + [0.5, 0.4] * 3, "up"),
    ],
)
def test_a_trend_needs_ten_games_and_more_than_chance(values, trend):
    assert Series(values).trend == trend


def test_close_on_the_key_bar_leaves_a_puzzle_even_if_a_card_is_lifted(player):
    puzzle = open_puzzles(player)
    move = next(move for move in puzzle.game.moves(puzzle.view) if move != Move.parse("deal"))
    player.click(player.center(move.source, move.size))
    assert puzzle.selection.lifted
    choose(player, "command.close")
    assert screen(player) == "MainMenu"


def test_a_line_has_the_same_buttons_on_a_mirrored_table(player):
    open_puzzles(player)
    player.key("h", "g")
    labels = [button.label for button in top(player).buttons()]
    context(player).options.set("mirror", "on")
    player.app.tick()
    assert (screen(player), [button.label for button in top(player).buttons()]) == ("LineTable", labels)
