"""Every game's lesson: what it accepts, and that it can be won."""

import random
from types import SimpleNamespace

import pytest

from patience.art.palette import DARK_RED
from patience.cards.moves import DEAL
from patience.cards.shortcuts import homeward_moves
from patience.games import GAMES
from patience.search.line import equivalent_moves
from patience.session.lesson import Lesson, bookmark_name, has_lesson
from patience.texts import Texts, languages
from patience.ui.widgets.painter import wrap

from .helpers import (
    GALLERY,
    choose,
    context,
    restart,
    says,
    screen,
    session,
    set_options,
    table,
    top,
    unfinished,
)

LESSONS = {name: game for name, game in GAMES.items() if has_lesson(game)}
each_lesson = pytest.mark.parametrize("game", LESSONS.values(), ids=LESSONS)


def begin_lesson(player, game):
    player.app.shell.menu.playing.start_lesson(game)
    player.settle()
    return table(player).lesson


def follow_lesson(player):
    """One action, as the lesson's guide asks for it."""
    lesson = table(player).lesson
    if lesson.button_helps:
        player.key("a")
    else:
        player.play(lesson.next_move)


def recover(lesson):
    """Let the lesson find its way to a win again, as a hint does."""
    if not (lesson.has_script or lesson.done):
        list(lesson.find_script())


def lesson_at(game, step):
    lesson = Lesson(game)
    while lesson.step.name != step:
        lesson.play([lesson.next_move])
    return lesson


def accepts(game, bookmark, move):
    lesson = Lesson(game)
    lesson.go_on_from(bookmark)
    if not lesson.play([move]):
        return False
    recover(lesson)
    while not lesson.done:
        lesson.play([lesson.next_move])
    return game.won(lesson.history.position)


@each_lesson
def test_a_lesson_followed_as_its_texts_say_ends_in_a_win_and_touches_no_score(player, game):
    set_options(player, animation="off")
    lesson, actions = begin_lesson(player, game), 0
    while not lesson.done:
        assert says(player, f"lesson.{lesson.step.name}")
        follow_lesson(player)
        actions += 1
        assert actions <= 60
    assert game.won(player.position)
    player.wait_until(lambda: screen(player) != "LessonTable")
    while not says(player, "message.lesson_won"):
        player.wait(1)
        if not says(player, "message.lesson_won"):
            player.key("escape")
    assert (context(player).store.count_past_games(game), unfinished(player)) == (0, None)
    choose(player, "answer.real_game")
    assert (screen(player), session(player).aided) == ("GameTable", False)
    assert begin_lesson(player, game).step_number == 1


@each_lesson
@pytest.mark.parametrize("seed", range(3))
def test_no_legal_move_can_spoil_a_lesson(game, seed):
    lesson, chance = Lesson(game), random.Random(seed)
    while not lesson.done:
        before, moves = lesson.history.position, game.moves(lesson.history.position)
        strays = [chance.choice(moves), chance.choice(list(homeward_moves(game, before)) or moves)]
        if lesson.step.guide == "rest" and chance.random() < 0.95:  # there, each stray move takes a search
            strays = []
        assert any(lesson.play([move]) for move in [*strays[: chance.randrange(3)], lesson.next_move])
        recover(lesson)
    assert game.won(lesson.history.position)


@each_lesson
def test_a_lesson_takes_any_place_that_is_as_good_as_the_marked_one(game):
    lesson, refused = Lesson(game), []
    while lesson.step_number < len(lesson.steps):
        position, marked = lesson.history.position, lesson.next_move
        others = (move for move in equivalent_moves(game, position, marked, position) if move != marked)
        refused += [
            (lesson.step.name, str(move))
            for move in others
            if move.source == marked.source and not accepts(game, lesson.bookmark, move)
        ]
        lesson.play([marked])
    assert refused == []


@pytest.mark.parametrize(("step", "move"), [("make_room", "a2-c4"), ("uncover", "h6-h8")])
def test_a_card_goes_aside_to_any_space(step, move):
    lesson = lesson_at(GALLERY, step)
    move = next(legal for legal in GALLERY.moves(lesson.history.position) if str(legal) == move)
    assert move != lesson.next_move
    assert accepts(GALLERY, lesson.bookmark, move)


