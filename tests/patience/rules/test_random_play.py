import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience.cards.moves import DEAL
from patience.cards.shortcuts import finishing_moves
from patience.cards.view import view_of
from patience.rules import GAMES, Card, IllegalMove, Move, Position

from .positions import GAMES_OF_1994, position_of
from .recorded import history_of, recorded_games

deals = st.integers(1, 999_999_999)
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def random_play(game, deal, length):
    chance = random.Random(deal)
    position = game.start(game.deck(deal))
    while length and (moves := game.moves(position)):
        yield position
        position, length = game.play(position, chance.choice(moves)), length - 1
    yield position


@each_game
@settings(max_examples=8)
@given(deal=deals)
def test_no_card_appears_or_vanishes(game, deal):
    for position in random_play(game, deal, 100):
        assert Counter(card for pile in position for card in position[pile]) == Counter(game.pack)


@each_game
@settings(max_examples=5)
@given(deal=deals, length=st.integers(0, 100))
def test_play_accepts_exactly_the_listed_moves(game, deal, length):
    *_, position = random_play(game, deal, length)
    names = [*position, "f", "z9"]
    accepted = []
    sizes = range(max(len(position[place]) for place in game.places) + 2)
    for move in [DEAL, *(Move(a, b, size) for a in names for b in names for size in sizes)]:
        with suppress(IllegalMove):
            game.play(position, move)
            accepted.append(move)
    assert sorted(accepted) == sorted(game.moves(position))


@given(
    st.text()
    | st.from_regex(r"[a-zA-Z]\d{0,3}-[a-z]\d{0,3}(\*\d{0,4})?|\d{0,2}[A-Za-z]{1,2}", fullmatch=True)
)
@settings(max_examples=500)
def test_the_parsers_give_a_value_that_reads_back_or_a_value_error(text):
    for kind in Move, Card:
        try:
            value = kind.parse(text)
        except ValueError:
            continue
        assert kind.parse(str(value)) == value


@each_game
def test_every_card_and_legal_move_reads_back(game):
    for value in *game.pack, *game.moves(game.start(game.deck(2))):
        assert type(value).parse(str(value)) == value


def test_positions_are_equal_by_what_lies_on_each_named_pile():
    five = [Card.parse("5H")]
    assert Position.of({"a1": five, "a2": []}) != Position.of({"a2": five, "a1": []})
    assert Position.of({"a1": five}) != Position.of({"b1": five})
    assert len({Position.of({"a1": five, "a2": []}), Position.of({"a2": [], "a1": five})}) == 1


@each_game
@settings(max_examples=8)
@given(deal=deals, length=st.integers(0, 60))
def test_the_count_of_deals_does_not_depend_on_the_order_of_the_talon(game, deal, length):
    *_, position = random_play(game, deal, length)
    piles = {name: position[name] for name in position}
    aces_last, aces_first = (
        Position.of(piles | {"talon": sorted(piles["talon"], reverse=turned)}) for turned in (False, True)
    )
    assert game.deals_left(aces_last) == game.deals_left(aces_first) == game.deals_left(position)
    assert bool(game.deals_left(position)) == bool(position["talon"])


@pytest.mark.parametrize("game", GAMES_OF_1994.values(), ids=GAMES_OF_1994)
def test_a_finish_is_offered_wherever_a_recorded_win_only_went_home(game):
    offered = 0
    for record in (record for record in recorded_games(game.name) if record["won"]):
        history = history_of(record)
        for position, move in zip(history.positions[-2::-1], history.moves[::-1], strict=True):
            if not game.is_homeward(position, move):
                break
            finish = finishing_moves(game, position)
            for step in finish:
                assert game.is_homeward(position, step)
                position = game.play(position, step)
            assert game.won(position)
            offered += 1
    assert offered > 50


