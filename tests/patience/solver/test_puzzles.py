"""What makes a puzzle, and those that are shipped."""

from random import Random

import pytest

from patience.cards.history import History
from patience.coach.puzzles import LEAST_COST, puzzle_of, shipped_puzzles
from patience.games import GAMES, coach_of, strategy_of
from patience.search.deals import daily_deals, winnable_deals
from patience.search.work import finish
from patience.solver import solve
from tools.make_puzzles import FIRST_DEAL

from ..ui.test_reviewing import SEVEN, stranding


def test_with_open_cards_the_wrong_moves_are_just_those_that_lose():
    played = stranding()
    history = played.copy(played.cursor - 1)
    puzzle = finish(puzzle_of(coach_of(SEVEN), history, played.moves[-1]))
    outcomes = {
        move: solve(SEVEN, SEVEN.play(history.position, move)).outcome for move in SEVEN.moves(history.view)
    }
    assert set(puzzle.wrong) == {move for move in outcomes if outcomes[move] == "lost"}
    assert outcomes[puzzle.better[0]] == "won"
    assert finish(puzzle_of(coach_of(SEVEN), history, puzzle.better[0])) is None


def test_the_answer_needs_no_unseen_card():
    game = GAMES["bildergalerie"]
    shipped = next(puzzle for puzzle in shipped_puzzles(game) if puzzle.history.view.hidden())
    shuffled = History(game, shipped.history.deck)
    shuffled.positions = [shipped.history.view.sample(Random(1))]
    assert shuffled.position != shipped.history.position
    one, other = (
        finish(puzzle_of(coach_of(game), at, shipped.mistake)) for at in (shipped.history, shuffled)
    )
    assert (one and one[1:]) == (other and other[1:])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_shipped_puzzles_are_legal_clear_and_of_deals_that_nobody_is_dealt(game):
    assert max([*daily_deals(game), *winnable_deals(game)], default=0) < FIRST_DEAL
    assert shipped_puzzles(game) or not strategy_of(game).habits
    for puzzle in shipped_puzzles(game):
        history = puzzle.history
        assert history.deal >= FIRST_DEAL
        assert set(puzzle.wrong) < set(game.moves(history.view))
        assert puzzle.chance - puzzle.wrong[puzzle.mistake] >= LEAST_COST
        assert puzzle.better[0] not in puzzle.wrong
        for move in puzzle.better:
            history.play(move)
