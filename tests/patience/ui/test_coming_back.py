"""The screen after a game, the review, past games, the daily deal and the options."""

from datetime import date, timedelta

import pytest

from patience.art.palette import GREEN
from patience.rules import GAMES
from patience.search.deals import GRADES, graded_deals, winnable_deals
from patience.session.options import CHOICES
from patience.solver import daily_deal, solve
from patience.testing import Player
from tests.patience.rules.positions import GAMES_OF_1994
from tests.patience.rules.recorded import history_of, recorded_games

from .helpers import (
    GALLERY,
    WON_DEAL,
    abandon,
    act,
    choose,
    context,
    restart,
    says,
    screen,
    session,
    set_options,
    sit_at,
    table,
    win,
    winning_moves,
)

SEVEN = GAMES["sieben_bis_as"]


@pytest.mark.slow
def test_after_a_game_one_screen_compares_with_the_solver_and_offers_the_same_and_the_next_deal(player):
    win(player.start(SEVEN, WON_DEAL))
    player.settle()
    texts = player.texts()
    you, solver = (texts.index(context(player).text(f"result.{who}")) for who in ("you", "solver"))
    assert texts[you + 2] == str(len(winning_moves(SEVEN.name)))
    assert 28 <= int(texts[solver + 2]) < 100
    choose(player, "answer.same_deal")
    assert (player.position, session(player).aided) == (SEVEN.start(SEVEN.deck(WON_DEAL)), True)
    win(player)
    choose(player, "answer.next_deal")
    assert (table(player).history.deal != WON_DEAL, session(player).aided) == (True, False)


