"""The way to each game: the main menu, the chooser, and the tabs of the records, with few games or many."""

import shutil
import sys
from importlib import import_module
from pathlib import Path

import golf
import pytest

import patience.games
from patience.games import GAMES, games_of_1994, variants_of
from patience.search.deals import daily_deals
from patience.session.lesson import has_lesson
from patience.testing import Player

from .helpers import (
    WON_DEAL,
    almost_win,
    choose,
    context,
    history_after,
    overflowing,
    restart,
    says,
    screen,
    set_options,
    table,
    too_small,
    top,
    turn_to,
    winning_moves,
)

LATER_GAMES = [name for name, game in GAMES.items() if game not in games_of_1994()]
FAMILIES = [game for game in GAMES.values() if game is variants_of(game)[0]]
each_shape = pytest.mark.parametrize("tall", [False, True], ids=["wide", "tall"])
TAUGHT = list(filter(has_lesson, FAMILIES))


@pytest.fixture
def twenty_games(tmp_path, monkeypatch):
    """Copies of the example, which has no lesson and no lists of deals, make up the number."""
    monkeypatch.syspath_prepend(tmp_path)
    names = [f"golf{number}" for number in range(20 - len(GAMES))]
    for name in names:
        shutil.copytree(Path(golf.__file__).parent, tmp_path / name)
        for file in tmp_path / name / "rules.py", tmp_path / name / "texts" / "en" / "labels.toml":
            source = file.read_text("utf-8").replace('"golf"', f'"{name}"')
            file.write_text(source.replace('"Golf"', f'"{name.title()}"'), "utf-8")
    for name in names:
        monkeypatch.setitem(patience.games._games, name, *import_module(f"{name}.rules").VARIANTS)
    yield
    for module in [module for module in sys.modules if module.split(".")[0] in names]:
        del sys.modules[module]


def open_chooser(player):
    player.key("enter")
    choose(player, "command.all_games")


def labels(player):
    return [control.label for control in player.app.shell.controls()]


@pytest.mark.parametrize("name", GAMES)
def test_the_chooser_starts_each_game_and_then_shows_it_in_progress(player, name):
    set_options(player, animation="off")
    open_chooser(player)
    assert not says(player, "menu.in_progress")
    turn_to(player, title := context(player).title_of(GAMES[name]))
    player.press(title)
    if has_lesson(variants_of(GAMES[name])[0]):
        choose(player, "answer.just_play")
    assert table(player).game is GAMES[name]
    player.key("q", "a")
    turn_to(player, title)
    assert player.texts().count("angefangen") == 1
    assert player.app.description[-1] == f"Spielen: {context(player).title_of(GAMES[name])}, angefangen"


@pytest.mark.parametrize(("nth", "game"), list(enumerate(TAUGHT)), ids=[game.name for game in TAUGHT])
def test_the_chooser_has_each_games_rules_and_lesson(player, nth, game):
    open_chooser(player)
    choose(player, "button.rules", nth=nth)
    assert top(player).title == context(player).text.of(game).document("rules").splitlines()[0]
    player.key("escape")
    choose(player, "menu.lesson", nth=nth)
    assert (screen(player), table(player).game) == ("LessonTable", game)


@pytest.mark.parametrize(
    "first", [game for game in FAMILIES if variants_of(game)[1:]], ids=lambda game: game.name
)
def test_a_lesson_is_offered_once_whichever_variant_is_started_first(player, first):
    open_chooser(player)
    choose(player, f"game.{variants_of(first)[-1].name}")
    assert says(player, "message.lesson", game=context(player).family_of(first))
    choose(player, "answer.lesson")
    assert (screen(player), table(player).game) == ("LessonTable", first)
    player.key("escape", "a")
    choose(player, f"game.{first.name}")
    assert (screen(player), table(player).game) == ("GameTable", first)


@pytest.mark.parametrize("name", GAMES)
def test_the_game_played_last_is_two_keys_from_the_start(player, name):
    set_options(player, animation="off")
    context(player).lobby.note_lesson(variants_of(GAMES[name])[0])
    almost_win(player, name)
    player.type("Ada\n")
    with restart(player) as player:
        player.key("enter", "enter")
        assert (screen(player), table(player).game) == ("GameTable", GAMES[name])


def test_the_main_menu_goes_back_to_a_later_game_with_no_question(player):
    name = LATER_GAMES[-1]
    player.start(name, WON_DEAL).play(winning_moves(name)[0])
    position = player.position
    player.key("q")
    player.press(f"Weiter: {context(player).title_of(GAMES[name])}")
    assert (screen(player), player.position) == ("GameTable", position)


@pytest.mark.slow
@each_shape
@pytest.mark.usefixtures("twenty_games")
def test_the_chooser_turns_pages_for_twenty_games_and_opens_at_the_last_one(tmp_path, tall):
    with Player(tmp_path / "data", tall=tall) as player:
        open_chooser(player)
        offered = set()
        for _ in range(3):
            offered |= set(labels(player))
            assert overflowing(player) == set()
            assert not (tall and too_small(player))
            player.key("pagedown")
        assert {context(player).title_of(game) for game in GAMES.values()} <= offered
        assert "Lesson" not in labels(player)
        choose(player, f"game.{(last := list(GAMES)[-1])}")
        assert (screen(player), table(player).game.name) == ("GameTable", last)
        player.key("q", "a", "enter", "enter")
        assert (screen(player), table(player).game.name) == ("GameTable", last)


@pytest.mark.slow
@each_shape
@pytest.mark.parametrize(
    "window", ["menu.high_scores", "command.statistics", "command.past_games", "command.daily"]
)
@pytest.mark.usefixtures("twenty_games")
def test_the_records_reach_each_of_twenty_games(tmp_path, window, tall):
    with Player(tmp_path / "data", tall=tall) as player:
        player.key("enter")
        choose(player, window)
        for game in GAMES.values():
            player.key("a")
            assert overflowing(player) == set()
            assert not (tall and too_small(player))
            if window == "command.daily" and not daily_deals(game):
                assert context(player).title_of(game) not in labels(player)
                player.key("escape")
            else:
                choose(player, f"game.{game.name}")
                assert top(player).game is game
                assert context(player).title_of(game) in labels(player)


def test_the_records_open_at_the_game_played_last(player):
    player.start(LATER_GAMES[-1], WON_DEAL).key("q", "s")
    assert top(player).game.name == LATER_GAMES[-1]


@pytest.mark.parametrize("way", ["start_game", "start_daily", "open_replay"])
def test_the_classic_program_says_that_it_has_no_later_game(tmp_path, way):
    name = LATER_GAMES[0]
    with Player(tmp_path, classic=True) as player:
        getattr(player.app, way)(history_after(name, 3) if way == "open_replay" else name)
        player.app.tick()
        assert says(player, "message.not_of_1994", game=context(player).title_of(GAMES[name]))
        assert context(player).store.games_in_progress() == []
        with pytest.raises(ValueError, match="classic"):
            player.start(name)


def test_the_classic_menus_show_no_later_game_even_if_one_was_played(player):
    for name in LATER_GAMES[:2]:
        player.start(name, WON_DEAL)
    with restart(player, classic=True) as player:
        player.key("enter", "a")
        assert len(labels(player)) == 4 + 2 * 3
        choose(player, "menu.high_scores")
        assert labels(player) == ["OK", *map(context(player).title_of, games_of_1994())]
