"""Klondike's sets against the real rules, and each pruning against a search without it."""

from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import mean

import pytest

from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.games import coach_of, solver_of
from patience.games.klondike.playout import playout
from patience.games.klondike.sets import CARDS, Tableau, is_won, sets_of
from patience.replay import parse_replay
from patience.rules import GAMES, Card
from patience.search.work import Budget, finish
from patience.solver import advise, solve
from tests.patience.rules.positions import position_of

from .endgames import (
    can_be_won,
    coached_game,
    endgame,
    hints_of,
    history_from,
    is_dead_end,
    model_of,
    opening,
    random_game,
    replay,
)

ONE, THREE = GAMES["klondike"], GAMES["klondike_3"]
ACTIONS = [*(-card for card in CARDS), *CARDS]
VERDICTS = Path(__file__).parents[1] / "rules" / "recordings" / "klondike_3_verdicts.txt"


@pytest.fixture(params=[ONE, THREE], ids=lambda game: game.name)
def game(request):
    return request.param


class UnprunedTableau(Tableau):
    def actions(self, table):
        return (action for action in ACTIONS if self.allows(table, action))


def is_winnable(game, position, board_type=Tableau, most=20_000):
    """None if there are too many tables."""
    board, count = board_type(position, game.cards_per_deal), 0
    for count, (table, _) in enumerate(islice(board.explore(sets_of(position, board.draw), set()), most), 1):  # noqa: B007
        if is_won(table):
            return True
    return None if count == most else False


def tables_one_action_away(game, start):
    """By the real rules, with any number of deals, or one move to a twin, before the move that counts."""
    table, draw = sets_of(start, game.cards_per_deal), game.cards_per_deal
    played = [game.play(start, move) for move in game.moves(start) if move != DEAL]
    twins = [after for after in played if sets_of(after, draw) == table]
    played += [game.play(twin, move) for twin in twins for move in game.moves(twin) if move != DEAL]
    dealt = set()
    while start not in dealt and not game.refusal(start, DEAL):
        dealt.add(start)
        if start["w"]:
            played += [game.play(start, move) for move in game.moves_from(start, "w", 1)]
        start = game.play(start, DEAL)
    return {sets_of(after, draw) for after in played} - {table}


def test_the_sets_allow_exactly_what_the_rules_do(game):
    starts = [opening(game, 1), opening(game, 2), *(endgame(game, seed) for seed in range(6))]
    for position in (at for start in starts for at in list(random_game(game, start, 1, 72))[::6]):
        model = model_of(game, position)
        table = sets_of(position, game.cards_per_deal)
        successors = {a: model.tableau.after(table, a) for a in ACTIONS if model.tableau.allows(table, a)}
        assert set(successors.values()) == tables_one_action_away(game, position)
        assert set(model.tableau.actions(table)) <= set(successors)
        for action, successor in successors.items():
            assert (
                sets_of(replay(game, position, model.moves_for(position, action))[-1], model.tableau.draw)
                == successor
            )


@pytest.mark.slow
def test_what_the_pruned_search_calls_lost_is_lost_without_pruning(game):
    lost = [position for seed in range(200) if is_winnable(game, position := endgame(game, seed)) is False]
    verdicts = [is_winnable(game, position, UnprunedTableau, 500) for position in lost]
    assert True not in verdicts
    assert verdicts.count(False) >= 20


# Endgames that can be won, but not if one of the prunings is made a little bolder.
DELICATE_SEEDS = {
    "klondike": (
        *(16, 27, 259, 876),  # a card that is nearly safe must stay
        *(32, 40, 62),  # one must come back
        *(13, 240, 209, 582, 7452),  # one leaves the stock for another of it, for one from home, for its twin
    ),
    "klondike_3": (94, 167, 3585, 6901),  # one leaves the stock, or a safe one stays, for the threes' sake
}


def test_a_delicate_endgame_is_won(game):
    for seed in DELICATE_SEEDS[game.name]:
        position = endgame(game, seed)
        assert game.won(replay(game, position, solve(game, position, nodes=20_000).moves)[-1]), seed


@pytest.mark.slow
def test_the_verdict_is_that_of_trying_every_real_move(game):
    checked = []
    for seed in range(40):
        if (winnable := can_be_won(game, position := endgame(game, seed), 150)) is not None:
            assert solve(game, position, nodes=20_000).outcome == ("won" if winnable else "lost"), seed
            checked.append(winnable)
    assert min(checked.count(True), checked.count(False)) >= 4


@pytest.mark.slow
def test_no_verdict_goes_against_solvitaire():
    agreed = []
    for line in VERDICTS.read_text(encoding="ascii").splitlines():
        theirs, _, *deck = line.split()
        start = THREE.start(map(Card.parse, deck))
        ours, moves = solve(THREE, start, nodes=3_000)
        assert THREE.won(replay(THREE, start, moves)[-1]) == (ours == "won")
        assert {ours, theirs} != {"won", "lost"}
        agreed += [ours] * (ours == theirs)
    assert agreed.count("won") >= 50
    assert agreed.count("lost") >= 5


def plan(game, **piles):
    return " ".join(map(str, advise(game, position_of(game, **piles), nodes=2_000).moves))


def test_a_stock_that_can_change_nothing_is_a_dead_end(game):
    piles = {"t1": "AH AS | 9C", "w": "5D 5H"}
    assert is_dead_end(game, position_of(game, **piles, talon="| 7S"))
    assert plan(game, **piles, talon="| 7S") == ""
    assert not is_dead_end(game, position_of(game, **piles, talon="7S"))
    assert not is_dead_end(game, position_of(game, **piles, talon="| AC"))


