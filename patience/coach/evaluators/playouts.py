"""Values a candidate by letting a simple player finish the game in samples of the unseen cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL
from patience.search.model import Model
from patience.search.work import Budget, Work

from ..candidates import Candidate, Candidates, shortlist
from . import Evaluator, Gamble

# Plays the model's actions in a sample, and then plays on. A win is worth 1, and any other end less.
Playout = Callable[[Game, Position, Sequence[Any], Budget], Work[float]]

_MOST_MOVES = 200  # of a greedy playout
_MOST_FOR_A_LOSS = 0.9
_EFFORT_PER_MOVE = 90


def greedy_playout(
    game: Game, position: Position, moves: Sequence[Move | None], budget: Budget
) -> Work[float]:
    """Plays by the real rules: the move that scores most or turns a card up, and a deal when none helps."""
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
    wins: int = 0


@dataclass(frozen=True)
class ByPlayouts(Evaluator):
    """All candidates get the same samples, so that luck favours none. One that falls far behind drops out."""

    playout: Playout = greedy_playout
    nodes: int = 100  # for finding the candidates
    most_candidates: int = 6
    most_per_card: int = 2
    cost_per_win: float = 200  # a candidate that costs so much more must win one more sample
    decisive_lead: float = 2  # in samples won
    least_samples: int = 4  # for the chance, even if there is no choice
    most_samples: int = 400
    thorough_samples: int = 12
    noise: float = 0.3

    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        yield from candidates.find(self.nodes)
        game, budget = candidates.model.game, candidates.budget
        ranked = sorted(candidates.turns or candidates.deals, key=lambda candidate: candidate.node.cost)
        race = [
            _Entrant(candidate, -candidate.node.cost / self.cost_per_win)
            for candidate in shortlist(_without_detours(ranked), self.most_candidates, self.most_per_card)
        ]
        random, samples = Random(0), 0
        while (
            samples < (self.most_samples if len(race) > 1 else self.least_samples) and not budget.is_spent()
        ):
            sample = candidates.view.sample(random)
            for entrant in race:
                value = yield from self.playout(game, sample, entrant.candidate.actions, budget)
                entrant.merit += value
                entrant.wins += value == 1
            samples += 1
            race.sort(key=lambda entrant: -entrant.merit)
            race = [entrant for entrant in race if entrant.merit > race[0].merit - self.decisive_lead]
        return race[0].candidate, _chance(race[0].wins, samples)

    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        game, chances = model.game, []
        for view, move in gambles:
            random, wins = Random(0), 0
            for _ in range(self.thorough_samples):
                sample = game.play(view.sample(random), move)
                wins += (yield from self.playout(game, sample, [], Budget())) == 1
            chances.append(_chance(wins, self.thorough_samples))
        return chances


def _without_detours(ranked: Sequence[Candidate]) -> list[Candidate]:
    """Leaves out a way to turn a card up if a cheaper way to that card needs only some of its actions."""
    kept: dict[Candidate, set[Any]] = {}
    for candidate in ranked:
        actions = set(candidate.actions)
        if candidate.card is None or not any(
            other.card == candidate.card and needed <= actions for other, needed in kept.items()
        ):
            kept[candidate] = actions
    return list(kept)


def _chance(wins: int, samples: int) -> float:
    """Laplace's estimate, which leaves 0 and 1 to proofs."""
    return (wins + 1) / (samples + 2)
