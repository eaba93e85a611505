from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest

from patience.games.sieben_bis_as.rules import SiebenBisAs
from patience.rules import GAMES, IllegalMove
from patience.search import frontier, work
from patience.search.deals import winnable_deals
from patience.search.work import finish
from patience.session import proofs
from patience.session.proofs import search
from patience.solver import Verdict, solve

from .endgames import can_be_won, can_make_progress, endgame, is_dead_end, opening, replay

SIEBEN_BIS_AS = GAMES["sieben_bis_as"]
HARD = opening(SIEBEN_BIS_AS, 500_105)
UNKNOWN = Verdict("unknown", [])


def wins(game, position, moves):
    try:
        return game.won(replay(game, position, moves)[-1])
    except IllegalMove:
        return False


@pytest.mark.parametrize("deal", [1, 2, 3])
def test_a_solution_wins_repeats_no_position_and_has_no_needless_move(game, deal):
    start = opening(game, deal)
    outcome, moves = solve(game, start, nodes=20_000)
    positions = replay(game, start, moves)
    assert outcome == "won"
    assert game.won(positions[-1])
    assert len(set(positions)) == len(positions)
    assert not any(wins(game, positions[i], moves[i + 1 :]) for i in range(len(moves)))


def test_a_won_position_needs_no_moves_and_no_time(game):
    start = opening(game, 1)
    end = replay(game, start, solve(game, start, nodes=20_000).moves)[-1]
    assert solve(game, end, seconds=0) == finish(search(game, end)) == Verdict("won", [])


def test_slices_come_to_the_same_verdict_as_one_go(game):
    start = opening(game, 2)
    assert finish(search(game, start)) == solve(game, start, nodes=20_000)


def test_a_search_gives_up_when_its_progress_is_full(monkeypatch):
    monkeypatch.setattr(proofs, "SOLVER_EFFORT", 100_000)
    progress = list(search(SIEBEN_BIS_AS, HARD))
    assert finish(search(SIEBEN_BIS_AS, HARD)) == UNKNOWN
    assert progress == sorted(progress)
    assert progress[0] < 0.05 < 0.95 < progress[-1]


def test_the_clock_ends_a_search(monkeypatch):
    milliseconds = count()
    monkeypatch.setattr(work, "time", SimpleNamespace(monotonic=lambda: next(milliseconds) / 1000))
    assert solve(SIEBEN_BIS_AS, HARD, seconds=0.5) == UNKNOWN
    assert 450 < next(milliseconds) <= 500


def test_a_node_limit_replaces_the_clock():
    assert solve(SIEBEN_BIS_AS, opening(SIEBEN_BIS_AS, 1), seconds=0, nodes=20_000).outcome == "won"
    assert solve(SIEBEN_BIS_AS, opening(SIEBEN_BIS_AS, 1), nodes=3) == UNKNOWN


def test_an_event_stops_a_search():
    start, event = opening(SIEBEN_BIS_AS, 1), Event()
    assert solve(SIEBEN_BIS_AS, start, nodes=20_000, stop=event).outcome == "won"
    event.set()
    assert solve(SIEBEN_BIS_AS, start, nodes=20_000, stop=event) == UNKNOWN


def test_whenever_it_is_stopped_the_verdict_is_true(game):
    start, outcomes = opening(game, 2), set()
    for patience in (4**power for power in range(9)):
        calls = count()
        outcome, moves = solve(game, start, nodes=20_000, stop=lambda: next(calls) >= patience)  # noqa: B023
        assert wins(game, start, moves) if outcome == "won" else not moves
        outcomes.add(outcome)
    assert outcomes == {"unknown", "won"}


@pytest.mark.parametrize("limit", [{"seconds": -1}, {"seconds": float("nan")}, {"nodes": -1}])
def test_a_limit_that_makes_no_sense_is_refused(limit):
    with pytest.raises(ValueError, match=f"{next(iter(limit))} must be 0 or more"):
        solve(SIEBEN_BIS_AS, HARD, **limit)


def test_the_work_for_a_node_stays_small_among_thousands_of_one_kind():
    game, pieces = GAMES["bildergalerie"], count()
    assert solve(game, opening(game, 942), nodes=3_000, stop=lambda: next(pieces) < 0) == UNKNOWN
    assert next(pieces) < 3_000 * 70


def test_running_out_of_memory_proves_nothing(monkeypatch):
    monkeypatch.setattr(frontier, "_MOST_STATES", 3)
    assert solve(SIEBEN_BIS_AS, HARD, nodes=10**9) == UNKNOWN


class FourthGame(SiebenBisAs):
    """Cards may go home from anywhere, so the model of its parent would call won games lost."""

    name = "fourth"

    def _drop_refusal(self, position, move):
        if move.target == "f" and self._foundations_for(position, position.top(move.source)):
            return None
        return super()._drop_refusal(position, move)


class Renamed(SiebenBisAs):
    name = "renamed"


def test_a_game_without_a_model_is_solved_by_its_own_rules():
    start = next(
        p for seed in count() if can_be_won(SIEBEN_BIS_AS, p := endgame(SIEBEN_BIS_AS, seed)) is False
    )
    assert wins(FourthGame(), start, solve(FourthGame(), start, nodes=1_000).moves)
    assert not winnable_deals(FourthGame())


@pytest.mark.slow
def test_the_rules_model_agrees_with_exhaustive_search():
    outcomes = set()
    for seed in range(20):
        position = endgame(SIEBEN_BIS_AS, seed)
        if (winnable := can_be_won(SIEBEN_BIS_AS, position)) is not None:
            outcomes.add(outcome := solve(Renamed(), position, nodes=5_000).outcome)
            assert outcome == ("won" if winnable else "lost")
            if is_dead_end(Renamed(), position):
                assert can_make_progress(SIEBEN_BIS_AS, position) is False
                outcomes.add("dead end")
    assert outcomes == {"won", "lost", "dead end"}
