"""Quick games for a value network to learn from. They are played in the game's model."""

from random import Random
from typing import Any

from patience.cards import Game
from patience.cards.view import view_of
from patience.coach.candidates import Candidates
from patience.coach.evaluators.network import ByNetwork, Network
from patience.games import strategy_of
from patience.search.beam import beam_search
from patience.search.model import Model, State
from patience.search.work import Budget, finish
from tools.surveys.runs import Record

_NODES, _CANDIDATES = 100, 25  # before each deal
_ENDGAME_WIDTH = 250
_DRAWS_FOR_A_RIVAL = 3  # the best of them is the rival
_CARELESS = 0.2  # the share of games that begin with some deals and no play, as a beginner's may
_SURE = 3.0  # in log odds
_EXPLORATION, _EXPLORATION_WHEN_SURE = 0.03, 0.5  # how often play goes on from the rival


def play(game: Game, network: Network | None, deal: int) -> Record:
    """At each deal, the best state and a rival get the same cards, so that luck favours neither.

    Each is noted with its *outcome*: the best state after that deal, or whether the game was then won.
    """
    position, random = game.start(game.deck(deal)), Random(deal)
    strategy, view = strategy_of(game), view_of(position)
    kind, evaluator = strategy.pruned_model or strategy.model, strategy.evaluator
    assert isinstance(evaluator, ByNetwork)
    dealer, blind = kind(game, position), kind(game, view, blind=True)

    def rank(root: State) -> tuple[list[State], float]:
        """The states to deal in, best first, and the best one's log odds. None are left in a lost game."""
        candidates = Candidates(blind, view, Budget(), root)
        finish(candidates.find(_NODES))
        values = evaluator.ranked(blind, network, candidates.deals, _CANDIDATES) if candidates.deals else []
        return [deal.node.state for _, deal in values], values[0][0] if values else 0.0

    state, deals = dealer.pack(dealer.settled(position)), game.deals_left(position)
    for _ in range(random.randrange(deals) if random.random() < _CARELESS else 0):
        state, deals = dealer.dealt(state), deals - 1
    ranked, log_odds = rank(state)
    steps: list[tuple[str, str | bool]] = []
    for deals_left in reversed(range(deals)):
        if not ranked:
            break
        is_sure = log_odds > _SURE
        draws = random.choices(range(len(ranked))[1:] or [0], k=1 if is_sure else _DRAWS_FOR_A_RIVAL)
        pair = ranked[0], ranked[min(draws)]
        dealt = {state: dealer.dealt(state) for state in pair}
        if not deals_left:
            wins = {state: _is_won(dealer, dealt[state]) for state in dealt}
            steps += [(state.hex(), wins[state]) for state in pair]
            break
        outcomes = {state: rank(dealt[state]) for state in dealt}
        steps += [(state.hex(), best[0].hex() if (best := outcomes[state][0]) else False) for state in pair]
        ranked, log_odds = outcomes[
            pair[random.random() < (_EXPLORATION_WHEN_SURE if is_sure else _EXPLORATION)]
        ]
    return {"steps": steps}


def _is_won(dealer: Model[Any], state: State) -> bool:
    return finish(beam_search(dealer, state, Budget(), _ENDGAME_WIDTH)).outcome == "won"
