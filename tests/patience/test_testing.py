"""`Player` and `App` as a developer meets them."""

from datetime import date

import numpy as np
import pytest

from patience.app import App
from patience.rules import GAMES, IllegalMove
from patience.testing import Player
from vga import VGA
from vga.host import HeadlessHost


@pytest.mark.slow
def test_two_runs_with_one_seed_are_the_same_and_another_seed_deals_otherwise(tmp_path):
    frames = []
    for folder, seed in ("a", 1), ("b", 1), ("c", 2):
        with Player(tmp_path / folder, seed=seed, today=date(2027, 1, 1)) as player:
            player.start("koenigsbergerin").play("deal", "deal")
            player.key("h", "enter")
            player.settle()
            frames.append(player.host.frame())
        assert player.host.closed
    assert np.array_equal(frames[0], frames[1])
    assert not np.array_equal(frames[0], frames[2])


@pytest.mark.parametrize("move", ["a1-a3", "a5-a2", "a2-b2", "a1-z9", "a1-a1", "a1-f", "h1-a2", "b6-a2*2"])
def test_a_refused_move_raises_and_leaves_the_table_ready_for_the_next(tmp_path, move):
    with Player(tmp_path) as player:
        before = player.start("bildergalerie", 2).position
        with pytest.raises(IllegalMove):
            player.play(move)
        assert player.position == before
        player.play("b6-a2")


def test_the_position_outlives_the_table_and_mistakes_name_what_there_is(tmp_path):
    with Player(tmp_path) as player:
        with pytest.raises(AssertionError, match="start"):
            player.play("deal")
        player.start("Sieben bis As", 2).play("c1-b5")
        position = player.position
        player.key("q")
        assert player.position == position
        with pytest.raises(AssertionError, match="Daily deal"):
            player.press("No such button")
        with pytest.raises(ValueError, match="no pile 'talon'"):
            player.center("talon")


@pytest.mark.parametrize("deal", [0, -1, 10**9, "7", 1.5])
def test_what_is_no_deal_number_is_refused_before_anything_happens(tmp_path, deal):
    with Player(tmp_path) as player:
        player.start("bildergalerie", 2).play("deal")
        for start in player.app.start_game, player.start:
            with pytest.raises(ValueError, match="not a deal number"):
                start(GAMES["bildergalerie"], deal)
        player.play("deal")


@pytest.mark.parametrize("number", [np.int64(2), np.uint8(2)], ids=repr)
def test_numpys_integers_are_deal_numbers(tmp_path, number):
    with Player(tmp_path) as player:
        player.start("bildergalerie", number).play("deal")
        position = player.position
        player.app.start_game("bildergalerie", number)
        assert player.position == position


def test_a_still_is_of_the_cards_at_rest_and_takes_no_time(tmp_path):
    with Player(tmp_path / "a") as hasty, Player(tmp_path / "b") as patient:
        hasty.app.start_game("bildergalerie", 2)
        before = hasty.host.now
        hasty.app.save_still(tmp_path / "hasty.png")
        patient.start("bildergalerie", 2).app.save_still(str(tmp_path / "patient.png"))
        assert hasty.host.now == before
    assert (tmp_path / "hasty.png").read_bytes() == (tmp_path / "patient.png").read_bytes()


def test_an_app_says_what_it_wants_and_closes_its_host(tmp_path):
    with pytest.raises(TypeError, match="needs a host"):
        App(VGA(), tmp_path)
    with pytest.raises(ValueError, match="languages"):
        App(HeadlessHost(VGA()), tmp_path, "fr")
    with App(host := HeadlessHost(VGA()), tmp_path) as app:
        app.tick()
    assert host.closed
