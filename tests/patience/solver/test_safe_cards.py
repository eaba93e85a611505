"""The cards that "Play up" and the models send home unasked, in games that build in alternating colours."""

from random import Random

import pytest

from patience.cards.card import ACE, KING, SUITS
from patience.cards.columns import ColumnGame
from patience.cards.shortcuts import safe_moves
from patience.games.klondike import sets
from patience.rules import GAMES, Card
from patience.solver import solve

from .endgames import endgame, model_of, table

COLUMN_GAMES = {name: g for name, g in GAMES.items() if isinstance(g, ColumnGame) and g.has_safe_moves}
pytestmark = pytest.mark.parametrize("game", COLUMN_GAMES.values(), ids=COLUMN_GAMES)


def is_needless(card, heights, are_final):
    """The proof: each card that could lie on this one is home for good, or can go there instead."""
    guests = [Card(card.rank - 1, suit) for suit in SUITS if (suit in "HD") != card.is_red]
    return card.rank == ACE or all(
        (are_final and heights[guest.suit] >= guest.rank)
        or (heights[guest.suit] >= guest.rank - 1 and is_needless(guest, heights, are_final))
        for guest in guests
    )


def model_takes(game, position, card):
    if game.waste:
        return sets.is_safe(sets.sets_of(position, game.cards_per_deal), sets.BITS[card])
    return bool(model_of(game, position).safe_moves(position))


def test_no_card_is_called_safe_without_a_proof(game):
    random, suits = Random(1), sorted(SUITS * (len(game.foundations) // len(SUITS)), key=SUITS.index)
    called_safe = 0
    for _ in range(600):
        level = random.randint(1, KING - 5)
        piles = [[Card(rank + 1, suit) for rank in range(level + random.randint(0, 4))] for suit in suits]
        heights = {suit: min(len(pile) for pile in piles if pile[0].suit == suit) for suit in SUITS}
        top = random.choice(piles)[-1]
        card = Card(top.rank + 1, top.suit)
        position = table(game, {**dict(zip(game.foundations, piles, strict=True)), "t1": [card]})
        if safe_moves(game, position) or model_takes(game, position, card):
            assert heights[card.suit] == card.rank - 1, "its twin wants the same place"
            assert is_needless(card, heights, game.foundations_are_final), (card, heights)
            called_safe += 1
    assert called_safe >= 30


@pytest.mark.slow
def test_playing_up_spoils_no_endgame(game):
    checked = 0
    for seed in range(80):
        position = after = endgame(game, seed)
        for move in safe_moves(game, position):
            after = game.play(after, move)
        if after != position and solve(game, position, nodes=500).outcome == "won":
            assert solve(game, after, nodes=500).outcome != "lost", seed
            checked += 1
    assert checked >= 5
