"""What `test_tiny_game.py` runs in a copy of the program that has the tiny game's folder."""

import pytest

from patience.cards.moves import DEAL
from patience.replay import read_replay
from patience.rules import GAMES
from patience.solver import advise, solve
from patience.testing import Player

GAME = GAMES["pocket"]
DEAL_NUMBER = 3


def win():
    verdict = solve(GAME, GAME.start(GAME.deck(DEAL_NUMBER)), nodes=2_000)
    assert verdict.outcome == "won"
    return verdict.moves


def shown(player):
    return " ".join(player.texts())


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("lang", ["en", "de"])
def test_it_is_saved_taken_up_and_won(tmp_path, lang, tall):
    moves = win()
    with Player(tmp_path, lang, tall=tall) as player:
        player.start("pocket", DEAL_NUMBER)
        assert "Build each suit" in shown(player)
        assert player.position.face_down("t1") == 1
        player.play(*moves[:3])
    with Player(tmp_path, lang, tall=tall) as player:
        player.start("pocket", DEAL_NUMBER).play(*moves[3:])
        assert GAME.won(player.position)
        player.settle()
        assert player.app.takes_text


def test_it_writes_and_opens_a_replay(tmp_path):
    with Player(tmp_path) as player:
        player.start("pocket", DEAL_NUMBER).play(*win()[:3])
        player.key("e")
        (path,) = (tmp_path / "replays").iterdir()
        assert read_replay(path).position == player.position


def test_its_hints_win_and_are_shown(tmp_path):
    with Player(tmp_path) as player:
        player.start("pocket", DEAL_NUMBER).key("h", "enter")
        player.settle()
        assert player.app.shell.context.stack.top.marks
    wins = 0
    for deal in range(1, 21):
        position = GAME.start(GAME.deck(deal))
        for _ in range(40):
            for move in advise(GAME, position, nodes=50).moves:
                position = GAME.play(position, move)
        wins += GAME.won(position)
    assert wins >= 10


def test_it_is_won_by_keyboard(tmp_path):
    with Player(tmp_path) as player:
        player.start("pocket", DEAL_NUMBER).key("left")
        table = player.app.shell.context.stack.top
        for move in win():
            if move == DEAL:
                player.key("d")
                continue
            for pile, size in (move.source, move.size), ("f1" if move.target == "f" else move.target, 1):
                while table.layout.slots[pile].y != table.marker.slot(table.layout).y:
                    player.key("down")
                while table.marker.spot(table.view).pile != pile:
                    player.key("right")
                player.key(*["up"] * (size - 1), "enter")
        assert GAME.won(player.position)


def test_the_chooser_lists_it_and_it_needs_no_list_of_deals(tmp_path):
    with Player(tmp_path) as player:
        player.app.shell.context.options.set("deals", "easy")
        player.key("enter")
        player.press("All games")
        while "Pocket" not in player.texts():
            player.press(">>")
        player.press("Pocket")
        player.settle()
        assert set(player.position) >= {"t4", "f4"}
        assert "Pocket" in player.texts()
