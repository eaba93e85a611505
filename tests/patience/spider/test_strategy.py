"""The advice at the end of the rules is what the coach does, by count."""

from collections import defaultdict

import pytest

from patience.cards.moves import DEAL
from patience.search.line import card_of

from .positions import TWO_SUITS, after, coached


def joins_runs(game, position, move):
    """Without emptying a column, which would only have to be filled again."""
    is_whole = move.size == game.liftable_sizes(position, move.source)[-1] < len(position[move.source])
    return is_whole and position.top(move.target).suit == card_of(position, move).suit


def habits(game, position, moves):
    """For each piece of advice that applies here, whether the plan keeps to it."""
    turning = [move for move in game.moves(position) if move != DEAL and game.shows_card(position, move)]
    onto_cards = [move for move in turning if position[move.target]]
    first, last, before_last = moves[0], moves[-1], after(game, position, moves[:-1])

    def is_in_suit(move):
        return position.top(move.target).suit == card_of(position, move).suit

    def is_full(position):
        return all(position[name] for name in game.columns)

    if turning and game.deals_left(position):
        yield "turn before you deal", last != DEAL
    if onto_cards and not is_full(position):
        yield "keep the empty column", not is_full(after(game, position, moves))
    if first in onto_cards:
        if len(set(map(is_in_suit, onto_cards))) > 1:
            yield "own suit first", is_in_suit(first)
        alike = [move for move in onto_cards if is_in_suit(move) == is_in_suit(first)]
        depths = {position.hidden(move.source) for move in alike}
        if len(depths) > 1:
            yield "shallow column first", position.hidden(first.source) == min(depths)
    if last == DEAL:
        moves = (move for move in game.moves(before_last) if move != DEAL)
        yield "tidy before you deal", not any(joins_runs(game, before_last, move) for move in moves)


def shares(game, deals):
    kept = defaultdict(list)
    for deal in deals:
        for position, moves in coached(game, deal):
            for habit, is_kept in habits(game, position, moves) if position.hidden() else ():
                kept[habit].append(is_kept)
    return {habit: (sum(cases) / len(cases), len(cases)) for habit, cases in kept.items()}


@pytest.mark.slow
def test_the_coach_keeps_to_the_advice():
    counted = shares(TWO_SUITS, range(1, 7))
    assert len(counted) == 5
    assert {habit: share for habit, (share, _) in counted.items() if share < 2 / 3} == {}
