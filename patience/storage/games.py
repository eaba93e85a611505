"""From a saved game to the rows that say what has become of it, and back.

Only the copy of the program that has begun a branch adds moves to it. The first move in a resumed game
begins a new branch, and records that the old one was continued. So two copies never write different moves
under one key: if both play on, there are two games.
"""

import os
from datetime import date
from sqlite3 import Connection

from patience.cards import Game, Move
from patience.games import GAMES

from . import results
from .absorb import is_continued, is_over, is_revealed
from .histories import cards_text, deck_key, moves_text, playable_part, replayed
from .records import Outcome, Receipt, SavedGame
from .rows import (
    MOST_SECONDS,
    Damaged,
    DeckRow,
    FateRow,
    GameRow,
    ResultRow,
    Row,
    day_in,
    require,
    stamp_after,
)
from .schema import find, select

_LATEST_FIRST = "ORDER BY recency DESC, key"


def in_progress(db: Connection) -> list[Game]:
    return list(dict.fromkeys(GAMES[row.game] for row in select(db, GameRow, _LATEST_FIRST)))


def latest(db: Connection, game: Game | None) -> SavedGame | None:
    for row in select(db, GameRow, _LATEST_FIRST):
        if game is None or game.name == row.game:
            return _resumed(row)
    return None


def note_moves(saved: SavedGame) -> Receipt:
    """Give what has happened on the table its branch and revision.

    This comes before any writing, so that a second try writes the same rows as the first.
    """
    receipt, history = saved.receipt or _first_receipt(saved), saved.history
    if receipt.finished:
        return receipt
    moves = tuple(history.moves)
    row = receipt.row._replace(
        borrowed=max(saved.borrowed, 0),
        cursor=history.cursor,
        joined=" ".join(str(index) for index in sorted(saved.joined) if 0 <= index < len(history.moves)),
        moves=_text_of(moves, receipt),
    )
    if row != receipt.row and receipt.resumed:
        parent = FateRow(row.key, row.revision, continued=True)
        row = row._replace(key=_new_branch(), revision=0)
        receipt = receipt._replace(row=row, resumed=False, moved=True, parent=parent)
    elif row != receipt.row:
        receipt = receipt._replace(row=row._replace(revision=row.revision + 1), moved=True)
    saved.receipt = receipt._replace(moves=moves)
    return saved.receipt


def rows_to_save(db: Connection, saved: SavedGame, receipt: Receipt, to_front: bool) -> list[Row]:
    """If the game has ended or gone on elsewhere, and only time has passed here, it is left alone."""
    row = _caught_up(db, saved, receipt)
    if is_over(db, row.key, row.revision):
        return _traces(saved, receipt)
    stored, front = find(db, GameRow, row.key), select(db, GameRow, f"{_LATEST_FIRST} LIMIT 1")
    if stored and (stored in front or (stored.revision == row.revision and not to_front)):
        recency = stored.recency
    else:
        recency = stamp_after(front[0].recency if front else 0)
    return [row._replace(recency=recency), *_traces(saved, receipt)]


def result_key(receipt: Receipt) -> str:
    return f"{receipt.row.key}.{receipt.row.revision}"


def rows_to_finish(
    db: Connection, saved: SavedGame, receipt: Receipt, outcome: Outcome, day: date, own: bool
) -> list[Row]:
    """The result is not among the rows if it gives up a game that another copy has played on or discarded."""
    row, history = _caught_up(db, saved, receipt), saved.history
    helped = row.aided or not own
    result = ResultRow(
        key=result_key(receipt),
        branch=row.key,
        revision=row.revision,
        turn=results.next_turn(db, day),
        game=row.game,
        deck=row.deck,
        deal=row.deal,
        cards=row.cards,
        daily=row.daily,
        finished=date.isoformat(day),
        outcome=outcome,
        score=history.game.score(history.position),
        seconds=row.seconds,
        helped=helped,
        aided=helped,
        own=own,
        idle=outcome != "won" and not receipt.moved,
        renamed=0,
        name="",
        length=history.cursor,
        moves=moves_text(history.moves[: history.cursor]),
    )
    overtaken = outcome != "won" and is_continued(db, row.key, row.revision)
    overtaken |= bool(result.idle) and is_over(db, row.key, row.revision)
    return _traces(saved, receipt) + ([] if overtaken else [result])


def rows_to_discard(receipt: Receipt) -> list[Row]:
    fate = FateRow(receipt.row.key, receipt.row.revision, continued=False)
    return [fate, receipt.parent] if receipt.parent else [fate]


def _caught_up(db: Connection, saved: SavedGame, receipt: Receipt) -> GameRow:
    """The row with all that changes without a move, be it here or in another copy at the same table."""
    row = receipt.row
    for branch in (row, receipt.parent):
        if branch and (stored := find(db, GameRow, branch.key)) and stored.revision <= branch.revision:
            saved.seconds = max(stored.seconds, saved.seconds)
            saved.aided = saved.aided or bool(stored.aided)
            saved.daily = saved.daily or day_in(stored.daily)
    saved.aided = saved.aided or is_revealed(db, row.deck)
    return row._replace(
        seconds=float(min(max(0, saved.seconds), MOST_SECONDS)),
        aided=saved.aided,
        daily=date.isoformat(saved.daily) if saved.daily else "",
    )


def _traces(saved: SavedGame, receipt: Receipt) -> list[Row]:
    """What stays true whatever becomes of the game. Help in mid-game counts for every copy that shows it."""
    deck = DeckRow(receipt.row.deck, revealed=saved.aided and not receipt.began_aided)
    return [deck, receipt.parent] if receipt.parent else [deck]


def _text_of(moves: tuple[Move, ...], receipt: Receipt) -> str:
    """In a long game, it pays to spell out only the new ones."""
    known = len(receipt.moves)
    if moves[:known] != receipt.moves:
        return moves_text(moves)
    return f"{receipt.row.moves} {moves_text(moves[known:])}".strip()


def _new_branch() -> str:
    return os.urandom(8).hex()  # never seeded: two copies with one seed must still differ


def _first_receipt(saved: SavedGame) -> Receipt:
    history = saved.history
    cards = cards_text(history.deck)
    opening = GameRow(
        key=_new_branch(),
        revision=0,
        recency=0,
        game=history.game.name,
        deck=deck_key(history.game.name, cards),
        deal=history.deal,
        cards=cards if history.deal is None else "",
        daily="",
        seconds=0.0,
        aided=saved.aided,
        borrowed=0,
        cursor=0,
        joined="",
        moves="",
    )
    return Receipt(opening, began_aided=saved.aided)


def _resumed(row: GameRow) -> SavedGame:
    history = replayed(row)
    if history is None:
        raise Damaged
    require(row == playable_part(row, history.moves))
    history.cursor = row.cursor
    joined = set(map(int, row.joined.split()))
    saved = SavedGame(history, row.seconds, bool(row.aided), day_in(row.daily), row.borrowed, joined)
    saved.receipt = Receipt(row, saved.aided, tuple(history.moves), resumed=True)
    return saved
