"""Whether the review tells play from luck and names the right habit, for players whose faults are known."""

import statistics
import time
from collections.abc import Sequence

from patience.cards import Game
from patience.cards.history import History
from patience.coach.habits import Habit
from patience.games import coach_of, strategy_of
from patience.solver import Advice, advise, review

from .advising import follow
from .players import careless_game, coach_game
from .runs import Record

_NODES, _NODES_WITH_OPEN_CARDS = 1_000, 30_000  # of the coach whose games are reviewed


def examine(game: Game, seconds: float, nodes: int | None, deal: int) -> Record:
    """The coach that plays is not the review's own, whose every move the review would know beforehand."""
    own = History.of_deal(game, deal)

    def adviser(history: History) -> Advice:
        limit = _NODES_WITH_OPEN_CARDS if coach_of(game).is_open(history.view) else nodes or _NODES
        return advise(game, history.position, nodes=limit)

    for _ in follow(own, adviser):
        pass
    record = {"careless": _reviewed(careless_game(game, deal))}
    record["coach"] = {"verdict": "won"} if game.won(own.position) else _reviewed(own)
    if record["careless"]["quick_coach_won"]:
        record["given"] = _first_loss(game, deal, strategy_of(game).habits)
    return record


def _first_loss(game: Game, deal: int, habits: Sequence[Habit]) -> Record:
    """Of the quick coach with a habit. The habits take turns at being tried first."""
    for turn in range(deal, deal + len(habits)):
        habit = habits[turn % len(habits)]
        if not game.won((history := coach_game(game, deal, habit)).position):
            return {"habit": habit.name, **_reviewed(history)}
    return {}


def _reviewed(history: History) -> Record:
    started, report = time.process_time(), review(history)
    return {
        "verdict": report.verdict,
        "cost": round(report.cost, 3),
        "chance": round(report.chance, 3),
        "habits": list(report.habits),
        "quick_coach_won": report.coach_won,
        "seconds": round(time.process_time() - started, 2),
    }


def report(records: Sequence[Record]) -> list[str]:
    careless, own = ([record[player] for record in records] for player in ("careless", "coach"))
    avoidable = [
        game
        for game, coach in zip(careless, own, strict=True)
        if game["verdict"] != "won" and coach["verdict"] == "won"
    ]
    lost = [game for game in own if game["verdict"] != "won"]
    given = [record["given"] for record in records if record.get("given")]
    gap = (sum(game["verdict"] != "won" for game in careless) - len(lost)) / len(records)
    times = [game["seconds"] for game in careless + lost + given]
    return [
        _count(
            '"luck", among careless losses that the coach wins', [g["verdict"] == "luck" for g in avoidable]
        ),
        _count('"play", among the coach\'s own losses', [game["verdict"] == "play" for game in lost]),
        f"Mean cost of careless play {statistics.mean(g['cost'] for g in careless):.1%}, true gap {gap:.1%}",
        _count(
            "A habit is named, among careless losses that the coach wins", [g["habits"] for g in avoidable]
        ),
        _count(
            "The habit given to the coach is named first", [g["habits"][:1] == [g["habit"]] for g in given]
        ),
        f"CPU time of a review: mean {statistics.mean(times):.1f} s, longest {max(times):.1f} s",
    ]


def _count(name: str, cases: Sequence[object]) -> str:
    return f"{name}: {sum(map(bool, cases))} of {len(cases)}"
