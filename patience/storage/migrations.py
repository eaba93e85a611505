"""The tables of every version, and how the rows of each become rows of the present one.

This takes no SQL, so it serves alike for the player's file, a merged one, and what is left of a damaged one.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count, takewhile
from types import SimpleNamespace as OldRow

from . import schema
from .decks import deck_key, old_deck_key
from .games import cards_of, has_gained, replayed
from .records import Games
from .rows import DeckRow, GameRow, Row, SettingRow

Tables = Mapping[str, list[OldRow]]

DEFINITIONS = {
    schema.VERSION: schema.DEFINITIONS,
    3: """
    CREATE TABLE settings (key PRIMARY KEY, value, stamp);
    CREATE TABLE decks (key PRIMARY KEY, revealed);
    CREATE TABLE games (key PRIMARY KEY, revision, state, game, deck, deal, cards, daily, finished, stamp,
        score, gained, seconds REAL, aided, by_player, renamed, name, mistakes, cursor, taken_over, borrowed,
        joined, moves);""",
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

_ASSUMED_DAY = "2027-01-01"  # for what old versions did not date; fixed, so that merging twice is harmless


class Converter:
    """Turns the rows of a file into those of the present version. This base class changes nothing."""

    def __init__(self, tables: Tables, games: Games) -> None:
        self._tables = tables
        self._games = games

    def convert(self, table: str, old: OldRow) -> Iterator[Row]:
        """The rows that an old row becomes. May raise if it makes no sense."""
        yield from (kind(**vars(old)) for kind, name in schema.TABLES.items() if name == table)


class _Version3(Converter):
    """Version 3 did not date decks, told variants' decks apart, and let a game be partly the player's."""

    def __init__(self, tables: Tables, games: Games) -> None:
        super().__init__(tables, games)
        self._revealed = {old.key for old in tables.get("decks", ()) if old.revealed}
        with_decks = (*tables.get("games", ()), *tables.get("results", ()))
        self._played = {getattr(old, "deck", None) for old in with_decks}

    def convert(self, table: str, old: OldRow) -> Iterator[Row]:
        if table == "settings":
            yield SettingRow(**vars(old))
        elif table == "decks" and old.key not in self._played:  # otherwise its games bring it, with a day
            yield DeckRow(old.key, _ASSUMED_DAY, ["", _ASSUMED_DAY][old.revealed])
        elif table == "games":
            fields = {name: value for name, value in vars(old).items() if name in GameRow._fields}
            row = GameRow(**fields)
            by_player = old.by_player if row.is_result else not (old.borrowed or row.taken_over)
            yield from self._upgraded(row, by_player)

    def _upgraded(self, row: GameRow, by_player: bool) -> Iterator[Row]:
        """The game and its deck. Each result goes on counting for what it did."""
        if not row.game:
            yield row
            return
        day, old_key = row.finished or _ASSUMED_DAY, row.deck
        row = row._replace(
            deck=self._new_key(row), dealt="" if row.is_result else day, helped=row.aided or not by_player
        )
        if not by_player:  # a loss counted in the statistics, but had no place
            row = row._replace(practice=row.state not in ("lost", "abandoned"), aided=True, gained=False)
        # A zeroed page leaves NULs in the moves. They get no checksum, so that the row counts as damaged.
        yield row if "\0" in row.moves else row.with_moves(row.moves, row.cursor)
        yield DeckRow(row.deck, day, day if old_key in self._revealed else "")

    def _new_key(self, row: GameRow) -> str:
        """The key of its deck, which stays the old one if the cards are unknown or wrong."""
        if game := self._games.get(row.game):
            with suppress(ValueError):
                if old_deck_key(row.game, cards := cards_of(row, game)) == row.deck:
                    return deck_key(game, cards)
        return row.deck


class _Version2(_Version3):
    """Version 2 gave a game a new key in each sitting. Its old keys are discarded, or merges revive them."""

    def convert(self, table: str, old: OldRow) -> Iterator[Row]:
        if table in ("settings", "decks"):
            yield from super().convert(table, old)
        elif table == "fates":
            yield GameRow(old.key, old.revision, "discarded")
        else:
            deal = old.game, old.deck, old.deal, old.cards, old.daily
            row = GameRow(old.key, old.revision, "playing", *deal, seconds=old.seconds, moves=old.moves)
            if table == "games":
                row = row._replace(stamp=old.recency, aided=old.aided, cursor=old.cursor, joined=old.joined)
                yield from self._upgraded(row._replace(taken_over=old.borrowed), not old.borrowed)
            else:
                yield GameRow(old.branch, old.revision, "discarded")
                row = row._replace(state=old.outcome, finished=old.finished, stamp=old.turn % 10**12)
                row = row._replace(aided=old.helped, renamed=old.renamed, name=old.name, cursor=old.length)
                yield from self._upgraded(self._scored(row, old.score), old.own)

    def _scored(self, row: GameRow, score: int) -> GameRow:
        game, opening = self._games.get(row.game), None
        if game and score > 0 and row.state != "won":
            opening = replayed(row._replace(deck=self._new_key(row), moves=""), game)
        return row._replace(score=score, gained=has_gained(opening, score) if opening else score > 0)


class _Version1(_Version2):
    """Version 1 kept only the last finished game's moves, and did not tell lost from abandoned."""

    def __init__(self, tables: Tables, games: Games) -> None:
        super().__init__(tables, games)
        self._moves = {(old.sitting, old.number): old.move for old in tables.get("moves", ())}
        self._ended = {(old.key, old.revision): old for old in tables.get("sittings", ()) if old.ended}
        self._first_ids: dict[str, int] = {}

    def convert(self, table: str, old: OldRow) -> Iterator[Row]:
        if table == "settings":
            yield SettingRow(old.name, old.value, 0)
        elif table == "seen":
            row = GameRow("", 0, "", old.game, old_deck_key(old.game, old.deck.split()), cards=old.deck)
            yield DeckRow(self._new_key(row), _ASSUMED_DAY, ["", _ASSUMED_DAY][old.counted])
        elif table == "sittings" and not [False, True][old.ended]:
            deal = old.game, old_deck_key(old.game, old.deck.split()), old.deal, "" if old.deal else old.deck
            row = GameRow(old.key, old.revision, "playing", *deal, stamp=old.recency, seconds=old.seconds)
            row = row._replace(aided=old.aided, cursor=old.cursor, moves=" ".join(self._moves_of(old)))
            yield from self._upgraded(row, by_player=True)
        elif table == "results":
            yield GameRow(old.sitting, old.revision, "discarded")
            yield from self._upgraded(self._result(old), by_player=True)

    def _result(self, old: OldRow) -> GameRow:
        key = f"{old.sitting}.{old.revision}"
        key += "" if self._first_ids.setdefault(key, old.id) == old.id else f".{old.id}"
        ended = self._ended.get((old.sitting, old.revision))
        cards = ended.deck if ended and not old.deal else ""
        # Without a deal number the cards may be unknown, and then the result has its deck to itself.
        deck = self._games[old.game].deck(old.deal) if old.deal else (cards or key).split()
        deal = old.game, old_deck_key(old.game, deck), old.deal, cards
        row = GameRow(key, old.revision, ["abandoned", "won"][old.won], *deal)
        row = row._replace(finished=old.finished, stamp=old.id, seconds=old.seconds, aided=old.aided)
        if ended and len(moves := self._moves_of(ended)[: ended.cursor]) == ended.cursor:
            row = row._replace(cursor=ended.cursor, moves=" ".join(moves))
        return self._scored(row._replace(renamed=bool(old.name), name=old.name), old.score)

    def _moves_of(self, sitting: OldRow) -> list[str]:
        moves = (self._moves.get((sitting.key, number), "") for number in count(1))
        return list(takewhile(lambda move: move and isinstance(move, str), moves))


CONVERTERS = {schema.VERSION: Converter, 3: _Version3, 2: _Version2, 1: _Version1}
