"""What a press of the mouse or a finger means."""

import random

import pytest

from patience.cards import IllegalMove
from patience.cards.moves import DEAL, FOUNDATION
from patience.cards.shortcuts import best_moves
from patience.rules import GAMES
from patience.testing import Player
from patience.ui.table.layout import Spot
from patience.ui.table.press import DRAG_PIXELS

from .helpers import (
    WON_DEAL,
    choose,
    context,
    double_click,
    give_shape,
    moves_made,
    play_into_dead_end,
    says,
    screen,
    set_options,
    set_piles,
    table,
    winning_moves,
)

each_pointer = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
FULL_COLUMNS = {f"t{number}": "KS" for number in range(3, 9)}


class Trial:
    """Random presses on a table that draws nothing, and only notes the moves that it is asked to make."""

    def __init__(self, player, chance):
        self.player, self.chance, self.board, self.asked = player, chance, table(player), []
        self.board.play = lambda moves, glide=True: self.asked.append(moves)
        player.app.shell.draw = lambda: None

    def grip(self, card):
        """Any pixel of the card that shows, and often one at its very edge."""
        layout, view = self.board.layout, self.board.view
        rect = layout.card_rects(view, card.pile)[-card.size]
        for _ in range(200):
            point = self.within(rect.x, rect.right), self.within(rect.y, rect.bottom)
            if layout.spot_at(view, point) == card:
                return point
        return None

    def within(self, start, end):
        return self.chance.choice([start, end - 1, *self.chance.sample(range(start, end), 2)])

    def begin(self):
        """Return a card, a pixel on it, and the card of another pile that is lifted, if any."""
        game, view, chance, point = self.board.game, self.board.view, self.chance, None
        movable = [Spot(move.source, move.size) for move in game.moves(view) if move != DEAL]
        cards = [Spot(pile, size + 1) for pile in self.board.layout.slots for size in range(len(view[pile]))]
        while not point:
            point = self.grip(card := chance.choice(chance.choice([movable or cards, cards])))
        lifted = chance.choice([None, chance.choice([*(m for m in movable if m.pile != card.pile), None])])
        self.player.host.advance(1)
        self.player.host.touch = chance.random() < 0.5
        self.board.selection.lift(lifted)
        self.asked.clear()
        return card, point, lifted

    def click(self, point):
        """With a shaky hand."""
        self.player.drag(point, tuple(max(at - self.chance.randrange(4), 0) for at in point))

    def target_of(self, card):
        return FOUNDATION if card.pile in self.board.game.foundations else card.pile

    def check_drag(self):
        card, start, _ = self.begin()
        game, view = self.board.game, self.board.view
        legal = [] if game.lift_refusal(view, *card) else game.moves_from(view, *card)
        target = self.chance.choice([move.target for move in legal] * 9 + list(game.places))
        end = self.player.center(target)
        if max(abs(a - b) for a, b in zip(start, end, strict=True)) >= DRAG_PIXELS:
            self.player.drag(start, end)
            assert [Spot(moves[-1].source, moves[-1].size) for moves in self.asked] in ([], [card])
            assert self.board.selection.lifted is None
            if target in (move.target for move in legal):
                assert self.asked[0][-1].target == target

    def check_tap(self):
        card, point, lifted = self.begin()
        self.click(point)
        game, view = self.board.game, self.board.view
        if lifted:
            meant = lifted.pile, self.target_of(card)
            assert [moves[-1][:2] for moves in self.asked] in ([], [meant])
            assert self.asked or meant not in (move[:2] for move in game.moves_from(view, *lifted))
        else:
            assert not self.asked
            assert self.board.selection.lifted == (None if game.lift_refusal(view, *card) else card)

    def check_double_click(self):
        card, point, lifted = self.begin()
        self.board.selection.lift(self.chance.choice([lifted, card if self.is_liftable(card) else None]))
        self.click(point)
        if self.asked:  # the card was the lifted one's target
            return
        self.player.host.advance(self.chance.uniform(0, 0.4))
        self.click(self.grip(card) or point)
        best = self.is_liftable(card) and best_moves(self.board.game, self.board.view, *card)
        assert self.asked == ([best] if best else [])
        assert self.board.selection.lifted is None

    def is_liftable(self, card):
        return not self.board.game.lift_refusal(self.board.view, *card)


