"""Whatever the plan, each sentence of a hint or a review is true of the position, in every game."""

from functools import cache
from random import Random

import pytest
from golf.rules import VARIANTS

from patience.cards import Move
from patience.cards.moves import DEAL, FOUNDATION
from patience.cards.view import view_of
from patience.coach.purpose import purpose_of
from patience.coach.reasons import loss_by
from patience.games import GAMES, strategy_of
from patience.session.hints import explain
from patience.texts import Texts, languages
from patience.ui.table.remarks import sentence
from patience.ui.widgets.painter import wrap
from tests.patience.rules.positions import position_of
from tests.patience.rules.recorded import history_of, recorded_games
from tests.patience.ui.helpers import history_after

from .claims import CLAIMS, Case, played
from .endgames import coached_game

CASES_PER_GAME = 60
SPADES = "7S 8S 9S TS JS QS"
SECTIONS = "link.", "aim.", "merit.", "rival.", "loss."
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def up_to_a_new_card(game, position, moves):
    plan, hidden = [], position.hidden()
    for move in moves:
        plan.append(move)
        if (position := game.play(position, move)).hidden() < hidden:
            break
    return plan


def whims(game, position, random):
    while (moves := game.moves(position)) and random.random() < 0.85:
        home = [move for move in moves if move != DEAL and game.is_homeward(position, move)]
        yield (move := random.choice(home if home and random.random() < 0.5 else moves))
        position = game.play(position, move)


def cases_from(histories, count, random):
    """Positions of these games, each with the plan that followed or a careless one, and with other moves."""
    while count:
        history = random.choice(histories)
        game, position = history.game, history.positions[index := random.randrange(history.cursor)]
        moves = history.moves[index:] if count % 2 else whims(game, position, random)
        if plan := up_to_a_new_card(game, position, moves):
            others = [move for move in game.moves(position) if move != plan[0]]
            view, others = view_of(position), random.sample(others, min(len(others), 3))
            losses = {move: loss_by(game, strategy_of(game).reasons, view, move, plan) for move in others}
            yield position, plan, explain(game, view, plan), losses
            count -= 1


@cache
def explained(game):
    return list(cases_from([history_after(game.name, None)], CASES_PER_GAME, Random(1)))


def holds(steps, step, remark):
    for seen in remark.cards:
        assert seen.height >= steps[0].before.hidden(seen.pile)
        assert steps[0].before[seen.pile][seen.height] == seen.card
    return CLAIMS[remark.kind](Case(steps, step, remark))


def check(game, position, plan, reason, losses):
    steps = played(game, position, plan)
    subjects = steps[:1]
    for remark in (remark for remark in reason if not remark.kind.startswith(("tip.", "habit."))):
        if remark.kind.startswith("rival."):
            subjects = [step for step in steps[0].others() if step.is_home or step.turns]
        subjects = [step for step in subjects if holds(steps, step, remark)]
        assert subjects, (remark, position, list(map(str, plan)))
    for move, loss in losses.items():
        assert not loss or holds(steps, steps[0].instead(move), loss), (loss, position, move, plan)
    return {remark.kind for remark in [*reason, *filter(None, losses.values())]}


@each_game
def test_each_sentence_is_true(game):
    assert len(set().union(*(check(game, *case) for case in explained(game)))) > 8


@pytest.mark.slow
def test_nearly_every_kind_of_sentence_comes_up_in_the_recorded_games_and_is_true():
    kinds = set()
    for game in GAMES.values():
        histories = [history_of(record) for record in recorded_games(game.name)[:8] if record["steps"]]
        for case in cases_from(histories, 200, Random(2)) if histories else ():
            kinds |= check(game, *case)
    assert len(kinds & set(CLAIMS)) > 0.85 * len(CLAIMS)


