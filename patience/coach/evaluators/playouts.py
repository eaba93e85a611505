"""Values a candidate by letting a simple player finish the game in samples of the unseen cards."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL
from patience.search.model import Model
from patience.search.work import Budget, Work

from ..candidates import Candidate, Candidates, shortlist
from . import Evaluator, Gamble

# Plays each list of the model's actions in a sample, and plays on. A win is worth 1, and any other end less.
Playout = Callable[[Game, Position, Sequence[Sequence[Any]], Budget], Work[list[float]]]

_MOST_MOVES = 200  # of a greedy playout
_MOST_FOR_A_LOSS = 0.9
_EFFORT_PER_MOVE = 90
_EFFORT_PER_SAMPLE, _EFFORT_PER_CANDIDATE = 50, 30
_DECISIVE_LEAD = 2  # in samples won, beyond one standard error


def greedy_playout(
    game: Game, sample: Position, ways: Sequence[Sequence[Move | None]], budget: Budget
) -> Work[list[float]]:
    """Plays by the real rules: the move that scores most or turns a card up, and a deal when none helps."""
    values = []
    for way in ways:
        values.append((yield from _play_greedily(game, sample, way, budget)))
    return values


def _play_greedily(
    game: Game, position: Position, moves: Sequence[Move | None], budget: Budget
) -> Work[float]:
    for move in moves:
        position = game.play(position, move or DEAL)
    seen = {position}
    for _ in range(_MOST_MOVES):
        if game.won(position):
            return 1.0
        ranks: dict[Position, tuple[int, bool]] = {}
        for move in game.moves(position):
            if move == DEAL or game.is_homeward(position, move) or game.gains(position, move):
                after = position.after(game.steps(position, move))
                score = game.score(position) - 1 if move == DEAL else game.score(after)
                ranks[after] = score, after.hidden() < position.hidden()
        budget.nodes += 1
        yield _EFFORT_PER_MOVE
        if not (new := [after for after in ranks if after not in seen]):
            break
        seen.add(position := max(new, key=ranks.__getitem__))
    return _MOST_FOR_A_LOSS * game.score(position) / game.best_score


@dataclass
class _Entrant:
    candidate: Candidate
    merit: float  # the sum of its playouts, less a handicap for its cost
    values: list[float] = field(default_factory=list)

    def may_overtake(self, leader: "_Entrant") -> bool:
        """The more often their playouts differ, the more of a lead can be luck."""
        return leader.merit - self.merit < _DECISIVE_LEAD + math.dist(leader.values, self.values)


@dataclass(frozen=True)
class ByPlayouts(Evaluator):
    """All candidates get the same samples, so that luck favours none. One clearly behind drops out."""

    playout: Playout = greedy_playout
    nodes: int = 100  # for finding the candidates
    most_candidates: int = 6
    most_per_card: int = 2
    cost_per_win: float = 200  # a candidate that costs so much more must win one more sample
    least_samples: int = 4  # for the chance, even if there is no choice
    most_samples: int = 400
    thorough_samples: int = 12
    noise: float = 0.3

    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        yield from candidates.find(self.nodes)
        game, budget = candidates.model.game, candidates.budget
        ranked = sorted(candidates.turns or candidates.deals, key=lambda candidate: candidate.node.cost)
        ranked = yield from _without_detours(candidates.model, ranked)
        race = [
            _Entrant(candidate, -candidate.node.cost / self.cost_per_win)
            for candidate in shortlist(ranked, self.most_candidates, self.most_per_card)
        ]
        random = Random(0)  # so that views which hide the same cards get the same samples
        for samples in range(self.most_samples):
            if budget.is_spent() or (len(race) == 1 and samples >= self.least_samples):
                break
            ways = [entrant.candidate.actions for entrant in race]
            values = yield from self.playout(game, candidates.view.sample(random), ways, budget)
            for entrant, value in zip(race, values, strict=True):
                entrant.merit += value
                entrant.values.append(value)
            race.sort(key=lambda entrant: -entrant.merit)
            race = [entrant for entrant in race if entrant.may_overtake(race[0])]
            yield _EFFORT_PER_SAMPLE + len(ways) * _EFFORT_PER_CANDIDATE
        return race[0].candidate, _chance(race[0].values)

    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        game, chances = model.game, []
        for view, move in gambles:
            random, values = Random(0), list[float]()
            for _ in range(self.thorough_samples):
                values += yield from self.playout(game, game.play(view.sample(random), move), [[]], Budget())
                yield _EFFORT_PER_SAMPLE
            chances.append(_chance(values))
        return chances


def _without_detours(model: Model[Any], ranked: Sequence[Candidate]) -> Work[list[Candidate]]:
    """Leaves out a way to turn a card up if it only adds actions to a cheaper one, and those can wait."""
    kept: list[tuple[Candidate, set[Any]]] = []
    for candidate in ranked:
        actions = candidate.actions
        if candidate.card is None or not any(
            other.card == candidate.card
            and needed.issubset(actions)
            and model.can_follow(other.node.state, (action for action in actions if action not in needed))
            for other, needed in kept
        ):
            kept.append((candidate, set(actions)))
        yield _EFFORT_PER_CANDIDATE
    return [candidate for candidate, _ in kept]


def _chance(values: list[float]) -> float:
    """Laplace's estimate from the playouts that won, which leaves 0 and 1 to proofs."""
    return (values.count(1) + 1) / (len(values) + 2)
