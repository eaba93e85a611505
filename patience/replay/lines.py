"""Turns the bytes of a replay into plain lines, whatever an editor, a forum or a mail has done to them."""

import re
from collections.abc import Iterator
from json import detect_encoding
from typing import NamedTuple

from .errors import Cause, ReplayError

_PLAIN_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("\0\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0e\ufe0f"),  # invisible
        **dict.fromkeys("\x1a`", " "),  # DOS's end of file, and Markdown's code marks
        **dict.fromkeys('"„“”«»|•·◦▪■●○‣⁃\uf0b7', " "),  # quotes, table rules and bullets, with Word's own
        **dict.fromkeys("\r\v\x85\u2028\u2029", "\n"),
        **dict.fromkeys("‐‑‒–—−→⟶⇒⇨➔➜➝➞➡►▶\uf0e0", "-"),  # Word turns --> into the last one
        **dict(zip("×：’…♣♠♥♦♧♤♡♢", "*:'.CSHDCSHD", strict=True)),
    }
)
_MARKUP = re.compile(r"\x1b\[[0-9;]*m|\*\*|\[/?(?:code|quote|b|i)\]", re.IGNORECASE)  # terminals and forums
_QUOTE_MARKS_AND_BULLET = re.compile(r"^[> ]*(?:[-*+] )?")
_NUMBER_SIGN_OF_DEAL = re.compile(r"(deal ?[:=] ?)#(?=\d)", re.IGNORECASE)

_MOVE = r"(?:deal|[a-z]\d{0,2}[-=> ]{1,5}[a-z]\d{0,2}(?: ?[*x] ?\d{1,3})?)"
_FIRST_MOVE_NUMBERED = re.compile(r"moves\s{0,9}[:=][\s>*+-]{0,99}#0{0,9}[01]\b", re.IGNORECASE)
_NUMBER_SIGN = re.compile(r"#(\d{1,9})[.:)]?")
_NUMBER_SIGN_AND_ONLY_MOVES = re.compile(
    rf"#(\d{{1,9}})[.:)]?(?=(?: ?{_MOVE}[,;.]?)++ ?(?:#|$))", re.IGNORECASE
)
_FIELD_NAME = re.compile(r"\b(?:game|deal|deck|moves) ?[:=]", re.IGNORECASE)
_MOVES_FIELD = re.compile(rf"\bmoves ?[:=][\W\d]{{0,9}}{_MOVE}\b", re.IGNORECASE)
_MOVE_IN_PROSE = re.compile(
    r"\bdeal\b|\b[a-z]\d{0,2} ?(?:[-=>]{1,3}|to|nach|auf) ?[a-z]\d{0,2}\b", re.IGNORECASE
)


class Text(NamedTuple):
    """A line or a word, with the number of its line."""

    line: int
    text: str


def read_lines(data: bytes) -> Iterator[Text]:
    """The lines that are not empty, without comments, markup and surplus spaces."""
    whole = _MARKUP.sub("", _decode(data)).replace("\r\n", "\n").translate(_PLAIN_CHARACTERS)
    # In "#1 deal #2 h8-h7" the sign begins no comment.
    move_number = _NUMBER_SIGN if _FIRST_MOVE_NUMBERED.search(whole) else _NUMBER_SIGN_AND_ONLY_MOVES
    in_moves = False
    for line, raw in enumerate(whole.split("\n"), 1):
        if raw:
            text = _QUOTE_MARKS_AND_BULLET.sub("", " ".join(raw.split()))
            in_moves = in_moves or "moves" in text.partition("#")[0].lower()
            if "#" in text:
                text = _NUMBER_SIGN_OF_DEAL.sub(r"\1", text)
                text, _, comment = (move_number.sub(r" \1. ", text) if in_moves else text).partition("#")
                if _may_hide_moves(text, comment):
                    raise ReplayError(Cause.COMMENT_HIDES_MOVES, f"#{comment}", line)
                text = " ".join(text.split())
            if text:
                yield Text(line, text)


def _may_hide_moves(text: str, comment: str) -> bool:
    """Whether the comment may have swallowed moves, because a chat program has joined the lines."""
    fields = _FIELD_NAME.findall(text)
    if len(fields) > 1:
        return bool(_MOVE_IN_PROSE.search(comment))
    return bool(fields and "moves" not in text.lower() and _MOVES_FIELD.search(comment))


def _decode(data: bytes) -> str:
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # as older editors for Windows save
