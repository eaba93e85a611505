from itertools import count, pairwise
from random import Random

import pytest

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.coach import review
from patience.coach.advise import Advice, Coach
from patience.coach.review import Review
from patience.games import GAMES, coach_of, strategy_of
from patience.rules import Move
from patience.search.work import finish
from patience.solver import advise, solve
from tests.patience.ui.helpers import history_after

from .endgames import coached_game, opening, replay

BILDERGALERIE, SIEBEN_BIS_AS, KOENIGSBERGERIN = (
    GAMES[name] for name in ("bildergalerie", "sieben_bis_as", "koenigsbergerin")
)


def reviewed(history, coach=None):
    work = Review(coach or coach_of(history.game), history)
    finish(work.run())
    return work


def history_of(game, deal, moves):
    history = History.of_deal(game, deal)
    for move in moves:
        history.play(move)
    return history


@pytest.fixture
def hasty(monkeypatch):
    for name, effort in {"GLANCE": 3_000, "LOOK": 6_000, "SCRUTINY": 9_000, "_BUDGET": 200_000}.items():
        monkeypatch.setattr(review, name, effort)


@pytest.fixture
def scripted(monkeypatch):
    """Reviews two moves and a deal, again and again, by the chances given for the positions in turn."""

    def review_by(*chances):
        history = History.of_deal(KOENIGSBERGERIN, 7)
        while history.cursor < len(chances) - 1:
            moves = [move for move in history.game.moves(history.position) if move != DEAL]
            unvisited = (m for m in moves if history.game.play(history.position, m) not in history.positions)
            history.play(DEAL if history.cursor % 2 else next(unvisited))
        by_view = dict(zip(map(view_of, history.positions), chances, strict=True))

        class Scripted(Coach):
            def advise(self, view, budget):
                yield 0
                return Advice([DEAL], by_view[view])

            def chances(self, gambles):
                yield 0
                return [by_view[view] for view, _ in gambles]

        return reviewed(history, Scripted(history.game, strategy_of(history.game)))

    return review_by


@pytest.mark.parametrize(
    ("chances", "summary", "kinds"),
    [
        ((0.6, 0.1, 0.1), "mistake", ["mistake"]),
        ((0.3, 0.23, 0.23, 0.16, 0.16, 0.09, 0.09), "decline", ["slips"] * 3),
        ((0.6, 0.6, 0.1), "bad_luck", ["bad_luck"]),
        ((0.6, 0.6, 0.6), "stopped", ["stopped"]),
        ((0.1, 0.1, 0.08), "hard", []),
    ],
)
def test_the_summary_names_what_decided_the_game(scripted, chances, summary, kinds):
    work = scripted(*chances)
    assert (work.summary, [finding.kind for finding in work.findings]) == (summary, kinds)


def test_who_gives_up_a_won_game_is_shown_the_win():
    history = history_after("sieben_bis_as", 20)
    work = reviewed(history)
    (finding,) = work.findings
    assert (work.summary, finding.index, finding.before) == ("stopped", 20, 1)
    assert SIEBEN_BIS_AS.won(list(replay(SIEBEN_BIS_AS, history.position, finding.better))[-1])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_chance_or_finding_changes_with_the_unseen_cards(hasty, game):
    history, random = History.of_deal(game, 3), Random(3)
    while history.cursor < 14 and (moves := game.moves(history.position)):
        history.play(random.choice(moves))
    shuffled = history.copy(history.cursor)
    shuffled.positions = [view_of(position).sample(random) for position in history.positions]
    first, second = reviewed(history), reviewed(shuffled)
    assert None not in first.chances
    assert (first.chances, first.findings, first.summary) == (second.chances, second.findings, second.summary)


def test_it_fills_in_as_it_thinks_and_stops_at_the_cursor():
    history = history_after("bildergalerie", 70)
    history.cursor = 60
    work = Review(coach_of(history.game), history)
    assert work.chances == [None] * 61
    history.play(BILDERGALERIE.moves(history.position)[0])
    known, progress = [], []
    for share in work.run():
        known.append(61 - work.chances.count(None))
        progress.append(share)
    assert (known, progress) == (sorted(known), sorted(progress))
    assert known[len(known) // 2] == len(work.chances) == 61


@pytest.mark.slow
def test_the_coachs_own_game_has_no_mistake():
    history = coached_game(KOENIGSBERGERIN, 7, nodes=3_000)
    work = reviewed(history)
    assert not work.mistakes
    for move, (before, after) in zip(history.moves, pairwise(work.chances), strict=True):
        assert move == DEAL or before >= after - 1e-9


def test_dealing_on_what_could_go_up_is_a_mistake():
    history = history_of(BILDERGALERIE, 1, [DEAL] * 8)
    mistakes = reviewed(history).mistakes
    assert mistakes
    for finding in mistakes:
        assert finding.better[0] in set(BILDERGALERIE.moves(history.positions[finding.index])) - {DEAL}
    assert any(finding.loss and finding.loss.kind == "loss.deals_on_due" for finding in mistakes)


def test_the_stretch_that_cost_most_is_judged_first(scripted, monkeypatch):
    order = []
    monkeypatch.setattr(Review, "_note", lambda self, finding: order.append(finding.index))
    scripted(0.9, 0.75, 0.75, 0.75, 0.75, 0.2, 0.2)
    assert order[0] == 4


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
    better = game.play(history.positions[finding.index], finding.better[0])
    assert solve(game, better, nodes=20_000).outcome == "won"


def test_a_search_that_decides_nothing_blames_nobody(monkeypatch):
    for name in "GLANCE", "LOOK", "SCRUTINY":
        monkeypatch.setattr(review, name, 2_000)
    start = opening(SIEBEN_BIS_AS, 1)
    moves = solve(SIEBEN_BIS_AS, start, nodes=20_000).moves[:-1]
    assert not reviewed(history_of(SIEBEN_BIS_AS, 1, moves)).mistakes


def test_thousands_of_idle_moves_cost_next_to_nothing():
    game = BILDERGALERIE
    start = opening(game, 1)
    there = next(move for move in game.moves(start) if move != DEAL and not game.is_homeward(start, move))
    work = reviewed(history_of(game, 1, [there, Move(there.target, there.source)] * 2_000))
    assert not work.mistakes
    assert len(set(work.chances)) == 1
    assert work._budget.effort < 4 * review.LOOK
