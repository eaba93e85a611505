"""Positions in which a hint once failed a player."""

from itertools import pairwise

import pytest

from patience.cards import Move
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.coach import advise
from patience.search.work import finish
from patience.session import hints
from patience.session.hints import Hints
from patience.session.proofs import Proofs

from .positions import TWO_SUITS, after

A_CARD_IS_FAR_AWAY = """
t8-t9 t1-t7 t1-t2 t2-t6*2 t1-t3 t6-t2*3 t4-t1 t4-t6 t8-t7 t4-t2 t4-t9 t10-t4 t4-t9*2 t5-t4 t7-t8 deal t9-t10
t2-t5 t1-t4 t6-t3 t3-t2 t2-t4*5 t2-t9 t2-t4 t4-t10*8 t5-t9*2 deal t7-t9 t9-t1*2 t8-t4 t4-t8*2 t8-t9*2 t2-t4
t2-t6 t5-t8 t3-t6 t3-t8 t6-t5*3 deal t3-t6 t4-t9*2 t8-t3 t7-t3 t8-t9*3 deal t8-t10 t8-t9*2 t8-t2 t6-t2
t5-t10 t1-t3 deal t8-t2 t2-t4 t5-t8 t9-t6 t1-t4 t8-t10*2 t7-t8 t3-t8 t8-t7*2 t9-t8*2"""
COLUMNS_ARE_TO_FILL = """
t9-t10 t8-t6 t1-t10 t2-t10 t2-t3 t7-t2 t9-t7 t7-t5*2 t1-t9 t2-t1*2 t3-t10*2 t4-t9 t7-t4 t3-t4 t1-t3*3
t3-t8*4 t8-t4*5 t10-t3*6 t5-t1*3 t2-t5 t2-t3 t5-t6*2 t2-t6 t10-t6 t1-t2*3 t1-t10 t2-t10*3 t4-t1*5 t4-t2
t4-t6 t2-t6 t1-t10*6 t10-t1*9 t5-t6 t10-t2 t1-t10*10 t7-t1 t7-t4 t6-t7 t6-t4 t7-t4 t5-t7 t8-t5 t2-t8 t9-t2*3
deal t1-t10 t1-t2 t2-t5*2 t6-t5 t6-t1*2 t6-t10*3 t1-t10*2 t10-t3*2 t8-t6 t3-t8*3 t3-t1 t3-t10*3 t1-t10
t3-t1*3 t3-t4 t8-t3*3 t3-t6*4 t1-t4*3 t5-t3 t9-t7 t9-t1 t5-t9*3 t2-t9 deal t8-t3 t8-t1 t5-t2 t10-t5 t10-t6
t9-t1 t9-t10*5 t8-t2 t5-t8*3 t10-t2*10 t2-t9*12 t2-t5 t9-t5*12 t5-t6*4 t6-t5 t1-t6 t6-t10*2 t6-t7 t8-t7*4
t10-t8*3 t1-t10*2 t5-t1*9 t10-t5*3 t8-t10*3 t4-t2 t4-t5 t2-t1*3 t4-t8*2 t4-t9 t4-t2 t9-t2 t8-t2*2 t4-t8
t4-t5*3 t7-t5*5 t4-t5 t3-t4*2 t1-t9*3 t4-t1*3 t2-t4*2 t7-t10*3 t4-t7*3"""


def plan_after(deal, moves):
    history = History.of_deal(TWO_SUITS, deal)
    for move in moves.split():
        history.play(Move.parse(move))
    return history.position, finish(Hints(history, Proofs(history)).hint()).plan


@pytest.mark.parametrize("effort", [hints.HINT_EFFORT, 1])
def test_a_hint_thinks_on_until_it_has_a_way_to_a_card(monkeypatch, effort):
    monkeypatch.setattr(hints, "HINT_EFFORT", effort)
    monkeypatch.setattr(advise, "FALLBACK_EFFORT", 1)
    position, plan = plan_after(144, A_CARD_IS_FAR_AWAY)
    assert after(TWO_SUITS, position, plan).hidden() < position.hidden()


def test_no_cards_are_moved_only_to_move_on_at_once():
    _, plan = plan_after(33, COLUMNS_ARE_TO_FILL)
    assert plan[-1] == DEAL
    assert not [(a, b) for a, b in pairwise(plan) if (a.target, a.size) == (b.source, b.size)]
