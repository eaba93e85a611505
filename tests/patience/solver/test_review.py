"""The review: its verdicts, the moves that it finds, and what it must never know or say."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import pytest

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.coach.advise import Coach
from patience.coach.review import Review
from patience.coach.values import Values
from patience.games import GAMES, coach_of, strategy_of
from patience.replay import read_replay
from patience.rules import Move
from patience.search.beam import Solution, widening_beams
from patience.search.work import Budget, finish
from patience.solver import advise, review, solve
from tests.patience.ui.helpers import history_after
from tools.surveys import reviewing
from tools.surveys.players import careless_game, coach_game

from .endgames import opening, replay

BILDERGALERIE, SIEBEN_BIS_AS = GAMES["bildergalerie"], GAMES["sieben_bis_as"]
KOENIGSBERGERIN, FREECELL = GAMES["koenigsbergerin"], GAMES["freecell"]


def history_of(game, deal, moves):
    history = History.of_deal(game, deal)
    for move in moves:
        history.play(Move.parse(str(move)))
    return history


def scripted(chances, coach_wins, monkeypatch):
    """Reviews a move and a deal, again and again, by the chances given for the positions in turn."""
    history = History.of_deal(KOENIGSBERGERIN, 7)
    while history.cursor < len(chances) - 1:
        moves = [move for move in history.game.moves(history.position) if move != DEAL]
        history.play(DEAL if history.cursor % 2 else moves[0])
    by_view = dict(zip(map(view_of, history.positions), chances, strict=True))

    class Scripted(Coach):
        def plan(self, view, budget):
            yield 0
            return [DEAL], by_view[view]

        def chances(self, gambles):
            yield 0
            return [by_view[view] for view, _ in gambles]

    def let_coach_play(self):
        self.report.coach_won = coach_wins
        yield 0

    monkeypatch.setattr(Review, "_let_coach_play", let_coach_play)
    return finish(Review(Scripted(history.game, strategy_of(history.game)), history).run())


@pytest.mark.parametrize(
    ("chances", "coach_wins", "verdict", "cost", "indices"),
    [
        ((0.6, 0.01, 0.01), False, "play", 0.59, [0]),
        ((0.6, 0.5, 0.5, 0.4, 0.4, 0.3, 0.01), False, "play", 0.3, [0, 2, 4]),
        ((0.6, 0.6, 0.01), False, "luck", 0, []),
        ((0.6, 0.6, 0.01), True, "unclear", 0, []),
        ((0.6, 0.6, 0.6), True, "stopped", 0.6, []),
        ((0.8, 0.8, 0.06), False, "luck", 0.06, []),
        ((0.1, 0.1, 0.1), False, "stopped", 0.1, []),
        ((0.5, 0.7, 0.7, 0.5, 0.01), False, "luck", 0, [2]),
    ],
)
def test_the_verdict_names_what_decided_the_game(monkeypatch, chances, coach_wins, verdict, cost, indices):
    report = scripted(chances, coach_wins, monkeypatch)
    assert (report.verdict, report.cost, report.chance) == (verdict, pytest.approx(cost), chances[0])
    assert [finding.index for finding in report.findings] == indices


def test_who_gives_up_a_won_game_is_shown_the_win():
    history = history_after("sieben_bis_as", 20)
    report = review(history)
    assert (report.verdict, report.findings, report.stop.index, report.stop.before) == ("stopped", [], 20, 1)
    assert SIEBEN_BIS_AS.won(list(replay(SIEBEN_BIS_AS, history.position, report.stop.better))[-1])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_chance_or_finding_changes_with_the_unseen_cards(monkeypatch, game):
    monkeypatch.setattr(Review, "_let_coach_play", lambda _: iter(()))
    monkeypatch.setattr("patience.coach.review._EFFORT", 400_000)
    history, random = History.of_deal(game, 3), Random(3)
    while history.cursor < 8 and (moves := game.moves(history.position)):
        history.play(random.choice(moves))
    shuffled = history.copy(history.cursor)
    shuffled.positions = [view_of(position).sample(random) for position in history.positions]
    report = review(history)
    assert report.chances
    assert report == review(shuffled)


def test_findings_come_one_by_one_and_end_at_the_cursor():
    history = history_of(BILDERGALERIE, 1, [DEAL] * 8)
    history.cursor = 6
    work, found, progress = Review(coach_of(history.game), history), [], []
    history.play(BILDERGALERIE.moves(history.position)[-1])
    for share in work.run():
        found.append(len(work.report.findings))
        progress.append(share)
    assert (found, progress) == (sorted(found), sorted(progress))
    assert len(set(found)) > 2
    assert max(work.report.chances) == 6


def test_the_coachs_own_game_costs_nothing_and_never_parts_from_it():
    history = coach_game(BILDERGALERIE, 7)
    report = review(history)
    assert (report.cost, report.findings, report.coach_moves) == (0, [], history.moves)
    assert (report.parting, report.coach_won) == (history.cursor, BILDERGALERIE.won(history.position))


def test_the_ways_part_after_the_last_position_that_both_games_have():
    own = coach_game(BILDERGALERIE, 7)
    history = own.copy(next(at for at in count(5) if own.moves[at] != DEAL))
    history.play(DEAL)
    assert review(history).parting == history.cursor - 1


def test_dealing_without_play_is_named_as_a_habit():
    history = history_of(BILDERGALERIE, 1, [DEAL] * 10)
    report = review(history)
    assert (report.verdict, next(iter(report.habits))) == ("play", "leaves_card_crossed")
    for finding in report.findings:
        assert finding.better[0] in set(BILDERGALERIE.moves(history.positions[finding.index])) - {DEAL}


def test_a_game_without_habits_is_reviewed_all_the_same():
    coach = Coach(BILDERGALERIE, replace(strategy_of(BILDERGALERIE), habits=()))
    report = finish(Review(coach, history_of(BILDERGALERIE, 1, [DEAL] * 10)).run())
    assert (report.verdict, report.habits, bool(report.findings)) == ("play", {}, True)


@pytest.mark.parametrize(("name", "deal"), [("klondike", 1), ("klondike", 3), ("bildergalerie", 7)])
def test_careless_losses_are_put_down_to_a_habit(name, deal):
    report = review(read_replay(Path(__file__).parent / "careless" / f"{name}_{deal}.txt"))
    assert report.verdict != "luck"
    assert report.habits


def fatal_slip(game, deal):
    """Part of a win, and then a move after which none is left."""
    start = opening(game, deal)
    moves = solve(game, start, nodes=20_000).moves
    for index, position in enumerate(replay(game, start, moves)):
        for move in game.moves(position):
            if solve(game, game.play(position, move), nodes=100).outcome == "lost":
                return [*moves[:index], move]
    return None


@pytest.fixture(scope="module")
def thrown_away():
    """A game of Sieben bis As that goes on after its fatal move, and the index of that."""
    game = SIEBEN_BIS_AS
    deal, moves = next((deal, moves) for deal in count(1) if len(moves := fatal_slip(game, deal) or []) > 4)
    history = history_of(game, deal, moves)
    for move in advise(game, history.position, nodes=2_000).moves:
        history.play(move)
    return history, len(moves) - 1


def test_the_move_that_threw_a_win_away_is_found(thrown_away):
    history, fatal = thrown_away
    report = review(history)
    (finding,) = report.findings
    assert (report.verdict, report.cost, finding.index, finding.cost) == ("play", 1, fatal, 1)
    assert SIEBEN_BIS_AS.won(list(replay(SIEBEN_BIS_AS, history.positions[fatal], finding.better))[-1])


def test_any_move_is_valued_against_the_coachs_best(thrown_away):
    history, fatal = thrown_away
    game, view, values = history.game, view_of(history.positions[fatal]), Values(coach_of(history.game))
    costs = {move: finish(values.cost(view, move)) for move in game.moves(view)}
    outcomes = {move: solve(game, game.play(view, move), nodes=50_000).outcome for move in costs}
    assert costs == {move: {"won": 0, "lost": 1}[outcome] for move, outcome in outcomes.items()}
    assert set(costs.values()) == {0, 1}


def test_a_stop_in_a_dead_end_names_the_habit_that_led_there():
    histories = (careless_game(FREECELL, deal) for deal in range(1, 9))
    reviews = ((history, review(history)) for history in histories)
    history, report = next((each, report) for each, report in reviews if report.stop and report.findings)
    (finding,) = report.findings
    assert (report.verdict, finding.index, finding.cost) == ("stopped", history.cursor - 1, 0)
    assert finding.habit
    assert FREECELL.won(list(replay(FREECELL, history.positions[-2], finding.better))[-1])


@pytest.mark.slow
def test_a_loss_that_takes_a_long_proof_is_found_too():
    moves = ["t8-t3", "t5-t3", "t8-c1", "t3-c4", "t8-t3", "t8-t1", "t5-c3", "t1-t7", "t6-c2"]
    report = review(history_of(FREECELL, 617, moves))
    assert (report.verdict, [finding.index for finding in report.findings]) == ("play", [2])


@pytest.mark.parametrize("undecided", ["lost", "won"])
def test_a_search_that_decides_nothing_blames_nobody(thrown_away, undecided):
    def weak_search(model, root, budget):
        solution = yield from widening_beams(model, root, budget)
        return Solution("unknown") if solution.outcome == undecided else solution

    coach = Coach(SIEBEN_BIS_AS, replace(strategy_of(SIEBEN_BIS_AS), solve=weak_search))
    report = finish(Review(coach, thrown_away[0]).run())
    assert (report.verdict, report.findings, report.cost, report.stop) == ("unclear", [], 0, None)


def test_with_open_cards_there_is_no_luck_even_in_a_deal_that_cannot_be_won():
    game = SIEBEN_BIS_AS
    deal = next(deal for deal in count(1) if solve(game, opening(game, deal), nodes=30).outcome == "lost")
    report = review(careless_game(game, deal))
    assert (report.verdict, report.chance, report.coach_won, report.cost) == ("unclear", 0, False, 0)


def test_idle_moves_cost_next_to_nothing():
    def effort(moves):
        work, budget = Review(coach_of(game), history_of(game, 1, [*moves, DEAL])), Budget()
        return finish(budget.count(work._review())), budget.effort

    game, start = BILDERGALERIE, opening(BILDERGALERIE, 1)
    there = next(move for move in game.moves(start) if move != DEAL and not game.is_homeward(start, move))
    (short, little), (long, much) = effort([]), effort([there, Move(there.target, there.source)] * 2_000)
    assert long.cost == short.cost
    assert much < 2 * little


def test_the_survey_counts_each_check():
    def game(verdict, cost=0.0, habits=(), **more):
        return {"verdict": verdict, "cost": cost, "habits": list(habits), "seconds": 1, **more}

    records = [
        {"careless": game("luck", 0.1), "coach": game("won"), "given": game("play", habits="ab", habit="b")},
        {"careless": game("play", 0.9, "a"), "coach": game("won"), "given": game("play", 1, "a", habit="a")},
        {"careless": game("luck"), "coach": game("play")},
        {"careless": game("won"), "coach": game("won"), "given": {}},
    ]
    luck, play, cost, named, first, _ = reviewing.report(records)
    assert [line.split(": ")[1] for line in (luck, play, named, first)] == [
        "1 of 2",
        "1 of 1",
        "1 of 2",
        "1 of 2",
    ]
    assert cost.endswith("25.0%, true gap 50.0%")