def test_a_card_that_no_deal_of_three_brings_to_the_top_is_of_no_use():
    piles = {"t1": "AH AS | 9C", "talon": "| 5D AC 5H"}
    assert is_dead_end(THREE, position_of(THREE, **piles))
    assert not is_dead_end(ONE, position_of(ONE, **piles))


def test_a_card_that_can_only_come_back_and_go_up_again_is_no_progress(game):
    piles = {"t1": "AC AS | 4S", "f3": "AH 2H 3H"}
    assert is_dead_end(game, position_of(game, **piles))
    assert not is_dead_end(game, position_of(game, **piles, t2="AD | 2C"))


def test_a_hint_pulls_a_card_back_to_turn_another_up(game):
    assert plan(game, t1="AC AS | 4S", t2="AD | 2C", f3="AH 2H 3H") == "f3-t1 t2-t1"


def test_a_hint_deals_on_to_the_card_that_helps_and_leaves_the_others():
    assert plan(ONE, t1="AH AS | 9C", t2="JS", t3="6S", talon="| TD 7C 5H") == "deal deal deal w-t2 t1-t2"


def test_a_hint_takes_a_card_only_to_shift_the_threes():
    assert plan(THREE, t1="AH AS | 9C", t2="JS", t3="6S", talon="| 5H TD 7C") == "deal w-t3 w-t2 t1-t2"


def test_a_hint_first_takes_a_card_that_would_be_out_of_reach_after_the_turn():
    piles = {"t1": "4C 4S | 9C", "t2": "JS", "t3": "6S", "w": "2D 5H", "talon": "| 7S TD 7C 2H"}
    assert plan(THREE, **piles) == "w-t3 deal w-t2 t1-t2"
    assert plan(ONE, **piles) == "deal deal deal w-t2 t1-t2"


def test_ways_that_meet_share_the_work_of_a_sample(game):
    once, twice = Budget(), Budget()
    values = finish(playout(game, opening(game, 1), [[]], once))
    assert finish(playout(game, opening(game, 1), [[], []], twice)) == values * 2
    assert twice.nodes == once.nodes > 0


def test_the_chance_is_told_in_tenths_and_does_not_jump_without_a_new_card():
    positions = replay(ONE, opening(ONE, 11), [DEAL] * 27)[-3:]  # the whole stock has been seen
    (chance,) = {advise(ONE, position, nodes=5_000).chance for position in positions}
    assert 0 < chance < 1
    told = next(hints_of(history_from(ONE, positions[0]))).chance
    assert round(100 * told, 6) in (5, *range(10, 100, 10), 95)


def test_a_hint_plays_an_ace_up_before_it_looks_further(game):
    assert plan(game, t1="AH AS | 9C", w="AC", talon="5H TD 7C") == "w-f deal"


def test_the_chance_of_a_move_before_its_card_is_seen_is_that_of_the_plan_that_it_ends(game):
    (*way, move), chance = advise(game, opening(game, 1), nodes=20_000)
    view = view_of(replay(game, opening(game, 1), way)[-1])
    assert 0 < finish(coach_of(game).chances([(view, move)]))[0] == pytest.approx(chance, abs=0.2)


@pytest.mark.slow
def test_the_coach_wins_and_plays_as_the_rules_pages_advise(game):
    counts = defaultdict(list)
    for history in (coached_game(game, deal, nodes=300) for deal in range(1, 13)):
        counts["won"].append(game.won(history.position))
        steps = zip(history.positions, history.moves, strict=False)
        steps = [(at, move) for at, move in steps if sum(map(at.hidden, game.columns)) > 1]
        for index, (at, move) in enumerate(steps):
            moves = [other for other in game.moves(at) if other != DEAL]
            depths = {other.source: at.hidden(other.source) for other in moves if game.shows_card(at, other)}
            if depths:
                counts["turns before it deals"].append(move != DEAL)
            if move.source in depths and len(set(depths.values())) > 1:
                counts["the column that hides most"].append(depths[move.source] == max(depths.values()))
            if any(other.source == "w" and other.target != "f" for other in moves):
                counts["leaves a card that fits"].append(move.source != "w")
            if (
                move.target in game.columns
                and move.source in game.columns
                and move.size == len(at[move.source])
            ):
                later = (then for then, _ in steps[index + 1 :] if then.hidden() >= at.hidden() - 1)
                counts["a king moves in"].append(any(then[move.source] for then in later))
    assert mean(counts.pop("won")) >= {ONE: 0.5, THREE: 0.25}[game]
    assert len(counts) == 4
    assert [name for name, cases in counts.items() if mean(cases) < 0.55] == []


def test_a_line_is_finished_although_its_way_takes_a_safe_card_back():
    """The 8 of diamonds goes up to shift the stock, and comes down again to take the 7 of spades."""
    history = parse_replay(b"""game: klondike_3
deal: 910040
moves: t6-f t6-f t5-t4 t5-t2 t2-t3*2 t6-t2 t6-f t3-t6*3 t3-t2 t3-f t1-f t7-t1 t7-t6 t7-t4 t7-t4 t4-t3*4
  deal w-f deal w-f deal w-f deal deal deal deal deal deal deal w-t6 w-t6 deal deal deal deal deal deal deal
  deal w-f t6-f t5-f t7-t5 t4-t7 t4-t2 t4-t2 t5-t4*2 deal deal deal w-f deal deal deal deal deal w-f deal
  w-t4 t7-t4*2 t7-f deal w-f""")
    budget = Budget()
    for _ in budget.count(solver_of(history.game).solve(history.position, Budget(400_000))):
        assert budget.effort < 2_000_000
    for move in solve(history.game, history.position, nodes=50_000).moves:
        history.play(move)
    assert history.game.won(history.position)
