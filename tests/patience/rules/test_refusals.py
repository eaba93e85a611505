import pickle

import pytest

from patience.cards.game import Refusal
from patience.rules import GAMES, IllegalMove, Move

from .positions import position_of

FULL_COLUMNS = {f"t{number}": "KS" for number in range(1, 9)}
TABLES = {
    "bildergalerie": {"a1": "2H", "a2": "2S 5S 8S JS", "b1": "6D", "h1": "3C 5D", "h2": "8H", "h3": "9D"},
    "sieben_bis_as": {"f1": "7C", "a1": "8C", "a4": "7H", "a3": "KD", "r1": "7S", "b5": "9C"},
    "koenigsbergerin": {"f1": "AC", "t1": "KD 9S 8H", "t2": "9D", "t3": "5C"},
    "klondike": {"f1": "AC", "t1": "KD | 9S", "t2": "2H", "w": "3S 4S"},
    "freecell": {"c1": "2C", "c2": "3C", "c3": "4C", **FULL_COLUMNS, "t1": "9S 8H 7C", "t2": "TD"},
    "spider_2": {"t1": "9S 8H 7H 6H 5H 4H 3H 2H AH KS", "talon": "2S " * 10},
    "spider_1": {"t1": "9S", "talon": "2S " * 10},
}
REFUSED = [
    ("bildergalerie", "deal", "talon_empty"),
    ("bildergalerie", "h1-f", "no_such_pile"),
    ("bildergalerie", "h8-a3", "no_card"),
    ("bildergalerie", "h1-h1", "same_pile"),
    ("bildergalerie", "a1-a3", "card_is_fixed"),
    ("bildergalerie", "h1-h8*2", "card_is_covered"),
    ("bildergalerie", "b1-h8", "not_down_to_helpers"),
    ("bildergalerie", "h1-h2", "helper_occupied"),
    ("bildergalerie", "h1-a3", "needs_base_card"),
    ("bildergalerie", "h3-b1", "target_crossed"),
    ("bildergalerie", "h1-a2", "sequence_complete"),
    ("bildergalerie", "h1-a1", "wrong_suit"),
    ("bildergalerie", "h2-a1", "wrong_rank"),
    ("sieben_bis_as", "f1-a2", "foundation_is_final"),
    ("sieben_bis_as", "a1-r2", "not_into_reserve"),
    ("sieben_bis_as", "a1-a3", "field_occupied"),
    ("sieben_bis_as", "a3-a2", "no_neighbour_fits"),
    ("sieben_bis_as", "b5-f", "not_next_in_suit"),
    ("sieben_bis_as", "r1-f", "not_from_reserve"),
    ("sieben_bis_as", "a1-f", "not_from_first_column"),
    ("sieben_bis_as", "a4-f", "left_field_occupied"),
    ("koenigsbergerin", "t1-t8*3", "not_a_run"),
    ("koenigsbergerin", "t1-f*2", "one_card_at_a_time"),
    ("koenigsbergerin", "t3-f", "no_foundation_fits"),
    ("koenigsbergerin", "t3-t2", "not_one_lower"),
    ("koenigsbergerin", "t1-t2", "same_colour"),
    ("klondike", "t1-t3*2", "face_down"),
    ("klondike", "t1-t3", "only_a_king"),
    ("klondike", "t1-w", "not_onto_waste"),
    ("klondike", "w-t1*2", "card_is_covered"),
    ("freecell", "t1-c1", "cell_holds_one_card"),
    ("freecell", "t1-c4*2", "cell_holds_one_card"),
    ("freecell", "t1-t2*3", "run_too_long"),
    ("spider_2", "deal", "column_empty"),
    ("spider_1", "deal", "too_few_cards"),
    ("spider_1", "t1-f", "runs_leave_by_themselves"),
]


@pytest.mark.parametrize(("name", "move", "reason"), REFUSED)
def test_a_refused_move_names_its_rule(name, move, reason):
    game = GAMES[name]
    with pytest.raises(IllegalMove) as refused:
        game.play(position_of(game, **TABLES[name]), Move.parse(move))
    assert refused.value.reason == reason
    assert pickle.loads(pickle.dumps(refused.value)).reason == reason


def test_no_two_reasons_share_a_name_and_so_a_text():
    ours = [kind for kind in Refusal.__subclasses__() if kind.__module__.startswith("patience.")]
    reasons = [reason.value for kind in ours for reason in kind]
    assert sorted(reasons) == sorted({reason for _, _, reason in REFUSED} | {"no_place", "nothing_to_gain"})