@pytest.mark.parametrize("shape", ["wide", "tall", "sideways"])
@pytest.mark.parametrize("game", GAMES)
def test_a_drag_a_tap_and_a_double_click_mean_the_card_that_they_grip(tmp_path, game, shape):
    with Player(tmp_path) as player:
        give_shape(player, shape)
        set_options(player, animation="off")
        trial, moves = Trial(player.start(game, WON_DEAL), random.Random(game + shape)), winning_moves(game)
        context(player).refuse = context(player).say = lambda *_, **__: None
        for cursor, move in enumerate(moves[:-1]):
            if cursor % (len(moves) // 8) == 0:
                for check in [trial.check_drag, trial.check_tap, trial.check_double_click] * 7:
                    check()
            trial.board.history.play(move)


def test_a_finger_drags_the_card_that_it_grips_by_a_corner(player):
    player.host.touch = True
    board = table(player.start("sieben_bis_as", 7))
    jack, eight = (
        next(pile for pile in board.game.places if list(map(str, board.view[pile])) == [card])
        for card in ("JS", "8H")
    )
    player.click(player.center(jack))
    corner = board.layout.rect_of(board.view, Spot(eight, 1))
    player.drag((corner.x + 4, corner.y + 4), player.center("f"))
    assert moves_made(player) == f"{eight}-f"


def test_a_tap_beside_two_cards_goes_to_the_one_that_makes_a_move(player):
    player.host.touch = True
    set_piles(player.start("klondike", 1), t1="5S", t2="KS", t3="6H", talon="2C")
    player.click(player.center("t1"))
    king = table(player).layout.rect_of(player.position, Spot("t2", 1))
    player.click((king.right + 1, king.center[1]))
    assert moves_made(player) == "t1-t3"


def test_a_double_tap_just_beside_a_card_plays_it(player):
    player.host.touch = True
    set_piles(player.start("klondike", 1), t1="AS", talon="2C")
    ace = table(player).layout.rect_of(player.position, Spot("t1", 1))
    double_click(player, (ace.center[0], ace.bottom + 5))
    assert moves_made(player) == "t1-f"


@each_pointer
def test_a_card_that_is_dragged_away_and_back_is_not_played(player, touch):
    player.host.touch = touch
    set_options(player, one_tap="on")
    set_piles(player.start("klondike", 1), t1="AS", talon="2C")
    player.host.press(*player.center("t1"))
    player.host.move(300, 300)
    player.host.release(*player.center("t1"))
    player.app.tick()
    assert (moves_made(player), table(player).selection.lifted) == ("", None)


def test_a_finger_that_slides_off_the_stock_does_not_deal(player):
    player.host.touch = True
    player.start("koenigsbergerin", 1).drag(player.center("talon"), (300, 400))
    assert moves_made(player) == ""


def test_a_click_that_slides_within_an_empty_column_still_counts(player):
    set_piles(player.start("freecell", 1), t1="9S 5H")
    player.click(player.center("t1"))
    x, y = player.center("t2")
    player.drag((x, y), (x, y + 30))
    assert moves_made(player) == "t1-t2"


@each_pointer
@pytest.mark.parametrize("option", ["on", "off"])
def test_a_double_click_plays_one_card_and_the_next_one_another(player, touch, option):
    player.host.touch = touch
    set_options(player, one_tap=option)
    set_piles(player.start("freecell", 1), t1="KS AC AD AH")
    point = player.center("t1", 3)[0], player.center("t1")[1] - 20
    double_click(player, point)
    assert (moves_made(player), table(player).selection.lifted) == ("t1-f", None)
    double_click(player, point)
    assert moves_made(player) == "t1-f t1-f"


@pytest.mark.parametrize(
    ("game", "others", "goes_up"),
    [("freecell", {}, False), ("freecell", {"f1": "AC 2C", "f2": "AS 2S"}, True), ("klondike", {}, True)],
)
def test_one_click_plays_no_unsafe_card_up_for_good(player, game, others, goes_up):
    set_options(player, one_tap="on")
    set_piles(player.start(game, 1), t1="KS 3H", f3="AH 2H", **others)
    player.click(player.center("t1"))
    assert (moves_made(player), bool(table(player).selection.lifted)) == ("t1-f" * goes_up, not goes_up)
    if not goes_up:
        double_click(player, player.center("t1"))
        assert moves_made(player) == "t1-f"


def test_a_covered_card_of_the_waste_is_refused_as_covered(player):
    player.start("klondike_3", 1).play("deal")
    covered = table(player).layout.card_rects(player.position, "w")[0]
    player.click((covered.x + 5, covered.y + 5))
    assert says(player, "refusal.card_is_covered")


def test_a_double_click_names_the_rule_that_holds_back_a_card_which_fits(player):
    set_piles(player.start("freecell", 1), c1="2C", c2="3C", c3="4C", t1="9S 8H 7C", t2="TD", **FULL_COLUMNS)
    double_click(player, player.center("t1", 3))
    assert says(player, "refusal.run_too_long", size=3, most=2)
    set_piles(player.start("sieben_bis_as", 1), a1="KS", a2="7H")
    double_click(player, player.center("a2"))
    assert says(player, "refusal.left_field_occupied")


@pytest.mark.parametrize("game", ["freecell", "klondike", "koenigsbergerin"])
def test_two_clicks_move_the_run_that_the_lifted_card_ends_but_a_drag_does_not(player, game):
    set_piles(player.start(game, 1), t1="KS 9S 8H 7C", t2="TD")
    with pytest.raises(IllegalMove):
        player.play("t1-t2")
    assert moves_made(player) == ""
    player.click(player.center("t1"))
    player.click(player.center("t2"))
    assert moves_made(player) == "t1-t2*3"


def test_the_menu_opens_at_one_click_while_a_card_is_lifted(player):
    player.start("freecell", 1).click(player.center("t1"))
    choose(player, "command.menu")
    assert screen(player) != "GameTable"


@pytest.mark.parametrize("key", ["ctrl+z", "r"])
def test_the_keys_for_undo_and_restart_answer_the_notice_of_a_dead_end(player, key):
    set_options(player, warn_of_aid="off")
    play_into_dead_end(player)
    cursor = table(player).history.cursor
    player.key(key)
    assert (screen(player), table(player).history.cursor) == ("GameTable", 0 if key == "r" else cursor - 1)
