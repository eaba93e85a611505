"""Writes a history as the text of a replay, and reads it back."""

import re
import stat
import textwrap
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from patience.cards import Card, Move
from patience.cards.history import History
from patience.cards.shuffle import parse_deal_number
from patience.games import find_game

from .decks import game_of_tableau, read_deck
from .errors import MOST_BYTES, MOST_MOVES, Cause, ReplayError
from .fields import FIELD_NAMES, Field, parsed, read_fields
from .lines import Text, read_lines
from .moves import play_moves, uses_standard_notation

VERSION = 1
_LINE_WIDTH = 72
_MOST_IN_TITLE = 20  # fields
_PROSE = re.compile(r"[^\W\d]+ \D")


def format_replay(history: History) -> str:
    """Write the game up to its cursor. Past the limit of moves, a comment says what is left out."""
    moves, remark = history.moves[: history.cursor], ""
    if len(moves) > MOST_MOVES:
        moves = _without_circles(history)
        remark = f"# {history.cursor - len(moves)} moves that went in circles are left out.\n"
    if len(moves) > MOST_MOVES:
        surplus = len(moves) - MOST_MOVES
        remark += f"# The last {surplus} moves are left out, since a replay cannot hold more.\n"
    start = _wrapped("deck", history.deck) if history.deal is None else f"deal: {history.deal}"
    return f"game: {history.game.name}\n{start}\n{remark}{_wrapped('moves', moves[:MOST_MOVES])}\n"


def read_replay(path: Path | str) -> History:
    """Read the game in a file, and return it at its last move. Raises ReplayError."""
    return parse_replay(_read(Path(path)))


def parse_replay(data: bytes) -> History:
    """Read a replay, and return its game at the last move. Raises ReplayError."""
    if len(data) > MOST_BYTES:
        raise ReplayError(Cause.TOO_LARGE)
    fields = _by_name(_without_title(read_fields(read_lines(data))))
    if "deal" not in fields and "deck" not in fields:
        fields = _by_name(_without_title(read_fields(read_lines(data), unnamed_deck=True)))
    history = _opening(fields)
    moves = fields.get("moves", Field(0, "moves", []))
    words = list(islice(moves.words(), MOST_MOVES + 1))
    if uses_standard_notation(history.game, words):
        words = list(islice(moves.words(digits_are_moves=True), MOST_MOVES + 1))
    if len(words) > MOST_MOVES:
        raise _error(Cause.TOO_MANY_MOVES, words[-1])
    return play_moves(history, words)


def _without_circles(history: History) -> list[Move]:
    """The moves without those that only led back to an earlier position."""
    last_visit = {position: index for index, position in enumerate(history.positions[: history.cursor + 1])}
    moves, index = [], 0
    while (index := last_visit[history.positions[index]]) < history.cursor:
        moves.append(history.moves[index])
        index += 1
    return moves


def _wrapped(name: str, words: Iterable[object]) -> str:
    text = " ".join([f"{name}:", *map(str, words)])
    return textwrap.fill(text, _LINE_WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _read(path: Path) -> bytes:
    try:
        if stat.S_ISREG(path.stat().st_mode):  # a pipe or a device might never end
            with path.open("rb") as file:
                return file.read(MOST_BYTES + 1)
        cause = Cause.NOT_A_FILE
    except (FileNotFoundError, NotADirectoryError):
        cause = Cause.FILE_MISSING
    except (OSError, ValueError):
        cause = Cause.FILE_UNREADABLE
    raise ReplayError(cause, path.name or str(path))


def _without_title(fields: list[Field]) -> list[Field]:
    """Drop a title that begins like a field, as "Game: my best so far" does, if the real field follows."""
    head = fields[:_MOST_IN_TITLE]
    for start, field in enumerate(head):
        if not _is_title(field, head[start + 1 :]):
            return fields[start:]
    return fields


def _is_title(field: Field, later: list[Field]) -> bool:
    name, later_names = field.name.lower(), [each.name.lower() for each in later]
    if "game" not in later_names:
        return False
    if name == "version":
        return any(_PROSE.match(text) for _, text in field.value[:1])
    if name not in later_names:
        return name not in FIELD_NAMES
    said_again = name == later_names[0] != "moves" and _meaning(field) == _meaning(later[0])
    return said_again or _meaning(field) is None


def _meaning(field: Field) -> object:
    """The game, the deal number, or the first card or move; None if the field says no such thing."""
    parsers: dict[str, Callable[[str], object]] = {"game": find_game, "deal": parse_deal_number}
    name = field.name.lower()
    try:
        if name in parsers:
            return parsed(parsers[name], _single_line(field), Cause.STRAY_TEXT)
        first = next(field.words(), Text(field.line, ""))
        return (Card.parse if name == "deck" else Move.parse)(first.text)
    except ValueError:
        return None


def _by_name(fields: list[Field]) -> dict[str, Field]:
    for field in fields:  # first of all, since a newer version may have other fields
        if field.name.lower() == "version":
            _check_version(field.value[0] if field.value else Text(field.line, ""))
    named: dict[str, Field] = {}
    for field in fields:
        name = field.name.lower()
        if name not in FIELD_NAMES:
            raise ReplayError(Cause.UNKNOWN_FIELD, field.name, field.line)
        if name not in named:
            named[name] = field
        elif name == "moves":
            named[name].value.extend(field.value)
        else:
            raise ReplayError(Cause.REPEATED_FIELD, field.name, field.line)
    return named


def _check_version(text: Text) -> None:
    version = parsed(float, text, Cause.NOT_A_VERSION)
    if version != VERSION:
        raise _error(Cause.NEWER_VERSION if version > VERSION else Cause.NOT_A_VERSION, text)


def _opening(fields: dict[str, Field]) -> History:
    game = game_of_tableau(fields["deck"]) if "deck" in fields and "game" not in fields else None
    if not game and "game" not in fields:
        raise ReplayError(Cause.GAME_MISSING)
    if "deal" not in fields and "deck" not in fields:
        raise ReplayError(Cause.DEAL_MISSING)
    game = game or parsed(find_game, _single_line(fields["game"]), Cause.UNKNOWN_GAME)
    if "deal" not in fields:
        return History(game, read_deck(game, fields["deck"]))
    number = _single_line(fields["deal"])
    history = History.of_deal(game, parsed(parse_deal_number, number, Cause.NOT_A_DEAL_NUMBER))
    if "deck" in fields and read_deck(game, fields["deck"]) != history.deck:
        raise _error(Cause.DECK_IS_NOT_DEAL, number)
    return history


def _single_line(field: Field) -> Text:
    if len(field.value) > 1:
        raise _error(Cause.STRAY_TEXT, field.value[1])
    return field.value[0] if field.value else Text(field.line, "")


def _error(cause: Cause, word: Text) -> ReplayError:
    return ReplayError(cause, word.text, word.line)
