import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience.cards.moves import DEAL
from patience.cards.shortcuts import finishing_moves
from patience.rules import GAMES, Card, IllegalMove, Move, Position

from .positions import position_of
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
@settings(max_examples=15)
@given(deal=deals)
def test_no_card_appears_or_vanishes(game, deal):
    for position in random_play(game, deal, 100):
        assert Counter(card for pile in position for card in position[pile]) == Counter(game.pack)


@each_game
@settings(max_examples=15)
@given(deal=deals, length=st.integers(0, 100))
def test_play_accepts_exactly_the_listed_moves(game, deal, length):
    *_, position = random_play(game, deal, length)
    names = [*position, "f", "z9"]
    accepted = []
    for move in [
        DEAL,
        *(Move(a, b, size) for a in names for b in names for size in range(len(game.foundations) + 3)),
    ]:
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
@settings(max_examples=15)
@given(deal=deals, length=st.integers(0, 60))
def test_the_count_of_deals_does_not_depend_on_the_order_of_the_talon(game, deal, length):
    *_, position = random_play(game, deal, length)
    piles = {name: position[name] for name in position}
    aces_last, aces_first = (
        Position.of(piles | {"talon": sorted(piles["talon"], reverse=turned)}) for turned in (False, True)
    )
    assert game.deals_left(aces_last) == game.deals_left(aces_first) == game.deals_left(position)
    assert bool(game.deals_left(position)) == bool(position["talon"])


@each_game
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


def test_no_finish_while_another_move_or_a_deal_is_needed():
    game = GAMES["koenigsbergerin"]
    assert finishing_moves(game, position_of(game, f5="AH", t1="2H 3H")) == []
    assert finishing_moves(game, position_of(game, f5="AH", t1="2H", talon="3H")) == []
