"""The hints of a session: proved where every card is open, and as quick in a long game as in a short one."""

import pytest

from patience.cards import Move
from patience.cards.history import History
from patience.games import GAMES
from patience.search.solver import Verdict
from patience.search.work import finish
from patience.session import hints
from patience.session.dead_end import DeadEndCheck
from patience.session.hints import Hints
from patience.session.proofs import Proofs
from patience.testing import Player
from tests.patience.ui.helpers import says, session, sit_at

from .endgames import hints_of

FREECELL = GAMES["freecell"]
TWO_HUNDRED_POSITIONS = """
t5-t8 t5-t9 t4-t3 t4-t9 t4-t10 t5-t4 t4-t3*2 t6-t4 t4-t5*2 deal t4-t5 t4-t6 t10-t4 t1-t3
t1-t4 t1-t9 t1-t6 deal t4-t2 t1-t5 t4-t10 t4-t7 t1-t4 t1-t10 t8-t9 t6-t3 deal t1-t3 t7-t3 t4-t3 t1-t6 t9-t1
deal t9-t7 t9-t1 t4-t7 t9-t3 t6-t3 t1-t6*2 t6-t2*3 t6-t4 t7-t8 t6-t4 t7-t5*2 t4-t1*2 deal t3-t9*2 t5-t7 t4-t2
t1-t10 t3-t1 t3-t7 t3-t5*2 t3-t10*2 t9-t7*3 t9-t1*2 t1-t9*2 t9-t1*2 t7-t9*2 t1-t7*2 t5-t3*2 t7-t1*2 t1-t8*5
t8-t4*5 t4-t8*5 t8-t7*2 t2-t7 t7-t8*3 t3-t10*2 t10-t3*2 t3-t5*2 t8-t2 t8-t7*2 t7-t8*2 t5-t10*2 t9-t7*2
t10-t5*2 t2-t6 t5-t10*2 t10-t3*2 t6-t8 t8-t7 t7-t8 t8-t6 t6-t2 t7-t9*2 t2-t9 t9-t8 t8-t6 t8-t1*5 t6-t9 t9-t1
t1-t7*3 t7-t1*3"""


@pytest.mark.parametrize(
    ("name", "deal"),
    [("freecell", 3), pytest.param("freecell", 1941, marks=pytest.mark.slow), ("sieben_bis_as", 3)],
)
def test_with_every_card_open_a_hint_thinks_on_until_it_has_a_win(monkeypatch, name, deal):
    monkeypatch.setattr(hints, "HINT_EFFORT", 1)
    history = History.of_deal(GAMES[name], deal)
    assert {hint.chance for hint in hints_of(history)} == {1}
    assert history.game.won(history.position)


def test_a_hint_that_has_no_proof_says_so_and_names_no_chance(monkeypatch):
    monkeypatch.setattr(hints, "SOLVER_EFFORT", 2_000)
    hint = next(hints_of(History.of_deal(FREECELL, 1941)))
    assert (hint.is_undecided, hint.chance) == (True, None)


@pytest.mark.parametrize("name", ["freecell", "klondike"])
def test_a_game_that_was_proved_lost_stays_lost_for_later_questions(monkeypatch, name):
    monkeypatch.setattr(hints, "HINT_EFFORT", 1_000)
    history = History.of_deal(GAMES[name], 3)
    history.play(history.game.moves(history.position)[-1])
    proofs = Proofs(history)
    proofs.note(1, Verdict("lost", []))
    assert finish(Hints(history, proofs).hint()).chance == 0
    history.play(history.game.moves(history.position)[0])
    assert list(proofs.winnability()) == []
    assert finish(proofs.winnability()) == "lost"
    history.cursor = 0
    assert proofs.known(0) is None


def test_a_win_that_one_question_found_answers_the_next_at_once():
    history = History.of_deal(FREECELL, 3)
    proofs = Proofs(history)
    history.play(finish(Hints(history, proofs).hint()).move)
    assert (list(proofs.winnability()), finish(proofs.winnability())) == ([], "won")


def test_a_win_that_was_found_with_hidden_cards_never_reaches_a_hint(monkeypatch):
    monkeypatch.setattr(hints, "HINT_EFFORT", 20_000)
    history = History.of_deal(GAMES["klondike"], 2)
    proofs = Proofs(history)
    before = finish(Hints(history, proofs).hint())
    assert finish(proofs.winnability()) == "won"
    assert finish(Hints(history, proofs).hint()) == before


def test_a_hint_looks_at_no_earlier_position():
    history = History.of_deal(FREECELL, 3)
    for move in "t1-c1", "c1-c2", "c2-c1":
        history.play(Move.parse(move))
    history.positions[:3] = [None] * 3
    assert next(hints_of(history)).chance == 1


def test_a_dead_end_that_takes_many_frames_is_told_once_and_counts_as_lost(tmp_path):
    history = History.of_deal(GAMES["spider_2"], 6)
    *moves, last = TWO_HUNDRED_POSITIONS.split()
    for move in moves:
        history.play(Move.parse(move))
    with Player(tmp_path) as player:
        sit_at(player, history)
        player.settle()
        assert session(player).stuck
        player.play(last)
        player.settle()
        assert not says(player, "title.dead_end")
        session(player).give_up()
        assert session(player).result.outcome == "lost"


def test_a_dead_end_is_found_however_many_frames_it_takes():
    history = History.of_deal(GAMES["spider_2"], 6)
    for move in TWO_HUNDRED_POSITIONS.split():
        history.play(Move.parse(move))
    check, frames = DeadEndCheck(history), 0
    check.restart()
    while check.is_running:
        check.step()
        frames += 1
    assert check.is_found
    assert frames > 1
