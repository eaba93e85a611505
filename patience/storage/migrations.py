"""The tables of every version, and the steps from each version to the next.

A step is a function from rows to rows, with no SQL. So it serves alike for the player's own file, for one
that is merged, and for the remains of a damaged one.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from types import UnionType
from typing import NamedTuple

from patience.games import GAMES

from .histories import cards_text, deck_key
from .results import turn_after
from .rows import Values
from .schema import TABLES, VERSION

Tables = Mapping[str, list[Values]]
Complain = Callable[[], None]  # for a row that makes no sense, and is left out


class TableShape(NamedTuple):
    columns: Mapping[str, type | UnionType]
    has_rowid: bool = True


def _shape(has_rowid: bool = False, **columns: type | UnionType) -> TableShape:
    return TableShape(columns, has_rowid)


SHAPES = {
    1: {
        "settings": _shape(name=str, value=str),
        "seen": _shape(game=str, deck=str, counted=int),
        "moves": _shape(sitting=str, number=int, move=str),
        "sittings": _shape(
            key=str, revision=int, recency=int, game=str, deal=int | None, deck=str,
            cursor=int, seconds=float, aided=int, ended=int,
        ),
        "results": _shape(
            has_rowid=True, id=int, name=str, score=int, seconds=float, won=int, aided=int,
            deal=int | None, finished=str, game=str, sitting=str, revision=int,
        ),
    },
    VERSION: {table: TableShape(kind.__annotations__) for kind, table in TABLES.items()},
}  # fmt: skip


def upgraded(tables: Tables, version: int, complain: Complain) -> Tables:
    """The rows must have their version's shapes. Their values are checked afterwards."""
    for step in range(version, VERSION):
        tables = _STEPS[step](tables, complain)
    return tables


def _from_version_1(old: Tables, complain: Complain) -> Tables:
    """A sitting becomes a branch. Only the last finished one has moves for its result."""
    moves: dict[str, list[str]] = defaultdict(list)
    for sitting, number, move in sorted(old["moves"]):
        if number == len(moves[sitting]) + 1:
            moves[sitting].append(move)
    games, ended_games = [], {}
    for key, revision, recency, game, deal, cards, cursor, seconds, aided, ended in old["sittings"]:
        if ended not in (0, 1):
            complain()
        elif ended:
            ended_games[key, revision] = cards, moves[key][:cursor] if cursor <= len(moves[key]) else None
        else:
            opening = game, deck_key(game, cards), deal, cards if deal is None else "", ""
            games.append(
                (key, revision, recency, *opening, seconds, aided, 0, cursor, "", " ".join(moves[key]))
            )
    seen = [(game, cards, counted) for game, cards, counted in old["seen"] if game in GAMES and " " in cards]
    return {
        "settings": [(name, value, 0) for name, value in old["settings"]],
        "decks": [(deck_key(game, cards), counted) for game, cards, counted in seen],
        "games": games,
        "fates": [],
        "results": _results_of_version_1(old["results"], ended_games, complain),
    }


def _results_of_version_1(
    old: list[Values], ended_games: Mapping[tuple[str, int], tuple[str, list[str] | None]], complain: Complain
) -> list[Values]:
    results: dict[str, Values] = {}
    turn = 0
    for row in sorted(set(old), key=lambda row: row[0]):
        number, name, score, seconds, won, aided, deal, finished, game, sitting, revision = row
        key = f"{sitting}.{revision}"
        if key in results:
            key += f".{number}"
        cards, moves = ended_games.get((sitting, revision), ("", None))
        try:
            outcome = {0: "abandoned", 1: "won"}[won]
            # Without a deal number the cards may be unknown, and then the result has its deck to itself.
            deck = deck_key(game, (cards or key) if deal is None else cards_text(GAMES[game].deck(deal)))
            turn = turn_after(turn, date.fromisoformat(finished))
        except (KeyError, ValueError):
            complain()
            continue
        opening = game, deck, deal, cards if deal is None else "", ""
        ending = finished, outcome, score, seconds, aided, aided, True, False, bool(name), name
        played = (None, "") if moves is None else (len(moves), " ".join(moves))
        results[key] = (key, sitting, revision, turn, *opening, *ending, *played)
    return list(results.values())


_STEPS: dict[int, Callable[[Tables, Complain], Tables]] = {1: _from_version_1}
