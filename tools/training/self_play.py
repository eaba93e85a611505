"""Hasty games for a judge to learn from. They are played in the game's model, which is quick."""

from functools import reduce
from random import Random
from typing import Any

from patience.cards import Game
from patience.cards.view import view_of
from patience.search.deal_search import DealSearch
from patience.search.judge import Judge
from patience.search.lookup import beside_rules, sensible_model_of
from patience.search.model import Model, State
from patience.search.network import Network
from patience.search.sweep import Sweep
from tools.surveys.runs import Record

_NODES, _CANDIDATES = 100, 25  # before each deal
_ENDGAME_WIDTH = 250
_DRAWS_FOR_A_RIVAL = 3  # the best of them is the rival
_CARELESS = 0.2  # the share of games that begin with some deals and no play, as a beginner's may
_SURE = 3.0  # in log odds
_WHIMS, _WHIMS_WHEN_SURE = 0.03, 0.5  # how often play goes on from the rival


def play(game: Game, network: Network | None, deal: int) -> Record:
    """At each deal, the best state and a rival get the same cards, so that luck favours neither.

    Each is noted with its *sequel*: the best state after that deal, or whether the game was then won.
    """
    position, random = game.start(game.deck(deal)), Random(deal)
    dealer, blind = sensible_model_of(game, position), sensible_model_of(game, view_of(position), blind=True)
    judge: Judge = beside_rules(game, "judge")(blind, network)
    while moves := dealer.safe_moves(position):
        position = reduce(game.play, moves, position)
    state, deals = dealer.pack(position), game.deals_left(position)
    for _ in range(random.randrange(deals) if random.random() < _CARELESS else 0):
        state, deals = _dealt(dealer, state), deals - 1
    ranked, worth = _ranked(judge, state)
    steps: list[tuple[str, str | bool]] = []
    for deals_left in reversed(range(deals)):
        if not ranked:
            break
        is_sure = worth > _SURE
        draws = random.choices(range(len(ranked))[1:] or [0], k=1 if is_sure else _DRAWS_FOR_A_RIVAL)
        pair = ranked[0], ranked[min(draws)]
        dealt = {state: _dealt(dealer, state) for state in pair}
        if not deals_left:
            wins = {state: _is_won(dealer, dealt[state]) for state in dealt}
            steps += [(state.hex(), wins[state]) for state in pair]
            break
        sequels = {state: _ranked(judge, dealt[state]) for state in dealt}
        steps += [(state.hex(), best[0].hex() if (best := sequels[state][0]) else False) for state in pair]
        ranked, worth = sequels[pair[random.random() < (_WHIMS_WHEN_SURE if is_sure else _WHIMS)]]
    return {"steps": steps}


def _ranked(judge: Judge, root: State) -> tuple[list[State], float]:
    """The states to deal in, best first, and what the best is worth. None if the game is lost."""
    search = DealSearch(judge, root)
    sum(search.expand(_NODES))
    return search.judge(search.candidates(_CANDIDATES)), search.worth


def _dealt(dealer: Model[Any], state: State) -> State:
    return next(child for _, child, _ in dealer.children(state) if child[0] < state[0])


def _is_won(dealer: Model[Any], state: State) -> bool:
    endgame = Sweep(dealer, state, _ENDGAME_WIDTH)
    sum(endgame.run())
    return endgame.is_won
