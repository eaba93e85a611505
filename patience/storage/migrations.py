"""The tables of every version, and how the rows of each become rows of the present one.

That takes no SQL, so it serves alike for the player's file, a merged one, and the remains of a damaged one.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count, takewhile
from types import SimpleNamespace as OldRow

from patience.games import GAMES

from . import schema
from .decks import deck_key
from .games import has_gained, replayed
from .rows import DeckRow, GameRow, Row, SettingRow, text_of

Tables = Mapping[str, list[OldRow]]
Convert = Callable[[str, OldRow], Iterator[Row]]  # given a table's name; may raise if the row makes no sense

# In the order of their creation, which decides on which page each table begins.
DEFINITIONS = {
    schema.VERSION: schema.DEFINITIONS,
    2: """
    CREATE TABLE settings (key PRIMARY KEY, value, stamp);
    CREATE TABLE decks (key PRIMARY KEY, revealed);
    CREATE TABLE games (key PRIMARY KEY, revision, recency, game, deck, deal, cards, daily, seconds REAL,
        aided, borrowed, cursor, joined, moves);
    CREATE TABLE fates (key PRIMARY KEY, revision, continued);
    CREATE TABLE results (key PRIMARY KEY, branch, revision, turn, game, deck, deal, cards, daily, finished,
        outcome, score, seconds REAL, helped, aided, own, idle, renamed, name, length, moves);""",
    1: """
    CREATE TABLE settings (name PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE sittings (key PRIMARY KEY, revision, recency, game, deal, deck, cursor, seconds REAL,
        aided, ended) WITHOUT ROWID;
    CREATE TABLE moves (sitting, number, move, PRIMARY KEY (sitting, number)) WITHOUT ROWID;
    CREATE TABLE seen (game, deck, counted, PRIMARY KEY (game, deck)) WITHOUT ROWID;
    CREATE TABLE results (id INTEGER PRIMARY KEY, name, score, seconds REAL, won, aided, deal, finished, game,
        sitting, revision);""",
}


def converter(version: int, tables: Tables) -> Convert:
    return {1: _Version1(tables).convert, 2: _from_version_2}.get(version, _as_it_is)


def _as_it_is(table: str, old: OldRow) -> Iterator[Row]:
    yield from (kind(**vars(old)) for kind, name in schema.TABLES.items() if name == table)


def _from_version_2(table: str, old: OldRow) -> Iterator[Row]:
    """It gave a game a new key in each sitting. Those that were left behind must not come back in a merge."""
    if table in ("settings", "decks"):
        yield from _as_it_is(table, old)
    elif table == "fates":
        yield GameRow(old.key, old.revision, "discarded")
    else:
        deal = old.game, old.deck, old.deal, old.cards, old.daily
        row = GameRow(old.key, old.revision, "playing", *deal, seconds=old.seconds, moves=old.moves)
        yield DeckRow(old.deck, revealed=False)
        if table == "games":
            row = row._replace(stamp=old.recency, aided=old.aided, cursor=old.cursor, joined=old.joined)
            yield _borrowing(row._replace(taken_over=old.borrowed), old.borrowed)
        else:
            yield GameRow(old.branch, old.revision, "discarded")
            row = row._replace(state=old.outcome, finished=old.finished, stamp=old.turn % 10**12)
            row = row._replace(aided=old.helped, by_player=old.own, renamed=old.renamed, name=old.name)
            yield _scored(
                _borrowing(row._replace(cursor=old.length), 0 if old.own else len(old.moves)), old.score
            )


class _Version1:
    """It kept the moves of only the last finished game, and did not tell lost games from abandoned ones."""

    def __init__(self, tables: Tables) -> None:
        self._moves = {(old.sitting, old.number): old.move for old in tables.get("moves", ())}
        self._ended = {(old.key, old.revision): old for old in tables.get("sittings", ()) if old.ended}
        self._first_ids: dict[str, int] = {}

    def convert(self, table: str, old: OldRow) -> Iterator[Row]:
        if table == "settings":
            yield SettingRow(old.name, old.value, 0)
        elif table == "seen":
            yield DeckRow(deck_key(old.game, old.deck.split()), old.counted)
        elif table == "sittings" and not [False, True][old.ended]:
            deal = old.game, deck_key(old.game, old.deck.split()), old.deal, "" if old.deal else old.deck
            row = GameRow(old.key, old.revision, "playing", *deal, stamp=old.recency, seconds=old.seconds)
            yield row._replace(aided=old.aided, cursor=old.cursor, moves=" ".join(self._moves_of(old)))
        elif table == "results":
            yield GameRow(old.sitting, old.revision, "discarded")
            yield (row := self._result(old))
            yield DeckRow(row.deck, revealed=False)

    def _result(self, old: OldRow) -> GameRow:
        key = f"{old.sitting}.{old.revision}"
        key += "" if self._first_ids.setdefault(key, old.id) == old.id else f".{old.id}"
        ended = self._ended.get((old.sitting, old.revision))
        cards = ended.deck if ended and not old.deal else ""
        # Without a deal number the cards may be unknown, and then the result has its deck to itself.
        deck = deck_key(old.game, GAMES[old.game].deck(old.deal) if old.deal else (cards or key).split())
        row = GameRow(key, old.revision, ["abandoned", "won"][old.won], old.game, deck, old.deal, cards)
        row = row._replace(finished=old.finished, stamp=old.id, seconds=old.seconds, aided=old.aided)
        if ended and len(moves := self._moves_of(ended)[: ended.cursor]) == ended.cursor:
            row = row._replace(cursor=ended.cursor, moves=" ".join(moves))
        return _scored(row._replace(renamed=bool(old.name), name=old.name), old.score)

    def _moves_of(self, sitting: OldRow) -> list[str]:
        moves = (self._moves.get((sitting.key, number), "") for number in count(1))
        return list(takewhile(lambda move: move and isinstance(move, str), moves))


def _borrowing(row: GameRow, moves: int) -> GameRow:
    """Version 2 only counted the borrowed moves, so they are taken to be the first."""
    return row._replace(borrowed=text_of(range(len(row.moves.split()))[:moves]))


def _scored(row: GameRow, score: int) -> GameRow:
    in_doubt = score > 0 and row.state != "won" and row.game in GAMES
    opening = replayed(row._replace(moves="")) if in_doubt else None
    return row._replace(score=score, gained=has_gained(opening, score) if opening else score > 0)