@each_lesson
def test_the_last_step_takes_every_card_that_can_go_up(game):
    lesson, refused = Lesson(game), []
    while not lesson.done:
        if lesson.step_number == len(lesson.steps) and lesson.next_move == DEAL:
            waiting = homeward_moves(game, lesson.history.position)
            refused += [str(move) for move in waiting if not accepts(game, lesson.bookmark, move)]
        lesson.play([lesson.next_move])
    assert refused == []


def test_a_step_takes_a_card_that_goes_up_as_an_earlier_step_has_taught():
    lesson = lesson_at(game := GAMES["klondike"], "practice")
    lesson.play([lesson.next_move])
    (ace,) = (move for move in homeward_moves(game, lesson.history.position) if move.source == "t6")
    assert accepts(game, lesson.bookmark, ace)


def test_where_a_lesson_says_play_on_it_takes_every_move():
    lesson = lesson_at(game := GAMES["spider_1"], "to_the_end")
    assert all(accepts(game, lesson.bookmark, move) for move in game.moves(lesson.history.position))


@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_after_the_players_own_moves_finish_goes_on_from_them_or_takes_back_a_loss(
    player, monkeypatch, outcome
):
    def lost(game, position):
        yield 0
        return SimpleNamespace(outcome="lost")

    bookmark = lesson_at(game := GAMES["spider_1"], "to_the_end").bookmark
    context(player).options.remember(bookmark_name(game), bookmark)
    lesson = begin_lesson(player, game)
    player.play(own := next(move for move in game.moves(player.position) if move != lesson.next_move))
    if outcome == "lost":
        monkeypatch.setattr("patience.session.lesson.search", lost)
        choose(player, "button.finish")
        player.settle()
        assert says(player, "notice.gone_back", count=1)
    choose(player, "button.finish")
    player.wait_until(lambda: lesson.done)
    assert (lesson.history.moves[len(bookmark.split())] == own) == (outcome == "won")


def test_the_chooser_shows_how_far_a_lesson_is(player):
    def lessons_begun():
        player.key("a")
        spoken = [button.spoken for button in top(player).buttons() if button.color == DARK_RED]
        player.key("escape")
        return spoken

    player.key("enter")
    assert lessons_begun() == []
    begin_lesson(player, GAMES["klondike_3"])
    player.play("t2-f")
    player.key("escape")
    (spoken,) = lessons_begun()
    assert spoken.startswith("Lektion: Klondike")
    assert spoken.endswith("2/10")


def test_a_lesson_leads_back_from_another_move(player):
    lesson = begin_lesson(player, GALLERY)
    with pytest.raises(AssertionError, match="was not made"):
        player.play("a2-b4")
    assert says(player, "notice.not_in_lesson")
    player.play("b2-c7", "b5-c7")
    assert str(lesson.next_move) == "c1-c7"


def test_a_lesson_goes_on_where_it_was_left_and_can_begin_again(player):
    begin_lesson(player, GALLERY)
    player.play("b2-c7", "b5-c7")
    left_at = player.position
    player.key("escape")
    assert screen(player) == "MainMenu"
    with restart(player) as player:
        lesson = begin_lesson(player, GALLERY)
        assert (player.position, str(lesson.next_move)) == (left_at, "c1-c7")
        player.key("r")
        assert (player.position, lesson.step_number) == (lesson.history.positions[0], 1)


def test_a_bookmark_is_followed_only_as_far_as_it_fits():
    lesson = Lesson(GALLERY)
    lesson.go_on_from("b2-c3 what? b5-c3")
    assert lesson.bookmark == "b2-c3"


@pytest.mark.parametrize("language", languages())
@each_lesson
def test_each_step_of_a_lesson_fits_its_panel_in_both_shapes(language, game):
    for step in Lesson(game).steps:
        words = Texts(language, game)(f"lesson.{step.name}")
        assert len(wrap(words, 67)) <= 4, step.name
        assert len(wrap(words, 45)) <= 7, step.name
        assert len(words.partition("\n")[0]) <= 45, step.name