@each_game
def test_a_purpose_fails_without_the_first_move(game):
    purposes = 0
    for position, plan, *_ in explained(game):
        if purpose := purpose_of(game, view_of(position), plan):
            purposes += 1
            step, without = played(game, position, plan)[purpose], played(game, position, plan[:1])[0]
            cards, tags = without.before, without.tags
            for move in plan[1:]:
                if not game.refusal(cards, move):
                    cards, tags = game.play(cards, move), tags.after(game.steps(cards, move))
            piles = game.foundations if step.target == FOUNDATION else [step.target]
            assert step.card[0] in piles or not any(step.card in tags[pile] for pile in piles)
    assert purposes


@pytest.mark.parametrize("language", languages())
@each_game
def test_each_reason_has_its_words_and_fits_the_panel(game, language):
    text = Texts(language, game)
    for position, plan, reason, by_move in explained(game):
        assert len(wrap(sentence(text, reason), 44)) <= 5
        assert sentence(text, reason).count(".") <= 2
        on_panel = explain(game, view_of(position), plan, with_rival=False)
        assert len(wrap(sentence(text, on_panel), 67)) <= 3
        for loss in filter(None, by_move.values()):
            assert len(wrap(f"{text('review.deal')} {sentence(text, [loss])}", 46)) <= 3


def test_every_kind_of_sentence_has_a_claim_to_hold_it_to():
    kinds = {key for game in GAMES.values() for key in Texts("en", game).labels if key.startswith(SECTIONS)}
    assert kinds - {"loss.unknown"} == set(CLAIMS)


def words(name, plan, worse=None, **piles):
    """Of the plan's reason, or of a worse move's loss, once they have been held to the position."""
    game, plan = GAMES[name], list(map(Move.parse, plan.split()))
    view = view_of(position := position_of(game, **piles))
    reason = explain(game, view, plan)
    losses = (
        {Move.parse(worse): loss_by(game, strategy_of(game).reasons, view, Move.parse(worse), plan)}
        if worse
        else {}
    )
    check(game, position, plan, reason, losses)
    return sentence(Texts("en", game), losses.values() or reason)


@pytest.mark.parametrize(
    ("expected", "name", "plan", "worse", "piles"),
    [
        (
            "strands the A♠ in the reserve",
            "sieben_bis_as",
            "r1-b4",
            "b3-f",
            {"f2": SPADES, "r1": "AS", "b3": "KS"},
        ),
        (
            "takes a neighbour from the 9♠",
            "sieben_bis_as",
            "a1-b4",
            "b3-f",
            {"f2": "7S", "a1": "9S", "b3": "8S", "c5": "TS"},
        ),
        ("Of the two 5♥ that fit", "bildergalerie", "b1-a1", None, {"a1": "2H", "b1": "5H", "h1": "5H"}),
        (
            "This empties a column. A card that is dealt there",
            "koenigsbergerin",
            "t1-t2 deal",
            None,
            {"t1": "8H", "t2": "9S", "talon": "5H 9C"},
        ),
        (
            "shifts the deals, so that the 6♠",
            "klondike_3",
            "deal deal deal deal w-t2",
            "w-t1",
            {"t1": "9S", "t2": "7H", "w": "KD 8H", "talon": "| QC TC JC 6S"},
        ),
    ],
)
def test_rare_sentences_are_true_too(expected, name, plan, worse, piles):
    assert words(name, plan, worse, **piles).startswith(expected)


def test_a_card_that_goes_up_anyway_is_no_purpose():
    said = words("sieben_bis_as", "b5-c2 a2-f", f4="7D", a2="8D", b5="QS", c1="JS")
    assert "8♦" not in said


def test_a_deal_before_a_build_names_the_card_and_why_it_waits():
    said = words("bildergalerie", "deal", a1="2H", h1="5H", talon="5H 9C")
    assert said.endswith("Building the 5♥ on the 2♥ now " + Texts("en")("loss.unseen_twin"))


def test_an_emptied_column_says_what_it_is_for():
    piles = {"t1": "8H", "t2": "9S", "t3": "2C KD", "f1": "AC", "talon": "5H 9C"}
    piles |= {f"t{number}": "JC" for number in range(4, 9)}
    said = words("koenigsbergerin", "t1-t2 t3-t1 t3-f deal", **piles)
    assert said == "This empties a column for the K♦, so that the 2♣ can go up. " + Texts("en")("tip.dig")


