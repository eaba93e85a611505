import pytest

from patience.games.spider.pruned import PrunedModel
from patience.search.beam import beam_search
from patience.search.work import Budget, finish
from patience.solver import solve
from tests.patience.solver.endgames import is_dead_end

from .positions import FOUR_SUITS, ONE_SUIT, TWO_SUITS, after, can_be_won, endgame, run, table

STOCK = "AS " * 10


@pytest.mark.slow
@pytest.mark.parametrize(("game", "nodes", "most_moves"), [(ONE_SUIT, 1_000, 130), (TWO_SUITS, 3_000, 200)])
def test_a_narrow_beam_wins_by_a_line_that_a_person_could_play(game, nodes, most_moves):
    for deal in range(1, 6):
        start = game.start(game.deck(deal))
        moves = solve(game, start, nodes=nodes).moves
        assert game.won(after(game, start, moves))
        assert len(moves) <= most_moves


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 300), marks=pytest.mark.slow)], ids=str)
def test_no_verdict_on_an_endgame_is_against_a_search_of_all_moves(seeds):
    confirmed = 0
    for position in map(endgame, seeds):
        verdict = solve(FOUR_SUITS, position, nodes=300)
        if verdict.outcome == "lost":
            assert can_be_won(position, 300) is False
            confirmed += 1
        elif verdict.outcome == "won":
            assert FOUR_SUITS.won(after(FOUR_SUITS, position, verdict.moves))
    assert confirmed >= len(seeds) // 15


@pytest.mark.parametrize("seed", [751, 839, 859])
def test_an_endgame_that_no_pruned_move_wins_is_not_called_lost(seed):
    position = endgame(seed)
    model = PrunedModel(FOUR_SUITS, position, blind=False)
    assert finish(beam_search(model, model.pack(position), Budget(), 1_000)).outcome == "lost"
    assert FOUR_SUITS.won(after(FOUR_SUITS, position, solve(FOUR_SUITS, position, nodes=5_000).moves))


def test_many_empty_columns_are_filled_for_the_deal():
    position = table(ONE_SUIT, run("S", low=2), "KS QS JS TS", talon="AS " + run("S", high=9))
    assert ONE_SUIT.won(after(ONE_SUIT, position, solve(ONE_SUIT, position, nodes=500).moves))


def test_nine_cards_before_a_deal_are_a_dead_end_and_ten_are_not():
    nine = table(ONE_SUIT, "KS | " + run("S", 9, 2), talon=STOCK)
    assert is_dead_end(ONE_SUIT, nine)
    assert solve(ONE_SUIT, nine, nodes=100).outcome == "lost"
    assert not is_dead_end(ONE_SUIT, table(ONE_SUIT, run("S", 10), talon=STOCK))


def test_moving_to_and_fro_is_a_dead_end_unless_it_can_turn_a_card():
    others = ["2C | KC"] * 7
    assert is_dead_end(FOUR_SUITS, table(FOUR_SUITS, "3C | 9S 8S", "4C | 9H", "5C | AH", *others))
    assert not is_dead_end(FOUR_SUITS, table(FOUR_SUITS, "3C | 9S 8H", "4C | 9H", "5C | TH", *others))
