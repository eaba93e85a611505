from itertools import count, pairwise

import pytest

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.rules import Move
from patience.search.review import Review
from patience.solver import advise, review, solve
from tests.patience.rules.positions import GAMES_OF_1994

from .endgames import coached_game, opening, replay

BILDERGALERIE, SIEBEN_BIS_AS, KOENIGSBERGERIN = GAMES_OF_1994.values()


def reviewed(history):
    work = Review(history)
    while work.step():
        pass
    return work


def history_of(game, deal, moves):
    history = History.of_deal(game, deal)
    for move in moves:
        history.play(move)
    return history


def test_a_game_without_moves_has_one_chance(game):
    work = reviewed(History.of_deal(game, 1))
    assert work.chances == [pytest.approx(advise(game, opening(game, 1), nodes=2_000).chance, abs=0.05)]
    assert (work.findings, work.progress, work.step()) == ([], 1, False)


def test_it_fills_in_as_it_thinks_and_stops_at_the_cursor():
    history = coached_game(BILDERGALERIE, 1)
    history.cursor = 60
    work = Review(history)
    assert work.chances == [None] * 61
    history.play(BILDERGALERIE.moves(history.position)[0])
    known, progress = [], []
    while work.step():
        known.append(61 - work.chances.count(None))
        progress.append(work.progress)
    assert (known, progress) == (sorted(known), sorted(progress))
    assert known[0] < known[len(known) // 2] == len(work.chances) == 61


def test_the_coachs_own_game_has_bad_luck_but_no_mistake():
    history = coached_game(KOENIGSBERGERIN, 7, nodes=3_000)
    work = reviewed(history)
    assert work.findings
    for finding in work.findings:
        assert (finding.kind, finding.better, history.moves[finding.index]) == ("bad_luck", None, DEAL)
        assert finding.before > finding.after
    for move, (before, after) in zip(history.moves, pairwise(work.chances), strict=True):
        assert move == DEAL or before >= after - 1e-9


def test_dealing_too_early_is_a_mistake():
    history = history_of(KOENIGSBERGERIN, 7, [DEAL])
    (finding,) = reviewed(history).findings
    assert (finding.index, finding.kind) == (0, "mistake")
    assert finding.better in set(KOENIGSBERGERIN.moves(history.positions[0])) - {DEAL}
    assert finding.before > finding.after + 0.1


def test_the_stretch_that_cost_most_is_judged_first():
    work = Review(coached_game(KOENIGSBERGERIN, 4))
    while not work.findings:
        assert work.step()
    (first,) = work.findings
    while work.step():
        pass
    assert first == max(work.findings, key=lambda found: found.before - found.after) != work.findings[0]


def fatal_slip(game, deal):
    """Part of a win, and then a move after which none is left."""
    start = opening(game, deal)
    moves = solve(game, start, nodes=20_000).moves
    for index, position in enumerate(replay(game, start, moves)):
        for move in game.moves(position):
            if solve(game, game.play(position, move), nodes=100).outcome == "lost":
                return [*moves[:index], move]
    return None


def test_the_move_that_threw_a_win_away_is_found():
    game = SIEBEN_BIS_AS
    deal, moves = next((deal, moves) for deal in count(1) if len(moves := fatal_slip(game, deal) or []) > 4)
    history = history_of(game, deal, moves)
    for move in advise(game, history.position).moves:
        history.play(move)
    work = reviewed(history)
    (finding,) = work.findings
    assert finding[:4] == (len(moves) - 1, "mistake", 1, 0)
    assert work.chances == [1] * len(moves) + [0] * (history.cursor + 1 - len(moves))
    better = game.play(history.positions[finding.index], finding.better)
    assert solve(game, better, nodes=20_000).outcome == "won"


def test_a_search_that_decides_nothing_blames_nobody(monkeypatch):
    for name in "_GLANCE", "_LOOK", "_SCRUTINY":
        monkeypatch.setattr(review, name, 2_000)
    start = opening(SIEBEN_BIS_AS, 1)
    moves = solve(SIEBEN_BIS_AS, start, nodes=20_000).moves[:-1]
    assert not reviewed(history_of(SIEBEN_BIS_AS, 1, moves)).findings


def test_thousands_of_idle_moves_cost_next_to_nothing():
    game = BILDERGALERIE
    start = opening(game, 1)
    there = next(move for move in game.moves(start) if move != DEAL and not game.is_homeward(start, move))
    work = reviewed(history_of(game, 1, [there, Move(there.target, there.source)] * 2_000))
    assert not work.findings
    assert len(set(work.chances)) == 1
    assert work._slices.effort < 4 * review._LOOK