def test_the_review_shows_the_move_that_threw_the_game_away_and_lets_the_player_take_over(player):
    record = next(
        r
        for r in recorded_games(SEVEN.name)
        if not r["won"] and not r["final_legal"] and len(r["steps"]) > 15
    )
    sit_at(player, history_of(record))
    act(player, "abandon")
    player.key("enter")
    choose(player, "answer.review")
    player.settle()
    choose(player, "button.next_finding")
    review, cursor = table(player), table(player).history.cursor
    assert says(player, "review.mistake", move=cursor + 1)
    assert solve(SEVEN, player.position, nodes=50_000).outcome == "won"
    (better,) = (move for move in SEVEN.moves(player.position) if review.mark_of(move, GREEN) in review.marks)
    player.click((12, 150))
    assert review.history.cursor == 0
    choose(player, "button.next_finding")
    player.play(better)
    assert (screen(player), table(player).history.cursor, session(player).aided) == (
        "GameTable",
        cursor + 1,
        True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("way", ["command.past_games", "menu.high_scores"])
def test_a_finished_game_opens_from_its_row_and_plays_by_itself(player, way):
    win(player.start("bildergalerie", WON_DEAL))
    with restart(player) as player:
        player.key("enter")
        choose(player, way)
        player.press("2400")
        player.wait_until(lambda: table(player).history.cursor == 3)
        choose(player, "button.halt", "button.step_back")
        player.wait(2)
        assert table(player).history.cursor == 2
        choose(player, "button.run")
        player.settle()
        assert GALLERY.won(player.position)
        player.key("escape")
        assert says(player, "answer.close")


def test_the_main_menu_shows_which_games_are_in_progress(player):
    set_options(player, animation="off")
    player.key("enter")
    for count, game in enumerate(GAMES_OF_1994):
        assert player.texts().count("angefangen") == count
        player.start(game, WON_DEAL).key("q")


def win_with_the_solver(player):
    player.settle()
    player.play(*solve(SEVEN, player.position, nodes=500_000).moves)
    player.wait_until(lambda: player.app.takes_text or screen(player) == "ResultDialog")
    if player.app.takes_text:
        player.key("enter")


@pytest.mark.slow
def test_daily_deals_make_a_streak_and_a_result_can_be_shared(player):
    set_options(player, animation="off")
    today = date(2027, 1, 20)
    player.key("enter")
    for label, streak in ("19", 1), ("17", 1), ("Heutiges Spiel", 2), ("18", 4):
        choose(player, "command.daily", "game.sieben_bis_as")
        with pytest.raises(AssertionError, match="cannot be pressed"):
            player.press("21")
        player.press(label)
        day = today.replace(day=int(label)) if label.isdigit() else today
        assert table(player).history.deal == daily_deal(SEVEN, day)
        win_with_the_solver(player)
        assert says(player, "share.streak", days=streak)
        choose(player, "answer.share", "answer.copy", "answer.share", "answer.save", "answer.main_menu")
    assert player.host.clipboard.startswith(
        "PATIENCE: Sieben bis As, Spiel des Tages vom 18.01.2027\nGewonnen, ohne"
    )
    assert f"{player.host.clipboard}\n" in [
        file.read_text("utf-8") for file in (player.data_dir / "results").iterdir()
    ]
    for days_later, streak in (1, 4), (2, 0):
        with Player(player.data_dir, today=today + timedelta(days_later)) as later:
            assert context(later).lobby.daily_streak(SEVEN) == streak


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("kind", ["winnable", *GRADES])
def test_deals_come_from_the_chosen_list_and_that_is_no_aid(player, game, kind):
    set_options(player, deals=kind, animation="off")
    player.start(game)
    listed = winnable_deals(game) if kind == "winnable" else graded_deals(game, kind)
    assert says(player, "notice.no_such_deals") == (not listed)
    assert table(player).history.deal in listed or not listed
    assert not session(player).aided


def test_a_game_without_the_chosen_list_says_so(player, monkeypatch):
    monkeypatch.setattr("patience.search.deals._listed", lambda game, name: ())
    set_options(player, deals="easy", animation="off")
    assert says(player.start(SEVEN), "notice.no_such_deals")


def test_each_option_is_reached_by_its_name_acts_at_once_and_is_remembered(player):
    player.key("enter", "o")
    first = {name: context(player).options[name] for name in CHOICES}
    for name in CHOICES:
        for group in "look", "play", "machine":
            choose(player, f"options.{group}")
            if context(player).text(f"options.{name}") in player.texts():
                choose(player, f"options.{name}")
                break
    assert (player.host.scale, player.host.crt, player.host.fullscreen) == (1, True, True)
    assert "Close" in player.texts()
    with restart(player, lang=None) as player:
        assert [name for name in CHOICES if context(player).options[name] == first[name]] == []
        assert player.host.crt


def test_settings_of_release_1_0_are_kept_and_unknown_values_fall_back(player):
    for name, value in {"winnable_only": "on", "animation": "off", "scale": "../nonsense"}.items():
        context(player).options.remember(name, value)
    with restart(player) as player:
        options = context(player).options
        assert (options["deals"], options["animation"], options["scale"]) == ("winnable", "off", "auto")


def test_a_faster_animation_is_over_sooner(player):
    ticks = []
    for speed in "fast", "on", "slow":
        set_options(player, animation=speed)
        player.start("bildergalerie", WON_DEAL).play("a1-a2")
        start = player.host.now
        player.settle()
        ticks.append(player.host.now - start)
        player.play("a2-a1")
    assert ticks[0] < ticks[1] < ticks[2]


@pytest.mark.slow
def test_the_speaker_is_silent_until_it_is_switched_on_and_then_has_a_sound_for_each_event(player):
    player.start("bildergalerie", 1).key("d")
    assert player.host.sounds == []
    set_options(player, sound="on")
    player.key("d")
    player.start(SEVEN, WON_DEAL).click(player.center("f1"))
    win(player)
    assert len(set(player.host.sounds)) == 5


@pytest.mark.slow
def test_a_daily_deal_counts_however_the_player_came_to_it(player):
    day = date(2027, 1, 18)
    set_options(player, animation="off")
    player.start(SEVEN, daily_deal(SEVEN, day))
    assert "18. Jan" in player.texts()
    player.play(SEVEN.moves(player.position)[0])
    abandon(player)
    choose(player, "answer.review", "command.first_move")
    player.key("p")
    win_with_the_solver(player)
    assert context(player).store.days_won(SEVEN) == {day}