def test_a_stranded_ace_is_named():
    said = words("sieben_bis_as", "a1-b4", "b3-f", f2=SPADES, a1="AS", b3="KS")
    assert said.startswith("strands the A♠ at the left edge")


@each_game
def test_no_sentence_names_a_twin_of_a_card_that_the_arrow_shows(game):
    for position, plan, reason, _ in explained(game):
        if (move := plan[0]) != DEAL:
            piles = [(move.source, -move.size)] + [(move.target, -1)] * (move.target in game.places)
            shown = {
                (pile, len(position[pile]) + at): position[pile][at] for pile, at in piles if position[pile]
            }
            for seen in (seen for remark in reason if "twin" not in remark.kind for seen in remark.cards):
                assert seen.card not in shown.values() or (seen.pile, seen.height) in shown


def test_a_hint_to_deal_warns_of_the_habit_that_tempts_and_frames_its_card():
    game, piles = GAMES["klondike_3"], {"t1": "5H | 9S", "w": "8H", "talon": "2C 3C 4C"}
    _, warning = explain(game, view_of(position_of(game, **piles)), [DEAL])
    assert (warning.kind, str(warning.cards[0].card)) == ("habit.plays_from_waste.advice", "8H")


def test_the_plainest_reason_comes_first():
    assert words("klondike", "t1-f", t1="5H | AS").startswith("The A♠ can go up at no risk.")
    assert words("freecell", "t1-f t1-t2", t1="4C AS", t2="5H").startswith("The A♠ can go up at no risk.")
    columns = {f"t{number}": "2S | KS" for number in range(1, 9)} | {"t9": "5S", "t10": "6S"}
    assert words("spider_1", "deal", **columns, talon="3S " * 10).startswith("No move turns up a card")


def test_a_column_is_called_nearest_to_open_only_if_no_other_hides_as_few():
    piles = {"t1": "2S 3S | 8H", "t2": "2S 3S 4S | 9S"}
    assert "only 2 are hidden" in words("spider_2", "t1-t2", **piles)
    assert "only" not in words("spider_2", "t1-t2", **piles, t3="5S | KS")


def test_the_general_reasons_say_nothing_of_golf_that_is_true_only_of_other_games():
    (golf,), random = VARIANTS, Random(1)
    histories = [coached_game(golf, deal, nodes=20) for deal in (1, 2)]
    kinds = set().union(*(check(golf, *case) for case in cases_from(histories, 80, random)))
    assert {kind for kind in kinds if kind.startswith(("tip.", "loss."))} <= {
        *("tip.prepare", "tip.uncover", "tip.deal_last", "tip.hold_back", "loss.takes_place")
    }


def test_a_card_is_not_said_to_go_up_then_if_others_must_go_first():
    piles = {"f2": "7S", "a2": "8S", "b4": "JH", "b5": "9S", "c1": "TH"}
    assert "9♠" not in words("sieben_bis_as", "b4-c2 a2-f b5-f", **piles)


def test_a_card_at_the_left_edge_is_not_said_to_leave_a_space_by_going_up():
    assert "lines up" not in words("sieben_bis_as", "b5-a1", a2="QD", b5="JD", c5="8D")
    assert "lines up" in words("sieben_bis_as", "b5-a2", a3="QD", b5="JD", c5="8D")


def test_a_move_that_is_possible_now_is_not_what_dealing_is_for():
    said = words("klondike_3", "deal w-f t1-f", f3="AH", f4="AD 2D 3D", t1="9C | 4D", talon="| 2H 8C 7C")
    assert "4♦" not in said


def test_a_step_that_buries_a_due_card_is_no_reason():
    assert "Q♥" not in words("freecell", "t1-c1 t2-t1", t1="AH KS 5C", t2="3C QH")
    assert "Q♥" in words("freecell", "t1-c1 t2-t1", t1="9H KS 5C", t2="3C QH")
