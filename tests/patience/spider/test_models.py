"""Both models against the real rules. A wrong "lost" could only come from the exact one."""

from collections import Counter
from functools import cache
from itertools import accumulate

import pytest

from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.games.spider.columns import HIDDEN, UNKNOWN, code_of
from patience.games.spider.model import SpiderModel, unpack
from patience.games.spider.pruned import PrunedModel
from patience.solver import solve

from .positions import FOUR_SUITS, ONE_SUIT, VARIANTS, after, endgame, run, table

each_variant = pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.name)


@cache
def positions_of_a_win(game):
    start = game.start(game.deck(4))
    moves = solve(game, start, nodes=20_000).moves
    assert game.won(after(game, start, moves))
    return list(accumulate(moves[:-1], game.play, initial=start))[::4]


def assert_exact(game, position):
    model = SpiderModel(game, position, blind=False)
    state = model.pack(position)
    # Where a column is empty, one more successor fills it and deals.
    successors = {
        successor
        for _, successor, action in model.successors(state)
        if action or not game.refusal(position, DEAL)
    }
    assert successors == {model.pack(game.play(position, move)) for move in game.moves(position)}


@each_variant
def test_the_successors_are_exactly_what_the_legal_moves_lead_to(game):
    for position in positions_of_a_win(game):
        assert_exact(game, position)


def test_so_they_are_in_endgames():
    for seed in range(40):
        assert_exact(FOUR_SUITS, endgame(seed))


def test_a_deal_may_complete_runs_and_so_turn_cards_up():
    columns = ["5H | " + run("S", low=2), run("H", low=2), *["9C"] * 8]
    position = table(FOUR_SUITS, *columns, talon="2D " * 8 + "AH AS")
    assert FOUR_SUITS.score(FOUR_SUITS.play(position, DEAL)) == 200
    assert_exact(FOUR_SUITS, position)


@each_variant
@pytest.mark.parametrize("model_type", [SpiderModel, PrunedModel])
def test_each_action_is_played_as_moves_that_lead_to_its_child(game, model_type):
    for position in positions_of_a_win(game)[::2]:
        model = model_type(game, position, blind=False)
        for cost, successor, action in model.successors(model.pack(position)):
            assert model.pack(after(game, position, model.moves_for(position, action))) == successor
            assert cost == model.cost(successor)


@pytest.mark.parametrize(("empty", "runs", "moves"), [(0, 1, 1), (1, 2, 3), (2, 3, 5), (2, 4, 9), (3, 8, 27)])
def test_each_empty_column_doubles_the_runs_that_move_as_one(empty, runs, moves):
    def carried(runs):
        ladder = " ".join(f"{'T98765432'[index]}{'SH'[index % 2]}" for index in range(runs))
        position = table(FOUR_SUITS, f"KD {ladder}", "JS", *["KC"] * (8 - empty))
        model = PrunedModel(FOUR_SUITS, position, blind=False)
        ways = (model.moves_for(position, action) for _, _, action in model.successors(model.pack(position)))
        return [len(way) for way in ways if len(after(FOUR_SUITS, position, way)["t2"]) == 1 + runs]

    assert carried(runs) == [moves]
    assert carried(2**empty + 1) == []


@each_variant
def test_a_card_that_is_turned_or_dealt_in_the_model_is_one_that_was_unseen(game):
    start = game.start(game.deck(1))
    blind, sighted = PrunedModel(game, view_of(start), blind=True), PrunedModel(game, start)
    turn = next(move for move in game.moves(start) if move != DEAL)
    state = blind.state_before_card(view_of(start), turn)
    assert (state.count(UNKNOWN), blind.face_down(state)) == (1, 44)
    while blind.can_deal(state):
        state = sighted.revealed(state)
    shown = Counter(card for column in unpack(state)[1] for card in column if card < HIDDEN)
    assert (shown.total(), blind.face_down(state)) == (61, 43)
    assert shown <= Counter(map(code_of, game.pack))


def test_a_blind_model_knows_no_hidden_card():
    start = ONE_SUIT.start(ONE_SUIT.deck(1))
    model = SpiderModel(ONE_SUIT, start, blind=True)
    assert model.pack(start) == model.pack(view_of(start))
    assert all(
        successor[0] == model.pack(start)[0] for _, successor, _ in model.successors(model.pack(start))
    )
