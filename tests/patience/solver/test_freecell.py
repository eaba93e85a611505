"""FreeCell's model against the real rules."""

from collections import defaultdict
from statistics import mean

import pytest

from patience.games.freecell.rules import CELLS
from patience.rules import GAMES
from patience.solver import solve
from tools import fc_solve

from .endgames import can_be_won, coached_game, endgame, model_of, opening, random_game, replay, settled

GAME = GAMES["freecell"]


def test_the_successors_are_what_the_real_moves_lead_to_but_for_parts_of_runs_into_empty_columns():
    start = opening(GAME, 1)
    positions = [
        *random_game(GAME, start, 1, 20),
        *replay(GAME, start, solve(GAME, start, nodes=2_000).moves),
    ]
    model = model_of(GAME, start)
    for position in (settled(model, position) for position in positions[::2]):
        state, successors = model.pack(position), set()
        for cost, successor, action in model.successors(state):
            assert (
                model.pack(settled(model, GAME.play(position, *model.moves_for(position, action))))
                == successor
            )
            assert cost == model.cost(successor)
            successors.add(successor)
        for move in GAME.moves(position):
            if move.size == 1 or position[move.target]:
                assert model.pack(settled(model, GAME.play(position, move))) in {state, *successors}


@pytest.mark.slow
def test_what_it_calls_lost_is_lost_by_every_real_move():
    endgames = [endgame(GAME, seed) for seed in range(250)]
    lost = [position for position in endgames if solve(GAME, position, nodes=60).outcome == "lost"]
    verdicts = [can_be_won(GAME, position) for position in lost]
    assert True not in verdicts
    assert verdicts.count(False) >= 10


def test_the_first_deals_are_won_soon_and_in_few_moves():
    wins = [solve(GAME, opening(GAME, deal), nodes=1_500).moves for deal in range(1, 11)]
    assert all(wins)
    assert sum(map(len, wins)) <= 110 * len(wins)


@pytest.mark.slow
def test_deal_11982_is_proved_lost():
    assert solve(GAME, opening(GAME, 11982), nodes=100_000).outcome == "lost"


def test_the_comparison_with_fc_solve_takes_lengths_only_from_deals_that_both_win():
    ours = [
        {"outcome": "won", "moves": 90, "seconds": 0.03},
        {"outcome": "won", "moves": 70, "seconds": 0.05},
    ]
    theirs = [
        {"outcome": "won", "moves": 180, "seconds": 0.01},
        {"outcome": "unknown", "moves": 0, "seconds": 0.01},
    ]
    _, won, _, mean, moves = map(str.split, fc_solve.report(ours, theirs))
    assert (won[1:], mean[2:], moves[2:]) == (
        ["2.0", "1.0", "2.00"],
        ["40.0", "10.0", "4.00"],
        ["90.0", "180.0", "0.50"],
    )


@pytest.mark.slow
def test_the_coach_plays_as_the_rules_pages_advise():
    counts = defaultdict(list)
    for history in (coached_game(GAME, deal, nodes=3_000) for deal in range(1, 21)):
        steps = list(zip(history.positions, history.moves, strict=False))
        counts["two aces soon"].append(sum(bool(history.positions[15][f]) for f in GAME.foundations) >= 2)
        first_gap = next(at for at in history.positions if not all(at[column] for column in GAME.columns))
        counts["a column emptied early"].append(GAME.score(first_gap) < GAME.best_score / 4)
        for at, move in steps:
            if move.target in GAME.columns and not at[move.target]:
                counts["a high card into it"].append(at[move.source][-move.size].rank >= 10)
            counts["a cell is free"].append(not all(at[cell] for cell in CELLS))
    assert [name for name, cases in counts.items() if mean(cases) < 0.7] == []
