"""The review at the table: what a mistake lost, the better line, and the summary."""

import pytest

from patience.art.palette import GREEN, LIGHT_BLUE, RED
from patience.cards import Card, Move
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.games import GAMES
from patience.replay import read_replay
from patience.session.reviews import priced_habits
from patience.texts import Texts, languages
from patience.ui.table.line_table import LineTable
from patience.ui.widgets.painter import wrap

from .helpers import (
    abandon,
    choose,
    context,
    history_after,
    overflowing,
    says,
    screen,
    session,
    set_options,
    sit_at,
    table,
    too_small,
    turn,
)

SEVEN = GAMES["sieben_bis_as"]
STRANDING = """
b6-c5 r1-b9 a7-b4 a9-c7 a4-a9 c4-a4 b7-f a2-b7 c8-b6 c2-c4 b1-c2 c9-f a8-c9 c5-a8 c6-c5 b6-c8 c7-f b10-c6 c8-f
r2-c8 c1-b10 b7-f b8-f b9-f b10-f a5-a7 c2-f c3-f c4-f c5-f c6-f a6-f a7-f a8-a5 a3-f a4-f a9-a6 a5-f a10-a7
a6-f a7-f
"""


def stranding():
    """Part of a win, and then the king goes up while the ace of spades lies at the left edge."""
    history = History.of_deal(SEVEN, 55)
    for move in STRANDING.split():
        history.play(Move.parse(move))
    return history


def review_of(player, history):
    set_options(player, animation="off")
    sit_at(player, history.copy(history.cursor))
    abandon(player)
    choose(player, "answer.review")
    player.settle()
    return table(player)


def test_it_opens_with_the_verdict(player):
    history = stranding()
    board = review_of(player, history)
    assert (board.history.cursor, board.marks) == (history.cursor, [])
    assert says(player, "verdict.play")
    assert says(player, "review.coach_wins")
    assert board.text("habit.plays_up_neighbour.title") in board.describe()[1]


def test_next_names_and_marks_the_stranded_ace(player):
    history, ace = stranding(), Card.parse("AS")
    board = review_of(player, history)
    choose(player, "button.next_finding")
    assert board.history.cursor == history.cursor - 1
    assert board.text("habit.plays_up_neighbour.did", card=board.text.card(ace)) in board.describe()[1]
    red, green, blue = board.marks
    assert [red.color, green.color, blue.color] == [RED, GREEN, LIGHT_BLUE]
    assert board.view.top(blue.spots[0].pile) == ace
    player.key("n")
    assert says(player, "verdict.play")


def test_the_coachs_game_opens_where_the_ways_part_and_can_be_followed_to_its_end(player):
    board = review_of(player, stranding())
    choose(player, "button.coach_game")
    assert (screen(player), player.position) == ("LineTable", board.history.positions[board.report.parting])
    player.key("end")
    assert says(player, "coach_game.won")
    player.key("escape")
    assert screen(player) == "ReviewTable"


def test_the_coachs_game_counts_its_cards_as_seen(player):
    player.key("enter")
    history = History.of_deal(GAMES["bildergalerie"], 5)
    history.play(DEAL)
    player.app.shell.menu.playing.viewing.open_review(history)
    player.settle()
    player.key("c", "end")
    assert not player.position.hidden()
    player.start("bildergalerie", 5)
    assert session(player).aided


def test_the_better_line_can_be_stepped_through_and_back(player):
    history = stranding()
    review_of(player, history)
    player.key("n")
    branch = player.position
    choose(player, "button.better_line")
    player.key("left")
    assert (screen(player), player.position) == ("LineTable", branch)
    player.key("right")
    assert player.position not in history.positions
    player.key("end")
    assert says(player, "line.won")
    player.key("home")
    assert player.position == branch
    player.key("right", "escape")
    assert (screen(player), player.position) == ("ReviewTable", branch)


def test_one_can_play_on_from_the_better_line(player):
    review_of(player, stranding())
    player.key("n", "b", "right", "right")
    reached = player.position
    player.key("p")
    assert (screen(player), player.position) == ("GameTable", reached)


def test_a_better_line_shows_no_card_that_the_player_has_not_seen(player):
    history = history_after("spider_2", None)
    index = next(
        at for at, move in enumerate(history.moves) if history.game.shows_card(history.positions[at], move)
    )
    played = history.copy(0)
    player.key("enter")
    context(player).stack.open(LineTable(context(player), played, history.moves[: index + 1]))
    player.key("end", "right")
    assert player.position.hidden() == played.position.hidden()
    assert says(player, "line.last_heading")


def test_who_gave_up_too_early_is_told_so(player):
    review_of(player, history_after(SEVEN.name, 20))
    assert says(player, "review.sure_win")


def test_a_replay_saved_in_a_review_holds_the_whole_game(player):
    history = history_after(SEVEN.name, 20)
    review_of(player, history)
    player.key("home", "e")
    (saved,) = player.data_dir.rglob("*sieben*.txt")
    assert read_replay(saved).moves == history.moves


def test_turning_the_phone_loses_nothing(player):
    review_of(player, stranding())
    for key in "right", "n", "b":
        player.key(key)
        before = table(player).describe()
        turn(player)
        assert table(player).describe() == before
        assert not overflowing(player)
        assert not (context(player).shape.is_tall and too_small(player))


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_verdict_and_each_habit_fit_beside_the_curve(language, game):
    text = Texts(language, game)
    coach = f"{text('review.coach_wins')} {text('review.parting', move=888)}"
    for name in priced_habits(game):
        lead = text("review.deal" if "deal" in name else "review.move")
        title, did, advice = (text(f"habit.{name}.{key}", card="10♠") for key in ("title", "did", "advice"))
        for words in f"{coach} {text('review.costliest_habit', title=title)}", f"{lead} {did} {advice}":
            assert len(wrap(words, 46)) <= 3, words


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_end_with_the_habits(player, game):
    player.start(game, 1).key("f2")
    window, text = context(player).stack.visible[-1], context(player).text.of(GAMES[game])
    read = []
    for _ in window.pages:
        read += window.contents()[2:]
        player.key("pagedown")
    shares = priced_habits(GAMES[game])
    for name, share in shares.items():
        assert (text(f"habit.{name}.advice") in " ".join(read)) == bool(share or not any(shares.values()))
