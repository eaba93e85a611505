"""Quick games for a value network to learn from. They are played in the game's model."""

from random import Random
from typing import NamedTuple

from patience.cards import Game
from patience.cards.view import view_of
from patience.coach.candidates import Candidate, Candidates
from patience.coach.evaluators.network import ByNetwork, Network
from patience.games import strategy_of, variants_of
from patience.search.beam import beam_search
from patience.search.model import State
from patience.search.work import Budget, finish
from tools.surveys.runs import Record

NODES = 100  # in each search
_CANDIDATES = 25
_ENDGAME_WIDTH = 250
_DRAWS_FOR_A_RIVAL = 3  # the best of them is the rival
_CARELESS = 0.2  # the share of games that begin with some deals and no play, as a beginner's may
_SURE = 3.0  # in log odds
_EXPLORATION, _EXPLORATION_WHEN_SURE = 0.03, 0.5  # how often play goes on from the rival


class _Choice(NamedTuple):
    ranked: list[Candidate]  # best first; there are none once the game is decided
    outcome: str | bool | float
    is_sure: bool = False


def variant_for(game: Game, deal: int) -> Game:
    """One of the games that share the weights. The more kinds of card it has, the more often it comes."""
    variants = [variant for variant in variants_of(game) for _ in set(variant.pack)]
    return variants[deal % len(variants)]


def play(game: Game, network: Network | None, deal: int, nodes: int = NODES) -> Record:
    """Whenever cards show, the best state and a rival get the same ones, so that luck favours neither.

    Each is noted with its *outcome*: the best state after those cards, or else whether the game was won, or
    the share of the face-down cards that a lost one has turned up. The coach sees a card before it plays past
    it, so a prospect has no rival: the best is noted twice.
    """
    game = variant_for(game, deal)
    position, random = game.start(game.deck(deal)), Random(deal)
    strategy, view = strategy_of(game), view_of(position)
    kind, evaluator = strategy.pruned_model or strategy.model, strategy.evaluator
    assert isinstance(evaluator, ByNetwork)
    sighted, blind = kind(game, position), kind(game, view, blind=True)
    face_down = sum(map(position.hidden, game.columns))
    comparisons = []  # the best state of each search and another, for learning the model's cost

    def rank(root: State) -> _Choice:
        if blind.is_open(root):
            is_won = finish(beam_search(sighted, root, Budget(), _ENDGAME_WIDTH)).outcome == "won"
            return _Choice([], is_won or progress(root))
        candidates = Candidates(blind, view, Budget(stop=lambda: not candidates.best_kind), root)
        finish(candidates.find(nodes))
        if not candidates.best_kind:
            return _Choice([], progress(root))
        values = evaluator.ranked(blind, network, candidates.best_kind, _CANDIDATES)
        ranked = [candidate for _, candidate in values]
        comparisons.append((ranked[0].goal.state.hex(), ranked[deal % len(ranked)].goal.state.hex()))
        return _Choice(ranked, ranked[0].goal.state.hex(), values[0][0] > _SURE)

    def progress(state: State) -> bool | float:
        return face_down > 0 and 1 - blind.face_down(state) / face_down

    state = (blind if face_down else sighted).pack(sighted.settled(position))
    for _ in range(random.randrange(game.deals_left(position)) if random.random() < _CARELESS else 0):
        state = sighted.revealed(state)
    choice = rank(state)
    steps: list[tuple[str, str | float]] = []
    while ranked := choice.ranked:
        draws = random.choices(range(len(ranked))[1:] or [0], k=1 if choice.is_sure else _DRAWS_FOR_A_RIVAL)
        pair = ranked[0], ranked[min(draws) if ranked[0].card is None else 0]
        states = dict.fromkeys(way.node.state for way in pair)
        later = {state: rank(sighted.revealed(state)) for state in states}
        steps += [(way.goal.state.hex(), later[way.node.state].outcome) for way in pair]
        explores = random.random() < (_EXPLORATION_WHEN_SURE if choice.is_sure else _EXPLORATION)
        choice = later[pair[explores].node.state]
    return {"steps": steps, "comparisons": comparisons if evaluator.cost_terms else []}