def test_a_finish_takes_the_right_one_of_two_twins():
    game = GAMES["koenigsbergerin"]
    position = position_of(game, f5="AH 2H", f6="AH", t1="3H", t2="2H 4H 3H")
    assert str(finishing_moves(game, position)[0]) == "t2-f"


def test_a_finish_leaves_a_card_in_the_waste_so_that_the_next_deals_of_three_fit():
    game = GAMES["klondike_3"]
    tops = {"f1": "9C", "f2": "8S", "f3": "TH", "f4": "7D"}
    piles = {"t1": "JD TS", "t2": "KD QS JH TC 9D", "t3": "KH QC", "t4": "KS QD JS", "t5": "JC", "t6": "TD"}
    for pile, top in tops.items():
        piles[pile] = " ".join(rank + top[1] for rank in "A23456789T".partition(top[0])[0] + top[0])
    position = position_of(game, **piles, w="KC 9S", talon="| QH 8D")
    for move in finishing_moves(game, position):
        position = game.play(position, move)
    assert game.won(position)


def test_no_finish_while_another_move_or_a_deal_is_needed():
    game = GAMES["koenigsbergerin"]
    assert finishing_moves(game, position_of(game, f5="AH", t1="2H 3H")) == []
    assert finishing_moves(game, position_of(game, f5="AH", t1="2H", talon="3H")) == []


@each_game
@settings(max_examples=8)
@given(deal=deals, length=st.integers(0, 80))
def test_a_view_keeps_all_that_is_seen_and_nothing_else(game, deal, length):
    *_, position = random_play(game, deal, length)
    view = view_of(position)
    other = view.sample(random.Random(deal))
    assert view_of(other) == view
    assert (other != position) == (len(view.unseen) > 0) or len(view.unseen) < 12
    assert sorted(card for pile in view for card in view[pile]) == sorted(game.pack)
    for pile in position:
        assert view[pile][view.hidden(pile) :] == position[pile][position.hidden(pile) :]
    for ask in game.moves, game.score, game.deals_left, game.won:
        assert ask(view) == ask(position) == ask(other)
    assert all(game.shows_card(view, move) == game.shows_card(position, move) for move in game.moves(view))


@pytest.mark.parametrize("name", ["klondike", "klondike_3"])
def test_a_stock_that_has_been_through_the_waste_is_known_and_in_its_old_order(name):
    game = GAMES[name]
    position = start = game.start(game.deck(1))
    while position["talon"]:
        assert game.shows_card(position, DEAL)
        position = game.play(position, DEAL)
    position = game.play(position, DEAL)
    assert view_of(position)["talon"] == start["talon"] != view_of(start)["talon"]
    assert (position.face_down("talon"), game.shows_card(position, DEAL)) == (24, False)


@pytest.mark.parametrize(
    ("name", "piles", "finish"),
    [
        ("klondike", {"f1": "AC", "w": "2C 3C"}, "deal deal w-f deal w-f"),
        ("klondike_3", {"f1": "AC", "w": "2C 3C"}, ""),
        ("klondike", {"f1": "AC", "t1": "3C | 2C"}, ""),
        ("spider_1", {"t1": "KS QS JS TS 9S", "t2": "8S 7S 6S 5S 4S", "t3": "3S 2S AS"}, "t2-t1*5 t3-t1*3"),
    ],
)
def test_the_finish_may_deal_and_join_runs_but_waits_for_hidden_cards(name, piles, finish):
    game = GAMES[name]
    assert " ".join(map(str, finishing_moves(game, position_of(game, **piles)))) == finish


def test_a_dealt_card_can_complete_a_run_which_uncovers_another():
    game = GAMES["spider_1"]
    piles = {f"t{number}": "5S" for number in range(2, 11)}
    position = position_of(game, t1="4S | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", talon="AS " * 10, **piles)
    after = game.play(position, DEAL)
    assert (after.piles()["t1"], after.face_down("t1"), after.piles()["f"]) == (["4S"], 0, ["AS"])
