"""Stores what shows the player's progress: the reviews of results, and the attempts at puzzles."""

import json
from datetime import date
from sqlite3 import Connection

from patience.cards import Game

from .records import Attempt, Result, StoredFinding, StoredReview, random_key
from .results import as_result, recent_rows
from .rows import AttemptRow, GameRow, ReviewRow, Row, is_valid, stamp_after, storable
from .schema import find, select


def rows_with_review(db: Connection, result: Result, review: StoredReview) -> list[Row]:
    """Keep the review with its result. Raises ValueError if a figure is out of its range."""
    game = find(db, GameRow, result.key)
    if not game or (game.state, game.cursor) != (result.outcome, result.moves):
        return []  # a merge has brought another ending meanwhile
    row = ReviewRow(
        game.review_key,
        review.version,
        storable(review.verdict),
        float(review.cost),
        None if review.chance is None else float(review.chance),
        None if review.coach_won is None else int(review.coach_won),
        json.dumps([[int(move), float(cost), habit] for move, cost, habit in review.findings]),
    )
    if not is_valid(row):
        raise ValueError(f"{review} has a figure that is out of its range")
    return [row]


def review_of(db: Connection, result: Result) -> StoredReview | None:
    game = find(db, GameRow, result.key)
    return _review(db, game) if game else None


def reviews(
    db: Connection, game: Game, last: int, today: date = date.max
) -> list[tuple[Result, StoredReview | None]]:
    """The last results without practice, the oldest first, each with its review if it has one."""
    return [(as_result(row, game), _review(db, row)) for row in recent_rows(db, game, today, last)]


def rows_with_attempt(db: Connection, game: Game, puzzle: str, solved: bool, today: date) -> list[Row]:
    """Note a try at the game's puzzle of that name, as later than all that are stored."""
    last = max((row.stamp for row in select(db, AttemptRow, "WHERE puzzle = ?", storable(puzzle))), default=0)
    day = date.isoformat(today)
    return [AttemptRow(random_key(), game.name, storable(puzzle), day, stamp_after(last), int(solved))]


def attempts(db: Connection, game: Game) -> dict[str, list[Attempt]]:
    """For each of the game's puzzles that has been tried, the attempts in their order."""
    found: dict[str, list[Attempt]] = {}
    for row in select(db, AttemptRow, "WHERE game = ? ORDER BY stamp, key", game.name):
        attempt = Attempt(date.fromisoformat(row.day), row.stamp, bool(row.solved))
        found.setdefault(row.puzzle, []).append(attempt)
    return found


def _review(db: Connection, game: GameRow) -> StoredReview | None:
    if not (row := find(db, ReviewRow, game.review_key)):
        return None
    findings = tuple(StoredFinding(*finding) for finding in json.loads(row.findings))
    coach_won = None if row.coach_won is None else bool(row.coach_won)
    return StoredReview(row.version, row.verdict, row.cost, row.chance, coach_won, findings)
