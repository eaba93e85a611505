"""Each habit says what is true of its move, can be given to the coach, and has a measured price."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from patience.cards.history import History
from patience.cards.moves import DEAL, FOUNDATION, STOCK
from patience.cards.view import view_of
from patience.coach.habits import Price, habit_of, prices_of
from patience.coach.reasons.steps import steps_of
from patience.games import GAMES, strategy_of, variants_of
from patience.games.bildergalerie.rules import GALLERY, HELPERS
from patience.games.freecell.rules import CELLS
from patience.search.line import card_of
from patience.texts import Texts
from patience.ui.screens.text_window import strategy_page
from tools import price_habits
from tools.surveys.players import careless_game, coach_game

NAMES = "bildergalerie", "sieben_bis_as", "koenigsbergerin", "klondike_3", "freecell", "spider_2"
TRAPS = ("a1", "b1", "c1", "r1", "r2")
each_family = pytest.mark.parametrize("game", [GAMES[name] for name in NAMES], ids=NAMES)


class Case:
    """A move, and the card that its habit names, seen by the rules alone."""

    def __init__(self, game, before, move, seen):
        self.game, self.before, self.move, self.after = game, before, move, game.play(before, move)
        self.card, self.pile, self.height = seen
        self.is_moved = move != DEAL and (self.pile, self.card) == (move.source, card_of(before, move))
        self.is_uncovered = self.pile == move.source and self.after.top(self.pile) == self.card

    def ways(self, position):
        """Of the named card."""
        size = len(position[self.pile]) - self.height
        return [move for move in self.game.moves(position) if (move.source, move.size) == (self.pile, size)]

    def can_turn(self):
        return any(self.game.shows_card(self.before, move) for move in self.ways(self.before))

    def lets_none_turn(self):
        moves = (move for move in self.game.moves(self.after) if move.target == self.move.target)
        return self.is_moved and not any(self.game.shows_card(self.after, move) for move in moves)

    def is_useless(self):
        targets = [move.target for move in self.ways(self.after)]
        return self.is_uncovered and not any(to == FOUNDATION or self.after[to] for to in targets)


CLAIMS = {
    "plays_up_early": lambda c: c.is_moved and c.move.target == FOUNDATION and c.card.rank > 1,
    "buries_low_card": lambda c: c.pile == c.move.target and c.card.rank <= 3,
    "deals_untidy": lambda c: c.move == DEAL and any(c.before[way.target] for way in c.ways(c.before)),
    "plays_from_waste": lambda c: c.pile == "w" and c.lets_none_turn(),
    "takes_any_king": lambda c: c.card.rank == 13 and c.lets_none_turn(),
    "turns_shallow_column": lambda c: c.can_turn() and c.height > c.before.hidden(c.move.source),
    "fills_last_cell": lambda c: c.is_moved and [at for at in CELLS if not c.before[at]] == [c.move.target],
    "starts_column_low": lambda c: c.after[c.move.target][0] == c.card and c.card.rank < 10,
    "parks_in_vain": lambda c: c.move.target in CELLS and c.is_useless(),
    "plays_up_neighbour": lambda c: c.move.target == FOUNDATION and c.pile in TRAPS,
    "moves_to_edge": lambda c: c.is_moved and c.move.target in TRAPS,
    "blocks_next_card": lambda c: (
        FOUNDATION in {w.target for w in set(c.ways(c.before)) - set(c.ways(c.after))}
    ),
    "leaves_card_trapped": lambda c: c.pile in TRAPS and c.ways(c.before),
    "leaves_dead_space": lambda c: (
        {m.source for m in c.game.moves(c.after) if m.target == c.pile} <= {c.move.target}
    ),
    "fills_last_space": lambda c: (
        [at for at in GALLERY if not c.before[at]] == [c.move.target] and c.pile in HELPERS
    ),
    "takes_twins_place": lambda c: (
        [way.target for way in c.ways(c.before) if c.before[way.target]] == [c.move.target]
    ),
    "digs_in_vain": lambda c: not c.before[STOCK] and c.is_useless(),
    "leaves_card_crossed": lambda c: (
        c.move == DEAL and c.game.is_crossed(c.before, c.pile) and c.ways(c.before)
    ),
    "deals_on_heap": lambda c: c.move == DEAL and c.height and not all(c.before[at] for at in HELPERS),
    "leaves_column_full": lambda c: c.move == DEAL and c.height == 0 and c.ways(c.before),
    "wastes_column": lambda c: not c.before[c.move.target] and c.is_useless(),
    "mixes_suits": lambda c: (
        c.before.top(c.move.target) == c.card and c.card.suit != card_of(c.before, c.move).suit
    ),
    "deals_before_turning": lambda c: c.move == DEAL and c.can_turn(),
}


@cache
def history_of(game, deal):
    return careless_game(game, deal) if deal > 1 else coach_game(game, deal)


def shown(game, position, move):
    return habit_of(strategy_of(game).habits, steps_of(game, view_of(position), [move])[0])


@each_family
def test_what_each_habit_says_of_a_move_is_true(game):
    counts, names = Counter(), {habit.name for habit in strategy_of(game).habits}
    for deal in range(1, 40):
        positions = history_of(game, deal).positions
        for position in Random(deal).sample(positions, min(len(positions), 40)):
            for move in game.moves(position):
                if habit := shown(game, position, move):
                    name, remark = habit
                    assert CLAIMS[name](Case(game, position, move, *remark.cards)), (name, position, move)
                    counts[name] += 1
        if deal > 1 and min(counts[name] for name in names) >= 2:
            break
    assert set(counts) == names


def test_of_several_cards_a_habit_names_that_of_the_better_move():
    game = GAMES["bildergalerie"]
    view = History.of_deal(game, 1).view
    (step,) = steps_of(game, view, [DEAL])
    for better in (moves := [move for move in game.moves(view) if game.is_homeward(view, move)]):
        _, remark = habit_of(strategy_of(game).habits, step, better)
        assert remark.cards[0].pile == better.source
    assert len({move.source for move in moves}) > 1


def test_a_coach_that_is_given_a_habit_shows_it_more_often():
    def count(history):
        habits = (shown(game, *pair) for pair in zip(history.positions, history.moves, strict=False))
        return sum(bool(found and found[0] == habit.name) for found in habits)

    game = GAMES["bildergalerie"]
    habit = strategy_of(game).habits[0]
    own, given = (sum(count(coach_game(game, deal, each)) for deal in range(1, 5)) for each in (None, habit))
    assert given > own


@each_family
def test_a_game_teaches_three_to_five_habits_and_none_that_costs_nothing(game):
    names, prices = (
        [habit.name for habit in strategy_of(game).habits],
        list(map(prices_of, variants_of(game))),
    )
    assert 3 <= len(names) <= 5
    assert all(list(measured) == names for measured in prices)
    assert [name for name in names if not any(measured[name].is_significant for measured in prices)] == []


def test_a_price_counts_only_the_deals_on_which_the_habit_made_a_difference():
    outcomes = [(True, False)] * 9 + [(False, True)] + [(True, True), (False, False)] * 15
    price = price_habits.price_of("it", [{"won": won, "with": {"it": given}} for won, given in outcomes])
    assert (price, price.share, price.is_significant) == (Price(40, 9, 1), 0.2, True)
    assert not any(Price(40, *counts).is_significant for counts in [(0, 0), (2, 0), (9, 6), (0, 9)])


def test_the_strategy_page_gives_each_price_that_was_shown(monkeypatch):
    game = GAMES["klondike"]
    first, second, third, *_ = (habit.name for habit in strategy_of(game).habits)
    prices = {first: Price(100, 20, 0), second: Price(100, 72, 1), third: Price(100, 3, 2)}
    monkeypatch.setattr("patience.session.reviews.prices_of", lambda _: prices)
    page = strategy_page(Texts("en", game), game)
    assert page.index(" loses 7 games in 10.") < page.index("every card from the waste loses 1 game in 5.")
    assert page.count(" loses ") == 2


def test_the_command_writes_a_price_for_each_habit(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(price_habits, "prices_file", lambda _: tmp_path / "prices" / "it.json")
    price_habits.main(["sieben_bis_as", "--deals", "1", "--jobs", "1"])
    prices = json.loads((tmp_path / "prices" / "it.json").read_text())
    assert list(prices) == [habit.name for habit in strategy_of(GAMES["sieben_bis_as"]).habits]
    assert {price["deals"] for price in prices.values()} == {1}
    assert capsys.readouterr().out.count("no cost shown") == len(prices)
